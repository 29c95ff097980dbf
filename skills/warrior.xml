<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Flail" id="1404" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="4"/>
    <impact>
      <buff duration="1..15">
        <attack_speed percent="33"/>
        <speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Enraging Charge" id="1414" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="20"/>
    <impact>
      <buff duration="5..15" until="hit">
        <speed percent="25"/>
        <on event="hit">
          <when test="melee">
            <adrenaline amount="0..3"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Lion's Comfort" id="1407" profession="Warrior" attribute="Strength">
    <properties type="skill" target="self" adrenaline="4" cast="1" recharge="1"/>
    <impact>
      <heal amount="50..110"/>
      <adrenaline amount="0..2"/>
      <disable skills="signets" duration="12"/>
    </impact>
  </skill>
  <skill name="Shield Bash" id="363" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="20" weapon="shield"/>
    <impact>
      <buff duration="5..11" until="block_skill">
        <block against="attack_skill" chance="100"/>
        <on event="block_skill">
          <when test="melee">
            <knock_down on="other"/>
            <disable skills="last" duration="15" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Balanced Stance" id="371" profession="Warrior" attribute="Tactics">
    <properties type="stance" target="self" energy="5" recharge="30"/>
    <impact>
      <buff duration="8..20">
        <immune to="knock_down"/>
        <immune to="critical"/>
      </buff>
    </impact>
  </skill>
  <skill name="Disciplined Stance" id="376" profession="Warrior" attribute="Tactics">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="1..4" until="adrenaline_skill">
        <armour amount="10"/>
        <block against="attack" chance="75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Savage Slash" id="390" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="15" weapon="sword"/>
    <impact>
      <interrupt/>
      <when test="casting_spell">
        <bonus_damage amount="1..40"/>
      </when>
    </impact>
  </skill>
  <skill name="Disrupting Chop" id="340" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="axe"/>
    <impact>
      <interrupt/>
      <when test="using_skill">
        <disable skills="last" duration="20"/>
      </when>
    </impact>
  </skill>
  <skill name="Sever Artery" id="382" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" adrenaline="4" weapon="sword"/>
    <impact>
      <condition name="Bleeding" duration="5..25"/>
    </impact>
  </skill>
  <skill name="Gash" id="384" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" adrenaline="6" weapon="sword"/>
    <impact>
      <when test="has_condition" value="Bleeding">
        <bonus_damage amount="5..20"/>
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Final Thrust" id="385" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" adrenaline="10" weapon="sword" spends_all="true"/>
    <impact>
      <bonus_damage amount="1..40"/>
      <when test="health_below" value="50">
        <bonus_damage amount="1..40"/>
      </when>
    </impact>
  </skill>
  <skill name="Eviscerate" id="338" profession="Warrior" attribute="Axe Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="8" weapon="axe"/>
    <impact>
      <bonus_damage amount="1..31"/>
      <condition name="Deep Wound" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Executioner's Strike" id="336" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" adrenaline="8" weapon="axe"/>
    <impact>
      <bonus_damage amount="10..40"/>
    </impact>
  </skill>
  <skill name="Bull's Strike" id="332" profession="Warrior" attribute="Strength">
    <properties type="attack" target="foe" energy="5" recharge="10" weapon="melee"/>
    <impact>
      <when test="moving">
        <bonus_damage amount="5..30"/>
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Devastating Hammer" id="355" profession="Warrior" attribute="Hammer Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="7" weapon="hammer"/>
    <impact>
      <knock_down/>
      <condition name="Weakness" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Crushing Blow" id="352" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" energy="5" recharge="10" weapon="hammer"/>
    <impact>
      <bonus_damage amount="1..20"/>
      <when test="knocked_down">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Hammer Bash" id="331" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="hammer" spends_all="true"/>
    <impact>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Rush" id="319" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="4"/>
    <impact>
      <buff duration="8..20">
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
</skills>

<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Frenzy" id="346" profession="Warrior">
    <properties type="stance" target="self" energy="5" recharge="4"/>
    <impact>
      <buff duration="8">
        <attack_speed percent="33"/>
        <change what="damage_taken" percent="100"/>
      </buff>
    </impact>
  </skill>
  <skill name='"To the Limit!"' id="316" profession="Warrior" attribute="Tactics">
    <properties type="shout" target="self" energy="5" recharge="15"/>
    <impact>
      <for_each count="foe" within="earshot" limit="1..6">
        <adrenaline amount="1"/>
      </for_each>
      <buff duration="10..20">
        <max_health amount="10..60"/>
      </buff>
    </impact>
  </skill>
  <skill name='"Watch Yourself!"' id="348" profession="Warrior" attribute="Tactics">
    <properties type="shout" target="self" adrenaline="4" recharge="4"/>
    <impact>
      <buff duration="10" until="attacked" uses="1..3" on="allies" within="earshot">
        <armour amount="5..25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Agonizing Chop" id="1403" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" adrenaline="6" cast="1" weapon="axe"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <when test="has_condition" value="Deep Wound">
        <interrupt/>
      </when>
    </impact>
  </skill>
  <skill name="Dismember" id="337" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" adrenaline="5" weapon="axe"/>
    <impact>
      <condition name="Deep Wound" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Sprint" id="349" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="8..14">
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Protector's Strike" id="326" profession="Warrior" attribute="Strength">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="3" weapon="melee"/>
    <impact>
      <when test="moving">
        <bonus_damage amount="10..40"/>
      </when>
    </impact>
  </skill>
  <skill name="Body Blow" id="2197" profession="Warrior" attribute="Strength">
    <properties type="attack" target="foe" adrenaline="7" weapon="melee"/>
    <impact>
      <bonus_damage amount="10..40"/>
      <when test="has_condition" value="Cracked Armor">
        <condition name="Deep Wound" duration="0..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Bonetti's Defense" id="380" profession="Warrior" attribute="Tactics">
    <properties type="stance" target="self" adrenaline="8"/>
    <impact>
      <buff duration="5..11" until="skill_start">
        <block chance="75"/>
        <on event="block">
          <when test="melee">
            <energy amount="5"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Earth Shaker" id="354" profession="Warrior" attribute="Hammer Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="8" weapon="hammer"/>
    <impact>
      <when test="chance" value="50 50 50 50 50 100">
        <knock_down on="foes" within="adjacent"/>
      </when>
    </impact>
  </skill>
  <skill name='"I Will Avenge You!"' id="333" profession="Warrior" attribute="Strength">
    <properties type="shout" target="self" energy="5" recharge="45"/>
    <impact>
      <when test="any" count="dead_ally">
        <when test="not_at_least" count="dead_ally" value="2">
          <buff duration="10">
            <regeneration pips="3..7"/>
            <attack_speed percent="25"/>
          </buff>
        </when>
      </when>
      <when test="at_least" count="dead_ally" value="2">
        <when test="not_at_least" count="dead_ally" value="3">
          <buff duration="20">
            <regeneration pips="3..7"/>
            <attack_speed percent="25"/>
          </buff>
        </when>
      </when>
      <when test="at_least" count="dead_ally" value="3">
        <buff duration="30">
          <regeneration pips="3..7"/>
          <attack_speed percent="25"/>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Grapple" id="2011" profession="Warrior">
    <properties type="skill" target="foe" energy="5" cast="0.75" recharge="12" range="touch"/>
    <impact>
      <knock_down/>
      <knock_down on="caster"/>
      <remove what="stance" on="caster"/>
    </impact>
  </skill>
  <skill name="Battle Rage" id="317" profession="Warrior" attribute="Strength" elite="true">
    <properties type="stance" target="self" adrenaline="4"/>
    <impact>
      <buff duration="5..20" until="skill_start" skills="not adrenaline">
        <speed percent="33"/>
        <on event="hit">
          <adrenaline amount="1"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Enraged Smash" id="993" profession="Warrior" attribute="Hammer Mastery" elite="true">
    <properties type="attack" target="foe" energy="5" recharge="10" weapon="hammer"/>
    <impact>
      <adrenaline amount="1..4" on="caster"/>
      <when test="moving">
        <bonus_damage amount="10..40"/>
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Auspicious Blow" id="905" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" adrenaline="5" weapon="hammer"/>
    <impact>
      <on event="strike">
        <when test="has_condition" value="Weakness">
          <strike what="unblockable"/>
        </when>
      </on>
      <bonus_damage amount="5..20"/>
      <energy amount="3..8" on="caster"/>
    </impact>
  </skill>
  <skill name='"Coward!"' id="869" profession="Warrior" elite="true">
    <properties type="shout" target="foe" adrenaline="4" recharge="2" range="casting"/>
    <impact>
      <when test="moving">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Shove" id="1146" profession="Warrior" attribute="Tactics" elite="true" omits="the fall of a foe who is kept on its feet by the very stance that this ends">
    <properties type="skill" target="foe" energy="5" cast="0.75" recharge="15" range="touch"/>
    <impact>
      <when test="moving">
        <remove what="stance"/>
        <damage amount="15..75"/>
      </when>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Hundred Blades" id="381" profession="Warrior" attribute="Swordsmanship" elite="true">
    <properties type="skill" target="self" energy="5" recharge="25"/>
    <impact>
      <buff duration="15">
        <on event="attack">
          <when test="wielding" value="sword">
            <damage type="physical" amount="10..25" on="foes" within="adjacent"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Backbreaker" id="358" profession="Warrior" attribute="Hammer Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="9" weapon="hammer"/>
    <impact>
      <bonus_damage amount="1..20"/>
      <knock_down duration="2 2 2 2 2 2 2 2 4" scale="Strength"/>
    </impact>
  </skill>
  <skill name="Whirling Axe" id="888" profession="Warrior" attribute="Axe Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="4" weapon="axe"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
      </on>
      <bonus_damage amount="5..20"/>
      <remove what="stance"/>
    </impact>
  </skill>
  <skill name="Soldier's Stance" id="1698" profession="Warrior" attribute="Tactics" elite="true">
    <properties type="stance" target="self" energy="5" recharge="8"/>
    <impact>
      <buff duration="4..10">
        <when test="any" count="effect" skills="shout or chant">
          <attack_speed percent="33"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="Protector's Defense" id="810" profession="Warrior" attribute="Tactics">
    <properties type="skill" target="self" energy="5" recharge="30"/>
    <impact>
      <zone duration="5..11" on="allies" within="adjacent">
        <block chance="75"/>
        <on event="pulse" every="0.25">
          <when test="moving" on="caster">
            <spend/>
          </when>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Penetrating Chop" id="1136" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" adrenaline="5" weapon="axe"/>
    <impact>
      <on event="strike">
        <strike what="penetration" percent="20"/>
      </on>
      <bonus_damage amount="5..20"/>
    </impact>
  </skill>
  <skill name='"Charge!"' id="364" profession="Warrior" attribute="Tactics" elite="true">
    <properties type="shout" target="self" energy="5" recharge="20"/>
    <impact>
      <remove what="condition" name="Crippled" on="allies" within="earshot"/>
      <buff duration="5..13" on="allies" within="earshot">
        <speed percent="33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distracting Blow" id="325" profession="Warrior">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="10" weapon="melee"/>
    <impact>
      <on event="strike">
        <strike what="weapon_damage" percent="-100"/>
      </on>
      <interrupt on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Headbutt" id="1406" profession="Warrior" attribute="Strength" elite="true">
    <properties type="skill" target="foe" energy="15" cast="0.75" recharge="20" range="touch"/>
    <impact>
      <damage amount="40..100"/>
      <condition name="Dazed" duration="5..20" on="caster"/>
    </impact>
  </skill>
  <skill name="Magehunter's Smash" id="1697" profession="Warrior" attribute="Hammer Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="8" weapon="hammer"/>
    <impact>
      <on event="strike">
        <when test="enchanted">
          <strike what="unblockable"/>
        </when>
      </on>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Berserker Stance" id="370" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="20"/>
    <impact>
      <buff duration="5..11" until="skill_start">
        <attack_speed percent="33"/>
        <change what="adrenaline_gain" percent="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Power Attack" id="322" profession="Warrior" attribute="Strength">
    <properties type="attack" target="foe" energy="5" recharge="3" weapon="melee"/>
    <impact>
      <bonus_damage amount="10..40"/>
    </impact>
  </skill>
  <skill name="Bull's Charge" id="379" profession="Warrior" attribute="Strength" elite="true">
    <properties type="stance" target="self" energy="5" recharge="20"/>
    <impact>
      <buff duration="5..11" until="skill_start">
        <speed percent="33"/>
        <on event="hit">
          <when test="melee">
            <when test="moving" on="other">
              <knock_down on="other"/>
            </when>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name='"On Your Knees!"' id="906" profession="Warrior">
    <properties type="shout" target="self" adrenaline="6" spends_all="true"/>
    <impact>
      <when test="any" count="foe" within="adjacent" only="knocked_down">
        <recharge skills="stance" percent="100" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Griffon's Sweep" id="327" profession="Warrior" attribute="Strength">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="melee"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <on event="blocked">
        <knock_down/>
        <damage amount="10..34"/>
      </on>
    </impact>
  </skill>
  <skill name="Wild Blow" id="321" profession="Warrior">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="melee" spends_all="true"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
        <strike what="critical"/>
      </on>
      <remove what="stance"/>
    </impact>
  </skill>
  <skill name="Primal Rage" id="831" profession="Warrior" attribute="Strength" elite="true">
    <properties type="stance" target="self" adrenaline="4" recharge="10"/>
    <impact>
      <buff duration="1..15">
        <attack_speed percent="33"/>
        <speed percent="25"/>
        <change what="damage_taken" percent="100"/>
      </buff>
    </impact>
  </skill>
  <skill name="Crippling Slash" id="1415" profession="Warrior" attribute="Swordsmanship" elite="true">
    <properties type="attack" target="foe" adrenaline="6" weapon="sword"/>
    <impact>
      <condition name="Crippled" duration="5..15"/>
      <condition name="Bleeding" duration="10..25"/>
    </impact>
  </skill>
  <skill name="Sun and Moon Slash" id="851" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" adrenaline="8" weapon="sword"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
        <strike what="twice"/>
      </on>
    </impact>
  </skill>
</skills>

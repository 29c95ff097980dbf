<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="&quot;Fall Back!&quot;" id="1595" profession="Paragon" attribute="Command">
    <properties type="shout" target="self" energy="10" recharge="25"/>
    <impact>
      <buff duration="4..10" until="hit" on="allies" within="earshot">
        <speed percent="33"/>
        <on event="pulse">
          <when test="moving">
            <heal amount="5..15"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Vicious Attack" id="1601" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <on event="critical">
        <condition name="Deep Wound" duration="5..15"/>
      </on>
    </impact>
  </skill>
  <skill name="&quot;Go for the Eyes!&quot;" id="1558" profession="Paragon" attribute="Command">
    <properties type="shout" target="self" adrenaline="4" recharge="4"/>
    <impact>
      <buff duration="10" until="attack" on="allies" within="earshot">
        <change what="critical_chance" percent="30..75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Song of Concentration" id="1567" profession="Paragon">
    <properties type="chant" target="self" adrenaline="8" cast="2" recharge="5"/>
    <impact>
      <buff duration="10" until="skill" on="allies" within="earshot">
        <immune to="interrupt"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spear of Lightning" id="1551" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="5" recharge="6" weapon="spear"/>
    <impact>
      <damage amount="8..20" type="lightning" penetration="25"/>
      <on event="strike">
        <strike what="penetration" percent="25"/>
      </on>
    </impact>
  </skill>
  <skill name="Aggressive Refrain" id="1774" profession="Paragon" attribute="Leadership">
    <properties type="echo" target="self" energy="25" cast="2" recharge="20"/>
    <impact>
      <buff duration="5..25">
        <attack_speed percent="25"/>
        <armour amount="-20"/>
        <on event="effect_lost" skills="shout or chant">
          <renew/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Disrupting Throw" id="1604" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="10" weapon="spear"/>
    <impact>
      <when test="has_condition">
        <interrupt/>
      </when>
    </impact>
  </skill>
  <skill name="Wild Throw" id="1605" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" adrenaline="7" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <remove what="stance"/>
      <on event="strike">
        <strike what="unblockable"/>
      </on>
      <on event="skill">
        <disable skills="attack, not spear" duration="3" on="caster"/>
      </on>
    </impact>
  </skill>
  <skill name="&quot;It's Just a Flesh Wound.&quot;" id="1599" profession="Paragon" attribute="Motivation" elite="true">
    <properties type="shout" target="other_ally" energy="5" recharge="2" range="casting"/>
    <impact>
      <remove what="condition" amount="10"/>
      <when test="has_condition">
        <buff duration="1..10">
          <speed percent="25"/>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="&quot;Brace Yourself!&quot;" id="1572" profession="Paragon" attribute="Command">
    <properties type="shout" target="other_ally" energy="5" recharge="12" range="casting"/>
    <impact>
      <buff duration="5..15" until="resist_knock_down">
        <immune to="knock_down"/>
        <on event="resist_knock_down">
          <damage amount="15..75" on="foes" within="nearby" most="1"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="&quot;Stand Your Ground!&quot;" id="1589" profession="Paragon" attribute="Command">
    <properties type="shout" target="self" energy="15" recharge="30"/>
    <impact>
      <buff duration="5..20" until="attack" on="allies" within="earshot">
        <when test="not_moving">
          <armour amount="24"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="&quot;Incoming!&quot;" id="1596" profession="Paragon" attribute="Command" elite="true">
    <properties type="shout" target="self" energy="10" recharge="25"/>
    <impact>
      <buff duration="4..10" on="allies" within="earshot">
        <speed percent="33"/>
        <on event="pulse">
          <when test="moving">
            <heal amount="5..15"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Cruel Spear" id="1548" profession="Paragon" attribute="Spear Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="7" weapon="spear"/>
    <impact>
      <bonus_damage amount="1..31"/>
      <when test="not_moving">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Chest Thumper" id="2074" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="5" recharge="5" weapon="spear"/>
    <impact>
      <when test="has_condition" value="Cracked Armor">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Inspirational Speech" id="2207" profession="Paragon" attribute="Motivation">
    <properties type="skill" target="other_ally" energy="5" recharge="20" range="casting" spends_all="true"/>
    <impact>
      <adrenaline amount="1..4"/>
    </impact>
  </skill>
  <skill name="Spear of Redemption" id="2238" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" adrenaline="3" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <on event="miss">
        <remove what="condition" on="caster"/>
      </on>
    </impact>
  </skill>
  <!-- A hit or a miss uses it up. With until="attack" it would be gone before the hit. -->
  <skill name="Anthem of Flame" id="1557" profession="Paragon" attribute="Leadership">
    <properties type="chant" target="self" energy="5" cast="1" recharge="10"/>
    <impact>
      <buff duration="10" until="miss" skills="attack" on="allies" within="earshot">
        <on event="hit" skills="attack">
          <condition name="Burning" duration="1..3" on="other"/>
          <spend/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Anthem of Envy" id="1559" profession="Paragon" attribute="Command">
    <properties type="chant" target="self" adrenaline="6" cast="1" recharge="6"/>
    <impact>
      <buff duration="10" until="attack" skills="attack" on="allies" within="earshot">
        <on event="strike" skills="attack">
          <when test="not_health_below" value="50" on="other">
            <bonus_damage amount="10..20" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Godspeed" id="1556" profession="Paragon" attribute="Command">
    <properties type="shout" target="self" energy="10" recharge="30"/>
    <impact>
      <buff duration="5..20" on="allies" within="earshot">
        <when test="enchanted">
          <speed percent="25"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="&quot;We Shall Return!&quot;" id="1592" profession="Paragon" attribute="Command" omits="the extra energy of those who are raised">
    <properties type="shout" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="10" on="allies" within="earshot">
        <alter what="healing" skills="targets_dead_ally" amount="10..75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Return" id="1778" profession="Paragon" attribute="Leadership">
    <properties type="signet" target="dead_ally" cast="5" recharge="20" range="casting"/>
    <impact>
      <for_each count="ally" within="earshot" on="caster">
        <resurrect health="5..15" energy="1..4"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Harrier's Toss" id="1549" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="10" cast="1" recharge="10" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <when test="moving">
        <bonus_damage amount="5..30"/>
      </when>
    </impact>
  </skill>
  <skill name="Defensive Anthem" id="1555" profession="Paragon" attribute="Leadership" elite="true">
    <properties type="chant" target="self" energy="15" cast="2" recharge="25"/>
    <impact>
      <buff duration="4..10" until="hit" skills="attack" on="allies" within="earshot">
        <block chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Mending Refrain" id="1578" profession="Paragon" attribute="Motivation">
    <properties type="echo" target="self" energy="10" cast="1" recharge="8"/>
    <impact>
      <buff duration="15">
        <regeneration pips="2..3"/>
        <on event="effect_lost" skills="shout or chant">
          <renew/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Song of Restoration" id="1771" profession="Paragon" attribute="Motivation" elite="true">
    <properties type="chant" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="10" until="skill" on="allies" within="earshot">
        <on event="skill">
          <heal amount="45..110"/>
        </on>
      </buff>
    </impact>
  </skill>
</skills>

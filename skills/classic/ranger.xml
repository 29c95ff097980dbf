<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Distracting Shot" id="399" profession="Ranger" attribute="Expertise">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="10" weapon="bow"/>
    <impact>
      <on event="strike">
        <strike what="weapon_damage" percent="-100"/>
      </on>
      <bonus_damage amount="1..16"/>
      <interrupt/>
      <when test="using_skill">
        <disable skills="last" duration="20"/>
      </when>
    </impact>
  </skill>
  <skill name="Savage Shot" id="426" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="10" cast="0.5" recharge="5" weapon="bow"/>
    <impact>
      <interrupt/>
      <when test="casting_spell">
        <bonus_damage amount="13..28"/>
      </when>
    </impact>
  </skill>
  <skill name="Natural Stride" id="1727" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="5" recharge="12"/>
    <impact>
      <buff duration="1..8" until="effect_gained" skills="hex or enchantment">
        <speed percent="33"/>
        <block chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Antidote Signet" id="427" profession="Ranger">
    <properties type="signet" target="self" cast="1" recharge="4"/>
    <impact>
      <remove what="condition" name="Poison"/>
      <remove what="condition" name="Disease"/>
      <remove what="condition" name="Blind"/>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Lightning Reflexes" id="453" profession="Ranger" attribute="Expertise">
    <properties type="stance" target="self" energy="10" recharge="45"/>
    <impact>
      <buff duration="5..11">
        <block chance="75"/>
        <attack_speed percent="33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Rapid Fire" id="2068" profession="Ranger" attribute="Marksmanship">
    <properties type="preparation" target="self" energy="5" cast="2" recharge="12"/>
    <impact>
      <buff duration="5..25">
        <when test="wielding" value="bow">
          <attack_speed percent="33"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="Pin Down" id="392" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="15" recharge="8" weapon="bow"/>
    <impact>
      <condition name="Crippled" duration="3..15"/>
    </impact>
  </skill>
  <skill name="Burning Arrow" id="1466" profession="Ranger" attribute="Marksmanship" elite="true">
    <properties type="attack" target="foe" energy="10" recharge="5" weapon="bow"/>
    <impact>
      <bonus_damage amount="10..30"/>
      <condition name="Burning" duration="1..7"/>
    </impact>
  </skill>
  <skill name="Point Blank Shot" id="407" profession="Ranger" attribute="Expertise">
    <properties type="attack" target="foe" energy="5" recharge="3" weapon="bow" range="636"/>
    <impact>
      <bonus_damage amount="10..40"/>
    </impact>
  </skill>
  <skill name="Melandru's Shot" id="853" profession="Ranger" attribute="Marksmanship" elite="true">
    <properties type="attack" target="foe" energy="5" cast="1" recharge="8" weapon="bow"/>
    <impact>
      <condition name="Bleeding" duration="5..25"/>
      <when test="is" value="moving or knocked_down">
        <bonus_damage amount="10..25"/>
        <condition name="Crippled" duration="5..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Magebane Shot" id="1726" profession="Ranger" elite="true">
    <properties type="attack" target="foe" energy="10" cast="0.5" recharge="5" weapon="bow"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
      </on>
      <interrupt/>
      <when test="casting_spell">
        <disable skills="last" duration="10"/>
      </when>
    </impact>
  </skill>
  <skill name="Whirling Defense" id="450" profession="Ranger" attribute="Expertise" omits="telling its own blocks from another effect's; here those deal the damage too">
    <properties type="stance" target="self" energy="10" recharge="60"/>
    <impact>
      <buff duration="8..20">
        <block chance="75"/>
        <on event="block">
          <when test="not_melee">
            <damage amount="5..11" on="foes" within="adjacent"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bestial Fury" id="1209" profession="Ranger" attribute="Beast Mastery">
    <properties type="stance" target="self" energy="10" recharge="10"/>
    <impact>
      <disable skills="not attack" duration="5"/>
      <buff duration="5..11">
        <attack_speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Oath Shot" id="405" profession="Ranger" attribute="Expertise" elite="true">
    <properties type="attack" target="foe" energy="10" recharge="25" weapon="bow"/>
    <impact>
      <on event="strike">
        <strike what="miss" percent="50 50 50 50 50 50 50 50 0"/>
      </on>
      <recharge skills="other" percent="100" on="caster"/>
      <on event="miss">
        <disable skills="all" duration="10..4" on="caster"/>
      </on>
    </impact>
  </skill>
  <skill name="Poison Arrow" id="404" profession="Ranger" attribute="Wilderness Survival" elite="true">
    <properties type="attack" target="foe" energy="5" recharge="1" weapon="bow"/>
    <impact>
      <condition name="Poison" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Barbed Arrows" id="1470" profession="Ranger" attribute="Wilderness Survival" omits="the loss of 40 armour during the cast">
    <properties type="preparation" target="self" energy="10" cast="2" recharge="12"/>
    <impact>
      <buff duration="24">
        <on event="hit">
          <when test="wielding" value="bow">
            <condition name="Bleeding" duration="3..15" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Concussion Shot" id="408" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="25" cast="0.5" recharge="5" weapon="bow"/>
    <impact>
      <on event="strike">
        <strike what="weapon_damage" percent="-100"/>
      </on>
      <bonus_damage amount="1..16"/>
      <when test="casting_spell">
        <interrupt/>
        <condition name="Dazed" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Crossfire" id="1469" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="5" recharge="4" weapon="bow"/>
    <impact>
      <on event="strike">
        <when test="any" count="other_ally" within="nearby">
          <strike what="unblockable"/>
        </when>
      </on>
      <bonus_damage amount="5..20"/>
    </impact>
  </skill>
  <skill name="Debilitating Shot" id="406" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="10" recharge="10" weapon="bow"/>
    <impact>
      <energy_loss amount="1..10"/>
    </impact>
  </skill>
  <skill name="Hunter's Shot" id="391" profession="Ranger" attribute="Marksmanship">
    <properties type="attack" target="foe" energy="5" cast="1" recharge="10" weapon="bow"/>
    <impact>
      <condition name="Bleeding" duration="3..25"/>
    </impact>
  </skill>
  <skill name="Zojun's Shot" id="1192" profession="Ranger" attribute="Expertise">
    <properties type="attack" target="foe" energy="5" recharge="3" weapon="bow" range="636"/>
    <impact>
      <bonus_damage amount="10..40"/>
    </impact>
  </skill>
  <skill name="Glass Arrows" id="1199" profession="Ranger" attribute="Expertise" elite="true">
    <properties type="preparation" target="self" energy="5" cast="2" recharge="12"/>
    <impact>
      <buff duration="10..35">
        <on event="strike">
          <when test="wielding" value="bow">
            <bonus_damage amount="5..12" on="other"/>
          </when>
        </on>
        <on event="blocked">
          <when test="wielding" value="bow">
            <condition name="Bleeding" duration="10..20" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Troll Unguent" id="446" profession="Ranger" attribute="Wilderness Survival">
    <properties type="skill" target="self" energy="5" cast="3" recharge="10"/>
    <impact>
      <buff duration="13">
        <regeneration pips="3..10"/>
      </buff>
    </impact>
  </skill>
  <skill name="Barbed Trap" id="458" profession="Ranger" attribute="Wilderness Survival">
    <properties type="trap" target="self" energy="15" cast="2" recharge="20"/>
    <impact>
      <zone on="foes" within="nearby" duration="90" until="enter">
        <on event="enter">
          <damage type="physical" amount="7..23"/>
          <condition name="Crippled" duration="3..25"/>
          <condition name="Bleeding" duration="3..25"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Flame Trap" id="459" profession="Ranger" attribute="Wilderness Survival">
    <properties type="trap" target="self" energy="10" cast="2" recharge="20"/>
    <impact>
      <zone on="foes" within="nearby" duration="90" until="enter" lingers="3">
        <on event="pulse">
          <damage type="fire" amount="5..20"/>
          <condition name="Burning" duration="1..3"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Dust Trap" id="457" profession="Ranger" attribute="Wilderness Survival">
    <properties type="trap" target="self" energy="25" cast="2" recharge="30"/>
    <impact>
      <zone on="foes" within="nearby" duration="90" until="enter" lingers="5">
        <on event="pulse">
          <damage amount="10..25"/>
          <condition name="Blind" duration="3..8"/>
        </on>
      </zone>
    </impact>
  </skill>
</skills>

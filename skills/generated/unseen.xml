<skills version="1">
  <skill name="Bright Blow 20001" id="20001" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="3"/>
    <impact>
      <bonus_damage amount="8..25"/>
      <when test="hexed">
        <bonus_damage amount="10..32"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Blow 20002" id="20002" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="5"/>
    <impact>
      <bonus_damage amount="9..30"/>
      <buff duration="2..6">
        <armour amount="-4..-12"/>
      </buff>
      <when test="attacking">
        <bonus_damage amount="11..37"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Aura 20003" id="20003" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="15" cast="1" recharge="3"/>
    <impact>
      <buff duration="6..21">
        <regeneration pips="2..6"/>
        <on event="spell">
          <heal amount="5..18"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Quiet Step 20004" id="20004" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="1" recharge="20"/>
    <impact>
      <teleport/>
      <condition name="Dazed" duration="2..7"/>
    </impact>
  </skill>
  <skill name="Bright Mark 20005" id="20005" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="6"/>
    <impact>
      <buff duration="3..9">
        <on event="attack">
          <damage amount="11..36"/>
        </on>
      </buff>
      <buff duration="2..6" on="caster">
        <regeneration pips="2..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Bolt 20006" id="20006" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="25"/>
    <impact>
      <damage amount="23..76" on="foes" within="adjacent"/>
      <when test="health_below" value="35">
        <damage amount="8..26"/>
      </when>
      <condition name="Bleeding" duration="2..8" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Bitter Prayer 20007" id="20007" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="8"/>
    <impact>
      <heal amount="28..95"/>
    </impact>
  </skill>
  <skill name="Bright Bolt 20008" id="20008" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="12"/>
    <impact>
      <damage type="cold" amount="16..52"/>
      <when test="has_condition">
        <energy amount="2..6" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Keen Bolt 20009" id="20009" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="signet" target="foe" cast="1" recharge="12"/>
    <impact>
      <damage type="fire" amount="22..75"/>
      <when test="moving">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Wild Gaze 20010" id="20010" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="3"/>
    <impact>
      <damage type="lightning" amount="32..105"/>
      <when test="moving">
        <heal amount="11..38" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Oil 20011" id="20011" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="2" recharge="12"/>
    <impact>
      <buff duration="6..20">
        <on event="hit">
          <damage amount="3..11" on="other"/>
        </on>
        <regeneration pips="1..4"/>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Bolt 20012" id="20012" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="8"/>
    <impact>
      <damage amount="22..75"/>
    </impact>
  </skill>
  <skill name="Grim Cry 20013" id="20013" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" adrenaline="3"/>
    <impact>
      <buff duration="2..7">
        <reduce_damage amount="3..10"/>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Stance 20014" id="20014" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="10" recharge="6"/>
    <impact>
      <buff duration="3..10">
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
        <attack_speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Hollow Assault 20015" id="20015" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <steal amount="9..30"/>
    </impact>
  </skill>
  <skill name="Solemn Veil 20016" id="20016" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="8"/>
    <impact>
      <buff duration="3..10">
        <armour amount="10..33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Blow 20017" id="20017" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="10" recharge="15"/>
    <impact>
      <bonus_damage amount="13..44"/>
      <damage type="physical" amount="9..31" on="foes" within="adjacent"/>
      <when test="casting_or_attacking">
        <remove what="enchantment"/>
      </when>
    </impact>
  </skill>
  <skill name="Quiet Prayer 20018" id="20018" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="5"/>
    <impact>
      <heal amount="15..49" on="allies" within="area"/>
    </impact>
  </skill>
  <skill name="Solemn Strike 20019" id="20019" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" energy="5" recharge="4"/>
    <impact>
      <bonus_damage amount="5..17"/>
      <when test="enchanted">
        <heal amount="15..50" on="caster"/>
      </when>
      <when test="attacking">
        <bonus_damage amount="7..23"/>
      </when>
    </impact>
  </skill>
  <skill name="Solemn Blow 20020" id="20020" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" energy="5" recharge="8"/>
    <impact>
      <energy_loss amount="2..8"/>
    </impact>
  </skill>
  <skill name="Distant Glyph 20021" id="20021" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="15" until="spell_start" uses="1">
        <on event="spell_start">
          <heal amount="16..55"/>
        </on>
        <discount amount="4..13"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Curse 20022" id="20022" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="15"/>
    <impact>
      <buff duration="4..14">
        <speed percent="-33"/>
      </buff>
      <damage amount="13..44"/>
    </impact>
  </skill>
  <skill name="Swift Mark 20023" id="20023" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="30"/>
    <impact>
      <buff duration="4..12">
        <on event="end">
          <damage amount="26..88"/>
        </on>
        <regeneration pips="-2..-7"/>
      </buff>
      <disable skills="last" duration="4..13"/>
    </impact>
  </skill>
  <skill name="Bitter Bolt 20024" id="20024" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="25"/>
    <impact>
      <damage amount="32..108"/>
      <condition name="Crippled" duration="2..7" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Distant Prayer 20025" id="20025" profession="Ritualist" attribute="Restoration Magic">
    <properties type="signet" target="ally" cast="1" recharge="25"/>
    <impact>
      <heal amount="26..86"/>
      <buff duration="2..7">
        <regeneration pips="1..4"/>
      </buff>
      <when test="health_below" value="35">
        <energy amount="2..5" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Quiet Curse 20026" id="20026" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="15" cast="0.75" recharge="25"/>
    <impact>
      <buff duration="3..10">
        <speed percent="-25"/>
        <on event="attack">
          <condition name="Crippled" duration="1..4"/>
        </on>
      </buff>
      <when test="enchanted">
        <heal amount="18..60" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Wild Gaze 20027" id="20027" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="20"/>
    <impact>
      <steal amount="12..39"/>
      <when test="casting_spell">
        <interrupt/>
        <damage type="fire" amount="6..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Bright Lance 20028" id="20028" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="15"/>
    <impact>
      <damage type="lightning" amount="25..84"/>
      <when test="has_condition">
        <condition name="Weakness" duration="4..13"/>
      </when>
      <when test="hexed">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Sudden Guard 20029" id="20029" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="5" recharge="5"/>
    <impact>
      <buff duration="2..6">
        <attack_speed percent="25"/>
        <speed percent="33"/>
        <armour amount="-15"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Curse 20030" id="20030" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="3..10">
        <on event="spell">
          <steal amount="5..18"/>
        </on>
        <regeneration pips="-2..-6"/>
      </buff>
      <damage amount="8..26"/>
    </impact>
  </skill>
  <skill name="Bitter Respite 20031" id="20031" profession="Paragon" attribute="Command">
    <properties type="signet" target="self" cast="0.25" recharge="30"/>
    <impact>
      <heal amount="23..76"/>
      <when test="health_below" value="50">
        <heal amount="20..68"/>
      </when>
      <energy amount="1..4"/>
    </impact>
  </skill>
  <skill name="Restless Resolve 20032" id="20032" profession="Warrior" attribute="Strength">
    <properties type="signet" target="self" cast="2" recharge="10"/>
    <impact>
      <heal amount="37..122"/>
    </impact>
  </skill>
  <skill name="Distant Assault 20033" id="20033" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="10"/>
    <impact>
      <bonus_damage amount="13..43"/>
      <adrenaline amount="1..2" on="caster"/>
      <buff duration="1..4">
        <speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Quiet Veil 20034" id="20034" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="6"/>
    <impact>
      <buff duration="2..6">
        <armour amount="9..29"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Blow 20035" id="20035" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="3"/>
    <impact>
      <bonus_damage amount="11..37"/>
    </impact>
  </skill>
  <skill name="Quiet Prayer 20036" id="20036" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="2" recharge="2"/>
    <impact>
      <heal amount="43..144"/>
    </impact>
  </skill>
  <skill name="Keen Assault 20037" id="20037" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" energy="5" recharge="6"/>
    <impact>
      <bonus_damage amount="9..30"/>
      <buff duration="2..5">
        <armour amount="-3..-10"/>
      </buff>
      <when test="attacking">
        <bonus_damage amount="8..27"/>
      </when>
    </impact>
  </skill>
  <skill name="Restless Blow 20038" id="20038" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="5"/>
    <impact>
      <bonus_damage amount="5..17"/>
      <when test="health_below" value="35">
        <remove what="enchantment"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Mantle 20039" id="20039" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="7..22">
        <on event="spell">
          <energy amount="1..2"/>
        </on>
      </buff>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Quiet Step 20040" id="20040" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="15"/>
    <impact>
      <teleport/>
      <damage amount="28..93"/>
      <buff duration="2..5">
        <armour amount="-3..-11"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Curse 20041" id="20041" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="0.25" recharge="12"/>
    <impact>
      <buff duration="2..8">
        <speed percent="-50"/>
        <regeneration pips="-1..-3"/>
      </buff>
      <condition name="Dazed" duration="1..3"/>
    </impact>
  </skill>
  <skill name="Hollow Burden 20042" id="20042" profession="Necromancer" attribute="Blood Magic">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="3"/>
    <impact>
      <buff duration="3..10">
        <regeneration pips="-2..-7"/>
      </buff>
      <remove what="enchantment"/>
    </impact>
  </skill>
  <skill name="Wild Blessing 20043" id="20043" profession="Ritualist" attribute="Restoration Magic">
    <properties type="enchantment" target="ally" energy="15" cast="2" recharge="30"/>
    <impact>
      <buff duration="3..10">
        <cap_damage percent="10"/>
        <on event="end">
          <heal amount="20..68"/>
        </on>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Solemn Gaze 20044" id="20044" profession="Elementalist" attribute="Water Magic">
    <properties type="signet" target="foe" cast="2" recharge="30"/>
    <impact>
      <damage type="cold" amount="26..87"/>
      <for_each count="enchantment" limit="4">
        <damage type="cold" amount="11..38"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Restless Gaze 20045" id="20045" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="25"/>
    <impact>
      <damage type="fire" amount="23..78" on="foes" within="area"/>
      <damage type="fire" amount="16..52"/>
      <for_each count="hex" limit="4">
        <damage type="fire" amount="9..29"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Bitter Bolt 20046" id="20046" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="8"/>
    <impact>
      <steal amount="15..51"/>
      <energy_loss amount="1..4"/>
      <when test="casting_spell">
        <interrupt/>
        <steal amount="5..17"/>
      </when>
    </impact>
  </skill>
  <skill name="Distant Oil 20047" id="20047" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="2" recharge="10"/>
    <impact>
      <buff duration="6..20">
        <on event="hit">
          <damage amount="3..10" on="other"/>
        </on>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Bolt 20048" id="20048" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.75" recharge="5"/>
    <impact>
      <steal amount="21..70"/>
    </impact>
  </skill>
  <skill name="Bright Cry 20049" id="20049" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" energy="10" recharge="15"/>
    <impact>
      <buff duration="2..7" on="allies" within="spear">
        <attack_speed percent="20"/>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Stance 20050" id="20050" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="5"/>
    <impact>
      <buff duration="3..9">
        <block against="attack" chance="33"/>
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
        <armour amount="-15"/>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Strike 20051" id="20051" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="10" recharge="8"/>
    <impact>
      <energy_loss amount="1..4"/>
      <when test="has_condition">
        <condition name="Poison" duration="4..12"/>
      </when>
      <when test="attacking">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Solemn Veil 20052" id="20052" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <buff duration="2..5">
        <reduce_damage amount="4..15"/>
        <on event="damaged">
          <heal amount="5..18"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Assault 20053" id="20053" profession="Warrior" attribute="Swordsmanship" elite="true">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="5"/>
    <impact>
      <energy_loss amount="2..5"/>
      <damage type="physical" amount="7..22" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Hollow Prayer 20054" id="20054" profession="Monk" attribute="Healing Prayers" elite="true">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="2"/>
    <impact>
      <heal amount="27..89"/>
    </impact>
  </skill>
  <skill name="Sudden Strike 20055" id="20055" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="5"/>
    <impact>
      <bonus_damage amount="9..31"/>
      <buff duration="1..3">
        <attack_speed percent="-25"/>
      </buff>
      <when test="hexed">
        <energy_loss amount="2..5"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Blow 20056" id="20056" profession="Paragon" attribute="Spear Mastery" elite="true">
    <properties type="attack" target="foe" weapon="spear" adrenaline="3"/>
    <impact>
      <bonus_damage amount="13..43"/>
      <when test="has_condition">
        <bonus_damage amount="7..24"/>
      </when>
    </impact>
  </skill>
  <skill name="Keen Glyph 20057" id="20057" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="15"/>
    <impact>
      <buff duration="15" until="spell_start" uses="1">
        <on event="spell_start">
          <heal amount="10..33"/>
        </on>
        <discount amount="4..14"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ashen Burden 20058" id="20058" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="0.75" recharge="2"/>
    <impact>
      <buff duration="2..8">
        <armour amount="-6..-21"/>
      </buff>
      <buff duration="2..7" on="caster">
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Burden 20059" id="20059" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="0.25" recharge="20"/>
    <impact>
      <buff duration="2..6">
        <regeneration pips="-2..-6"/>
        <on event="end">
          <damage amount="23..78"/>
        </on>
      </buff>
      <interrupt/>
    </impact>
  </skill>
  <skill name="Ashen Lance 20060" id="20060" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="12"/>
    <impact>
      <steal amount="16..55"/>
      <interrupt/>
    </impact>
  </skill>
  <skill name="Restless Light 20061" id="20061" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="3"/>
    <impact>
      <heal amount="26..86"/>
    </impact>
  </skill>
  <skill name="Distant Mark 20062" id="20062" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="30"/>
    <impact>
      <buff duration="2..8">
        <on event="skill">
          <condition name="Bleeding" duration="2..6"/>
        </on>
        <attack_speed percent="-33"/>
      </buff>
      <condition name="Burning" duration="1..2"/>
    </impact>
  </skill>
  <skill name="Keen Lance 20063" id="20063" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="4"/>
    <impact>
      <damage type="fire" amount="16..55"/>
    </impact>
  </skill>
  <skill name="Fierce Bolt 20064" id="20064" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="8"/>
    <impact>
      <damage type="lightning" amount="23..78"/>
    </impact>
  </skill>
  <skill name="Fierce Fury 20065" id="20065" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="10" recharge="25"/>
    <impact>
      <buff duration="3..10">
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
        <block against="attack" chance="75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Curse 20066" id="20066" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="6"/>
    <impact>
      <buff duration="4..13">
        <on event="end">
          <damage amount="17..56"/>
        </on>
      </buff>
      <damage amount="16..54"/>
    </impact>
  </skill>
  <skill name="Keen Resolve 20067" id="20067" profession="Paragon" attribute="Command" elite="true">
    <properties type="signet" target="self" cast="1" recharge="15"/>
    <impact>
      <heal amount="33..111"/>
      <when test="has_condition">
        <heal amount="21..70"/>
      </when>
    </impact>
  </skill>
  <skill name="Grim Guard 20068" id="20068" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="10" recharge="30"/>
    <impact>
      <buff duration="4..12">
        <block against="attack" chance="75"/>
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Assault 20069" id="20069" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="5"/>
    <impact>
      <bonus_damage amount="12..40"/>
      <when test="enchanted">
        <heal amount="12..41" on="caster"/>
      </when>
      <when test="hexed">
        <bonus_damage amount="9..31"/>
      </when>
    </impact>
  </skill>
  <skill name="Quiet Ward 20070" id="20070" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.75" recharge="10"/>
    <impact>
      <buff duration="3..9">
        <immune to="knock_down"/>
        <on event="end">
          <heal amount="26..86"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Blow 20071" id="20071" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="8"/>
    <impact>
      <bonus_damage amount="10..32"/>
      <when test="attacking">
        <energy amount="2..6" on="caster"/>
      </when>
      <damage type="physical" amount="9..29" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Sudden Touch 20072" id="20072" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="15" cast="0.75" recharge="15"/>
    <impact>
      <heal amount="43..144"/>
      <for_each count="condition" limit="4">
        <heal amount="13..44"/>
      </for_each>
      <buff duration="2..8">
        <regeneration pips="2..5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Blow 20073" id="20073" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" energy="5" recharge="10"/>
    <impact>
      <bonus_damage amount="12..40"/>
      <when test="moving">
        <recharge percent="50" on="caster"/>
      </when>
      <buff duration="1..3">
        <armour amount="-5..-16"/>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Assault 20074" id="20074" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="7"/>
    <impact>
      <bonus_damage amount="14..45"/>
      <condition name="Dazed" duration="1..3"/>
      <when test="enchanted">
        <condition name="Crippled" duration="2..5"/>
      </when>
    </impact>
  </skill>
  <skill name="Fierce Mantle 20075" id="20075" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="15" cast="2" recharge="30"/>
    <impact>
      <buff duration="7..24">
        <regeneration pips="2..5"/>
        <cap_damage percent="12"/>
      </buff>
      <heal amount="20..66"/>
    </impact>
  </skill>
  <skill name="Quiet Step 20076" id="20076" profession="Assassin" attribute="Deadly Arts" elite="true">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="30"/>
    <impact>
      <teleport/>
      <damage amount="32..106"/>
    </impact>
  </skill>
  <skill name="Restless Mark 20077" id="20077" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="4..13">
        <attack_speed percent="-33"/>
        <on event="end">
          <damage amount="20..67"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Ashen Lance 20078" id="20078" profession="Necromancer" attribute="Blood Magic">
    <properties type="signet" target="foe" cast="2" recharge="10"/>
    <impact>
      <damage amount="15..51" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Restless Prayer 20079" id="20079" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="10" cast="1" recharge="6"/>
    <impact>
      <heal amount="36..121"/>
      <when test="health_below" value="35">
        <heal amount="16..52" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Bitter Gaze 20080" id="20080" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <damage type="cold" amount="20..66"/>
    </impact>
  </skill>
  <skill name="Bright Gaze 20081" id="20081" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="15" cast="0.75" recharge="8"/>
    <impact>
      <damage type="fire" amount="17..57" on="foes" within="adjacent"/>
      <condition name="Deep Wound" duration="2..6" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Solemn Bolt 20082" id="20082" profession="Elementalist" attribute="Air Magic">
    <properties type="signet" target="foe" cast="2" recharge="20"/>
    <impact>
      <damage type="lightning" amount="29..96"/>
      <when test="attacking">
        <energy amount="2..6" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Solemn Oil 20083" id="20083" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="10" cast="2" recharge="10"/>
    <impact>
      <buff duration="6..20">
        <on event="hit">
          <steal amount="3..10" on="other"/>
        </on>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Bolt 20084" id="20084" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="2"/>
    <impact>
      <damage amount="19..62"/>
    </impact>
  </skill>
  <skill name="Wild Cry 20085" id="20085" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" adrenaline="3"/>
    <impact>
      <buff duration="2..6">
        <regeneration pips="2..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Respite 20086" id="20086" profession="Warrior" attribute="Strength">
    <properties type="signet" target="self" cast="2" recharge="25"/>
    <impact>
      <heal amount="22..74"/>
      <adrenaline amount="1..3"/>
    </impact>
  </skill>
  <skill name="Ashen Assault 20087" id="20087" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <bonus_damage amount="14..45"/>
    </impact>
  </skill>
  <skill name="Swift Ward 20088" id="20088" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="25"/>
    <impact>
      <buff duration="3..9">
        <cap_damage percent="8"/>
      </buff>
      <when test="has_condition">
        <heal amount="22..74"/>
      </when>
    </impact>
  </skill>
  <skill name="Bitter Assault 20089" id="20089" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="10" recharge="6"/>
    <impact>
      <bonus_damage amount="7..23"/>
      <when test="hexed">
        <damage type="physical" amount="16..54"/>
      </when>
      <damage type="physical" amount="7..24" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Solemn Touch 20090" id="20090" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="30"/>
    <impact>
      <heal amount="22..72" on="allies" within="area"/>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Bright Blow 20091" id="20091" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="10"/>
    <impact>
      <bonus_damage amount="12..39"/>
      <when test="attacking">
        <remove what="enchantment"/>
      </when>
      <condition name="Blind" duration="2..7"/>
    </impact>
  </skill>
  <skill name="Grim Assault 20092" id="20092" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="4"/>
    <impact>
      <bonus_damage amount="12..41"/>
      <when test="attacking">
        <heal amount="12..40" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Fierce Glyph 20093" id="20093" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="25"/>
    <impact>
      <buff duration="15" until="spell_start" uses="2">
        <on event="spell_start">
          <heal amount="11..38"/>
        </on>
        <discount amount="4..12"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Mark 20094" id="20094" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="3"/>
    <impact>
      <buff duration="3..10">
        <armour amount="-6..-19"/>
        <on event="hit">
          <energy_loss amount="1..3"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Mark 20095" id="20095" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="0.75" recharge="25"/>
    <impact>
      <buff duration="4..13">
        <speed percent="-50"/>
        <on event="end">
          <damage amount="23..77"/>
        </on>
      </buff>
      <when test="hexed">
        <energy amount="2..6" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Solemn Curse 20096" id="20096" profession="Necromancer" attribute="Blood Magic">
    <properties type="hex" target="foe" energy="15" cast="0.75" recharge="10"/>
    <impact>
      <buff duration="4..12">
        <speed percent="-25"/>
      </buff>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Pale Veil 20097" id="20097" profession="Ritualist" attribute="Restoration Magic">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="3..10">
        <block against="attack" chance="75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Mark 20098" id="20098" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <buff duration="3..9">
        <on event="hit">
          <steal amount="5..17"/>
        </on>
      </buff>
      <when test="health_below" value="50">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Bolt 20099" id="20099" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="15" cast="0.75" recharge="4"/>
    <impact>
      <damage type="fire" amount="32..107"/>
      <energy_loss amount="2..5"/>
    </impact>
  </skill>
  <skill name="Wild Gaze 20100" id="20100" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="3"/>
    <impact>
      <damage type="lightning" amount="22..75"/>
    </impact>
  </skill>
  <skill name="Hollow Stance 20101" id="20101" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="5" recharge="8"/>
    <impact>
      <buff duration="4..13">
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Curse 20102" id="20102" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="2"/>
    <impact>
      <buff duration="3..10">
        <armour amount="-6..-19"/>
        <on event="end">
          <damage amount="16..55"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Respite 20103" id="20103" profession="Paragon" attribute="Command">
    <properties type="skill" target="self" adrenaline="8" cast="1" recharge="8"/>
    <impact>
      <heal amount="36..120"/>
      <adrenaline amount="1..3"/>
    </impact>
  </skill>
  <skill name="Bright Guard 20104" id="20104" profession="Warrior" attribute="Strength" elite="true">
    <properties type="stance" target="self" energy="5" recharge="8"/>
    <impact>
      <buff duration="3..11">
        <attack_speed percent="20"/>
        <on event="hit">
          <heal amount="4..15"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Hollow Strike 20105" id="20105" profession="Warrior" attribute="Axe Mastery" elite="true">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <bonus_damage amount="6..20"/>
      <damage type="physical" amount="9..31" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Pale Blessing 20106" id="20106" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="0.75" recharge="12"/>
    <impact>
      <buff duration="2..8" until="damaged" uses="3">
        <reverse_damage amount="18..61"/>
        <regeneration pips="1..4"/>
      </buff>
      <when test="enchanted">
        <heal amount="17..57"/>
      </when>
    </impact>
  </skill>
  <skill name="Bitter Assault 20107" id="20107" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="5"/>
    <impact>
      <energy_loss amount="2..5"/>
      <when test="health_below" value="50">
        <disable skills="last" duration="4..13"/>
      </when>
      <when test="enchanted">
        <energy amount="2..5" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Hollow Light 20108" id="20108" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="1" recharge="6"/>
    <impact>
      <heal amount="21..71" on="allies" within="area"/>
      <buff duration="2..5">
        <regeneration pips="2..7"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ashen Assault 20109" id="20109" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="6"/>
    <impact>
      <bonus_damage amount="13..42"/>
      <damage type="physical" amount="7..24" on="foes" within="adjacent"/>
      <when test="health_below" value="35">
        <bonus_damage amount="10..33"/>
      </when>
    </impact>
  </skill>
  <skill name="Sudden Blow 20110" id="20110" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="10"/>
    <impact>
      <bonus_damage amount="9..31"/>
      <damage type="physical" amount="6..19" on="foes" within="adjacent"/>
      <condition name="Deep Wound" duration="3..10"/>
    </impact>
  </skill>
  <skill name="Swift Aura 20111" id="20111" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="10" cast="0.75" recharge="15"/>
    <impact>
      <buff duration="4..13">
        <on event="spell">
          <heal amount="7..23"/>
        </on>
        <regeneration pips="2..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Leap 20112" id="20112" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="30"/>
    <impact>
      <teleport/>
      <damage amount="26..88"/>
      <buff duration="2..7">
        <attack_speed percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ashen Curse 20113" id="20113" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="8"/>
    <impact>
      <buff duration="4..12">
        <on event="end">
          <damage amount="31..103"/>
        </on>
      </buff>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Quiet Bolt 20114" id="20114" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="12"/>
    <impact>
      <steal amount="16..55"/>
      <condition name="Blind" duration="1..4"/>
    </impact>
  </skill>
  <skill name="Grim Light 20115" id="20115" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="15" cast="1" recharge="6"/>
    <impact>
      <heal amount="15..50" on="allies" within="area"/>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Solemn Lance 20116" id="20116" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="20"/>
    <impact>
      <damage type="cold" amount="32..106"/>
      <when test="has_condition">
        <heal amount="16..52" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Hollow Lance 20117" id="20117" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="15"/>
    <impact>
      <damage type="fire" amount="33..109"/>
      <when test="attacking">
        <knock_down/>
      </when>
      <for_each count="hex" limit="4">
        <damage type="fire" amount="7..22"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Solemn Bolt 20118" id="20118" profession="Elementalist" attribute="Air Magic">
    <properties type="signet" target="foe" cast="1" recharge="8"/>
    <impact>
      <steal amount="12..40"/>
    </impact>
  </skill>
  <skill name="Fierce Coating 20119" id="20119" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="7..24">
        <on event="hit">
          <damage amount="3..10" on="other"/>
        </on>
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Gaze 20120" id="20120" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.75" recharge="3"/>
    <impact>
      <damage amount="29..96"/>
    </impact>
  </skill>
  <skill name="Pale Anthem 20121" id="20121" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" energy="5" recharge="5"/>
    <impact>
      <buff duration="2..5" on="allies" within="spear">
        <regeneration pips="1..4"/>
        <immune to="knock_down"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Stance 20122" id="20122" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="5" recharge="20"/>
    <impact>
      <buff duration="4..12">
        <speed percent="25"/>
        <on event="hit">
          <heal amount="5..16"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Blow 20123" id="20123" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="9"/>
    <impact>
      <condition name="Weakness" duration="4..12"/>
      <damage type="physical" amount="6..19" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Quiet Veil 20124" id="20124" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="3..9">
        <immune to="knock_down"/>
        <on event="end">
          <heal amount="18..59"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Assault 20125" id="20125" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="6"/>
    <impact>
      <bonus_damage amount="5..17"/>
      <adrenaline amount="1..2" on="caster"/>
    </impact>
  </skill>
  <skill name="Grim Prayer 20126" id="20126" profession="Monk" attribute="Healing Prayers" elite="true">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="8"/>
    <impact>
      <heal amount="40..133"/>
      <when test="has_condition">
        <heal amount="20..66"/>
      </when>
    </impact>
  </skill>
  <skill name="Keen Assault 20127" id="20127" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="3"/>
    <impact>
      <bonus_damage amount="4..15"/>
      <buff duration="2..6">
        <armour amount="-4..-15"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Assault 20128" id="20128" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="9"/>
    <impact>
      <bonus_damage amount="12..41"/>
      <buff duration="2..6">
        <attack_speed percent="-50"/>
      </buff>
      <damage type="physical" amount="5..17" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Keen Glyph 20129" id="20129" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="15" until="spell_start" uses="1">
        <discount amount="4..15"/>
      </buff>
    </impact>
  </skill>
  <skill name="Hollow Curse 20130" id="20130" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="4"/>
    <impact>
      <buff duration="4..14">
        <speed percent="-25"/>
      </buff>
      <condition name="Dazed" duration="2..5"/>
    </impact>
  </skill>
  <skill name="Pale Burden 20131" id="20131" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="25"/>
    <impact>
      <buff duration="2..8">
        <attack_speed percent="-50"/>
        <on event="end">
          <damage amount="26..87"/>
        </on>
      </buff>
      <buff duration="2..7" on="caster">
        <regeneration pips="2..5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Quiet Lance 20132" id="20132" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="2"/>
    <impact>
      <damage amount="20..67"/>
      <when test="health_below" value="65">
        <remove what="enchantment"/>
      </when>
      <when test="moving">
        <heal amount="18..59" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Bright Light 20133" id="20133" profession="Ritualist" attribute="Restoration Magic" elite="true">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="2"/>
    <impact>
      <heal amount="24..80"/>
    </impact>
  </skill>
  <skill name="Pale Curse 20134" id="20134" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="20"/>
    <impact>
      <buff duration="4..12">
        <speed percent="-25"/>
        <on event="end">
          <damage type="cold" amount="16..52"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Bolt 20135" id="20135" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="4"/>
    <impact>
      <steal amount="21..69"/>
    </impact>
  </skill>
  <skill name="Keen Bolt 20136" id="20136" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="4"/>
    <impact>
      <damage type="lightning" amount="28..94"/>
    </impact>
  </skill>
  <skill name="Quiet Stance 20137" id="20137" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="10" recharge="6"/>
    <impact>
      <buff duration="3..10">
        <attack_speed percent="25"/>
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Burden 20138" id="20138" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="5"/>
    <impact>
      <buff duration="4..13">
        <on event="spell">
          <steal amount="4..12"/>
        </on>
      </buff>
      <damage amount="16..54"/>
    </impact>
  </skill>
  <skill name="Bitter Resolve 20139" id="20139" profession="Paragon" attribute="Command">
    <properties type="signet" target="self" cast="0.25" recharge="15"/>
    <impact>
      <heal amount="25..83"/>
    </impact>
  </skill>
  <skill name="Keen Respite 20140" id="20140" profession="Warrior" attribute="Strength">
    <properties type="signet" target="self" cast="0.25" recharge="20"/>
    <impact>
      <heal amount="19..64"/>
      <when test="casting_or_attacking">
        <heal amount="19..62"/>
      </when>
    </impact>
  </skill>
  <skill name="Fierce Assault 20141" id="20141" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <bonus_damage amount="11..38"/>
    </impact>
  </skill>
  <skill name="Wild Ward 20142" id="20142" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <buff duration="3..9" until="damaged" uses="3">
        <reverse_damage amount="20..67"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Blow 20143" id="20143" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="8"/>
    <impact>
      <bonus_damage amount="13..43"/>
      <condition name="Dazed" duration="2..7"/>
    </impact>
  </skill>
  <skill name="Distant Light 20144" id="20144" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="15"/>
    <impact>
      <heal amount="34..112"/>
      <for_each count="condition" limit="4">
        <heal amount="13..42"/>
      </for_each>
    </impact>
  </skill>
</skills>

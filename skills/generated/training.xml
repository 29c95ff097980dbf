<skills version="1">
  <skill name="Fierce Burden 10001" id="10001" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="0.75" recharge="8"/>
    <impact>
      <buff duration="4..12">
        <armour amount="-7..-23"/>
      </buff>
      <damage amount="15..50"/>
    </impact>
  </skill>
  <skill name="Keen Gaze 10002" id="10002" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="12"/>
    <impact>
      <damage type="lightning" amount="23..76"/>
      <when test="moving">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Solemn Lance 10003" id="10003" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="4"/>
    <impact>
      <damage type="fire" amount="33..109"/>
    </impact>
  </skill>
  <skill name="Ashen Assault 10004" id="10004" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="12"/>
    <impact>
      <bonus_damage amount="8..28"/>
      <buff duration="2..5">
        <armour amount="-7..-24"/>
      </buff>
      <when test="attacking">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Ashen Ward 10005" id="10005" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.75" recharge="20"/>
    <impact>
      <buff duration="3..9">
        <reduce_damage amount="4..15"/>
        <on event="damaged">
          <heal amount="7..22"/>
        </on>
      </buff>
      <when test="has_condition">
        <heal amount="26..87"/>
      </when>
    </impact>
  </skill>
  <skill name="Hollow Strike 10006" id="10006" profession="Paragon" attribute="Spear Mastery" elite="true">
    <properties type="attack" target="foe" weapon="spear" energy="5" recharge="15"/>
    <impact>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Restless Aura 10007" id="10007" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <buff duration="5..18">
        <on event="spell">
          <energy amount="1..2"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Lance 10008" id="10008" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.75" recharge="10"/>
    <impact>
      <damage amount="33..110"/>
    </impact>
  </skill>
  <skill name="Bitter Cry 10009" id="10009" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" adrenaline="3"/>
    <impact>
      <buff duration="2..6">
        <attack_speed percent="33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Guard 10010" id="10010" profession="Warrior" attribute="Strength" elite="true">
    <properties type="stance" target="self" adrenaline="3"/>
    <impact>
      <buff duration="4..13">
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Coating 10011" id="10011" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="6..20">
        <on event="hit">
          <condition name="Blind" duration="1..2" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Touch 10012" id="10012" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="25"/>
    <impact>
      <heal amount="27..90"/>
      <when test="enchanted">
        <energy amount="2..8" on="caster"/>
      </when>
      <for_each count="enchantment" limit="4">
        <heal amount="16..52"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Pale Bolt 10013" id="10013" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="30"/>
    <impact>
      <damage amount="22..72" on="foes" within="adjacent"/>
      <when test="casting_spell">
        <interrupt/>
        <condition name="Weakness" duration="1..3"/>
      </when>
      <when test="attacking">
        <condition name="Dazed" duration="2..7"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Strike 10014" id="10014" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="3"/>
    <impact>
      <bonus_damage amount="12..41"/>
    </impact>
  </skill>
  <skill name="Bitter Leap 10015" id="10015" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="0.75" recharge="6"/>
    <impact>
      <teleport/>
      <buff duration="1..3">
        <speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Bolt 10016" id="10016" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="15" cast="1" recharge="3"/>
    <impact>
      <damage type="cold" amount="26..88" on="foes" within="area"/>
    </impact>
  </skill>
  <skill name="Restless Assault 10017" id="10017" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="5" recharge="15"/>
    <impact>
      <bonus_damage amount="6..19"/>
      <when test="casting_or_attacking">
        <recharge percent="50" on="caster"/>
      </when>
      <when test="hexed">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Pale Touch 10018" id="10018" profession="Ritualist" attribute="Restoration Magic">
    <properties type="signet" target="ally" cast="0.25" recharge="25"/>
    <impact>
      <heal amount="31..103"/>
      <buff duration="1..4">
        <regeneration pips="1..4"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Burden 10019" id="10019" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="3..10">
        <speed percent="-25"/>
        <on event="skill">
          <steal amount="6..19"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Gaze 10020" id="10020" profession="Elementalist" attribute="Air Magic">
    <properties type="signet" target="foe" cast="2" recharge="20"/>
    <impact>
      <damage type="lightning" amount="25..82" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Solemn Bolt 10021" id="10021" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="4"/>
    <impact>
      <damage type="fire" amount="25..84"/>
    </impact>
  </skill>
  <skill name="Wild Strike 10022" id="10022" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="3"/>
    <impact>
      <bonus_damage amount="13..43"/>
    </impact>
  </skill>
  <skill name="Pale Ward 10023" id="10023" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="2"/>
    <impact>
      <buff duration="2..8" until="damaged" uses="2">
        <reverse_damage amount="14..47"/>
      </buff>
      <heal amount="14..46"/>
    </impact>
  </skill>
  <skill name="Bitter Assault 10024" id="10024" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="3"/>
    <impact>
      <bonus_damage amount="12..40"/>
    </impact>
  </skill>
  <skill name="Keen Glyph 10025" id="10025" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="25"/>
    <impact>
      <buff duration="15" until="spell_start" uses="2">
        <on event="spell_start">
          <heal amount="14..46"/>
        </on>
        <discount amount="4..12"/>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Curse 10026" id="10026" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="4..12">
        <attack_speed percent="-25"/>
        <on event="end">
          <damage amount="15..50"/>
        </on>
      </buff>
      <buff duration="2..8" on="caster">
        <regeneration pips="2..7"/>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Respite 10027" id="10027" profession="Paragon" attribute="Command">
    <properties type="signet" target="self" cast="2" recharge="30"/>
    <impact>
      <heal amount="32..105"/>
      <adrenaline amount="1..3"/>
    </impact>
  </skill>
  <skill name="Solemn Respite 10028" id="10028" profession="Warrior" attribute="Strength">
    <properties type="signet" target="self" cast="1" recharge="25"/>
    <impact>
      <heal amount="37..124"/>
      <when test="health_below" value="65">
        <heal amount="18..60"/>
      </when>
    </impact>
  </skill>
  <skill name="Ashen Guard 10029" id="10029" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="10" recharge="30"/>
    <impact>
      <buff duration="3..11">
        <on event="hit">
          <heal amount="4..15"/>
        </on>
        <cap_damage percent="10"/>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Prayer 10030" id="10030" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="0.75" recharge="5"/>
    <impact>
      <heal amount="41..137"/>
    </impact>
  </skill>
  <skill name="Distant Gaze 10031" id="10031" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="8"/>
    <impact>
      <steal amount="14..46"/>
      <when test="casting_spell">
        <interrupt/>
        <damage amount="10..34"/>
      </when>
    </impact>
  </skill>
  <skill name="Quiet Strike 10032" id="10032" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="10"/>
    <impact>
      <knock_down/>
      <buff duration="1..4">
        <speed percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Curse 10033" id="10033" profession="Assassin" attribute="Deadly Arts" elite="true">
    <properties type="hex" target="foe" energy="10" cast="0.75" recharge="2"/>
    <impact>
      <buff duration="3..11">
        <on event="end">
          <damage amount="28..93"/>
        </on>
        <regeneration pips="-1..-3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Burden 10034" id="10034" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="4"/>
    <impact>
      <buff duration="4..12">
        <on event="spell">
          <energy_loss amount="1..2"/>
        </on>
      </buff>
      <when test="hexed">
        <heal amount="14..46" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Ashen Blow 10035" id="10035" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="5" recharge="12"/>
    <impact>
      <bonus_damage amount="10..35"/>
      <when test="hexed">
        <bonus_damage amount="11..38"/>
      </when>
      <when test="has_condition">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Ashen Prayer 10036" id="10036" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <heal amount="23..77"/>
    </impact>
  </skill>
  <skill name="Hollow Curse 10037" id="10037" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="5"/>
    <impact>
      <buff duration="3..9">
        <regeneration pips="-1..-4"/>
        <on event="skill">
          <damage amount="11..37"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Bolt 10038" id="10038" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="4"/>
    <impact>
      <steal amount="20..65"/>
    </impact>
  </skill>
  <skill name="Pale Bolt 10039" id="10039" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="2"/>
    <impact>
      <damage type="fire" amount="19..64"/>
    </impact>
  </skill>
  <skill name="Restless Strike 10040" id="10040" profession="Warrior" attribute="Swordsmanship" elite="true">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="4"/>
    <impact>
      <bonus_damage amount="8..27"/>
      <damage type="physical" amount="10..32" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Swift Veil 10041" id="10041" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="15" cast="0.75" recharge="5"/>
    <impact>
      <buff duration="3..10">
        <reduce_damage amount="2..7"/>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Solemn Blow 10042" id="10042" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="3"/>
    <impact>
      <bonus_damage amount="11..38"/>
    </impact>
  </skill>
  <skill name="Wild Mantle 10043" id="10043" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="15" cast="0.75" recharge="25"/>
    <impact>
      <buff duration="3..10">
        <on event="spell">
          <heal amount="5..18"/>
        </on>
        <regeneration pips="2..6"/>
      </buff>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Pale Gaze 10044" id="10044" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="3"/>
    <impact>
      <damage amount="26..85"/>
    </impact>
  </skill>
  <skill name="Grim Cry 10045" id="10045" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" energy="5" recharge="25"/>
    <impact>
      <buff duration="3..10">
        <immune to="critical"/>
        <regeneration pips="2..7"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Fury 10046" id="10046" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="3"/>
    <impact>
      <buff duration="3..11">
        <on event="hit">
          <heal amount="5..17"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Oil 10047" id="10047" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="10" cast="2" recharge="30"/>
    <impact>
      <buff duration="4..15">
        <on event="hit">
          <condition name="Crippled" duration="1..3" on="other"/>
        </on>
        <regeneration pips="2..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Prayer 10048" id="10048" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="15" cast="0.25" recharge="4"/>
    <impact>
      <heal amount="45..150"/>
    </impact>
  </skill>
  <skill name="Keen Mark 10049" id="10049" profession="Necromancer" attribute="Blood Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="5"/>
    <impact>
      <buff duration="2..8">
        <speed percent="-25"/>
      </buff>
      <condition name="Crippled" duration="3..10"/>
    </impact>
  </skill>
  <skill name="Pale Strike 10050" id="10050" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="3"/>
    <impact>
      <bonus_damage amount="13..42"/>
    </impact>
  </skill>
  <skill name="Sudden Step 10051" id="10051" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="0.75" recharge="20"/>
    <impact>
      <teleport/>
      <disable skills="last" duration="2..8"/>
      <buff duration="2..6">
        <attack_speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Lance 10052" id="10052" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="15"/>
    <impact>
      <damage type="cold" amount="16..53" on="foes" within="adjacent"/>
      <condition name="Crippled" duration="2..7"/>
    </impact>
  </skill>
  <skill name="Bright Strike 10053" id="10053" profession="Warrior" attribute="Axe Mastery" elite="true">
    <properties type="attack" target="foe" weapon="axe" energy="5" recharge="10"/>
    <impact>
      <bonus_damage amount="5..18"/>
      <when test="enchanted">
        <recharge percent="50" on="caster"/>
      </when>
      <adrenaline amount="1..2" on="caster"/>
    </impact>
  </skill>
  <skill name="Quiet Veil 10054" id="10054" profession="Ritualist" attribute="Restoration Magic" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="2" recharge="6"/>
    <impact>
      <buff duration="2..6" until="damaged" uses="2">
        <reverse_damage amount="9..30"/>
        <on event="damaged">
          <damage amount="6..21" on="other"/>
        </on>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Wild Burden 10055" id="10055" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="8"/>
    <impact>
      <buff duration="3..9">
        <on event="end">
          <damage amount="28..94"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Lance 10056" id="10056" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="15"/>
    <impact>
      <damage type="lightning" amount="25..84"/>
      <when test="health_below" value="50">
        <remove what="enchantment"/>
      </when>
      <for_each count="hex" limit="4">
        <damage type="lightning" amount="10..32"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Keen Lance 10057" id="10057" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="5"/>
    <impact>
      <damage type="fire" amount="25..82"/>
    </impact>
  </skill>
  <skill name="Sudden Blow 10058" id="10058" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="7"/>
    <impact>
      <bonus_damage amount="12..41"/>
      <damage type="physical" amount="5..18" on="foes" within="adjacent"/>
      <buff duration="2..6">
        <armour amount="-4..-12"/>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Veil 10059" id="10059" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="1" recharge="5"/>
    <impact>
      <buff duration="3..10">
        <reduce_damage amount="2..6"/>
      </buff>
      <when test="casting_or_attacking">
        <heal amount="30..99"/>
      </when>
    </impact>
  </skill>
  <skill name="Bright Blow 10060" id="10060" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="9"/>
    <impact>
      <bonus_damage amount="13..42"/>
      <when test="attacking">
        <remove what="enchantment"/>
      </when>
      <adrenaline amount="1..2" on="caster"/>
    </impact>
  </skill>
  <skill name="Bitter Glyph 10061" id="10061" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="15" until="spell_start" uses="3">
        <on event="spell_start">
          <heal amount="12..40"/>
        </on>
        <discount amount="3..9"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ashen Curse 10062" id="10062" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="2"/>
    <impact>
      <buff duration="2..6">
        <speed percent="-33"/>
        <regeneration pips="-2..-5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Respite 10063" id="10063" profession="Paragon" attribute="Command">
    <properties type="skill" target="self" adrenaline="4" cast="1" recharge="1"/>
    <impact>
      <heal amount="31..104"/>
    </impact>
  </skill>
  <skill name="Wild Guard 10064" id="10064" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="6"/>
    <impact>
      <buff duration="3..11">
        <block against="attack_skill" chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Quiet Fury 10065" id="10065" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" adrenaline="5"/>
    <impact>
      <buff duration="3..11">
        <armour amount="7..22"/>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Light 10066" id="10066" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="15" cast="2" recharge="20"/>
    <impact>
      <heal amount="43..143"/>
      <buff duration="2..5">
        <regeneration pips="1..4"/>
      </buff>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Keen Gaze 10067" id="10067" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="6"/>
    <impact>
      <damage amount="22..72" on="foes" within="area"/>
      <when test="hexed">
        <heal amount="14..48" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Strike 10068" id="10068" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="4"/>
    <impact>
      <steal amount="10..34"/>
    </impact>
  </skill>
  <skill name="Bright Curse 10069" id="10069" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="30"/>
    <impact>
      <buff duration="4..13">
        <on event="end">
          <damage amount="24..81"/>
        </on>
        <attack_speed percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Curse 10070" id="10070" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="15" cast="0.75" recharge="30"/>
    <impact>
      <buff duration="3..9">
        <on event="end">
          <damage type="cold" amount="29..98"/>
        </on>
        <attack_speed percent="-33"/>
      </buff>
      <damage type="cold" amount="12..40"/>
    </impact>
  </skill>
  <skill name="Distant Assault 10071" id="10071" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <bonus_damage amount="12..40"/>
    </impact>
  </skill>
  <skill name="Distant Touch 10072" id="10072" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="2"/>
    <impact>
      <heal amount="27..91"/>
    </impact>
  </skill>
  <skill name="Solemn Mark 10073" id="10073" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="3"/>
    <impact>
      <buff duration="2..8">
        <on event="end">
          <damage amount="32..106"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Lance 10074" id="10074" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="15" cast="1" recharge="12"/>
    <impact>
      <damage type="lightning" amount="16..53"/>
      <condition name="Bleeding" duration="2..8" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Ashen Lance 10075" id="10075" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <damage type="fire" amount="13..44" on="foes" within="area"/>
    </impact>
  </skill>
  <skill name="Quiet Assault 10076" id="10076" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="10" recharge="6"/>
    <impact>
      <bonus_damage amount="10..34"/>
      <adrenaline amount="1..2" on="caster"/>
      <when test="has_condition">
        <heal amount="8..28" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Sudden Blessing 10077" id="10077" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="2" recharge="8"/>
    <impact>
      <buff duration="3..9">
        <reduce_damage amount="3..11"/>
        <regeneration pips="2..7"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Assault 10078" id="10078" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" energy="10" recharge="6"/>
    <impact>
      <bonus_damage amount="6..21"/>
      <damage type="physical" amount="8..26" on="foes" within="adjacent"/>
      <buff duration="1..3">
        <attack_speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Aura 10079" id="10079" profession="Elementalist" attribute="Energy Storage" elite="true">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="5..18">
        <regeneration pips="1..3"/>
        <on event="spell">
          <heal amount="7..24"/>
        </on>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Bitter Lance 10080" id="10080" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="5"/>
    <impact>
      <damage amount="19..64"/>
    </impact>
  </skill>
  <skill name="Ashen Cry 10081" id="10081" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" adrenaline="8"/>
    <impact>
      <buff duration="2..8" on="allies" within="spear">
        <immune to="knock_down"/>
        <regeneration pips="1..3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Hollow Resolve 10082" id="10082" profession="Warrior" attribute="Strength">
    <properties type="skill" target="self" adrenaline="6" cast="1" recharge="8"/>
    <impact>
      <heal amount="26..86"/>
      <when test="casting_or_attacking">
        <heal amount="13..44"/>
      </when>
      <energy amount="2..6"/>
    </impact>
  </skill>
  <skill name="Bright Coating 10083" id="10083" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="7..23">
        <on event="hit">
          <damage amount="3..9" on="other"/>
        </on>
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Touch 10084" id="10084" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="2" recharge="15"/>
    <impact>
      <heal amount="31..104"/>
      <for_each count="enchantment" limit="4">
        <heal amount="8..28"/>
      </for_each>
      <buff duration="2..5">
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Quiet Bolt 10085" id="10085" profession="Necromancer" attribute="Blood Magic" elite="true">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="12"/>
    <impact>
      <steal amount="20..67"/>
      <when test="casting_spell">
        <interrupt/>
        <damage amount="10..35"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Assault 10086" id="10086" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="4"/>
    <impact>
      <bonus_damage amount="10..32"/>
      <buff duration="1..3">
        <attack_speed percent="-25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Leap 10087" id="10087" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="25"/>
    <impact>
      <teleport/>
      <damage amount="27..89"/>
    </impact>
  </skill>
  <skill name="Wild Lance 10088" id="10088" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="8"/>
    <impact>
      <damage type="cold" amount="21..71"/>
      <condition name="Weakness" duration="2..8" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Sudden Strike 10089" id="10089" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="5"/>
    <impact>
      <bonus_damage amount="7..22"/>
      <damage type="physical" amount="10..32" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Keen Light 10090" id="10090" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="10" cast="0.25" recharge="8"/>
    <impact>
      <heal amount="28..95"/>
      <when test="has_condition">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Grim Burden 10091" id="10091" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="0.75" recharge="6"/>
    <impact>
      <buff duration="2..6">
        <attack_speed percent="-33"/>
        <on event="end">
          <damage amount="16..54"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Gaze 10092" id="10092" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="12"/>
    <impact>
      <damage type="lightning" amount="16..54"/>
      <when test="has_condition">
        <condition name="Burning" duration="1..3"/>
      </when>
      <when test="attacking">
        <energy amount="2..5" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Sudden Bolt 10093" id="10093" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="12"/>
    <impact>
      <damage type="fire" amount="21..69"/>
      <when test="casting_spell">
        <interrupt/>
        <condition name="Bleeding" duration="1..4"/>
      </when>
    </impact>
  </skill>
  <skill name="Fierce Blow 10094" id="10094" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="4"/>
    <impact>
      <bonus_damage amount="10..35"/>
      <when test="moving">
        <bonus_damage amount="10..32"/>
      </when>
    </impact>
  </skill>
  <skill name="Ashen Veil 10095" id="10095" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="15" cast="1" recharge="25"/>
    <impact>
      <buff duration="2..8">
        <block against="attack" chance="50"/>
        <on event="end">
          <heal amount="16..53"/>
        </on>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Wild Strike 10096" id="10096" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" energy="5" recharge="10"/>
    <impact>
      <bonus_damage amount="7..23"/>
      <damage type="physical" amount="5..16" on="foes" within="adjacent"/>
      <when test="health_below" value="65">
        <heal amount="13..44" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Restless Glyph 10097" id="10097" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="15" until="spell_start" uses="1">
        <discount amount="4..14"/>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Burden 10098" id="10098" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="4"/>
    <impact>
      <buff duration="2..7">
        <regeneration pips="-2..-5"/>
      </buff>
      <steal amount="6..20"/>
    </impact>
  </skill>
  <skill name="Hollow Resolve 10099" id="10099" profession="Paragon" attribute="Command">
    <properties type="skill" target="self" adrenaline="4" cast="1" recharge="4"/>
    <impact>
      <heal amount="29..98"/>
      <when test="health_below" value="35">
        <heal amount="14..48"/>
      </when>
    </impact>
  </skill>
  <skill name="Distant Guard 10100" id="10100" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="10" recharge="10"/>
    <impact>
      <buff duration="2..8">
        <block against="spell" chance="50"/>
        <on event="hit">
          <heal amount="6..21"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Fury 10101" id="10101" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" adrenaline="4"/>
    <impact>
      <buff duration="3..9">
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Prayer 10102" id="10102" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="25"/>
    <impact>
      <heal amount="38..127"/>
      <when test="health_below" value="35">
        <heal amount="16..53" on="caster"/>
      </when>
      <for_each count="hex" limit="4">
        <heal amount="8..26"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Wild Curse 10103" id="10103" profession="Necromancer" attribute="Blood Magic">
    <properties type="hex" target="foe" energy="5" cast="0.75" recharge="10"/>
    <impact>
      <buff duration="2..7">
        <speed percent="-33"/>
        <regeneration pips="-2..-5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Strike 10104" id="10104" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="10"/>
    <impact>
      <bonus_damage amount="9..30"/>
      <condition name="Poison" duration="3..10"/>
    </impact>
  </skill>
  <skill name="Bright Mark 10105" id="10105" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="4..13">
        <regeneration pips="-2..-5"/>
      </buff>
      <buff duration="2..6" on="caster">
        <regeneration pips="2..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Curse 10106" id="10106" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="20"/>
    <impact>
      <buff duration="3..10">
        <regeneration pips="-2..-6"/>
        <armour amount="-4..-12"/>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Assault 10107" id="10107" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="4"/>
    <impact>
      <bonus_damage amount="10..35"/>
      <buff duration="2..6">
        <armour amount="-5..-16"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Ward 10108" id="10108" profession="Ritualist" attribute="Restoration Magic">
    <properties type="enchantment" target="ally" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="3..9">
        <reduce_damage amount="3..11"/>
        <on event="end">
          <heal amount="22..73"/>
        </on>
      </buff>
      <heal amount="15..50"/>
    </impact>
  </skill>
  <skill name="Hollow Curse 10109" id="10109" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="5" cast="0.75" recharge="8"/>
    <impact>
      <buff duration="3..11">
        <attack_speed percent="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Hollow Gaze 10110" id="10110" profession="Elementalist" attribute="Air Magic">
    <properties type="signet" target="foe" cast="1" recharge="30"/>
    <impact>
      <damage type="lightning" amount="23..77" on="foes" within="nearby"/>
      <for_each count="hex" limit="4">
        <damage type="lightning" amount="6..21"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Pale Bolt 10111" id="10111" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="5"/>
    <impact>
      <steal amount="19..63"/>
    </impact>
  </skill>
  <skill name="Hollow Strike 10112" id="10112" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="10"/>
    <impact>
      <bonus_damage amount="5..17"/>
      <damage type="physical" amount="9..29" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Pale Ward 10113" id="10113" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="1" recharge="15"/>
    <impact>
      <buff duration="3..9">
        <reduce_damage amount="4..12"/>
        <on event="end">
          <heal amount="22..75"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Blow 10114" id="10114" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="5"/>
    <impact>
      <condition name="Dazed" duration="1..4"/>
      <when test="hexed">
        <energy_loss amount="3..9"/>
      </when>
    </impact>
  </skill>
  <skill name="Wild Aura 10115" id="10115" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="10" cast="0.75" recharge="12"/>
    <impact>
      <buff duration="4..15">
        <immune to="knock_down"/>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Solemn Gaze 10116" id="10116" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="25"/>
    <impact>
      <damage amount="26..88" on="foes" within="area"/>
      <condition name="Blind" duration="1..2" on="foes" within="nearby"/>
      <energy_loss amount="3..9"/>
    </impact>
  </skill>
  <skill name="Distant Anthem 10117" id="10117" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" energy="5" recharge="20"/>
    <impact>
      <buff duration="2..8" on="allies" within="spear">
        <immune to="critical"/>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Stance 10118" id="10118" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" energy="10" recharge="5"/>
    <impact>
      <buff duration="2..7">
        <cap_damage percent="10"/>
      </buff>
    </impact>
  </skill>
  <skill name="Solemn Oil 10119" id="10119" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="1" recharge="15"/>
    <impact>
      <buff duration="7..22">
        <on event="hit">
          <damage amount="4..13" on="other"/>
        </on>
        <regeneration pips="1..3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Touch 10120" id="10120" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="2" recharge="4"/>
    <impact>
      <heal amount="41..138"/>
      <buff duration="1..4">
        <regeneration pips="2..7"/>
      </buff>
      <when test="health_below" value="65">
        <heal amount="10..32" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Fierce Lance 10121" id="10121" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="4"/>
    <impact>
      <damage amount="20..68"/>
    </impact>
  </skill>
  <skill name="Keen Assault 10122" id="10122" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" energy="5" recharge="12"/>
    <impact>
      <bonus_damage amount="4..15"/>
      <condition name="Burning" duration="2..5"/>
      <when test="enchanted">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Sudden Leap 10123" id="10123" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="4"/>
    <impact>
      <teleport/>
      <steal amount="10..34"/>
    </impact>
  </skill>
  <skill name="Bitter Bolt 10124" id="10124" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="10" cast="0.75" recharge="4"/>
    <impact>
      <damage type="cold" amount="16..55"/>
      <steal amount="10..32"/>
    </impact>
  </skill>
  <skill name="Ashen Strike 10125" id="10125" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="10" recharge="15"/>
    <impact>
      <bonus_damage amount="7..23"/>
      <condition name="Weakness" duration="3..10"/>
    </impact>
  </skill>
  <skill name="Quiet Light 10126" id="10126" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <heal amount="43..143"/>
    </impact>
  </skill>
  <skill name="Fierce Curse 10127" id="10127" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="5" cast="0.75" recharge="4"/>
    <impact>
      <buff duration="2..6">
        <speed percent="-25"/>
        <regeneration pips="-1..-3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fierce Bolt 10128" id="10128" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <damage type="lightning" amount="16..53"/>
    </impact>
  </skill>
  <skill name="Restless Gaze 10129" id="10129" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="12"/>
    <impact>
      <damage type="fire" amount="18..61"/>
      <for_each count="condition" limit="4">
        <damage type="fire" amount="8..26"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Keen Strike 10130" id="10130" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="10"/>
    <impact>
      <bonus_damage amount="10..33"/>
      <buff duration="2..6">
        <armour amount="-3..-10"/>
      </buff>
      <adrenaline amount="1..3" on="caster"/>
    </impact>
  </skill>
  <skill name="Grim Veil 10131" id="10131" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="6"/>
    <impact>
      <buff duration="3..9">
        <reduce_damage amount="3..10"/>
      </buff>
      <when test="health_below" value="50">
        <heal amount="21..69"/>
      </when>
    </impact>
  </skill>
  <skill name="Swift Assault 10132" id="10132" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="8"/>
    <impact>
      <steal amount="8..26"/>
      <adrenaline amount="1..3" on="caster"/>
    </impact>
  </skill>
  <skill name="Keen Glyph 10133" id="10133" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="15" until="spell_start" uses="3">
        <on event="spell_start">
          <heal amount="15..50"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pale Burden 10134" id="10134" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="4..13">
        <armour amount="-4..-12"/>
      </buff>
      <steal amount="9..29"/>
    </impact>
  </skill>
  <skill name="Pale Respite 10135" id="10135" profession="Paragon" attribute="Command">
    <properties type="skill" target="self" adrenaline="7" cast="1" recharge="4"/>
    <impact>
      <heal amount="27..89"/>
      <energy amount="2..8"/>
      <when test="enchanted">
        <heal amount="17..57"/>
      </when>
    </impact>
  </skill>
  <skill name="Bitter Resolve 10136" id="10136" profession="Warrior" attribute="Strength">
    <properties type="skill" target="self" adrenaline="7" cast="1" recharge="8"/>
    <impact>
      <heal amount="37..122"/>
      <when test="hexed">
        <heal amount="20..67"/>
      </when>
      <adrenaline amount="1..2"/>
    </impact>
  </skill>
  <skill name="Pale Fury 10137" id="10137" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="10" recharge="12"/>
    <impact>
      <buff duration="2..6">
        <cap_damage percent="10"/>
        <on event="hit">
          <heal amount="5..16"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Swift Prayer 10138" id="10138" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <heal amount="25..82"/>
    </impact>
  </skill>
  <skill name="Restless Lance 10139" id="10139" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="6"/>
    <impact>
      <damage amount="20..66"/>
      <when test="has_condition">
        <heal amount="10..34" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Hollow Assault 10140" id="10140" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" energy="10" recharge="12"/>
    <impact>
      <bonus_damage amount="10..35"/>
      <buff duration="2..6">
        <armour amount="-6..-21"/>
      </buff>
      <when test="attacking">
        <energy amount="2..8" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Restless Burden 10141" id="10141" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="6"/>
    <impact>
      <buff duration="3..11">
        <on event="hit">
          <steal amount="4..13"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Burden 10142" id="10142" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="6"/>
    <impact>
      <buff duration="3..11">
        <regeneration pips="-1..-3"/>
      </buff>
      <steal amount="9..29"/>
    </impact>
  </skill>
  <skill name="Bitter Assault 10143" id="10143" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" adrenaline="3"/>
    <impact>
      <bonus_damage amount="12..39"/>
    </impact>
  </skill>
  <skill name="Bitter Light 10144" id="10144" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="10" cast="1" recharge="6"/>
    <impact>
      <heal amount="41..136"/>
    </impact>
  </skill>
  <skill name="Pale Curse 10145" id="10145" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="2"/>
    <impact>
      <buff duration="2..6">
        <regeneration pips="-1..-3"/>
        <on event="hit">
          <condition name="Crippled" duration="1..3"/>
        </on>
      </buff>
      <damage amount="8..26"/>
    </impact>
  </skill>
  <skill name="Quiet Gaze 10146" id="10146" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="3"/>
    <impact>
      <steal amount="13..43"/>
    </impact>
  </skill>
  <skill name="Distant Lance 10147" id="10147" profession="Elementalist" attribute="Fire Magic">
    <properties type="signet" target="foe" cast="2" recharge="10"/>
    <impact>
      <steal amount="12..40"/>
      <when test="hexed">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Distant Blow 10148" id="10148" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" energy="5" recharge="12"/>
    <impact>
      <bonus_damage amount="12..40"/>
      <damage type="physical" amount="6..19" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Sudden Ward 10149" id="10149" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="3..9">
        <block against="attack" chance="75"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Strike 10150" id="10150" profession="Paragon" attribute="Spear Mastery" elite="true">
    <properties type="attack" target="foe" weapon="spear" energy="5" recharge="5"/>
    <impact>
      <energy_loss amount="2..7"/>
      <when test="hexed">
        <bonus_damage amount="11..38"/>
      </when>
      <when test="casting_or_attacking">
        <damage type="physical" amount="8..27"/>
      </when>
    </impact>
  </skill>
  <skill name="Wild Aura 10151" id="10151" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="15" cast="1" recharge="30"/>
    <impact>
      <buff duration="3..11">
        <immune to="knock_down"/>
        <regeneration pips="2..6"/>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Fierce Bolt 10152" id="10152" profession="Mesmer" attribute="Domination Magic">
    <properties type="signet" target="foe" cast="1" recharge="15"/>
    <impact>
      <damage amount="16..52" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Bright Cry 10153" id="10153" profession="Paragon" attribute="Command">
    <properties type="shout" target="ally" energy="5" recharge="10"/>
    <impact>
      <buff duration="3..9" on="allies" within="spear">
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Guard 10154" id="10154" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="7"/>
    <impact>
      <buff duration="3..9">
        <on event="hit">
          <adrenaline amount="0.5"/>
        </on>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Oil 10155" id="10155" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="5" cast="2" recharge="10"/>
    <impact>
      <buff duration="5..18">
        <on event="hit">
          <condition name="Dazed" duration="1..2" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bitter Prayer 10156" id="10156" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="0.75" recharge="2"/>
    <impact>
      <heal amount="27..91"/>
      <buff duration="2..7">
        <speed percent="20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grim Burden 10157" id="10157" profession="Necromancer" attribute="Blood Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="4..14">
        <on event="attack">
          <steal amount="4..12"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bright Blow 10158" id="10158" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="3"/>
    <impact>
      <bonus_damage amount="14..45"/>
    </impact>
  </skill>
  <skill name="Bright Leap 10159" id="10159" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="15" cast="0.75" recharge="20"/>
    <impact>
      <teleport/>
      <condition name="Poison" duration="3..10"/>
    </impact>
  </skill>
  <skill name="Sudden Lance 10160" id="10160" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="3"/>
    <impact>
      <steal amount="15..49"/>
    </impact>
  </skill>
  <skill name="Restless Assault 10161" id="10161" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="10" recharge="4"/>
    <impact>
      <bonus_damage amount="11..37"/>
      <damage type="physical" amount="9..31" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Wild Veil 10162" id="10162" profession="Ritualist" attribute="Restoration Magic">
    <properties type="enchantment" target="ally" energy="15" cast="0.25" recharge="8"/>
    <impact>
      <buff duration="2..5">
        <cap_damage percent="8"/>
      </buff>
      <remove what="condition"/>
    </impact>
  </skill>
  <skill name="Pale Curse 10163" id="10163" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="2"/>
    <impact>
      <buff duration="4..12">
        <regeneration pips="-1..-4"/>
      </buff>
    </impact>
  </skill>
  <skill name="Restless Bolt 10164" id="10164" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="4"/>
    <impact>
      <damage type="lightning" amount="19..62"/>
    </impact>
  </skill>
  <skill name="Pale Lance 10165" id="10165" profession="Elementalist" attribute="Fire Magic">
    <properties type="signet" target="foe" cast="1" recharge="10"/>
    <impact>
      <damage type="fire" amount="18..60"/>
    </impact>
  </skill>
  <skill name="Distant Assault 10166" id="10166" profession="Warrior" attribute="Swordsmanship">
    <properties type="attack" target="foe" weapon="sword" adrenaline="7"/>
    <impact>
      <condition name="Poison" duration="3..11"/>
    </impact>
  </skill>
  <skill name="Keen Veil 10167" id="10167" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.75" recharge="2"/>
    <impact>
      <buff duration="2..8">
        <block against="attack_skill" chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Sudden Strike 10168" id="10168" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" weapon="spear" adrenaline="7"/>
    <impact>
      <condition name="Blind" duration="1..4"/>
      <adrenaline amount="1..2" on="caster"/>
    </impact>
  </skill>
  <skill name="Ashen Glyph 10169" id="10169" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="15" until="spell_start" uses="2">
        <on event="spell_start">
          <heal amount="17..58"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Keen Curse 10170" id="10170" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="12"/>
    <impact>
      <buff duration="2..6">
        <armour amount="-7..-22"/>
        <on event="attack">
          <energy_loss amount="1..3"/>
        </on>
      </buff>
      <when test="moving">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Hollow Respite 10171" id="10171" profession="Paragon" attribute="Command" elite="true">
    <properties type="skill" target="self" adrenaline="6" cast="1" recharge="1"/>
    <impact>
      <heal amount="23..76"/>
      <when test="enchanted">
        <heal amount="22..72"/>
      </when>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Bright Fury 10172" id="10172" profession="Warrior" attribute="Strength">
    <properties type="stance" target="self" adrenaline="5"/>
    <impact>
      <buff duration="2..8">
        <attack_speed percent="33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Fury 10173" id="10173" profession="Ranger" attribute="Wilderness Survival">
    <properties type="stance" target="self" energy="5" recharge="12"/>
    <impact>
      <buff duration="4..14">
        <on event="hit">
          <energy amount="1..2"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Distant Touch 10174" id="10174" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="10" cast="0.25" recharge="8"/>
    <impact>
      <heal amount="32..105"/>
      <when test="hexed">
        <energy amount="2..6" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Restless Gaze 10175" id="10175" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="30"/>
    <impact>
      <damage amount="17..58"/>
      <when test="attacking">
        <interrupt/>
      </when>
      <condition name="Blind" duration="1..2" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Bright Blow 10176" id="10176" profession="Warrior" attribute="Hammer Mastery">
    <properties type="attack" target="foe" weapon="hammer" adrenaline="4"/>
    <impact>
      <bonus_damage amount="7..24"/>
      <damage type="physical" amount="5..16" on="foes" within="adjacent"/>
      <when test="casting_or_attacking">
        <bonus_damage amount="9..29"/>
      </when>
    </impact>
  </skill>
  <skill name="Bright Curse 10177" id="10177" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="0.75" recharge="3"/>
    <impact>
      <buff duration="4..14">
        <armour amount="-5..-18"/>
      </buff>
      <damage amount="11..36"/>
    </impact>
  </skill>
  <skill name="Pale Curse 10178" id="10178" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="3..11">
        <regeneration pips="-2..-5"/>
      </buff>
      <knock_down/>
    </impact>
  </skill>
  <skill name="Sudden Blow 10179" id="10179" profession="Warrior" attribute="Axe Mastery">
    <properties type="attack" target="foe" weapon="axe" energy="5" recharge="10"/>
    <impact>
      <bonus_damage amount="11..37"/>
      <damage type="physical" amount="7..23" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Keen Light 10180" id="10180" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="3"/>
    <impact>
      <heal amount="26..87"/>
    </impact>
  </skill>
</skills>

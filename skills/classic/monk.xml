<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Patient Spirit" id="2061" profession="Monk" attribute="Healing Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="4" range="casting"/>
    <impact>
      <buff duration="2">
        <on event="expire">
          <heal amount="30..120"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Healing Burst" id="1118" profession="Monk" attribute="Healing Prayers" elite="true">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="4" range="casting"/>
    <impact>
      <heal amount="10..160"/>
      <heal amount="0..48" on="allies" within="earshot" scale="Divine Favor"/>
      <disable skills="Smiting Prayers" duration="20" on="caster"/>
    </impact>
  </skill>
  <skill name="Draw Conditions" id="311" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="other_ally" energy="5" cast="0.25" recharge="4" range="casting"/>
    <impact>
      <for_each count="condition">
        <heal amount="6..26" on="caster"/>
      </for_each>
      <spread to="caster"/>
      <remove what="condition" amount="10"/>
    </impact>
  </skill>
  <skill name="Infuse Health" id="292" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="other_ally" energy="10" cast="0.25" range="casting"/>
    <impact>
      <for_each count="health" on="caster" percent="100..136">
        <heal amount="0.5"/>
      </for_each>
      <for_each count="health" on="caster" percent="50">
        <lose_health amount="1" on="caster"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Shield of Absorption" id="1399" profession="Monk" attribute="Protection Prayers" omits="telling life steal from damage; here either sets it off">
    <properties type="enchantment" target="ally" energy="5" cast="1" recharge="10" range="casting"/>
    <impact>
      <buff duration="3..7" until="threatened" uses="100">
        <reduce_damage amount="5"/>
        <for_each count="use">
          <reduce_damage amount="5"/>
        </for_each>
      </buff>
    </impact>
  </skill>
  <skill name="Aura of Stability" id="2063" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="other_ally" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <buff duration="3..8">
        <immune to="knock_down"/>
      </buff>
    </impact>
  </skill>
  <skill name="Holy Veil" id="309" profession="Monk">
    <properties type="enchantment" target="ally" energy="5" upkeep="1" cast="1" recharge="12" range="casting"/>
    <impact>
      <buff>
        <on event="aimed_at" skills="hex, targets_foe">
          <hinder delay="100" on="other"/>
        </on>
        <on event="end">
          <remove what="hex"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Dwayna's Kiss" id="283" profession="Monk" attribute="Healing Prayers" omits="healing all at once; here the extra for enchantments and that for hexes are heals of their own">
    <properties type="spell" target="other_ally" energy="5" cast="1" recharge="3" range="casting"/>
    <impact>
      <heal amount="15..60"/>
      <for_each count="enchantment">
        <heal amount="10..35"/>
      </for_each>
      <for_each count="hex">
        <heal amount="10..35"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Shield Guardian" id="885" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="1..4" until="block" on="allies" within="earshot">
        <block against="attack" chance="75"/>
        <on event="block">
          <heal amount="10..40" on="allies" within="earshot"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Aegis" id="257" profession="Monk" attribute="Protection Prayers" omits="making attacks fail outright; here they are blocked, so one that cannot be blocked still hits">
    <properties type="enchantment" target="other_ally" energy="10" cast="0.25" recharge="30" range="casting"/>
    <impact>
      <buff duration="1..3">
        <block against="spell" chance="100"/>
        <block against="attack" chance="100"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spotless Mind" id="2064" profession="Monk" attribute="Healing Prayers">
    <properties type="enchantment" target="other_ally" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <buff duration="1..15">
        <on event="pulse" every="5">
          <remove what="hex"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Dismiss Condition" id="1691" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="3" range="casting"/>
    <impact>
      <remove what="condition"/>
      <when test="enchanted">
        <heal amount="15..75"/>
      </when>
    </impact>
  </skill>
  <skill name="Restore Condition" id="276" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="spell" target="other_ally" energy="5" cast="0.75" recharge="2" range="casting"/>
    <impact>
      <for_each count="condition">
        <heal amount="10..70"/>
      </for_each>
      <remove what="condition" amount="10"/>
    </impact>
  </skill>
  <skill name="Vigorous Spirit" id="254" profession="Monk" attribute="Healing Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="4" range="casting"/>
    <impact>
      <buff duration="30">
        <on event="attack">
          <heal amount="5..20"/>
        </on>
        <on event="spell">
          <heal amount="5..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Healer's Boon" id="1393" profession="Monk" attribute="Divine Favor" elite="true">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="10..55">
        <alter skills="Healing Prayers, spell" what="cast" amount="-50"/>
        <alter skills="Healing Prayers, spell" what="healing" amount="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Peace and Harmony" id="266" profession="Monk" attribute="Divine Favor" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="10" range="casting"/>
    <impact>
      <remove what="condition" amount="0..9"/>
      <remove what="hex" amount="0..9"/>
      <buff duration="1..3">
        <on event="pulse" every="0.25">
          <remove what="condition" amount="10" seconds="2.25"/>
          <remove what="hex" amount="64" seconds="2.25"/>
        </on>
      </buff>
      <disable skills="Smiting Prayers" duration="20" on="caster"/>
    </impact>
  </skill>
  <skill name="Deny Hexes" id="991" profession="Monk" attribute="Divine Favor">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="12" range="casting"/>
    <impact>
      <remove what="hex"/>
      <for_each count="recharging" skills="Divine Favor" on="caster">
        <remove what="hex" amount="1"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Scourge Healing" id="251" profession="Monk" attribute="Smiting Prayers">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="5" range="casting"/>
    <impact>
      <buff duration="30">
        <on event="healed">
          <damage amount="15..80" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Scourge Enchantment" id="1398" profession="Monk" attribute="Smiting Prayers">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="5" range="casting"/>
    <impact>
      <buff duration="30">
        <on event="targeted" skills="enchantment">
          <damage amount="15..75" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Bane Signet" id="296" profession="Monk" attribute="Smiting Prayers">
    <properties type="signet" target="foe" cast="1" recharge="20" range="casting"/>
    <impact>
      <damage amount="26..56"/>
      <when test="attacking">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Signet of Rage" id="1269" profession="Monk" attribute="Smiting Prayers" omits="dealing all its damage at once; here the extra is a hit of its own">
    <properties type="signet" target="foe" cast="1" recharge="20" range="casting"/>
    <impact>
      <damage amount="5..50"/>
      <for_each count="skill" skills="adrenaline">
        <damage amount="5..10"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Aura of Faith" id="260" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="8" range="casting"/>
    <impact>
      <buff duration="3">
        <change what="healing_taken" percent="50..100"/>
        <change what="damage_taken" percent="-5..-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Mending Touch" id="1401" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="6" range="touch"/>
    <impact>
      <for_each count="condition" limit="2">
        <heal amount="15..60"/>
      </for_each>
      <remove what="condition" amount="2"/>
    </impact>
  </skill>
  <skill name="Orison of Healing" id="281" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="2" range="casting"/>
    <impact>
      <heal amount="20..70"/>
    </impact>
  </skill>
  <skill name="Healing Breeze" id="288" profession="Monk" attribute="Healing Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="5" range="casting"/>
    <impact>
      <buff duration="15">
        <regeneration pips="4..9"/>
      </buff>
    </impact>
  </skill>
  <skill name="Reversal of Damage" id="1400" profession="Monk" attribute="Smiting Prayers" omits="telling life steal from damage; here either sets it off">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="3" range="casting"/>
    <impact>
      <buff duration="8" until="threatened">
        <reduce_damage amount="5..75"/>
        <on event="threatened">
          <for_each count="damage" up_to="5..75">
            <damage amount="1" on="other"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Smite Condition" id="2004" profession="Monk" attribute="Smiting Prayers">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="7" range="casting"/>
    <impact>
      <remove what="condition"/>
      <when test="has_condition">
        <damage amount="10..60" on="foes" within="area"/>
      </when>
    </impact>
  </skill>
  <skill name="Smite Hex" id="302" profession="Monk" attribute="Smiting Prayers">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="12" range="casting"/>
    <impact>
      <remove what="hex"/>
      <when test="hexed">
        <damage amount="10..85" on="foes" within="area"/>
      </when>
    </impact>
  </skill>
  <skill name="Ray of Judgment" id="830" profession="Monk" attribute="Smiting Prayers" elite="true">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="20" range="casting"/>
    <impact>
      <zone on="foes" within="adjacent" duration="5">
        <on event="pulse">
          <damage amount="5..45"/>
          <condition name="Burning" duration="1..3"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Heal Other" id="286" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="other_ally" energy="10" cast="0.75" recharge="3" range="casting"/>
    <impact>
      <heal amount="35..180"/>
    </impact>
  </skill>
  <skill name="Purge Signet" id="295" profession="Monk">
    <properties type="signet" target="ally" cast="2" recharge="20" range="casting"/>
    <impact>
      <for_each count="hex">
        <energy_loss amount="10" on="caster"/>
      </for_each>
      <for_each count="condition">
        <energy_loss amount="10" on="caster"/>
      </for_each>
      <remove what="hex" amount="64"/>
      <remove what="condition" amount="10"/>
    </impact>
  </skill>
  <skill name="Vengeance" id="315" profession="Monk" omits="a second death without penalty; here it gives a point like any other">
    <properties type="enchantment" target="dead_ally" energy="10" cast="4" recharge="30" range="casting"/>
    <impact>
      <resurrect health="100" energy="100"/>
      <buff duration="30">
        <change what="damage_dealt" percent="25"/>
        <on event="end">
          <lose_health amount="10000"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Castigation Signet" id="2006" profession="Monk" attribute="Smiting Prayers">
    <properties type="signet" target="foe" cast="1" recharge="20" range="casting"/>
    <impact>
      <damage amount="26..56"/>
      <when test="attacking">
        <energy amount="1..10" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Judge's Insight" id="267" profession="Monk" attribute="Smiting Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="2" recharge="10" range="casting"/>
    <impact>
      <buff duration="8..20">
        <imbue type="holy"/>
        <on event="strike">
          <strike what="penetration" percent="20" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Zealous Benediction" id="1687" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="spell" target="ally" energy="10" cast="0.75" recharge="4" range="casting"/>
    <impact>
      <heal amount="30..180"/>
      <when test="health_below" value="50">
        <energy amount="7" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Reverse Hex" id="848" profession="Monk" attribute="Protection Prayers" omits="telling life steal from damage; here either sets it off">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="10" range="casting"/>
    <impact>
      <remove what="hex"/>
      <when test="hexed">
        <buff duration="5..10" until="threatened">
          <reduce_damage amount="5..50"/>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Spotless Soul" id="2065" profession="Monk" attribute="Healing Prayers">
    <properties type="enchantment" target="other_ally" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <buff duration="1..15">
        <on event="pulse" every="3">
          <remove what="condition"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Supportive Spirit" id="1391" profession="Monk" attribute="Healing Prayers" omits="telling life steal from damage; here either sets it off">
    <properties type="enchantment" target="ally" energy="10" cast="0.75" recharge="8" range="casting"/>
    <impact>
      <buff duration="5..23">
        <on event="damaged">
          <when test="knocked_down">
            <heal amount="5..35"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Mystic Wrath" id="1689" profession="Monk" attribute="Smiting Prayers">
    <properties type="signet" target="foe" cast="2" recharge="20" range="casting"/>
    <impact>
      <for_each count="enchantment" on="caster" percent="500..3500" up_to="100">
        <damage amount="1"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Mend Condition" id="275" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="other_ally" energy="5" cast="0.75" recharge="2" range="casting"/>
    <impact>
      <remove what="condition"/>
      <when test="has_condition">
        <heal amount="5..70"/>
      </when>
    </impact>
  </skill>
  <skill name="Life Attunement" id="244" profession="Monk" attribute="Protection Prayers" omits="lessening an attack skill's bonus damage; here only the weapon's is lessened">
    <properties type="enchantment" target="ally" energy="10" upkeep="1" cast="2" range="casting"/>
    <impact>
      <buff>
        <change what="weapon_damage" percent="-30"/>
        <change what="healing_taken" percent="14..50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Succor" id="308" profession="Monk">
    <properties type="enchantment" target="other_ally" energy="5" upkeep="1" cast="1" recharge="10" range="casting"/>
    <impact>
      <buff>
        <regeneration pips="1"/>
        <energy_regeneration pips="1"/>
        <on event="spell">
          <energy_loss amount="1" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Martyr" id="298" profession="Monk" elite="true">
    <properties type="spell" target="self" energy="5" cast="1" recharge="10"/>
    <impact>
      <spread to="caster" on="other_allies" within="party"/>
      <remove what="condition" amount="10" on="other_allies" within="party"/>
    </impact>
  </skill>
  <skill name="Spell Breaker" id="273" profession="Monk" attribute="Divine Favor" elite="true">
    <properties type="enchantment" target="ally" energy="15" cast="1" recharge="45" range="casting"/>
    <impact>
      <buff duration="5..17">
        <block against="spell" chance="100"/>
      </buff>
    </impact>
  </skill>
  <skill name="Convert Hexes" id="303" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="other_ally" energy="15" cast="1" recharge="12" range="casting"/>
    <impact>
      <for_each count="hex" skills="Necromancer">
        <buff duration="8..20">
          <armour amount="10"/>
        </buff>
      </for_each>
      <remove what="hex" amount="64"/>
    </impact>
  </skill>
  <skill name="Life Sheath" id="1123" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="2" range="casting"/>
    <impact>
      <remove what="condition" amount="0..2"/>
      <buff duration="8" until="damaged">
        <reverse_damage amount="20..100"/>
      </buff>
    </impact>
  </skill>
  <skill name="Gift of Health" id="1121" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="other_ally" energy="5" cast="0.75" recharge="5" range="casting"/>
    <impact>
      <heal amount="15..150"/>
      <disable skills="other, Healing Prayers" duration="10..5" on="caster"/>
    </impact>
  </skill>
  <skill name="Signet of Devotion" id="293" profession="Monk" attribute="Divine Favor">
    <properties type="signet" target="ally" cast="2" recharge="5" range="casting"/>
    <impact>
      <heal amount="14..100"/>
    </impact>
  </skill>
  <skill name="Remove Hex" id="301" profession="Monk">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="8" range="casting"/>
    <impact>
      <remove what="hex"/>
    </impact>
  </skill>
  <skill name="Shield of Deflection" id="259" profession="Monk" attribute="Protection Prayers" elite="true">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="10" range="casting"/>
    <impact>
      <buff duration="3..10">
        <block against="attack" chance="75"/>
        <armour amount="15..30"/>
      </buff>
    </impact>
  </skill>
</skills>

<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Wearying Strike" id="1537" profession="Dervish" attribute="Scythe Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="scythe"/>
    <impact>
      <when test="any" count="enchantment" skills="Dervish" on="caster">
        <condition name="Deep Wound" duration="3..10"/>
      </when>
      <on event="skill">
        <when test="not_any" count="enchantment" skills="Dervish" on="caster">
          <condition name="Weakness" duration="10" on="caster"/>
        </when>
        <remove what="enchantment" skills="Dervish" on="caster"/>
      </on>
    </impact>
  </skill>
  <skill name="Eremite's Zeal" id="1524" profession="Dervish" attribute="Mysticism">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <for_each count="foe" within="earshot" percent="100 100 100 100 200 200 200 200 200 200 200 200 300" up_to="8">
        <energy amount="1"/>
      </for_each>
      <buff duration="10">
        <on event="end">
          <for_each count="foe" within="earshot" percent="100 100 100 100 200 200 200 200 200 200 200 200 300" up_to="8">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Harrier's Grasp" id="1758" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="15" flash="true"/>
    <impact>
      <remove what="condition" name="Crippled"/>
      <remove what="condition"/>
      <buff duration="5..20" until="spent" uses="1..3">
        <on event="hit">
          <when test="moving" on="other">
            <condition name="Crippled" duration="2..9" on="other"/>
            <spend/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Radiant Scythe" id="2012" profession="Dervish" attribute="Scythe Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="scythe"/>
    <impact>
      <for_each count="energy" up_to="5..30" on="caster">
        <bonus_damage amount="1"/>
      </for_each>
      <energy amount="1..7" on="caster"/>
    </impact>
  </skill>
  <skill name="Rending Aura" id="1765" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="6" flash="true"/>
    <impact>
      <damage type="cold" amount="10..40" on="foes" within="nearby"/>
      <buff duration="30">
        <on event="hit" skills="attack">
          <when test="knocked_down" on="other">
            <remove what="enchantment" on="other"/>
          </when>
        </on>
        <on event="end">
          <condition name="Cracked Armor" duration="1..10" on="foes" within="nearby"/>
        </on>
        <on event="death">
          <condition name="Cracked Armor" duration="1..10" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Heart of Fury" id="1762" profession="Dervish" attribute="Mysticism">
    <properties type="stance" target="self" adrenaline="4" recharge="6"/>
    <impact>
      <buff duration="2..10">
        <attack_speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Whirling Charge" id="1544" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="6" flash="true"/>
    <impact>
      <buff duration="1..6" until="hit">
        <speed percent="33"/>
        <on event="hit">
          <damage type="cold" amount="10..60" on="other_foes" within="nearby" around="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Avatar of Balthazar" id="1518" profession="Dervish" attribute="Mysticism" elite="true">
    <properties type="form" target="self" energy="5" cast="2" recharge="20"/>
    <impact>
      <buff duration="10..90">
        <armour amount="20" against="physical"/>
        <change what="adrenaline_gain" percent="25"/>
        <imbue type="holy"/>
        <on event="effect_lost" skills="Dervish, enchantment">
          <condition name="Burning" duration="1..3" on="foes" within="nearby"/>
        </on>
      </buff>
      <disable skills="this" duration="45"/>
    </impact>
  </skill>
  <skill name="Fleeting Stability" id="1514" profession="Dervish" attribute="Earth Prayers">
    <properties type="enchantment" target="self" energy="5" recharge="10" flash="true"/>
    <impact>
      <buff duration="2..6" until="resist_knock_down">
        <immune to="knock_down"/>
        <speed percent="25"/>
      </buff>
    </impact>
  </skill>
  <skill name="Twin Moon Sweep" id="1487" profession="Dervish" attribute="Scythe Mastery">
    <properties type="attack" target="foe" adrenaline="7" weapon="melee"/>
    <impact>
      <on event="strike">
        <when test="any" count="enchantment" skills="Dervish" on="caster">
          <strike what="unblockable"/>
          <strike what="twice"/>
          <strike what="weapon_damage" percent="-25"/>
        </when>
      </on>
      <on event="skill">
        <heal amount="10..20" on="caster"/>
        <when test="any" count="enchantment" skills="Dervish" on="caster">
          <heal amount="10..30" on="caster"/>
        </when>
        <remove what="enchantment" skills="Dervish" on="caster"/>
      </on>
    </impact>
  </skill>
  <skill name="Grenth's Fingers" id="1493" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="5" recharge="10" flash="true"/>
    <impact>
      <damage type="cold" amount="10..40" on="foes" within="nearby"/>
      <buff duration="30">
        <imbue type="cold"/>
        <on event="end">
          <when test="any" count="foe" within="nearby">
            <spread amount="1..2" on="foes" within="nearby"/>
            <remove what="condition" amount="1..2"/>
          </when>
        </on>
        <on event="death">
          <spread amount="1..2" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pious Fury" id="2146" profession="Dervish" attribute="Mysticism">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <when test="not_any" count="enchantment" skills="Dervish">
        <buff duration="1..5">
          <attack_speed percent="25"/>
        </buff>
      </when>
      <when test="any" count="enchantment" skills="Dervish">
        <buff duration="2 2 4 4 4 4 6 6 6 6 8 8 8 8 10">
          <attack_speed percent="25"/>
        </buff>
      </when>
      <remove what="enchantment" skills="Dervish"/>
    </impact>
  </skill>
  <skill name="Avatar of Lyssa" id="1521" profession="Dervish" attribute="Mysticism" elite="true">
    <properties type="form" target="self" energy="5" cast="2" recharge="20"/>
    <impact>
      <buff duration="10..90">
        <alter what="recharge" amount="-50" skills="Dervish, enchantment"/>
        <imbue type="chaos"/>
        <on event="effect_lost" skills="Dervish, enchantment">
          <energy_loss amount="1" on="foes" within="nearby"/>
          <for_each count="energy_lost">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
      <disable skills="this" duration="45"/>
    </impact>
  </skill>
  <skill name="Aura Slicer" id="2070" profession="Dervish" attribute="Mysticism">
    <properties type="attack" target="foe" adrenaline="4" weapon="melee"/>
    <impact>
      <condition name="Bleeding" duration="5..15"/>
      <when test="enchanted" on="caster">
        <condition name="Cracked Armor" duration="1..10"/>
      </when>
    </impact>
  </skill>
  <skill name="Lyssa's Haste" id="1512" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="25" flash="true"/>
    <impact>
      <when test="chance" value="50 50 50 50 50 100">
        <interrupt on="foes" within="adjacent"/>
        <buff duration="3..15">
          <alter what="recharge" amount="-33" skills="Dervish, enchantment"/>
          <on event="end">
            <interrupt on="foes" within="adjacent"/>
          </on>
          <on event="death">
            <interrupt on="foes" within="adjacent"/>
          </on>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Crippling Sweep" id="1535" profession="Dervish" attribute="Scythe Mastery">
    <properties type="attack" target="foe" energy="5" recharge="6" weapon="scythe"/>
    <impact>
      <condition name="Crippled" duration="3..12"/>
      <when test="moving">
        <bonus_damage amount="3..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Balthazar's Rage" id="1496" profession="Dervish" attribute="Mysticism">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <condition name="Burning" duration="1..3" on="foes" within="nearby"/>
      <buff duration="20">
        <on event="end">
          <when test="any" count="foe" within="earshot">
            <adrenaline amount="1..2"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Harrier's Haste" id="1768" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <buff duration="2..8">
        <speed percent="25"/>
        <on event="strike">
          <when test="moving" on="other">
            <bonus_damage amount="3..12" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pious Haste" id="1543" profession="Dervish" attribute="Mysticism">
    <properties type="stance" target="self" energy="5" recharge="12"/>
    <impact>
      <when test="not_any" count="enchantment" skills="Dervish">
        <buff duration="1..7">
          <speed percent="25"/>
        </buff>
      </when>
      <when test="any" count="enchantment" skills="Dervish">
        <buff duration="1..7">
          <speed percent="50"/>
        </buff>
      </when>
      <remove what="enchantment" skills="Dervish"/>
    </impact>
  </skill>
  <skill name="Wounding Strike" id="1536" profession="Dervish" attribute="Scythe Mastery" elite="true" omits="keeping the enchantment when the attack fails to hit">
    <properties type="attack" target="foe" energy="5" recharge="3" weapon="scythe"/>
    <impact>
      <condition name="Bleeding" duration="5..20"/>
      <when test="any" count="enchantment" skills="Dervish" on="caster">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
      <on event="skill">
        <remove what="enchantment" skills="Dervish" on="caster"/>
      </on>
    </impact>
  </skill>
  <skill name="Watchful Intervention" id="1504" profession="Dervish" attribute="Mysticism" omits="telling life steal from damage; here either sets it off">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="60" until="spent">
        <on event="damaged">
          <when test="health_below" value="25">
            <heal amount="50..200"/>
            <spend/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Imbue Health" id="1526" profession="Dervish" attribute="Mysticism">
    <properties type="spell" target="other_ally" energy="10" cast="0.25" recharge="10"/>
    <impact>
      <for_each count="health" percent="5..50" up_to="300" on="caster">
        <heal amount="1"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Signet of Pious Light" id="1530" profession="Dervish" attribute="Earth Prayers">
    <properties type="signet" target="ally" cast="1" recharge="20"/>
    <impact>
      <heal amount="30..150"/>
      <when test="any" count="enchantment" skills="Dervish" on="caster">
        <recharge percent="75" on="caster"/>
      </when>
      <remove what="enchantment" skills="Dervish" on="caster"/>
    </impact>
  </skill>
  <skill name="Vital Boon" id="1506" profession="Dervish" attribute="Earth Prayers">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="8"/>
    <impact>
      <buff duration="20">
        <max_health amount="40..100"/>
        <on event="end">
          <heal amount="75..200"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Zealous Renewal" id="1763" profession="Dervish" attribute="Mysticism">
    <properties type="enchantment" target="self" energy="5" recharge="10" flash="true"/>
    <impact>
      <damage amount="5..30" on="foes" within="nearby"/>
      <buff duration="5..25">
        <energy_regeneration pips="-1"/>
        <on event="hit">
          <energy amount="1"/>
        </on>
        <on event="removed">
          <energy amount="1..5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Ebon Dust Aura" id="1760" profession="Dervish" attribute="Earth Prayers" elite="true">
    <properties type="enchantment" target="self" energy="10" recharge="20" flash="true"/>
    <impact>
      <condition name="Blind" duration="1..7" on="foes" within="nearby"/>
      <buff duration="30">
        <imbue type="earth"/>
        <on event="strike">
          <when test="melee">
            <bonus_damage amount="3..15" on="other"/>
          </when>
        </on>
        <on event="end">
          <remove what="condition" name="Blind"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Avatar of Grenth" id="1520" profession="Dervish" attribute="Mysticism" elite="true">
    <properties type="form" target="self" energy="5" cast="2" recharge="20"/>
    <impact>
      <buff duration="10..90">
        <when test="wielding" value="scythe">
          <imbue type="dark"/>
        </when>
        <immune to="Disease"/>
        <on event="hit">
          <when test="wielding" value="scythe">
            <steal amount="0..12" on="other"/>
          </when>
        </on>
        <on event="effect_lost" skills="Dervish, enchantment">
          <condition name="Disease" duration="3" on="foes" within="adjacent"/>
        </on>
      </buff>
      <disable skills="this" duration="45"/>
    </impact>
  </skill>
  <skill name="Attacker's Insight" id="1764" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <buff duration="3..10">
        <when test="attacking">
          <block chance="50"/>
        </when>
        <on event="end">
          <condition name="Weakness" duration="3..15" on="foes" within="adjacent"/>
        </on>
        <on event="death">
          <condition name="Weakness" duration="3..15" on="foes" within="adjacent"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Grenth's Aura" id="2013" profession="Dervish" attribute="Wind Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <steal amount="5..25" on="foes" within="adjacent"/>
      <buff duration="20">
        <on event="strike">
          <when test="wielding" value="scythe">
            <bonus_damage amount="-5..-25" on="other"/>
          </when>
        </on>
        <on event="hit">
          <when test="wielding" value="scythe">
            <steal amount="5..25" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Pious Restoration" id="1529" profession="Dervish" attribute="Wind Prayers">
    <properties type="spell" target="self" energy="5" cast="1" recharge="8"/>
    <impact>
      <heal amount="80..150"/>
      <when test="any" count="enchantment" skills="Dervish">
        <remove what="hex" amount="1..2"/>
      </when>
      <remove what="enchantment" skills="Dervish"/>
    </impact>
  </skill>
  <skill name="Zealous Vow" id="1761" profession="Dervish" attribute="Wind Prayers" elite="true">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="12"/>
    <impact>
      <buff duration="20">
        <energy_regeneration pips="-3"/>
        <on event="hit">
          <energy amount="1..6"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Mystic Sweep" id="1484" profession="Dervish" attribute="Mysticism">
    <properties type="attack" target="foe" energy="5" cast="1" recharge="6" weapon="melee"/>
    <impact>
      <bonus_damage amount="3..12"/>
      <when test="enchanted" on="caster">
        <bonus_damage amount="3..12"/>
      </when>
    </impact>
  </skill>
  <skill name="Heart of Holy Flame" id="1507" profession="Dervish" attribute="Mysticism">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <damage amount="5..30" on="foes" within="nearby"/>
      <buff duration="30">
        <imbue type="holy"/>
        <on event="end">
          <condition name="Burning" duration="2..5" on="foes" within="nearby"/>
        </on>
        <on event="death">
          <condition name="Burning" duration="2..5" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Aura of Thorns" id="1495" profession="Dervish" attribute="Earth Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="10" flash="true"/>
    <impact>
      <condition name="Bleeding" duration="5..15" on="foes" within="nearby"/>
      <buff duration="30">
        <on event="end">
          <condition name="Crippled" duration="3..8" on="foes" within="nearby"/>
        </on>
        <on event="death">
          <condition name="Crippled" duration="3..8" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Avatar of Dwayna" id="1519" profession="Dervish" attribute="Mysticism" elite="true">
    <properties type="form" target="self" energy="5" cast="2" recharge="20"/>
    <impact>
      <buff duration="10..90">
        <imbue type="holy"/>
        <on event="skill" skills="Dervish, attack">
          <remove what="hex"/>
        </on>
        <on event="effect_lost" skills="Dervish, enchantment">
          <heal amount="5..50"/>
        </on>
      </buff>
      <disable skills="this" duration="45"/>
    </impact>
  </skill>
</skills>

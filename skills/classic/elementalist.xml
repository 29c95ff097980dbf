<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Air Attunement" id="225" profession="Elementalist" attribute="Air Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="36..60">
        <on event="skill" skills="Air Magic">
          <energy amount="1"/>
          <for_each count="energy_cost" percent="30">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Lightning Strike" id="222" profession="Elementalist" attribute="Air Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="5"/>
    <impact>
      <damage type="lightning" amount="5..50" penetration="25"/>
      <when test="any" count="overcast" on="caster">
        <buff duration="3">
          <on event="end">
            <damage type="lightning" amount="5..50" penetration="25"/>
          </on>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Teinai's Wind" id="1081" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="8"/>
    <impact>
      <damage type="cold" amount="10..40" on="foes" within="adjacent"/>
      <damage amount="40..80" on="foes" within="adjacent" only="Burning"/>
      <interrupt on="foes" within="adjacent" only="Burning"/>
    </impact>
  </skill>
  <skill name="Shell Shock" id="2059" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage type="lightning" amount="10..30" penetration="25"/>
      <condition name="Cracked Armor" duration="5..20"/>
      <when test="any" count="overcast" on="caster">
        <damage type="lightning" amount="10..30" penetration="25" on="other_foes" within="adjacent"/>
        <condition name="Cracked Armor" duration="5..20" on="other_foes" within="adjacent"/>
      </when>
    </impact>
  </skill>
  <skill name="Invoke Lightning" id="1664" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="10" overcast="5" cast="1" recharge="6"/>
    <impact>
      <damage type="lightning" amount="10..90" penetration="25"/>
      <damage type="lightning" amount="10..90" penetration="25" on="other_foes" within="nearby" most="2"/>
    </impact>
  </skill>
  <skill name="Ward Against Foes" id="177" profession="Elementalist" attribute="Earth Magic">
    <properties type="ward" target="self" energy="15" cast="1" recharge="20"/>
    <impact>
      <zone on="foes" within="area" duration="8..20">
        <speed percent="-50"/>
      </zone>
    </impact>
  </skill>
  <skill name="Windborne Speed" id="160" profession="Elementalist" attribute="Air Magic">
    <properties type="enchantment" target="ally" energy="10" cast="0.75" recharge="5"/>
    <impact>
      <buff duration="5..13">
        <speed percent="33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Grasping Earth" id="173" profession="Elementalist" attribute="Earth Magic">
    <properties type="hex" target="self" energy="10" cast="0.75" recharge="12"/>
    <impact>
      <buff duration="5..20" on="foes" within="nearby">
        <speed percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Shock" id="231" profession="Elementalist" attribute="Air Magic">
    <properties type="skill" target="foe" energy="5" overcast="10" cast="0.75" recharge="10" range="touch"/>
    <impact>
      <knock_down/>
      <damage type="lightning" amount="10..60" penetration="25"/>
    </impact>
  </skill>
  <skill name="Lightning Surge" id="205" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="3">
        <on event="end">
          <knock_down/>
          <damage type="lightning" amount="14..100" penetration="25"/>
          <condition name="Cracked Armor" duration="5..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Chain Lightning" id="223" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="10" overcast="5" cast="2" recharge="6"/>
    <impact>
      <damage type="lightning" amount="10..85" penetration="25"/>
      <damage type="lightning" amount="10..85" penetration="25" on="other_foes" within="nearby" most="2"/>
    </impact>
  </skill>
  <skill name="Mind Burn" id="185" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="spell" target="foe" energy="5" overcast="5" cast="1" recharge="5"/>
    <impact>
      <damage type="fire" amount="15..60" on="foes" within="adjacent"/>
      <when test="more_energy">
        <damage type="fire" amount="15..60" on="foes" within="adjacent"/>
        <condition name="Burning" duration="1..10" on="foes" within="adjacent"/>
      </when>
    </impact>
  </skill>
  <skill name="Stoning" id="171" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="foe" energy="15" cast="1" recharge="5"/>
    <impact>
      <damage type="earth" amount="45..105"/>
      <when test="has_condition" value="Weakness">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Earth Attunement" id="169" profession="Elementalist" attribute="Earth Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="36..60">
        <on event="skill" skills="Earth Magic">
          <energy amount="1"/>
          <for_each count="energy_cost" percent="30">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Meteor" id="187" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" overcast="10" cast="2" recharge="30"/>
    <impact>
      <damage type="fire" amount="7..112" on="foes" within="adjacent"/>
      <knock_down on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Gust" id="843" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="enchantment" target="ally" energy="10" cast="0.75" recharge="10"/>
    <impact>
      <buff duration="5..11" on="both">
        <speed percent="33"/>
      </buff>
      <damage type="cold" amount="15..70" on="foes" within="nearby" around="both"/>
      <knock_down on="foes" within="nearby" around="both" only="attacking or moving"/>
    </impact>
  </skill>
  <skill name="Gale" id="162" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="10" overcast="10" cast="1" recharge="5"/>
    <impact>
      <when test="chance" value="50 50 50 50 50 100">
        <knock_down duration="2"/>
      </when>
    </impact>
  </skill>
  <skill name="Mind Shock" id="226" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="spell" target="foe" energy="5" overcast="10" cast="1" recharge="8"/>
    <impact>
      <damage type="lightning" amount="10..50" penetration="25"/>
      <when test="more_energy">
        <damage type="lightning" amount="10..50" penetration="25"/>
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Ebon Hawk" id="1374" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="5"/>
    <impact>
      <damage type="earth" amount="10..85"/>
      <condition name="Weakness" duration="5..15"/>
    </impact>
  </skill>
  <skill name="Glyph of Elemental Power" id="198" profession="Elementalist">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="5"/>
    <impact>
      <buff duration="25" until="spell" uses="10">
        <alter what="rank" amount="2" skills="Air Magic or Earth Magic or Fire Magic or Water Magic"/>
      </buff>
    </impact>
  </skill>
  <skill name="Storm Djinn's Haste" id="1370" profession="Elementalist" attribute="Air Magic">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="10..25">
        <speed percent="25"/>
        <on event="pulse">
          <when test="moving">
            <energy_loss amount="1"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Shock Arrow" id="1082" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage type="lightning" amount="5..50" penetration="25"/>
      <when test="has_condition" value="Cracked Armor">
        <energy amount="5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12" on="caster" scale="Energy Storage"/>
      </when>
    </impact>
  </skill>
  <skill name="Glimmering Mark" id="227" profession="Elementalist" attribute="Air Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="10">
        <on event="pulse">
          <damage amount="5..25" on="foes" within="adjacent"/>
          <condition name="Blind" duration="3" on="foes" within="adjacent" only="using_attack_skill"/>
        </on>
        <on event="targeted">
          <when test="by_caster">
            <spend/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Obsidian Flame" id="219" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="foe" energy="5" overcast="5" cast="1" recharge="5"/>
    <impact>
      <damage amount="22..92"/>
    </impact>
  </skill>
  <skill name="Conjure Frost" id="207" profession="Elementalist" attribute="Water Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="45"/>
    <impact>
      <buff duration="60">
        <imbue type="cold"/>
        <on event="strike">
          <bonus_damage amount="5..20" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Mirror of Ice" id="1098" profession="Elementalist" attribute="Water Magic" elite="true" omits="the need for a Water Magic hex to shorten the recharge; here any hex on a struck foe will do">
    <properties type="hex" target="ally" energy="10" cast="0.75" recharge="15"/>
    <impact>
      <damage type="cold" amount="15..70" on="foes" within="nearby" around="both"/>
      <buff duration="2..6" on="foes" within="nearby" around="both">
        <speed percent="-66"/>
      </buff>
      <when test="any" count="foe" within="nearby" only="hexed">
        <recharge percent="50" on="caster"/>
      </when>
      <when test="not_any" count="foe" within="nearby" only="hexed">
        <when test="any" count="foe" within="nearby" only="hexed" on="caster">
          <recharge percent="50" on="caster"/>
        </when>
      </when>
    </impact>
  </skill>
  <skill name="Shard Storm" id="213" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="10"/>
    <impact>
      <damage type="cold" amount="10..85"/>
      <buff duration="2..6">
        <speed percent="-66"/>
      </buff>
    </impact>
  </skill>
  <skill name="Freezing Gust" id="1382" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="8"/>
    <impact>
      <when test="any" count="hex" skills="Water Magic">
        <damage type="cold" amount="20..80"/>
      </when>
      <when test="not_any" count="hex" skills="Water Magic">
        <buff duration="1..5">
          <speed percent="-66"/>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Winter's Embrace" id="1999" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="0.75" recharge="15"/>
    <impact>
      <buff duration="2..6">
        <speed percent="-66"/>
        <on event="pulse">
          <when test="moving">
            <damage amount="5..15"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Blurred Vision" id="235" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="12"/>
    <impact>
      <buff duration="4..10" on="foes" within="adjacent">
        <change what="miss_chance" percent="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Glowing Ice" id="2192" profession="Elementalist" attribute="Water Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage type="cold" amount="5..50"/>
      <when test="any" count="hex" skills="Water Magic">
        <energy amount="5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12" on="caster" scale="Energy Storage"/>
      </when>
    </impact>
  </skill>
  <skill name="Smoldering Embers" id="1090" profession="Elementalist" attribute="Fire Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="7"/>
    <impact>
      <damage type="fire" amount="10..70"/>
      <when test="any" count="overcast" on="caster">
        <buff duration="3">
          <on event="pulse">
            <damage type="fire" amount="5..25"/>
          </on>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Eruption" id="167" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="foe" energy="25" cast="2" recharge="30"/>
    <impact>
      <zone on="foes" within="nearby" duration="5">
        <on event="pulse">
          <damage type="earth" amount="10..40"/>
          <condition name="Blind" duration="10"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Conjure Lightning" id="221" profession="Elementalist" attribute="Air Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="45"/>
    <impact>
      <buff duration="60">
        <imbue type="lightning"/>
        <on event="strike">
          <bonus_damage amount="5..20" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Glyph of Renewal" id="203" profession="Elementalist" elite="true">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="10"/>
    <impact>
      <buff duration="15" until="spell">
        <alter what="recharge" amount="-100" skills="spell"/>
      </buff>
    </impact>
  </skill>
  <skill name="Glyph of Restoration" id="1376" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="8"/>
    <impact>
      <buff duration="15" until="spell" uses="2">
        <on event="spell">
          <heal amount="30..105"/>
          <for_each count="energy_cost" percent="150..400">
            <heal amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Second Wind" id="1088" profession="Elementalist" elite="true">
    <properties type="spell" target="self" energy="5" overcast="5" cast="1" recharge="5"/>
    <impact>
      <for_each count="overcast">
        <energy amount="1"/>
        <heal amount="5"/>
      </for_each>
      <remove what="enchantment" amount="100"/>
    </impact>
  </skill>
  <skill name="Elemental Attunement" id="164" profession="Elementalist" attribute="Energy Storage" elite="true">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="25..60">
        <alter what="rank" amount="1..2" skills="Air Magic or Earth Magic or Fire Magic or Water Magic"/>
        <on event="skill" skills="Air Magic or Earth Magic or Fire Magic or Water Magic">
          <for_each count="energy_cost" percent="50">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Ward of Stability" id="938" profession="Elementalist" attribute="Earth Magic">
    <properties type="ward" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <zone on="allies" within="area" duration="10..25">
        <immune to="knock_down"/>
      </zone>
    </impact>
  </skill>
  <skill name="Double Dragon" id="1091" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="8" on="both">
        <on event="pulse">
          <damage type="fire" amount="5..30" on="foes" within="adjacent"/>
        </on>
        <on event="skill" skills="targets_foe">
          <condition name="Burning" duration="0..3" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Flame Djinn's Haste" id="1381" profession="Elementalist" attribute="Fire Magic">
    <properties type="enchantment" target="self" energy="10" cast="0.75" recharge="20"/>
    <impact>
      <damage type="fire" amount="15..120" on="foes" within="adjacent"/>
      <buff duration="8..14">
        <speed percent="25"/>
      </buff>
      <when test="any" count="foe" within="adjacent">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Unsteady Ground" id="1083" profession="Elementalist" attribute="Earth Magic" elite="true">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="15"/>
    <impact>
      <zone on="foes" within="nearby" duration="5">
        <on event="pulse">
          <damage type="earth" amount="10..40"/>
          <when test="attacking">
            <knock_down/>
          </when>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Lightning Bolt" id="1369" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage type="lightning" amount="5..50" penetration="25"/>
      <when test="moving">
        <damage type="lightning" amount="5..50" penetration="25"/>
      </when>
    </impact>
  </skill>
  <skill name="Aftershock" id="174" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="self" energy="10" cast="0.75" recharge="10"/>
    <impact>
      <damage type="earth" amount="26..100" on="foes" within="nearby"/>
      <damage type="earth" amount="10..68" on="foes" within="nearby" only="knocked_down"/>
    </impact>
  </skill>
  <skill name="Shockwave" id="937" profession="Elementalist" attribute="Earth Magic" elite="true" omits="dealing all its damage at once; here each ring is a hit of its own">
    <properties type="spell" target="self" energy="10" cast="1" recharge="15"/>
    <impact>
      <damage type="earth" amount="15..60" on="foes" within="area"/>
      <condition name="Weakness" duration="1..10" on="foes" within="area"/>
      <damage type="earth" amount="15..60" on="foes" within="nearby"/>
      <condition name="Cracked Armor" duration="1..10" on="foes" within="nearby"/>
      <damage type="earth" amount="15..60" on="foes" within="adjacent"/>
      <condition name="Blind" duration="1..10" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Lightning Touch" id="232" profession="Elementalist" attribute="Air Magic">
    <properties type="skill" target="foe" energy="5" cast="0.75" recharge="10" range="touch"/>
    <impact>
      <damage type="lightning" amount="10..60" penetration="25" on="foes" within="adjacent"/>
      <condition name="Blind" duration="1..4" on="foes" within="adjacent"/>
      <condition name="Cracked Armor" duration="1..10" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Ice Prison" id="210" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="30"/>
    <impact>
      <buff duration="8..20">
        <speed percent="-66"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ward Against Melee" id="176" profession="Elementalist" attribute="Earth Magic">
    <properties type="ward" target="self" energy="15" cast="1" recharge="30"/>
    <impact>
      <zone on="allies" within="area" duration="5..20">
        <block against="melee_attack" chance="50"/>
      </zone>
    </impact>
  </skill>
  <skill name="Stone Sheath" id="1373" profession="Elementalist" attribute="Earth Magic" elite="true">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="5..20" on="both">
        <armour amount="1..30"/>
        <immune to="critical"/>
      </buff>
      <damage type="earth" amount="15..70" on="foes" within="nearby" around="both"/>
      <condition name="Weakness" duration="5..20" on="foes" within="nearby" around="both"/>
    </impact>
  </skill>
  <skill name="Teinai's Crystals" id="1099" profession="Elementalist" attribute="Earth Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage amount="20..40"/>
      <when test="any" count="hex" skills="Water Magic">
        <damage amount="20..40" on="foes" within="nearby"/>
        <condition name="Cracked Armor" duration="5..15" on="foes" within="nearby"/>
      </when>
    </impact>
  </skill>
  <skill name="Iron Mist" id="216" profession="Elementalist" attribute="Earth Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="8..15">
        <armour amount="15"/>
        <alter what="cast" amount="-25" skills="Air Magic, spell, targets_foe"/>
        <alter what="recharge" amount="-25" skills="Air Magic, spell, targets_foe"/>
        <on event="spell" skills="Air Magic, targets_foe">
          <overcast amount="3"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Incendiary Bonds" id="179" profession="Elementalist" attribute="Fire Magic">
    <!-- The source gives no cast time, though only a flash enchantment is an instant spell. -->
    <properties type="hex" target="foe" energy="10" overcast="5" cast="1" recharge="7"/>
    <impact>
      <buff duration="3">
        <on event="end">
          <damage type="fire" amount="20..80" on="foes" within="nearby"/>
          <condition name="Burning" duration="1..3" on="foes" within="nearby"/>
        </on>
        <on event="death">
          <damage type="fire" amount="20..80" on="foes" within="nearby"/>
          <condition name="Burning" duration="1..3" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Star Burst" id="1095" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="7" range="touch"/>
    <impact>
      <damage type="fire" amount="7..112" on="foes" within="area"/>
      <condition name="Burning" duration="1..4" on="foes" within="area"/>
      <for_each count="foe" within="area">
        <energy amount="2" on="caster"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Lava Font" id="195" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="self" energy="10" cast="1" recharge="4"/>
    <impact>
      <when test="not_any" count="overcast" on="caster">
        <zone on="foes" within="adjacent" duration="5">
          <on event="pulse">
            <damage type="fire" amount="5..50"/>
          </on>
        </zone>
      </when>
      <when test="any" count="overcast" on="caster">
        <zone on="foes" within="nearby" duration="5">
          <on event="pulse">
            <damage type="fire" amount="5..50"/>
          </on>
        </zone>
      </when>
    </impact>
  </skill>
  <skill name="Lightning Orb" id="229" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="15" cast="2" recharge="5"/>
    <impact>
      <damage type="lightning" amount="10..100" penetration="25"/>
    </impact>
  </skill>
  <skill name="Water Attunement" id="208" profession="Elementalist" attribute="Water Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="36..60">
        <on event="skill" skills="Water Magic">
          <energy amount="1"/>
          <for_each count="energy_cost" percent="30">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Deep Freeze" id="234" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="25" cast="2" recharge="15"/>
    <impact>
      <damage type="cold" amount="10..85" on="foes" within="area"/>
      <buff duration="10" on="foes" within="area">
        <speed percent="-66"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ice Spikes" id="211" profession="Elementalist" attribute="Water Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <damage type="cold" amount="20..80" on="foes" within="adjacent"/>
      <buff duration="2..6" on="foes" within="adjacent">
        <speed percent="-66"/>
      </buff>
    </impact>
  </skill>
</skills>

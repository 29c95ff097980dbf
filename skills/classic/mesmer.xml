<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Complicate" id="932" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <when test="using_skill">
        <interrupt/>
        <disable skills="same" duration="5..12" on="foes" within="area"/>
      </when>
    </impact>
  </skill>
  <skill name="Power Drain" id="25" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <when test="using" skills="spell or chant">
        <interrupt/>
        <energy amount="1..31" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Shame" id="51" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="30" range="casting"/>
    <impact>
      <buff duration="6" until="spell" skills="targets_ally">
        <on event="spell" skills="targets_ally">
          <hinder/>
          <energy_loss amount="5..14"/>
          <for_each count="energy_lost">
            <energy amount="1" on="caster"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Channeling" id="38" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="15"/>
    <impact>
      <buff duration="8..56">
        <on event="spell">
          <for_each count="foe" within="area">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <!-- The five pulses deal one to five times the amount. -->
  <skill name="Wastrel's Demise" id="1335" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="3" range="casting"/>
    <impact>
      <buff duration="5" until="skill">
        <on event="pulse">
          <for_each count="second">
            <damage amount="1..10" on="foes" within="adjacent"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Leech Signet" id="61" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="signet" target="foe" cast="0.25" recharge="30" range="casting"/>
    <impact>
      <interrupt/>
      <when test="casting_spell">
        <energy amount="3..15" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Auspicious Incantation" id="930" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="25"/>
    <impact>
      <buff duration="20" until="spell">
        <on event="spell">
          <disable skills="last" duration="10..5"/>
          <for_each count="energy_cost" percent="110..200">
            <energy amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Frustration" id="1341" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="15" range="casting"/>
    <impact>
      <buff duration="5..20">
        <alter what="cast" skills="spell" amount="50"/>
        <on event="interrupted">
          <damage amount="5..50"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Conjure Nightmare" id="859" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="5" range="casting"/>
    <impact>
      <buff duration="2..16">
        <regeneration pips="-8"/>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Humility" id="62" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="signet" target="foe" cast="3" recharge="20" range="casting"/>
    <impact>
      <disable skills="elite" duration="1..16"/>
      <disable skills="not Mesmer" duration="10" on="caster"/>
    </impact>
  </skill>
  <skill name="Shatter Delusions" id="27" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="10" range="casting"/>
    <impact>
      <when test="any" count="hex" skills="Mesmer">
        <remove what="hex" skills="Mesmer"/>
        <damage amount="15..75" on="foes" within="adjacent"/>
      </when>
    </impact>
  </skill>
  <skill name="Migraine" id="53" profession="Mesmer" attribute="Illusion Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="12" range="casting"/>
    <impact>
      <buff duration="3..12">
        <regeneration pips="-1..-8"/>
        <alter what="cast" amount="100"/>
      </buff>
    </impact>
  </skill>
  <!-- It watches for an empty pool, which ends it, and it hurts as it ends. -->
  <skill name="Mind Wrack" id="49" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="7" range="casting"/>
    <impact>
      <buff duration="5..40">
        <on event="targeted" skills="Mesmer, not hex">
          <when test="by_caster">
            <energy_loss amount="1"/>
          </when>
        </on>
        <on event="pulse" every="0.25">
          <when test="not_at_least" count="energy" value="1">
            <spend/>
          </when>
        </on>
        <on event="removed">
          <when test="not_at_least" count="energy" value="1">
            <damage amount="15..100"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Inspired Enchantment" id="21" profession="Mesmer" attribute="Inspiration Magic" omits="turning into the stolen enchantment; the slot is only locked for that time">
    <properties type="spell" target="foe" energy="10" cast="1" range="casting"/>
    <impact>
      <when test="enchanted">
        <remove what="enchantment"/>
        <energy amount="3..15" on="caster"/>
        <disable skills="this" duration="20" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Ether Phantom" id="1343" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="10" range="casting"/>
    <impact>
      <buff duration="10">
        <energy_regeneration pips="-1"/>
        <on event="removed">
          <energy_loss amount="1..5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Disruption" id="860" profession="Mesmer" attribute="Domination Magic">
    <properties type="signet" target="foe" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <when test="casting_spell">
        <interrupt/>
        <damage amount="10..51"/>
      </when>
      <when test="hexed">
        <when test="using" skills="not spell">
          <interrupt/>
          <damage amount="10..51"/>
        </when>
      </when>
    </impact>
  </skill>
  <skill name="Distortion" id="11" profession="Mesmer" attribute="Illusion Magic" omits="telling its own blocks from another effect's; here those cost energy too">
    <properties type="stance" target="self" energy="5" recharge="8"/>
    <impact>
      <buff duration="1..5">
        <block chance="75"/>
        <on event="block">
          <when test="at_least" count="energy" value="2">
            <energy_loss amount="2"/>
          </when>
          <when test="not_at_least" count="energy" value="2">
            <spend/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Drain Delusions" id="1337" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <when test="any" count="hex" skills="Mesmer">
        <remove what="hex" skills="Mesmer"/>
        <energy_loss amount="1..5"/>
        <for_each count="energy_lost">
          <energy amount="4" on="caster"/>
        </for_each>
      </when>
    </impact>
  </skill>
  <skill name="Psychic Distraction" id="1053" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="2" range="casting"/>
    <impact>
      <disable skills="other" duration="8" on="caster"/>
      <when test="using_skill">
        <interrupt/>
        <disable skills="last" duration="5..12"/>
      </when>
    </impact>
  </skill>
  <skill name="Phantom Pain" id="44" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="15" range="casting"/>
    <impact>
      <buff duration="10">
        <regeneration pips="-1..-4"/>
        <on event="end">
          <condition name="Deep Wound" duration="5..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Keystone Signet" id="63" profession="Mesmer" attribute="Fast Casting" elite="true">
    <properties type="signet" target="self" cast="1" recharge="15"/>
    <impact>
      <recharge skills="signet, other" percent="100" on="caster"/>
      <buff duration="20" until="skill" skills="signet, targets_foe" uses="0..6">
        <on event="skill" skills="signet, targets_foe">
          <damage amount="15..60" on="other_foes" within="adjacent" around="other"/>
          <interrupt on="other_foes" within="adjacent" around="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Ether Lord" id="41" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="20" range="casting"/>
    <impact>
      <for_each count="energy" on="caster">
        <energy_loss amount="1" on="caster"/>
      </for_each>
      <buff duration="5..10">
        <energy_regeneration pips="-1..-3"/>
      </buff>
      <buff duration="5..10" on="caster">
        <energy_regeneration pips="1..3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Hex Breaker" id="10" profession="Mesmer" attribute="Domination Magic">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="5..80" until="targeted" skills="hex, targets_foe">
        <on event="targeted" skills="hex, targets_foe">
          <hinder on="other"/>
          <damage amount="10..46" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Guilt" id="46" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="2" recharge="25" range="casting"/>
    <impact>
      <buff duration="6" until="spell" skills="targets_foe">
        <on event="spell" skills="targets_foe">
          <hinder/>
          <energy_loss amount="5..14"/>
          <for_each count="energy_lost">
            <energy amount="1" on="caster"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Power Block" id="5" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="spell" target="foe" energy="15" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <when test="using" skills="spell or chant">
        <interrupt/>
        <disable skills="same_attribute" duration="1..12"/>
      </when>
    </impact>
  </skill>
  <skill name="Chaos Storm" id="77" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="30" range="casting"/>
    <impact>
      <zone duration="10" on="foes" within="adjacent">
        <on event="pulse">
          <damage amount="5..25"/>
          <energy_loss amount="0..2"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Mantra of Persistence" id="14" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="5..25">
        <alter what="duration" skills="Illusion Magic, hex" amount="10..40"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ether Feast" id="40" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8" range="casting"/>
    <impact>
      <energy_loss amount="3"/>
      <for_each count="energy_lost">
        <heal amount="20..65" on="caster"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Ether Signet" id="881" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="signet" target="self" cast="1" recharge="45"/>
    <impact>
      <when test="not_at_least" count="energy" value="5..10">
        <energy amount="10..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Signet of Recall" id="1993" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="signet" target="self" cast="1" recharge="20"/>
    <impact>
      <buff duration="10">
        <energy_regeneration pips="-4"/>
        <on event="end">
          <energy amount="13..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Soothing Images" id="56" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="8" range="casting"/>
    <impact>
      <buff duration="8..20" on="foes" within="adjacent">
        <change what="adrenaline_gain" percent="-100"/>
      </buff>
    </impact>
  </skill>
  <skill name="Mantra of Concentration" id="16" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="stance" target="self" energy="5" recharge="30"/>
    <impact>
      <buff duration="1..38" until="resist_interrupt">
        <immune to="interrupt"/>
      </buff>
    </impact>
  </skill>
  <skill name="Kitah's Burden" id="1056" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="30" range="casting"/>
    <impact>
      <buff duration="10">
        <speed percent="-50"/>
        <on event="end">
          <energy amount="10..18" on="caster"/>
        </on>
        <on event="death">
          <energy amount="10..18" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Distraction" id="1992" profession="Mesmer" attribute="Domination Magic" omits="a lock that runs alongside the spell's recharge; here it follows the recharge">
    <properties type="signet" target="foe" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <when test="casting_spell">
        <interrupt/>
        <for_each count="skill" skills="signet" on="caster">
          <disable skills="last" duration="1..5" repeats="true"/>
        </for_each>
      </when>
    </impact>
  </skill>
  <skill name="Fragility" id="19" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="8" range="casting"/>
    <impact>
      <buff duration="8..20">
        <on event="condition_gained">
          <damage amount="5..20"/>
        </on>
        <on event="condition_lost">
          <damage amount="5..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Shrinking Armor" id="2054" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="8" range="casting"/>
    <impact>
      <buff duration="10">
        <regeneration pips="-1..-4"/>
        <on event="end">
          <condition name="Cracked Armor" duration="5..20"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Panic" id="52" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="15" range="casting"/>
    <impact>
      <buff duration="1..10" on="foes" within="nearby">
        <on event="skill">
          <interrupt on="other_foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Mistrust" id="979" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="12" range="casting"/>
    <impact>
      <buff duration="6" until="spell" skills="targets_foe">
        <on event="spell" skills="targets_foe">
          <hinder/>
          <damage amount="10..75" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Wastrel's Worry" id="50" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="1" range="casting"/>
    <impact>
      <buff duration="3" until="skill">
        <on event="expire">
          <damage amount="20..100" on="foes" within="adjacent"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Crippling Anguish" id="54" profession="Mesmer" attribute="Illusion Magic" elite="true">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="20" range="casting"/>
    <impact>
      <buff duration="5..20">
        <speed percent="-50"/>
        <regeneration pips="-1..-5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Tease" id="1342" profession="Mesmer" attribute="Inspiration Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <when test="using_skill">
        <interrupt on="foes" within="area"/>
        <energy_loss amount="0..5" on="foes" within="area"/>
        <for_each count="energy_lost">
          <energy amount="1" on="caster"/>
        </for_each>
      </when>
    </impact>
  </skill>
  <skill name="Mantra of Flame" id="7" profession="Mesmer" attribute="Inspiration Magic" omits="the test for fire damage, and preventing it; here it answers Fire Magic skills, and heals its share back">
    <properties type="stance" target="self" energy="10" recharge="20"/>
    <impact>
      <buff duration="30..90">
        <on event="threatened" skills="Fire Magic">
          <for_each count="damage" percent="26..50">
            <heal amount="1"/>
          </for_each>
          <energy amount="2"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Web of Disruption" id="1344" profession="Mesmer">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <interrupt/>
      <buff duration="10">
        <on event="end">
          <interrupt/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Power Lock" id="1994" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <when test="using" skills="spell or chant">
        <interrupt/>
        <disable skills="last" duration="5..13"/>
      </when>
    </impact>
  </skill>
  <skill name="Unnatural Signet" id="934" profession="Mesmer" attribute="Domination Magic">
    <properties type="signet" target="foe" cast="1" recharge="20" range="casting"/>
    <impact>
      <damage amount="10..60"/>
      <when test="is" value="hexed or enchanted">
        <damage amount="10..60" on="other_foes" within="adjacent"/>
      </when>
      <disable skills="not Mesmer, not signet" duration="10" on="caster"/>
    </impact>
  </skill>
  <skill name="Accumulated Pain" id="1052" profession="Mesmer" attribute="Illusion Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="15" range="casting"/>
    <impact>
      <damage amount="10..35"/>
      <when test="at_least" count="hex" value="2">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Lyssa's Aura" id="813" profession="Mesmer" attribute="Inspiration Magic" elite="true">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="10">
        <energy_regeneration pips="0..5"/>
        <on event="spell" skills="targets_foe">
          <renew/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Air of Disenchantment" id="1656" profession="Mesmer" attribute="Illusion Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="10" range="casting"/>
    <impact>
      <remove what="enchantment" on="foes" within="nearby"/>
      <buff duration="5..20" on="foes" within="nearby">
        <on event="pulse">
          <remove what="enchantment" amount="100" seconds="1.5 1.6 1.7 1.8 1.9 2 2.1 2.2 2.3 2.4 2.5 2.6 2.7 2.8 2.9 3"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Ethereal Burden" id="45" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="30" range="casting"/>
    <impact>
      <buff duration="10">
        <speed percent="-50"/>
        <on event="end">
          <energy amount="10..18" on="caster"/>
        </on>
        <on event="death">
          <energy amount="10..18" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Overload" id="898" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="5" cast="0.25" recharge="5" range="casting"/>
    <impact>
      <buff duration="5">
        <regeneration pips="-1..-3"/>
      </buff>
      <when test="using_skill">
        <damage amount="15..75" on="foes" within="adjacent"/>
      </when>
    </impact>
  </skill>
  <skill name="Mantra of Recovery" id="13" profession="Mesmer" attribute="Fast Casting" elite="true">
    <properties type="stance" target="self" energy="5" recharge="15"/>
    <impact>
      <buff duration="5..20">
        <alter what="recharge" skills="spell" amount="-33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Blackout" id="29" profession="Mesmer" attribute="Domination Magic">
    <properties type="skill" target="foe" energy="10" cast="1" recharge="12" range="touch"/>
    <impact>
      <disable skills="all" duration="2..6"/>
      <disable skills="all" duration="5" on="caster"/>
    </impact>
  </skill>
  <skill name="Shatter Hex" id="67" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="ally" energy="10" cast="1" recharge="10" range="casting"/>
    <impact>
      <when test="hexed">
        <remove what="hex"/>
        <damage amount="30..120" on="foes" within="nearby"/>
      </when>
    </impact>
  </skill>
  <skill name="Energy Tap" id="80" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="30" range="casting"/>
    <impact>
      <energy_loss amount="4..7"/>
      <for_each count="energy_lost">
        <energy amount="2" on="caster"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Ineptitude" id="47" profession="Mesmer" attribute="Illusion Magic" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="15" range="casting"/>
    <impact>
      <buff duration="4" until="attack" on="foes" within="adjacent">
        <on event="attack">
          <damage amount="30..135"/>
          <condition name="Blind" duration="10"/>
        </on>
      </buff>
    </impact>
  </skill>
</skills>

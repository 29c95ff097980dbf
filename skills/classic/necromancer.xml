<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Deathly Swarm" id="105" profession="Necromancer" attribute="Death Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="6"/>
    <impact>
      <damage type="cold" amount="30..90" on="foes" within="area" most="3"/>
    </impact>
  </skill>
  <skill name="Strip Enchantment" id="143" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="20"/>
    <impact>
      <for_each count="enchantment" up_to="0 0 0 0 1">
        <steal amount="5..65"/>
      </for_each>
      <remove what="enchantment" amount="0..2"/>
    </impact>
  </skill>
  <skill name="Rend Enchantments" id="141" profession="Necromancer" attribute="Curses" omits="sparing the caster the price of Monk enchantments that stay, on a foe with more than it can remove">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="20"/>
    <impact>
      <for_each count="enchantment" skills="Monk" limit="5..9">
        <lose_health amount="55..25" on="caster"/>
      </for_each>
      <remove what="enchantment" amount="5..9"/>
    </impact>
  </skill>
  <skill name="Fetid Ground" id="841" profession="Necromancer" attribute="Death Magic">
    <properties type="spell" target="foe" energy="5" cast="0.75" recharge="10"/>
    <impact>
      <damage type="cold" amount="15..65"/>
      <when test="knocked_down">
        <condition name="Poison" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Oppressive Gaze" id="864" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="10"/>
    <impact>
      <damage amount="10..30" on="foes" within="adjacent"/>
      <condition name="Poison" duration="3..12" on="foes" within="adjacent" only="has_condition"/>
      <condition name="Weakness" duration="3..12" on="foes" within="adjacent" only="has_condition"/>
    </impact>
  </skill>
  <skill name="Foul Feast" id="2057" profession="Necromancer" attribute="Soul Reaping">
    <properties type="spell" target="other_ally" energy="5" cast="0.25" recharge="4"/>
    <impact>
      <for_each count="condition">
        <heal amount="0..45" on="caster"/>
        <energy amount="0..2" on="caster"/>
      </for_each>
      <spread to="caster"/>
      <when test="has_condition" value="Disease">
        <recharge percent="50" on="caster"/>
      </when>
      <remove what="condition" amount="10"/>
    </impact>
  </skill>
  <skill name="Toxic Chill" id="1659" profession="Necromancer" attribute="Death Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="5"/>
    <impact>
      <damage type="cold" amount="15..75"/>
      <when test="is" value="hexed or enchanted">
        <condition name="Poison" duration="10..25"/>
      </when>
    </impact>
  </skill>
  <skill name="Signet of Suffering" id="1364" profession="Necromancer" attribute="Blood Magic" elite="true">
    <properties type="signet" target="self" recharge="4"/>
    <impact>
      <condition name="Bleeding" duration="6"/>
      <buff duration="600" until="skill" skills="Necromancer, targets_foe">
        <on event="skill" skills="Necromancer, targets_foe">
          <condition name="Bleeding" duration="2..16" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Dark Pact" id="133" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="1" sacrifice="10" cast="1" recharge="2"/>
    <impact>
      <damage amount="10..48"/>
    </impact>
  </skill>
  <skill name="Angorodon's Gaze" id="2189" profession="Necromancer" attribute="Soul Reaping">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="10"/>
    <impact>
      <steal amount="10..50"/>
      <when test="has_condition" on="caster">
        <energy amount="3..12" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Rising Bile" id="935" profession="Necromancer" attribute="Death Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="20">
        <on event="end">
          <for_each count="second">
            <damage amount="1..6" on="foes" within="area"/>
          </for_each>
        </on>
        <on event="death">
          <for_each count="second">
            <damage amount="1..6" on="other_foes" within="area"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Parasitic Bond" id="99" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="2"/>
    <impact>
      <buff duration="20">
        <regeneration pips="-1"/>
        <on event="end">
          <heal amount="30..120" on="caster"/>
        </on>
        <on event="death">
          <heal amount="30..120" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Blood Renewal" id="115" profession="Necromancer" attribute="Blood Magic">
    <properties type="enchantment" target="self" energy="1" sacrifice="15" cast="1" recharge="7"/>
    <impact>
      <buff duration="7">
        <regeneration pips="3..6"/>
        <on event="end">
          <heal amount="40..190"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Plague Sending" id="149" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="foe" energy="1" sacrifice="10" cast="1" recharge="5"/>
    <impact>
      <spread amount="1..3" on="foes" within="adjacent"/>
      <remove what="condition" amount="1..3" on="caster"/>
    </impact>
  </skill>
  <skill name="Pain of Disenchantment" id="1359" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="15"/>
    <impact>
      <when test="enchanted">
        <lose_health amount="10..100" on="foes" within="adjacent"/>
      </when>
      <remove what="enchantment" amount="1..3"/>
    </impact>
  </skill>
  <skill name="Weaken Armor" id="159" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="5"/>
    <impact>
      <condition name="Cracked Armor" duration="5..20" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Rotting Flesh" id="106" profession="Necromancer" attribute="Death Magic">
    <properties type="spell" target="foe" energy="15" cast="3" recharge="3"/>
    <impact>
      <condition name="Disease" duration="10..25"/>
    </impact>
  </skill>
  <skill name="Signet of Lost Souls" id="1365" profession="Necromancer" attribute="Soul Reaping">
    <properties type="signet" target="foe" cast="0.25" recharge="8"/>
    <impact>
      <when test="health_below" value="50">
        <heal amount="10..100" on="caster"/>
        <energy amount="1..10" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Rip Enchantment" id="955" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="15"/>
    <impact>
      <when test="enchanted">
        <condition name="Bleeding" duration="5..25"/>
      </when>
      <remove what="enchantment"/>
    </impact>
  </skill>
  <skill name="Chilblains" id="144" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="foe" energy="25" cast="2" recharge="8"/>
    <impact>
      <condition name="Poison" duration="10" on="caster"/>
      <damage type="cold" amount="10..44" on="foes" within="area"/>
      <remove what="enchantment" amount="1..2" on="foes" within="area"/>
    </impact>
  </skill>
  <skill name="Shadow of Fear" id="136" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="5"/>
    <impact>
      <buff duration="5..30" on="foes" within="adjacent">
        <attack_speed percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Contagion" id="1356" profession="Necromancer" attribute="Death Magic" elite="true">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="60">
        <on event="condition_gained">
          <spread amount="1" on="foes" within="area"/>
          <lose_health sacrifice="10..5"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Dark Aura" id="116" profession="Necromancer" attribute="Death Magic">
    <properties type="enchantment" target="ally" energy="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="30">
        <on event="sacrifice">
          <damage amount="5..50" on="foes" within="adjacent"/>
          <lose_health amount="5..20" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Masochism" id="2139" profession="Necromancer" attribute="Soul Reaping">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="30">
        <on event="sacrifice">
          <energy amount="1..3"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Life Transfer" id="126" profession="Necromancer" attribute="Blood Magic" elite="true" omits="the end of the caster's gain when a foe dies or is rid of the hex early, and the end of the hex when the caster dies">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="6..12" on="foes" within="adjacent">
        <regeneration pips="-3..-8"/>
      </buff>
      <for_each count="foe" within="adjacent">
        <buff duration="6..12" on="caster">
          <regeneration pips="3..8"/>
        </buff>
      </for_each>
    </impact>
  </skill>
  <skill name="Barbed Signet" id="131" profession="Necromancer" attribute="Blood Magic">
    <properties type="signet" target="foe" sacrifice="8" cast="1" recharge="10"/>
    <impact>
      <condition name="Bleeding" duration="3..15" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Corrupt Enchantment" id="1362" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="5" cast="0.75" recharge="10"/>
    <impact>
      <when test="enchanted">
        <buff duration="10">
          <regeneration pips="-1..-8"/>
        </buff>
      </when>
      <remove what="enchantment"/>
    </impact>
  </skill>
  <skill name="Defile Defenses" id="2188" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="5"/>
    <impact>
      <buff duration="5..20" until="block">
        <on event="block">
          <damage amount="30..120"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Putrid Bile" id="2058" profession="Necromancer" attribute="Death Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="12"/>
    <impact>
      <buff duration="5..20">
        <regeneration pips="-1..-3"/>
        <on event="death">
          <damage amount="25..85" on="other_foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Lingering Curse" id="142" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="6..30" on="foes" within="nearby">
        <regeneration pips="0..-3"/>
        <change what="healing_taken" percent="-20"/>
      </buff>
    </impact>
  </skill>
  <skill name="Suffering" id="108" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="10"/>
    <impact>
      <buff duration="6..30" on="foes" within="nearby">
        <regeneration pips="0..-3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Soul Bind" id="901" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="5"/>
    <impact>
      <when test="not_any" count="hex" skills="Smiting Prayers">
        <buff duration="30">
          <on event="healed">
            <damage amount="20..80" on="other"/>
          </on>
          <on event="effect_gained" skills="Smiting Prayers, hex">
            <spend/>
          </on>
        </buff>
      </when>
    </impact>
  </skill>
  <skill name="Defile Flesh" id="129" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" sacrifice="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="5..35">
        <change what="healing_taken" percent="-33.33"/>
      </buff>
    </impact>
  </skill>
  <skill name="Soul Barbs" id="100" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="20"/>
    <impact>
      <buff duration="30">
        <on event="targeted" skills="enchantment">
          <damage amount="15..30"/>
        </on>
        <on event="targeted" skills="hex, targets_foe">
          <damage amount="15..30"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Signet of Agony" id="145" profession="Necromancer" attribute="Blood Magic">
    <properties type="signet" target="self" sacrifice="10" cast="0.75" recharge="20"/>
    <impact>
      <condition name="Bleeding" duration="25"/>
      <damage amount="10..70" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Poisoned Heart" id="840" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="self" energy="5" cast="0.25" recharge="12"/>
    <impact>
      <condition name="Poison" duration="5..15"/>
      <condition name="Poison" duration="5..15" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Blood is Power" id="119" profession="Necromancer" attribute="Blood Magic" elite="true">
    <properties type="enchantment" target="other_ally" energy="1" sacrifice="33" cast="0.25"/>
    <impact>
      <buff duration="10">
        <energy_regeneration pips="3..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spiteful Spirit" id="121" profession="Necromancer" attribute="Curses" elite="true">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="10"/>
    <impact>
      <buff duration="8..20">
        <on event="attack">
          <damage amount="5..35" on="foes" within="adjacent"/>
        </on>
        <on event="skill" skills="not attack">
          <damage amount="5..35" on="foes" within="adjacent"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Price of Failure" id="103" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="2" recharge="20"/>
    <impact>
      <buff duration="30">
        <change what="miss_chance" percent="25"/>
        <on event="miss">
          <damage amount="1..46"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Plague Touch" id="154" profession="Necromancer" attribute="Curses">
    <properties type="skill" target="foe" energy="5" cast="0.75" range="touch"/>
    <impact>
      <spread amount="1..3"/>
      <remove what="condition" amount="1..3" on="caster"/>
    </impact>
  </skill>
  <skill name="Vampiric Touch" id="156" profession="Necromancer" attribute="Blood Magic">
    <properties type="skill" target="foe" energy="15" cast="0.75" recharge="2" range="touch"/>
    <impact>
      <steal amount="29..74"/>
    </impact>
  </skill>
</skills>

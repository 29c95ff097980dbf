<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Faintheartedness" id="135" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="8" range="casting"/>
    <impact>
      <buff duration="3..16">
        <attack_speed percent="-50"/>
        <regeneration pips="0..-3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Life Siphon" id="109" profession="Necromancer" attribute="Blood Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="5" range="casting"/>
    <impact>
      <buff duration="12..24">
        <regeneration pips="-1..-3"/>
      </buff>
      <buff duration="12..24" on="caster">
        <regeneration pips="1..3"/>
      </buff>
    </impact>
  </skill>
  <skill name="Insidious Parasite" id="123" profession="Necromancer" attribute="Curses">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="12" range="casting"/>
    <impact>
      <buff duration="5..15">
        <on event="hit">
          <steal amount="15..45"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Vampiric Gaze" id="153" profession="Necromancer" attribute="Blood Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="8" range="casting"/>
    <impact>
      <steal amount="18..60"/>
    </impact>
  </skill>
  <skill name="Enfeeble" id="117" profession="Necromancer" attribute="Curses">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="10" range="casting"/>
    <impact>
      <condition name="Weakness" duration="10..30"/>
    </impact>
  </skill>
</skills>

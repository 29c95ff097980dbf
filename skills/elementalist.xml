<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Mind Blast" id="1662" profession="Elementalist" attribute="Fire Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="2" range="casting"/>
    <impact>
      <damage type="fire" amount="15..60"/>
      <when test="more_energy">
        <energy amount="1..8" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Immolate" id="191" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="5" range="casting"/>
    <impact>
      <damage type="fire" amount="20..75"/>
      <condition name="Burning" duration="1..3"/>
    </impact>
  </skill>
  <skill name="Glowing Gaze" id="1379" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8" range="casting"/>
    <impact>
      <damage type="fire" amount="5..50"/>
      <when test="has_condition" value="Burning">
        <energy amount="5 5 6 6 7 7 8 8 9 9 10 10 11 11 12 12" on="caster" scale="Energy Storage"/>
      </when>
    </impact>
  </skill>
  <skill name="Aura of Restoration" id="180" profession="Elementalist" attribute="Energy Storage">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="20"/>
    <impact>
      <buff duration="60">
        <on event="spell">
          <energy amount="0..1"/>
          <for_each count="energy_cost" percent="200..500">
            <heal amount="1"/>
          </for_each>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Glyph of Lesser Energy" id="200" profession="Elementalist" attribute="Energy Storage">
    <properties type="glyph" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="15" until="spell_start" uses="2">
        <discount amount="10..18"/>
      </buff>
    </impact>
  </skill>
  <skill name="Fire Attunement" id="184" profession="Elementalist" attribute="Fire Magic">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="36..60" scale="Energy Storage">
        <on event="skill">
          <when test="attribute" value="Fire Magic">
            <energy amount="1"/>
            <for_each count="energy_cost" percent="30">
              <energy amount="1"/>
            </for_each>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Fireball" id="186" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="7" range="casting"/>
    <impact>
      <damage type="fire" amount="7..112" on="foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Rodgort's Invocation" id="189" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="25" cast="2" recharge="8" range="casting"/>
    <impact>
      <damage type="fire" amount="15..120" on="foes" within="nearby"/>
      <condition name="Burning" duration="1..3" on="foes" within="nearby"/>
    </impact>
  </skill>
  <skill name="Blinding Flash" id="220" profession="Elementalist" attribute="Air Magic">
    <properties type="spell" target="foe" energy="10" cast="0.75" recharge="8" range="casting"/>
    <impact>
      <condition name="Blind" duration="3..8"/>
    </impact>
  </skill>
</skills>

<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Mystic Regeneration" id="1516" profession="Dervish" attribute="Earth Prayers">
    <properties type="enchantment" target="self" energy="10" cast="0.25" recharge="10"/>
    <impact>
      <buff duration="5..20">
        <for_each count="enchantment" limit="8">
          <regeneration pips="1..4"/>
        </for_each>
      </buff>
    </impact>
  </skill>
  <skill name="Mirage Cloak" id="1500" profession="Dervish" attribute="Earth Prayers">
    <properties type="enchantment" target="self" energy="10" recharge="10"/>
    <impact>
      <buff duration="1..7">
        <block against="attack" chance="40..80"/>
      </buff>
      <damage type="earth" amount="10..40" on="foes" within="nearby"/>
    </impact>
  </skill>
</skills>

<skills version="1">
  <skill name="Scorch" profession="Elementalist" attribute="Fire Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="6" range="casting"/>
    <impact>
      <damage type="fire" amount="10..40"/>
      <when test="has_condition" value="Burning"><knock_down/></when>
    </impact>
  </skill>
</skills>

<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Resurrection Signet" id="2">
    <properties type="signet" target="dead_ally" cast="3" recharges_on_morale="true"/>
    <impact>
      <resurrect health="100" energy="25"/>
    </impact>
  </skill>
</skills>

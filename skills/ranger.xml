<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Apply Poison" id="435" profession="Ranger" attribute="Wilderness Survival">
    <properties type="preparation" target="self" energy="15" cast="2" recharge="12"/>
    <impact>
      <buff duration="24">
        <on event="hit">
          <when test="physical">
            <condition name="Poison" duration="3..15" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
</skills>

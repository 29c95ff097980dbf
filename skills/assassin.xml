<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Dash" id="1043" profession="Assassin">
    <properties type="stance" target="self" energy="5" recharge="8"/>
    <impact>
      <buff duration="3">
        <speed percent="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Siphon Speed" id="951" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="30" range="half"/>
    <impact>
      <buff duration="5..15">
        <speed percent="-33"/>
      </buff>
      <buff duration="5..15" on="caster">
        <speed percent="33"/>
      </buff>
      <when test="moving">
        <recharge percent="50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Shadow Prison" id="1652" profession="Assassin" attribute="Deadly Arts" elite="true">
    <properties type="hex" target="foe" energy="10" cast="0.25" recharge="25" range="casting"/>
    <impact>
      <teleport/>
      <buff duration="1..7">
        <speed percent="-66"/>
      </buff>
    </impact>
  </skill>
</skills>

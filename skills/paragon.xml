<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Barbed Spear" id="1600" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" adrenaline="2" weapon="spear"/>
    <impact>
      <condition name="Bleeding" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Maiming Spear" id="2150" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" energy="5" recharge="5" weapon="spear"/>
    <impact>
      <when test="has_condition" value="Bleeding">
        <condition name="Crippled" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Blazing Spear" id="1546" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..25"/>
      <condition name="Burning" duration="1..3"/>
    </impact>
  </skill>
  <skill name="Stunning Strike" id="1602" profession="Paragon" attribute="Spear Mastery" elite="true">
    <properties type="attack" target="foe" adrenaline="6" weapon="spear"/>
    <impact>
      <bonus_damage amount="5..30"/>
      <when test="has_condition">
        <condition name="Dazed" duration="4..10"/>
      </when>
    </impact>
  </skill>
  <skill name="Merciless Spear" id="1603" profession="Paragon" attribute="Spear Mastery">
    <properties type="attack" target="foe" adrenaline="6" weapon="spear"/>
    <impact>
      <when test="health_below" value="50">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="&quot;Make Haste!&quot;" id="1591" profession="Paragon" attribute="Command">
    <properties type="shout" target="other_ally" energy="5" recharge="10" range="casting"/>
    <impact>
      <buff duration="5..20" until="hit">
        <speed percent="33"/>
      </buff>
    </impact>
  </skill>
</skills>

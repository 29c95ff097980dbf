<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Word of Healing" id="282" profession="Monk" attribute="Healing Prayers" elite="true">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="3" range="casting"/>
    <impact>
      <heal amount="5..100"/>
      <when test="health_below" value="50">
        <heal amount="30..115"/>
      </when>
    </impact>
  </skill>
  <skill name="Signet of Rejuvenation" id="887" profession="Monk" attribute="Healing Prayers">
    <properties type="signet" target="ally" cast="1" recharge="8" range="casting"/>
    <impact>
      <heal amount="15..75"/>
      <when test="casting_or_attacking">
        <heal amount="15..75"/>
      </when>
    </impact>
  </skill>
  <skill name="Shielding Hands" id="299" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <buff duration="8">
        <reduce_damage amount="3..18"/>
        <on event="end">
          <heal amount="5..50"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Guardian" id="258" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="1" recharge="4" range="casting"/>
    <impact>
      <buff duration="2..7">
        <block against="attack" chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Cure Hex" id="2003" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="ally" energy="5" cast="1" recharge="12" range="casting"/>
    <impact>
      <remove what="hex"/>
      <when test="hexed">
        <heal amount="30..120"/>
      </when>
    </impact>
  </skill>
  <skill name="Mend Ailment" id="277" profession="Monk" attribute="Protection Prayers">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="5" range="casting"/>
    <impact>
      <remove what="condition"/>
      <for_each count="condition">
        <heal amount="5..70" scale="Healing Prayers"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Protective Spirit" id="245" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="5" range="casting"/>
    <impact>
      <buff duration="5..23">
        <cap_damage percent="10"/>
      </buff>
    </impact>
  </skill>
  <skill name="Reversal of Fortune" id="307" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="5" cast="0.25" recharge="2" range="casting"/>
    <impact>
      <buff duration="8" until="damaged">
        <reverse_damage amount="15..80"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spirit Bond" id="1114" profession="Monk" attribute="Protection Prayers">
    <properties type="enchantment" target="ally" energy="10" cast="0.25" recharge="5" range="casting"/>
    <impact>
      <buff duration="8" until="damaged" uses="10">
        <on event="damaged">
          <when test="damage_above" value="50">
            <heal amount="30..90"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Heal Party" id="287" profession="Monk" attribute="Healing Prayers">
    <properties type="spell" target="self" energy="15" cast="1" recharge="20"/>
    <impact>
      <heal amount="30..75" on="allies" within="party"/>
    </impact>
  </skill>
</skills>

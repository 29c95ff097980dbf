<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Conjure Phantasm" id="31" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="5" range="casting"/>
    <impact>
      <buff duration="2..16">
        <regeneration pips="-5"/>
      </buff>
    </impact>
  </skill>
  <skill name="Empathy" id="26" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="10" range="casting"/>
    <impact>
      <buff duration="5..15">
        <on event="attack">
          <damage amount="15..45"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Backfire" id="28" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="15" cast="3" recharge="20" range="casting"/>
    <impact>
      <buff duration="10">
        <on event="spell">
          <damage amount="35..140"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Diversion" id="30" profession="Mesmer" attribute="Domination Magic">
    <properties type="hex" target="foe" energy="10" cast="3" recharge="12" range="casting"/>
    <impact>
      <buff duration="6" until="skill">
        <on event="skill">
          <disable skills="last" duration="10..56"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Power Spike" id="23" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="12" range="casting"/>
    <impact>
      <when test="casting_spell">
        <interrupt/>
        <damage amount="30..120"/>
      </when>
    </impact>
  </skill>
  <skill name="Power Leak" id="24" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <when test="casting_spell">
        <interrupt/>
        <energy_loss amount="3..17"/>
      </when>
    </impact>
  </skill>
  <skill name="Cry of Frustration" id="57" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <when test="using_skill">
        <interrupt on="foes" within="area"/>
        <damage amount="15..75" on="foes" within="area"/>
      </when>
    </impact>
  </skill>
  <skill name="Shatter Enchantment" id="69" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="1" recharge="20" range="casting"/>
    <impact>
      <remove what="enchantment"/>
      <when test="enchanted">
        <damage amount="14..100"/>
      </when>
    </impact>
  </skill>
  <skill name="Drain Enchantment" id="68" profession="Mesmer" attribute="Inspiration Magic">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="20" range="casting"/>
    <impact>
      <remove what="enchantment"/>
      <when test="enchanted">
        <energy amount="8..17" on="caster"/>
        <heal amount="40..120" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Energy Burn" id="42" profession="Mesmer" attribute="Domination Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="20" range="casting"/>
    <impact>
      <energy_loss amount="1..10"/>
      <for_each count="energy_lost">
        <damage amount="9"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Energy Surge" id="39" profession="Mesmer" attribute="Domination Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="2" recharge="15" range="casting"/>
    <impact>
      <energy_loss amount="1..10"/>
      <for_each count="energy_lost">
        <damage amount="9" on="foes" within="nearby"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Imagined Burden" id="76" profession="Mesmer" attribute="Illusion Magic">
    <properties type="hex" target="foe" energy="15" cast="1" recharge="30" range="casting"/>
    <impact>
      <buff duration="8..20">
        <speed percent="-50"/>
      </buff>
    </impact>
  </skill>
</skills>

<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Death Pact Signet" id="1481" profession="Ritualist" attribute="Restoration Magic">
    <properties type="signet" target="dead_ally" cast="4" recharge="12"/>
    <impact>
      <resurrect energy="15..100"/>
      <buff duration="120">
        <on event="death">
          <lose_health amount="10000" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Renewing Surge" id="1478" profession="Ritualist" attribute="Channeling Magic">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="15"/>
    <impact>
      <buff duration="8">
        <on event="pulse">
          <damage amount="2..12"/>
        </on>
        <on event="end">
          <energy amount="1..8" on="caster"/>
        </on>
        <on event="death">
          <energy amount="1..8" on="caster"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Mend Body and Soul" id="1234" profession="Ritualist" attribute="Restoration Magic" omits="curing conditions, which takes spirits">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="3"/>
    <impact>
      <heal amount="20..115"/>
    </impact>
  </skill>
  <skill name="Essence Strike" id="1227" profession="Ritualist" attribute="Channeling Magic" omits="the energy that a spirit close by would bring">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="8"/>
    <impact>
      <damage type="lightning" amount="15..60"/>
    </impact>
  </skill>
  <skill name="Spirit Burn" id="919" profession="Ritualist" attribute="Channeling Magic" omits="the Burning that a spirit close by would add">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="6"/>
    <impact>
      <damage type="lightning" amount="5..50"/>
    </impact>
  </skill>
  <skill name="Protective Was Kaolai" id="1219" profession="Ritualist" attribute="Restoration Magic">
    <properties type="item" target="self" energy="10" cast="1" recharge="25"/>
    <impact>
      <buff duration="15..60">
        <armour amount="10"/>
        <on event="end">
          <heal amount="10..85" on="allies" within="party"/>
        </on>
        <on event="death">
          <heal amount="10..85" on="other_allies" within="party"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Spirit Light" id="915" profession="Ritualist" attribute="Restoration Magic" omits="being spared the sacrifice by a spirit close by">
    <properties type="spell" target="ally" energy="5" sacrifice="17" cast="1" recharge="4"/>
    <impact>
      <heal amount="60..180"/>
    </impact>
  </skill>
  <skill name="Weapon of Warding" id="793" profession="Ritualist" attribute="Restoration Magic">
    <properties type="weapon_spell" target="ally" energy="10" cast="1" recharge="8"/>
    <impact>
      <buff duration="3..8" until="attack">
        <regeneration pips="2..4"/>
        <block chance="50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Resilient Weapon" id="787" profession="Ritualist" attribute="Restoration Magic">
    <properties type="weapon_spell" target="ally" energy="10" cast="1" recharge="6"/>
    <impact>
      <buff duration="3..12">
        <when test="is" value="hexed or has_condition">
          <regeneration pips="1..6"/>
          <armour amount="24"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="Gaze from Beyond" id="1245" profession="Ritualist" attribute="Channeling Magic" omits="the blindness that a spirit close by would add">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="10"/>
    <impact>
      <damage type="lightning" amount="20..65"/>
    </impact>
  </skill>
  <skill name="Nightmare Weapon" id="795" profession="Ritualist" attribute="Channeling Magic">
    <properties type="weapon_spell" target="ally" energy="5" cast="1" recharge="10"/>
    <impact>
      <buff duration="12" until="hit" uses="3">
        <on event="strike">
          <bonus_damage amount="-10..-50" on="other"/>
        </on>
        <on event="hit">
          <steal amount="10..50" to="bearer" on="other"/>
        </on>
        <on event="miss">
          <spend/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Destructive Was Glaive" id="1732" profession="Ritualist" attribute="Channeling Magic" elite="true" omits="the end of its penetration before the drop; here the drop's damage has it too">
    <properties type="item" target="self" energy="10" cast="1" recharge="10"/>
    <impact>
      <buff duration="30..60">
        <alter what="penetration" skills="Ritualist" amount="10"/>
        <on event="end">
          <damage type="lightning" amount="15..85" on="foes" within="area"/>
        </on>
        <on event="death">
          <damage type="lightning" amount="15..85" on="foes" within="area"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Flesh of My Flesh" id="791" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="dead_ally" energy="5" cast="4" recharge="10"/>
    <impact>
      <for_each count="health" percent="50" on="caster">
        <lose_health amount="1" on="caster"/>
      </for_each>
      <resurrect energy="5..20"/>
    </impact>
  </skill>
  <skill name="Channeled Strike" id="1225" profession="Ritualist" attribute="Channeling Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="4"/>
    <impact>
      <damage type="lightning" amount="5..95"/>
      <when test="holding_item" on="caster">
        <damage type="lightning" amount="5..35"/>
      </when>
    </impact>
  </skill>
  <skill name="Weapon of Shadow" id="983" profession="Ritualist" attribute="Restoration Magic">
    <properties type="weapon_spell" target="ally" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="1..7">
        <on event="struck">
          <condition name="Blind" duration="5" on="other"/>
        </on>
      </buff>
      <buff duration="1..7" until="hit" uses="1..3">
        <on event="hit">
          <condition name="Blind" duration="5" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Xinrae's Weapon" id="1750" profession="Ritualist" attribute="Restoration Magic" elite="true" omits="telling life steal from damage; here either sets it off">
    <properties type="weapon_spell" target="ally" energy="5" cast="0.25" recharge="3"/>
    <impact>
      <buff duration="8" until="damaged">
        <cap_damage percent="5"/>
        <on event="damaged">
          <steal amount="20..80" to="bearer" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Spirit Siphon" id="1228" profession="Ritualist" attribute="Channeling Magic" omits="drawing energy from a spirit, which is all that it does">
    <properties type="spell" target="self" energy="5" cast="0.25" recharge="3"/>
    <impact/>
  </skill>
  <skill name="Signet of Creation" id="1238" profession="Ritualist" attribute="Spawning Power" omits="energy for summoned creatures, which is all that it gives">
    <properties type="signet" target="self" cast="1" recharge="20"/>
    <impact/>
  </skill>
  <skill name="Spirit Channeling" id="1231" profession="Ritualist" attribute="Spawning Power" elite="true" omits="the energy that a spirit close by would bring at once">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="12">
        <energy_regeneration pips="1..6"/>
      </buff>
    </impact>
  </skill>
  <skill name="Ritual Lord" id="1217" profession="Ritualist" attribute="Spawning Power" elite="true" omits="what it does for skills that summon spirits, and the time that the added Spawning Power would give a weapon spell">
    <properties type="skill" target="self" sacrifice="2" recharge="45"/>
    <impact>
      <buff duration="5..35" until="skill">
        <alter what="rank" skills="Ritualist" amount="2..4"/>
      </buff>
    </impact>
  </skill>
  <skill name="Soul Twisting" id="1240" profession="Ritualist" attribute="Spawning Power" elite="true" omits="cheaper and readier summoning of spirits, which is all that it gives">
    <properties type="skill" target="self" energy="5" recharge="15"/>
    <impact/>
  </skill>
  <skill name="Spiritleech Aura" id="2203" profession="Ritualist" attribute="Restoration Magic" omits="life steal for the user's spirits, which is all that it gives">
    <properties type="skill" target="self" energy="5" cast="0.25" recharge="20"/>
    <impact/>
  </skill>
  <skill name="Wielder's Boon" id="1265" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="0.25" recharge="4"/>
    <impact>
      <heal amount="15..60"/>
      <when test="has_weapon_spell">
        <heal amount="15..75"/>
      </when>
    </impact>
  </skill>
  <skill name="Spirit Transfer" id="962" profession="Ritualist" attribute="Restoration Magic" omits="healing drawn from a spirit, which is all that it does">
    <properties type="spell" target="ally" energy="10" cast="0.25" recharge="5"/>
    <impact/>
  </skill>
  <skill name="Binding Chains" id="1236" profession="Ritualist" attribute="Communing">
    <properties type="hex" target="foe" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="3" on="foes" within="nearby">
        <speed percent="-90"/>
        <on event="pulse">
          <when test="moving">
            <damage amount="1..30"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Brutal Weapon" id="1258" profession="Ritualist" attribute="Communing">
    <properties type="weapon_spell" target="ally" energy="10" cast="1" recharge="15"/>
    <impact>
      <buff duration="10..40">
        <on event="strike">
          <when test="not_enchanted">
            <bonus_damage amount="5..15" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Sundering Weapon" id="2148" profession="Ritualist" attribute="Communing">
    <properties type="weapon_spell" target="ally" energy="5" cast="1" recharge="10"/>
    <impact>
      <buff duration="4..10" until="hit" uses="3">
        <on event="strike">
          <strike what="penetration" percent="10" on="other"/>
        </on>
        <on event="hit">
          <condition name="Cracked Armor" duration="5..20" on="other"/>
        </on>
        <on event="miss">
          <spend/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Sight Beyond Sight" id="1738" profession="Ritualist" attribute="Spawning Power">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="15"/>
    <impact>
      <buff duration="8..20">
        <immune to="Blind"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spirit's Strength" id="1736" profession="Ritualist" attribute="Spawning Power" elite="true">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="30"/>
    <impact>
      <buff duration="15..60">
        <on event="strike">
          <when test="has_weapon_spell">
            <bonus_damage amount="5..35" on="other"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Caretaker's Charge" id="1744" profession="Ritualist" attribute="Channeling Magic" elite="true">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="4"/>
    <impact>
      <damage type="lightning" amount="20..75"/>
      <when test="holding_item" on="caster">
        <energy amount="5" on="caster"/>
        <heal amount="5..50" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Ancestors' Rage" id="1246" profession="Ritualist" attribute="Channeling Magic">
    <properties type="skill" target="ally" energy="5" cast="1" recharge="8"/>
    <impact>
      <buff duration="3">
        <on event="pulse">
          <damage type="lightning" amount="1..41" on="foes" within="adjacent"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Vocal Was Sogolon" id="1731" profession="Ritualist" attribute="Restoration Magic">
    <properties type="item" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="60">
        <alter what="duration" skills="shout or chant" amount="20..50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Spirit Rift" id="910" profession="Ritualist" attribute="Channeling Magic">
    <properties type="spell" target="foe" energy="10" cast="2" recharge="5"/>
    <impact>
      <zone duration="3" on="foes" within="adjacent">
        <on event="end">
          <damage type="lightning" amount="25..125"/>
          <condition name="Cracked Armor" duration="1..20"/>
        </on>
      </zone>
    </impact>
  </skill>
  <skill name="Offering of Spirit" id="1479" profession="Ritualist" attribute="Channeling Magic" elite="true" omits="being spared the sacrifice by a spirit close by">
    <properties type="spell" target="self" energy="5" sacrifice="17" cast="0.25" recharge="15"/>
    <impact>
      <energy amount="8..17"/>
    </impact>
  </skill>
  <skill name="Spirit Boon Strike" id="1226" profession="Ritualist" attribute="Channeling Magic" omits="healing the caster's spirits">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="3"/>
    <impact>
      <damage type="lightning" amount="20..65"/>
    </impact>
  </skill>
  <skill name="Blind Was Mingson" id="788" profession="Ritualist" attribute="Restoration Magic">
    <properties type="item" target="self" energy="5" cast="1" recharge="20"/>
    <impact>
      <buff duration="15..60">
        <on event="end">
          <condition name="Blind" duration="3..8" on="foes" within="nearby"/>
        </on>
        <on event="death">
          <condition name="Blind" duration="3..8" on="foes" within="nearby"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Vengeful Weapon" id="964" profession="Ritualist" attribute="Restoration Magic">
    <properties type="weapon_spell" target="ally" energy="5" cast="0.25" recharge="3"/>
    <impact>
      <buff duration="8" until="damaged">
        <on event="damaged">
          <steal amount="15..60" to="bearer" on="other"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Weapon of Remedy" id="1752" profession="Ritualist" attribute="Restoration Magic" elite="true">
    <properties type="weapon_spell" target="ally" energy="5" cast="0.25" recharge="3"/>
    <impact>
      <buff duration="8" until="damaged">
        <on event="damaged">
          <steal amount="15..75" to="bearer" on="other"/>
          <remove what="condition"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Soothing Memories" id="1233" profession="Ritualist" attribute="Restoration Magic">
    <properties type="spell" target="ally" energy="5" cast="0.75" recharge="4"/>
    <impact>
      <heal amount="10..100"/>
      <when test="holding_item" on="caster">
        <energy amount="3" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Wielder's Strike" id="1733" profession="Ritualist" attribute="Channeling Magic">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="6"/>
    <impact>
      <damage type="lightning" amount="5..50"/>
      <when test="has_weapon_spell" on="caster">
        <damage type="lightning" amount="10..40"/>
      </when>
    </impact>
  </skill>
</skills>

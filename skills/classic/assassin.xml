<!-- Figures from Guild Wars, by way of the build-wars/gw-skilldata project. -->
<skills version="1">
  <skill name="Dark Escape" id="1037" profession="Assassin" attribute="Shadow Arts">
    <properties type="stance" target="self" energy="5" recharge="30"/>
    <impact>
      <buff duration="5..15" until="hit">
        <speed percent="25"/>
        <change what="damage_taken" percent="-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Jagged Strike" id="782" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="1" weapon="daggers" chain="lead"/>
    <impact>
      <condition name="Bleeding" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Death Blossom" id="775" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="6" weapon="daggers" chain="dual"/>
    <impact>
      <bonus_damage amount="20..45"/>
      <damage amount="20..45" on="other_foes" within="adjacent"/>
    </impact>
  </skill>
  <skill name="Golden Fang Strike" id="1988" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="4" weapon="daggers" chain="off_hand"/>
    <impact>
      <when test="enchanted" on="caster">
        <condition name="Deep Wound" duration="5..20"/>
      </when>
    </impact>
  </skill>
  <skill name="Horns of the Ox" id="777" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="12" weapon="daggers" chain="dual"/>
    <impact>
      <bonus_damage amount="1..11"/>
      <when test="not_any" count="other_foe" within="adjacent">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Critical Strike" id="1019" profession="Assassin" attribute="Critical Strikes">
    <properties type="attack" target="foe" energy="5" recharge="6" weapon="daggers" chain="dual"/>
    <impact>
      <on event="strike">
        <strike what="critical"/>
      </on>
      <bonus_damage amount="10..30"/>
      <energy amount="1..3" on="caster"/>
    </impact>
  </skill>
  <skill name="Critical Eye" id="1018" profession="Assassin" attribute="Critical Strikes">
    <properties type="skill" target="self" energy="5" recharge="30"/>
    <impact>
      <buff duration="10..35">
        <change what="critical_chance" percent="3..15"/>
        <on event="critical">
          <energy amount="1"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Way of the Master" id="2187" profession="Assassin" attribute="Critical Strikes">
    <properties type="enchantment" target="self" energy="5" cast="0.25" recharge="30"/>
    <impact>
      <buff duration="60">
        <when test="not_wielding" value="daggers">
          <change what="critical_chance" percent="3..33"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="Wastrel's Collapse" id="1644" profession="Assassin" elite="true">
    <properties type="skill" target="foe" energy="5" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <teleport/>
      <when test="not_using_skill">
        <knock_down/>
      </when>
      <disable skills="attack, not daggers" duration="10" on="caster"/>
    </impact>
  </skill>
  <skill name="Leaping Mantis Sting" id="1023" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="8" weapon="daggers" chain="lead"/>
    <impact>
      <bonus_damage amount="5..15"/>
      <when test="moving">
        <condition name="Crippled" duration="3..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Fox Fangs" id="780" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="6" weapon="daggers" chain="off_hand"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
      </on>
      <bonus_damage amount="10..25"/>
    </impact>
  </skill>
  <skill name="Falling Lotus Strike" id="1990" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="12" weapon="daggers" chain="off_hand" needs="knocked_down"/>
    <impact>
      <bonus_damage amount="15..35"/>
      <energy amount="1..12" on="caster"/>
    </impact>
  </skill>
  <skill name="Twisting Fangs" id="776" profession="Assassin" attribute="Critical Strikes">
    <properties type="attack" target="foe" energy="10" recharge="15" weapon="daggers" chain="dual"/>
    <impact>
      <bonus_damage amount="10..20"/>
      <condition name="Bleeding" duration="5..20"/>
      <condition name="Deep Wound" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Falling Spider" id="778" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="daggers" chain="off_hand" needs="knocked_down"/>
    <impact>
      <bonus_damage amount="15..35"/>
      <condition name="Poison" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Signet of Toxic Shock" id="1647" profession="Assassin" attribute="Deadly Arts">
    <properties type="signet" target="foe" cast="1" recharge="15" range="casting"/>
    <impact>
      <when test="has_condition" value="Poison">
        <damage amount="10..100"/>
      </when>
    </impact>
  </skill>
  <skill name="Death's Charge" id="952" profession="Assassin" attribute="Shadow Arts">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="30" range="casting"/>
    <impact>
      <teleport/>
      <when test="more_health">
        <heal amount="65..200" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Augury of Death" id="1646" profession="Assassin" attribute="Deadly Arts" omits="telling life steal from damage; here either sets it off">
    <properties type="hex" target="foe" energy="5" cast="1" recharge="20" range="half"/>
    <impact>
      <buff duration="5..35" until="spent">
        <on event="damaged">
          <when test="health_below" value="50">
            <condition name="Deep Wound" duration="5..20"/>
            <teleport/>
            <spend/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Wild Strike" id="1022" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="6" weapon="daggers" chain="off_hand"/>
    <impact>
      <on event="strike">
        <strike what="unblockable"/>
      </on>
      <bonus_damage amount="10..35"/>
      <remove what="stance"/>
    </impact>
  </skill>
  <skill name="Moebius Strike" id="781" profession="Assassin" attribute="Dagger Mastery" elite="true">
    <properties type="attack" target="foe" energy="5" recharge="2" weapon="daggers" chain="off_hand" follows="dual"/>
    <impact>
      <bonus_damage amount="10..35"/>
      <when test="health_below" value="50">
        <recharge skills="other, attack" percent="100" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Return" id="770" profession="Assassin" attribute="Shadow Arts">
    <properties type="spell" target="other_ally" energy="5" cast="0.25" recharge="15" range="casting"/>
    <impact>
      <condition name="Crippled" duration="3..8" on="foes" within="adjacent" around="caster"/>
      <teleport/>
    </impact>
  </skill>
  <skill name="Blades of Steel" id="1020" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="daggers" chain="dual"/>
    <impact>
      <for_each count="recharging" skills="attack, daggers" on="caster" percent="500 600 600 700 800 900 900 1000 1100 1200 1200 1300 1400 1500 1500 1600" up_to="60">
        <bonus_damage amount="1"/>
      </for_each>
    </impact>
  </skill>
  <skill name="Way of the Assassin" id="1649" profession="Assassin" attribute="Critical Strikes" elite="true">
    <properties type="stance" target="self" energy="5" recharge="12"/>
    <impact>
      <buff duration="20">
        <when test="wielding" value="daggers">
          <attack_speed percent="5..20"/>
          <change what="critical_chance" percent="5..35"/>
        </when>
      </buff>
    </impact>
  </skill>
  <skill name="Shameful Fear" id="927" profession="Assassin" attribute="Deadly Arts">
    <properties type="hex" target="foe" energy="10" cast="2" recharge="10" range="casting"/>
    <impact>
      <buff duration="10">
        <speed percent="10"/>
        <on event="pulse">
          <when test="moving">
            <damage amount="5..20"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Aura of Displacement" id="771" profession="Assassin" elite="true" omits="a starting place of its own; after another jump, the caster returns to where that one began">
    <properties type="enchantment" target="foe" energy="10" upkeep="1" cast="0.25" recharge="20" range="casting"/>
    <impact>
      <teleport/>
      <buff on="caster">
        <on event="end">
          <teleport back="true"/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Critical Defenses" id="1027" profession="Assassin" attribute="Critical Strikes">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="30"/>
    <impact>
      <buff duration="4..10">
        <block against="attack" chance="75"/>
        <on event="critical">
          <renew/>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Dark Apostasy" id="1029" profession="Assassin" attribute="Critical Strikes" elite="true">
    <properties type="enchantment" target="self" energy="10" cast="0.25" recharge="15"/>
    <impact>
      <buff duration="3..17">
        <on event="critical">
          <when test="enchanted" on="other">
            <remove what="enchantment" on="other"/>
            <when test="at_least" count="energy" value="10..4">
              <energy_loss amount="10..4"/>
            </when>
            <when test="not_at_least" count="energy" value="10..4">
              <spend/>
            </when>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
  <skill name="Black Spider Strike" id="1636" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="10" recharge="12" weapon="daggers" chain="off_hand" needs="hexed"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <condition name="Poison" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Vampiric Assault" id="1986" profession="Assassin" attribute="Deadly Arts">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="daggers" chain="dual"/>
    <impact>
      <steal amount="10..40"/>
    </impact>
  </skill>
  <skill name="Impale" id="1033" profession="Assassin" attribute="Deadly Arts">
    <properties type="skill" target="foe" energy="5" cast="1" recharge="15" range="casting" follows="dual"/>
    <impact>
      <damage type="earth" amount="25..100"/>
      <condition name="Deep Wound" duration="5..20"/>
    </impact>
  </skill>
  <skill name="Golden Fox Strike" id="1637" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="4" weapon="daggers" chain="lead"/>
    <impact>
      <on event="strike">
        <when test="enchanted" on="caster">
          <strike what="unblockable"/>
        </when>
      </on>
      <bonus_damage amount="10..30"/>
    </impact>
  </skill>
  <skill name="Exhausting Assault" id="975" profession="Assassin" attribute="Dagger Mastery" omits="all 10 overcast from a single hit; here each of the two causes half">
    <properties type="attack" target="foe" energy="5" cast="0.5" recharge="8" weapon="daggers" chain="dual" follows="lead"/>
    <impact>
      <interrupt/>
      <when test="casting_spell">
        <overcast amount="5"/>
      </when>
    </impact>
  </skill>
  <skill name="Crippling Dagger" id="1038" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="5" cast="1" recharge="5" range="half"/>
    <impact>
      <damage type="earth" amount="15..60"/>
      <when test="moving">
        <condition name="Crippled" duration="3..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Disrupting Dagger" id="571" profession="Assassin" attribute="Deadly Arts">
    <properties type="spell" target="foe" energy="5" cast="0.25" recharge="10" range="half"/>
    <impact>
      <damage type="earth" amount="10..35"/>
      <when test="using_skill">
        <interrupt/>
      </when>
    </impact>
  </skill>
  <skill name="Deadly Haste" id="1638" profession="Assassin" attribute="Critical Strikes">
    <properties type="enchantment" target="self" energy="10" cast="1" recharge="20"/>
    <impact>
      <buff duration="10..35">
        <alter skills="spell, half_range" what="cast" amount="-5..-50"/>
        <alter skills="spell, half_range" what="recharge" amount="-5..-50"/>
      </buff>
    </impact>
  </skill>
  <skill name="Black Lotus Strike" id="779" profession="Assassin" attribute="Critical Strikes">
    <properties type="attack" target="foe" energy="10" recharge="6" weapon="daggers" chain="lead"/>
    <impact>
      <bonus_damage amount="10..31"/>
      <when test="hexed">
        <energy amount="5..13" on="caster"/>
      </when>
    </impact>
  </skill>
  <skill name="Black Mantis Thrust" id="1024" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" cast="1" recharge="6" weapon="daggers" chain="lead"/>
    <impact>
      <bonus_damage amount="8..20"/>
      <when test="hexed">
        <condition name="Crippled" duration="3..15"/>
      </when>
    </impact>
  </skill>
  <skill name="Trampling Ox" id="2135" profession="Assassin" attribute="Dagger Mastery">
    <properties type="attack" target="foe" energy="5" recharge="8" weapon="daggers" chain="dual"/>
    <impact>
      <bonus_damage amount="5..20"/>
      <when test="has_condition" value="Crippled">
        <knock_down/>
      </when>
    </impact>
  </skill>
  <skill name="Shadow Refuge" id="814" profession="Assassin" attribute="Shadow Arts">
    <properties type="enchantment" target="self" energy="5" cast="1" recharge="8"/>
    <impact>
      <buff duration="6">
        <regeneration pips="5..10"/>
        <on event="end">
          <when test="attacking">
            <heal amount="40..100"/>
          </when>
        </on>
      </buff>
    </impact>
  </skill>
</skills>

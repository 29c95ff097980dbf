"""Masks and scores the slow, obvious way: one hero and one number at a time, in plain Python.

It knows what the set `shipped` and generated skills use. It shares the weights of the compiled scores, and nothing
of their layout by lanes, bits and flat lists.
"""

import math
from collections import Counter
from types import SimpleNamespace

from hb_env.components import (
    TAGS,
    adrenaline,
    buff,
    cap_damage,
    condition,
    disable,
    heal,
    immune,
    interrupt,
    knock_down,
    recharge,
    remove,
    scene,
    speed,
    teleport,
    trigger,
    when,
)
from hb_env.components.block import Blocked
from hb_env.components.counts import Count
from hb_env.components.scene import ATTACKS_PER_S, HORIZON_S, SPELLS_PER_S, TYPICAL_SPELL_DAMAGE
from hb_env.components.slots import Choice
from hb_env.components.when import Test as Check
from hb_env.engine.terms import Activity, Condition, EffectKind, Event, Recipient, Role, SkillType, Status, Target
from hb_env.observation import staging

ACTING = (Activity.SWING, Activity.ATTACK_SKILL, Activity.CAST)
DOINGS = Status.CASTING_SPELL | Status.USING_SKILL | Status.ATTACKING | Status.MOVING | Status.KNOCKED_DOWN


def plain(record):
    """A NumPy record as nested Python objects."""
    if record.ndim and record.dtype.names:
        return [plain(each) for each in record]
    if record.dtype.names:
        return SimpleNamespace(**{name: plain(record[name]) for name in record.dtype.names})
    return record.tolist()


def clamp(value, low=0, high=1):
    return min(max(value, low), high)


def gap(hero, other):
    return math.dist((hero.x, hero.y), (other.x, other.y))


def cost_of(hero, skill):
    return max(skill.energy - hero.discount, 0) if skill.is_spell else skill.energy


def is_chosen(part, skill):
    return skill.identity >= 0 and not skill.marks & part.barred_marks


def status_of(hero):
    is_between_swings = hero.activity == Activity.IDLE and hero.orders.foe >= 0 and not hero.is_moving
    truths = {
        Status.MOVING: hero.is_moving,
        Status.ATTACKING: hero.activity in (Activity.SWING, Activity.ATTACK_SKILL) or is_between_swings,
        Status.SWINGING: hero.activity == Activity.SWING,
        Status.USING_SKILL: hero.activity in (Activity.ATTACK_SKILL, Activity.CAST),
        Status.USING_ATTACK_SKILL: hero.activity == Activity.ATTACK_SKILL,
        Status.CASTING_SPELL: hero.activity == Activity.CAST and hero.kit.slots[hero.slot].is_spell,
        Status.KNOCKED_DOWN: hero.activity == Activity.KNOCKED_DOWN,
    }
    return hero.traits.status | sum(bit for bit, holds in truths.items() if holds)


class Reference:
    def __init__(self, record, impacts):
        self.match, self.impacts = plain(record), impacts
        self.rules, self.time, self.heroes = self.match.rules, self.match.time, self.match.heroes
        for hero in self.heroes:
            for slot, skill in enumerate(hero.kit.slots):
                vars(skill).update({name: values[slot] for name, values in vars(hero.kit.figures).items()})
            self._add_own_figures(hero)
        for hero in self.heroes:
            self._add_threats(hero)

    def lasting(self, hero):
        """The parts within the buffs that a hero bears."""
        for effect in hero.effects[: hero.effect_count]:
            parts = plain(self.impacts[self.heroes[effect.origin // 8].kit.slots[effect.origin % 8].impact]).parts
            yield from parts[effect.part + 1 : parts[effect.part].end]

    def team(self, team):
        return [hero for hero in self.heroes if hero.team == team]

    def living(self, team):
        return [hero for hero in self.team(team) if hero.is_alive]

    def targets(self, hero, skill):
        """The four heroes that a slot's actions stand for, with None for one that the skill cannot be used on."""
        if skill.target == Target.FOE:
            return [foe if foe.is_alive else None for foe in self.team(1 - hero.team)]
        others = [ally for ally in self.team(hero.team) if ally is not hero]
        itself = hero if skill.target != Target.OTHER_ALLY and hero.is_alive else None
        return [itself, *(ally if ally.is_alive and skill.target != Target.SELF else None for ally in others)]

    def mask(self, hero):
        is_able = hero.is_alive and not self.match.is_over
        stands = is_able and hero.activity != Activity.KNOCKED_DOWN
        mask = [True, stands, *[stands] * 8, *(stands and site.pips > 0 for site in self.match.arena.sites), stands]
        mask += [stands and foe.is_alive for foe in self.team(1 - hero.team)]
        for slot, skill in enumerate(hero.kit.slots):
            is_free = stands or (is_able and skill.type == SkillType.STANCE and skill.cast_s == 0)
            is_ready = skill.is_equipped and hero.ready_at[slot] <= self.time and hero.slot != slot
            is_paid = hero.energy > cost_of(hero, skill) - 1e-3 and hero.adrenaline[slot] > skill.adrenaline - 1e-3
            mask += [is_free and is_ready and is_paid and each is not None for each in self.targets(hero, skill)]
        return mask

    def _add_own_figures(self, hero):
        rules, traits, arena, side = self.rules, hero.traits, self.match.arena, 1 - 2 * hero.team
        is_home = math.dist((hero.x, hero.y), (arena.spawn_x * side, arena.spawn_y * side)) < arena.spawn_radius
        hero.deals, hero.takes = (rules.spawn_damage_dealt, rules.spawn_damage_taken) if is_home else (1, 1)
        hero.discount = sum(part.amount for part in self.lasting(hero) if TAGS[part.component] == "discount")
        hero.status, hero.busy_s = status_of(hero), max(hero.busy_until - self.time, 0)
        hero.wound, hero.urgency = traits.max_health - hero.health, 1.5 - hero.health / max(traits.max_health, 1)
        hero.energy_need = scene.ENERGY_WORTH * (1 - 0.75 * hero.energy / max(hero.kit.energy, 1))
        hero.hit_chance = 1 - rules.blind_miss if hero.status & Status.BLIND else 1
        hero.dps = traits.weapon_hit * hero.hit_chance / max(hero.kit.interval_s * traits.interval, rules.tick_s)
        rest = (self.time - hero.fought_at - rules.rest_after_s) // rules.rest_pip_s + 1
        pips = clamp(rest, 0, rules.most_rest_pips) + traits.regeneration - traits.degeneration
        hero.pips = clamp(pips, -rules.most_pips, rules.most_pips)

    def _add_threats(self, hero):
        foes = self.living(1 - hero.team)
        aiming = [foe for foe in foes if (foe.target if foe.activity in ACTING else foe.orders.foe) == hero.index]
        near = [
            foe for foe in aiming if foe.activity in ACTING or gap(foe, hero) <= foe.kit.reach + staging._CLOSING_GAP
        ]
        attackers = [foe for foe in near if foe.activity != Activity.CAST]
        hero.attackers, hero.casters = len(attackers), len(near) - len(attackers)
        hero.hits_per_s = hero.attackers * ATTACKS_PER_S + hero.casters * SPELLS_PER_S
        from_weapons = sum(foe.dps for foe in attackers) * hero.traits.attack_unblocked
        from_spells = hero.casters * SPELLS_PER_S * TYPICAL_SPELL_DAMAGE
        hero.incoming = (from_weapons + from_spells) * hero.traits.spell_factor * hero.takes
        hero.engaged = clamp(2 - min((gap(foe, hero) for foe in foes), default=math.inf) / staging.CASTING_RANGE)

    def scores(self, hero, slot):
        """For each of a slot's four actions, each scoring part of the skill with its score."""
        skill = hero.kit.slots[slot]
        impact = self.impacts[skill.impact]
        use = Use(self, hero, skill, plain(impact["parts"][: impact["count"]]))
        return [use.rated(target) if target else [] for target in self.targets(hero, skill)]


class Use:
    """One hero's skill. A method named for a tag gives that component's worth in health, or a container's weight."""

    def __init__(self, reference, caster, skill, parts):
        self.reference, self.rules, self.caster, self.skill, self.parts = (
            reference,
            reference.rules,
            caster,
            skill,
            parts,
        )
        self.cost = cost_of(caster, skill)
        if skill.type == SkillType.ATTACK:
            self.delay_s = (skill.cast_s or caster.kit.interval_s) * caster.traits.interval
        else:
            is_slowed = skill.is_spell and caster.status & Status.DAZED
            self.delay_s = skill.cast_s * (self.rules.dazed_cast_time if is_slowed else 1)

    def rated(self, target):
        chance = 1
        if self.skill.type == SkillType.ATTACK:
            chance = self.caster.hit_chance * target.traits.skill_unblocked
        elif self.skill.is_spell and self.skill.target == Target.FOE:
            chance = target.traits.spell_unblocked
        self.toll = Counter()
        return list(self._walk(0, len(self.parts), target, chance, 1))

    def _walk(self, index, end, target, chance, times, ending=0):
        """`ending` stands in for `chance` in a trigger for the end of the buff around it."""
        while index < end:
            part = self.parts[index]
            value = self._value(part, target, times)
            if part.role == Role.WORTH:
                yield part, -max(chance * value, 0) if part.is_drawback else max(chance * value, -1)
            else:
                weight = (ending if part.event == Event.END and part.role == Role.COUNT else chance) * min(value, 1)
                on_ending = chance * self._ending(part, self.caster if part.scored_on == Recipient.CASTER else target)
                yield from self._walk(index + 1, part.end, target, weight, times * max(value, 1), on_ending)
            index = part.end

    def _value(self, part, target, times):
        def on(hero):
            value = getattr(self, TAGS[part.component])(part, hero, times)
            return clamp(value / scene.FULL_SCORE) if part.role == Role.WORTH else value

        if part.scored_on in (Recipient.TARGET, Recipient.CASTER):
            return on(target if part.scored_on == Recipient.TARGET else self.caster)
        heroes = self.reference.living(self.caster.team ^ part.is_on_foes)
        if part.scored_on != Recipient.OTHER:
            centre = self.caster if part.around == Recipient.CASTER else target
            heroes = [hero for hero in heroes if gap(hero, centre) <= part.radius]
        total = sum(map(on, heroes))
        return (
            min(total, 1)
            if part.role == Role.WORTH and part.scored_on != Recipient.OTHER
            else total / max(len(heroes), 1)
        )

    def _buff_left_s(self, hero):
        """Of this skill's buff, from anyone of the caster's team."""
        for effect in hero.effects[: hero.effect_count]:
            source = self.reference.heroes[effect.origin // 8]
            if source.team == self.caster.team and source.kit.slots[effect.origin % 8].identity == self.skill.identity:
                yield effect.until - self.reference.time

    def _ending(self, part, hero):
        left_s = max(self._buff_left_s(hero), default=-math.inf)
        on_landing_s = left_s - self.delay_s + self.rules.tick_s / 2
        if on_landing_s > 0:
            return -clamp((self.skill.recharge_s + self.delay_s) / on_landing_s, 1, buff._MOST_REGRET)
        return -1 if left_s > staging._RENEWAL_S else clamp(buff._SOON_S / max(part.duration_s, 1), buff._FAR_OFF)

    def _energy_left(self, hero):
        return hero.energy - (self.cost if hero is self.caster else 0)

    def _lost(self, hero, amount):
        traits = hero.traits
        return max(
            clamp(amount - traits.reduction, 0, traits.cap) - traits.reversal - min(traits.reversal, hero.wound), 0
        )

    def _harm(self, hero, amount):
        lost = self._lost(hero, amount)
        return hero.health * hero.urgency + scene.KILL_WORTH if lost >= hero.health else lost * hero.urgency

    def _toll(self, hero, loss):
        self.toll[hero.index] += loss
        coming = (hero.incoming + max(-hero.pips, 0) * self.rules.health_per_pip) * self.delay_s
        is_deadly = loss and self.toll[hero.index] + coming + hero.engaged * scene.TYPICAL_HIT >= hero.health
        return scene.FULL_SCORE if is_deadly else loss * hero.urgency

    def _drain(self, part, hero, pips, seconds):
        loss = min(pips, hero.pips + self.rules.most_pips) * seconds * self.rules.health_per_pip
        return self._toll(hero, loss) if part.is_drawback else min(loss, hero.health) * hero.urgency

    def _slowing(self, part, hero, factor):
        other_need = hero.engaged * speed._MAY_RUN if part.is_drawback else bool(hero.status & Status.MELEE)
        slowed = max(hero.traits.unlimited_speed * factor, min(self.rules.slowest, factor))
        need = max(hero.is_moving, hero.urgency - 0.5, other_need)
        return speed._SECOND_WORTH * need * max(hero.traits.speed - slowed, 0)

    def _is_caught(self, hero, status):
        return bool(hero.status & status) and hero.busy_s >= self.delay_s

    def damage(self, part, hero, times):
        armour = hero.traits.spell_factor if part.option else 1
        amount = times * part.amount * armour * self.caster.deals * hero.takes
        return self._toll(hero, self._lost(hero, amount)) if part.is_drawback else self._harm(hero, amount)

    def bonus_damage(self, part, hero, times):
        hit, factor = (
            self.caster.traits.weapon_hit * hero.traits.spell_factor + part.earlier,
            self.caster.deals * hero.takes,
        )
        return self._harm(hero, (hit + times * part.amount) * factor) - self._harm(hero, hit * factor)

    def steal(self, part, hero, times):
        gained = min(self._lost(hero, times * part.amount), hero.health, self.caster.wound)
        return self._harm(hero, times * part.amount) + gained * self.caster.urgency

    def heal(self, part, hero, times):
        coming, taken = hero.incoming * heal._DANGER_S, hero.traits.healing_taken
        before = 0 if part.is_deferred else min(part.earlier * taken, hero.wound)
        healed = min(times * part.amount * taken, hero.wound - before + coming * part.is_deferred)
        is_rescue = hero.health + before <= coming < hero.health + before + healed
        return healed * hero.urgency + is_rescue * heal._RESCUE_WORTH

    def energy(self, part, hero, times):
        room = hero.kit.energy - (0 if part.is_deferred else self._energy_left(hero))
        return min(times * part.amount, room) * hero.energy_need

    def energy_loss(self, part, hero, times):
        return (
            clamp(self._energy_left(hero), 0, times * part.amount) * hero.energy_need * (1 + hero.kit.spell_share) / 2
        )

    def adrenaline(self, part, hero, times):
        is_hit_first = hero is self.caster and self.skill.type == SkillType.ATTACK and not self.skill.adrenaline
        pools = zip(hero.kit.slots, hero.adrenaline, strict=True)
        rooms = [skill.adrenaline - held - is_hit_first * self.rules.strikes_per_hit for skill, held in pools]
        return sum(clamp(room, 0, times * part.amount) for room in rooms) * adrenaline._STRIKE_WORTH * hero.engaged

    def condition(self, part, hero, times):
        rules, name = self.rules, Condition(part.option)
        left_s = max(hero.condition_until[name] - self.reference.time, 0)
        added_s = max(min(times * part.duration_s, HORIZON_S) - left_s, 0)
        if name in (Condition.BLEEDING, Condition.POISON, Condition.BURNING):
            return self._drain(part, hero, getattr(rules, f"{name.name.lower()}_pips"), added_s)
        if name == Condition.DEEP_WOUND:
            cut = min(hero.traits.max_health * rules.deep_wound_share, rules.deep_wound_most)
            at_once = max(cut - hero.wound, 0) if added_s and not left_s else 0
            return (condition._DEEP_WOUND_WORTH * added_s + at_once) * hero.urgency
        per_s = {
            Condition.CRIPPLED: self._slowing(part, hero, rules.crippled_speed),
            Condition.DAZED: condition._DAZE_WORTH * hero.kit.spell_share,
            Condition.BLIND: hero.dps * rules.blind_miss,
            Condition.WEAKNESS: hero.dps * (1 - rules.weakness_damage),
        }
        return per_s[name] * added_s

    def remove(self, part, hero, times):
        traits, spells = hero.traits, hero.kit.spell_share
        if part.option in (EffectKind.HEX, EffectKind.ENCHANTMENT):
            return remove._BUFF_WORTH * bool(traits.hexes if part.option == EffectKind.HEX else traits.enchantments)
        is_disarmed = bool(hero.status & (Status.BLIND | Status.WEAKNESS))
        hindrance = bool(hero.status & Status.DAZED) * spells + is_disarmed * (1 - spells)
        harm = remove._HINDRANCE_WORTH * hindrance + remove._PIP_WORTH * traits.degeneration * hero.urgency
        return remove._CONDITION_WORTH + harm / traits.conditions if traits.conditions else 0

    def interrupt(self, part, hero, times):
        if part.is_deferred:
            return times * interrupt._CAUGHT_IN_A_SKILL * interrupt.SKILL_WORTH
        swing = self._is_caught(hero, Status.SWINGING) * hero.traits.weapon_hit / 2
        return swing + self._is_caught(hero, Status.USING_SKILL) * interrupt.SKILL_WORTH

    def knock_down(self, part, hero, times):
        if hero.status & (Status.STEADY | Status.KNOCKED_DOWN):
            return 0
        floored = knock_down._SECOND_WORTH * self.rules.knock_down_s * (0.5 + hero.urgency)
        return floored + self._is_caught(hero, Status.USING_SKILL) * interrupt.SKILL_WORTH

    def disable(self, part, hero, times):
        if part.option == Choice.LAST:
            return (part.is_deferred or max(hero.last_slot, hero.slot) >= 0) * part.duration_s * disable._SECOND_WORTH
        waits = [
            max(ready_at - self.reference.time, 0)
            for skill, ready_at in zip(hero.kit.slots, hero.ready_at, strict=True)
            if is_chosen(part, skill)
        ]
        return sum(max(part.duration_s - wait, 0) for wait in waits) * disable._SECOND_WORTH

    def recharge(self, part, hero, times):
        return self.skill.recharge_s * part.amount * recharge._SECOND_WORTH

    def teleport(self, part, hero, times):
        saved = min(gap(self.caster, hero), self.skill.reach) - max(self.caster.kit.reach, teleport._LANDING_GAP)
        return saved / self.rules.run_speed * teleport._SECOND_WORTH

    def block(self, part, hero, times):
        p, d, n = part.amount, part.life_s, hero.casters if part.option == Blocked.SPELL else hero.attackers
        if part.option == Blocked.ATTACK_SKILL and part.uses:
            d = min(d, part.uses * 1.5)
        unblocked = {Blocked.SPELL: hero.traits.spell_unblocked, Blocked.ATTACK_SKILL: hero.traits.skill_unblocked}
        return (
            bool(unblocked.get(part.option, hero.traits.attack_unblocked))
            * (p * d / 1.5)
            * (p * n)
            / 2
            * scene.FULL_SCORE
        )

    def armour(self, part, hero, times):
        exposure = max(hero.incoming, (part.amount < 0) * hero.engaged * scene._STRAY_DAMAGE)
        return times * abs(1 - 2 ** (-part.amount / 40)) * exposure * hero.urgency * counted_s(part)

    def reduce_damage(self, part, hero, times):
        hits = min(hero.hits_per_s * counted_s(part), part.uses or math.inf)
        return hits and hits * min(times * part.amount, hero.incoming / hero.hits_per_s) * hero.urgency

    def cap_damage(self, part, hero, times):
        heavy_hits_per_s = hero.casters * SPELLS_PER_S + hero.attackers * ATTACKS_PER_S * cap_damage._HEAVY_ATTACK_SHARE
        saved = min(hero.traits.cap, cap_damage._HEAVY_HIT) - hero.traits.max_health * part.amount
        return saved * heavy_hits_per_s * hero.urgency * counted_s(part)

    def reverse_damage(self, part, hero, times):
        hits = min(hero.hits_per_s * counted_s(part), part.uses or math.inf)
        saved = hits and hits * min(hero.incoming / hero.hits_per_s, times * part.amount)
        return (saved + min(saved, hero.wound)) * hero.urgency

    def immune(self, part, hero, times):
        per_s = 0 if hero.status & part.bits else hero.attackers * hero.urgency * immune._WORTH_PER_ATTACKER_S
        return per_s * counted_s(part)

    def regeneration(self, part, hero, times):
        seconds = counted_s(part)
        if part.amount < 0:
            return self._drain(part, hero, -times * part.amount, seconds)
        gained = min(times * part.amount, self.rules.most_pips - hero.pips) * self.rules.health_per_pip * seconds
        return min(gained, hero.wound + hero.incoming * seconds) * hero.urgency

    def speed(self, part, hero, times):
        factor = 1 + part.amount
        if factor < 1:
            return self._slowing(part, hero, factor) * counted_s(part)
        gain = min(hero.traits.unlimited_speed * factor, max(self.rules.fastest, factor)) - hero.traits.speed
        return gain * hero.is_moving * speed._SECOND_WORTH * counted_s(part, part.duration_s)

    def attack_speed(self, part, hero, times):
        will_attack = (part.life_s > 2 * HORIZON_S) * hero.engaged * (1 - hero.kit.spell_share)
        fights = max(bool(hero.status & Status.ATTACKING), will_attack) if part.amount > 0 else hero.engaged
        return abs(hero.dps / (1 - part.amount) - hero.dps) * fights * counted_s(part)

    def discount(self, part, hero, times):
        dearest = max((skill.energy for skill in hero.kit.slots if skill.is_spell), default=0)
        spells = min(part.uses or math.inf, part.duration_s * SPELLS_PER_S)
        return min(dearest, part.amount) * spells * hero.energy_need * hero.engaged

    def buff(self, part, hero, times):
        if any(left_s > staging._RENEWAL_S for left_s in self._buff_left_s(hero)) or not part.duration_s:
            return 0
        kinds = [effect.kind for effect in hero.effects[: hero.effect_count]]
        return buff._LEFT_BY_A_SWAP if part.option >= EffectKind.STANCE and part.option in kinds else 1

    def on(self, part, hero, times):
        if part.event == Event.END:
            return 1
        pace, spells = max(hero.engaged, trigger._READINESS), hero.kit.spell_share
        attacks = pace * (1 - 0.75 * spells) * ATTACKS_PER_S
        per_s = {
            **dict.fromkeys((Event.SPELL, Event.SPELL_START), pace * spells * SPELLS_PER_S),
            **dict.fromkeys(
                (Event.BLOCK, Event.BLOCK_SKILL), hero.attackers * ATTACKS_PER_S * trigger._SKILLS_PER_ATTACK
            ),
            **dict.fromkeys((Event.ATTACK, Event.HIT), attacks),
            Event.ADRENALINE_SKILL: attacks * trigger._SKILLS_PER_ATTACK,
            Event.SKILL: pace * SPELLS_PER_S,
            Event.DAMAGED: hero.hits_per_s,
        }
        return min(per_s[part.event] * min(part.duration_s, scene.LONGEST_S), part.uses or math.inf)

    def when(self, part, hero, times):
        may_come = part.duration_s and part.option < Check.WIELDING
        return max(self._chance(part, hero), when._COMES_TO_HOLD if may_come else 0)

    def _chance(self, part, hero):
        match part.option:
            case Check.STATUS if hero is self.caster and part.bits & DOINGS and self.delay_s:
                return 0
            case Check.STATUS if part.bits in (Status.CASTING_SPELL, Status.USING_SKILL):
                return self._is_caught(hero, part.bits)
            case Check.STATUS:
                return bool(hero.status & part.bits)
            case Check.HEALTH_BELOW:
                return hero.health * 100 < hero.traits.max_health * part.amount
            case Check.MORE_ENERGY:
                return self._energy_left(self.caster) > self._energy_left(hero)
            case Check.WEAPON:
                foes = self.reference.living(1 - hero.team)
                wielders = [self.caster] if not part.is_deferred else [hero] if part.event < Event.BLOCK else foes
                return sum(bool(each.status & part.bits) for each in wielders) / max(len(wielders), 1)
            case Check.ATTRIBUTE:
                return sum(skill.attribute == part.bits for skill in hero.kit.slots) / 8
        return clamp((1 + hero.casters) * TYPICAL_SPELL_DAMAGE / 4 / max(part.amount, 1))

    def for_each(self, part, hero, times):
        counts = {
            Count.CONDITION: hero.traits.conditions + part.earlier,
            Count.HEX: hero.traits.hexes + part.earlier,
            Count.ENCHANTMENT: hero.traits.enchantments + part.earlier,
            Count.ENERGY_LOST: min(hero.energy, part.earlier),
            Count.ENERGY_COST: scene.TYPICAL_SPELL_COST if part.is_deferred else self.skill.energy,
        }
        return clamp(counts[part.count], 0, part.limit) * part.amount


def counted_s(part, life_s=None):
    life_s = life_s or part.life_s
    return min(life_s, HORIZON_S) + clamp((life_s - scene._LONG_S) * scene._LATE_SHARE, 0, HORIZON_S)

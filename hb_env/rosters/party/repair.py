"""Exhaustive adaptation: the legal party nearest to a draft, with every wish granted and only owned skills."""

from itertools import islice

from hb_env.content.builds import Build
from hb_env.content.enablers import Need
from hb_env.engine.terms import SLOTS
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.parties import Party, hero_label
from hb_env.rosters.party.seating import Seat, seats_of
from hb_env.rosters.party.supply import supply

_STAND_INS_WEIGHED = 8
_TRAINED_BONUS = 0.15
"""Added to the similarity of a stand-in that needs no ranks but those that the hero has."""


def repair(workshop: Workshop, draft: Party) -> Adapted[Party]:
    builds, changes = [], []
    for number, (build, seat) in enumerate(zip(draft, seats_of(workshop, draft), strict=True)):
        bar, swaps = _refill(workshop, build, seat)
        if _starved(workshop, bar, seat):
            bar, swaps = _refill(workshop, build, _with_enablers(workshop, build, seat))
        builds.append(bar.build())
        changes += [f"{hero_label(number, build)}: {each}" for each in (*swaps, *refits(build, builds[-1]))]
    return Adapted(tuple(builds), tuple(changes))


def _starved(workshop: Workshop, bar: Bar, seat: Seat) -> list[tuple[str, Need]]:
    """The wanted skills that do nothing on this bar, each with what it needs."""
    traits = workshop.library.traits
    return [(name, need) for name, need in bar.lacks() if name in seat.skills and need in traits[name].ties.vital]


def _with_enablers(workshop: Workshop, build: Build, seat: Seat) -> Seat:
    """With what its skills need, chosen before the draft's skills fix the secondary profession and the weapon."""
    bar = Bar(workshop, build, blank=True)
    bar.primary = seat.primary
    bar.slots[: len(seat.skills)] = seat.skills
    for name, need in _starved(workshop, bar, seat):
        supply(workshop, bar, name, need, seat.skills)
    return Seat(seat.primary, tuple(filter(None, bar.slots)))


def refits(before: Build, after: Build) -> list[str]:
    """What changed besides the skills, in words."""
    ranks = ", ".join(f"{name} {rank}" for name, rank in after.attributes.items()) or "none"
    phrases = {
        f"became {after.primary}/{after.secondary or 'none'}": ("primary", "secondary"),
        f"took the {after.weapon}{' and a shield' * bool(after.shield)}": ("weapon", "shield"),
        f"attribute points spent anew: {ranks}": ("attributes", "boosted"),
    }
    return [text for text, keys in phrases.items() if any(getattr(before, key) != getattr(after, key) for key in keys)]


def _refill(workshop: Workshop, build: Build, seat: Seat) -> tuple[Bar, list[str]]:
    """Wanted skills go in first, then each of the draft's that fits, then a stand-in for each that does not."""
    traits, old = workshop.library.traits, [*build.bar[:SLOTS], *[""] * (SLOTS - len(build.bar))]
    bar = Bar(workshop, build, blank=True)
    bar.primary = seat.primary
    changes = [f"dropped {name} (bar size: the most is {SLOTS})" for name in build.bar[SLOTS:] if name]
    for name in sorted(seat.skills, key=lambda name: name not in old):
        slot = _slot_for(workshop, bar, old, name)
        bar.slots[slot] = name
        if old[slot] != name:
            why = "wanted" if name in workshop.query.skills else "a wanted skill needs it"
            changes.append(f"{name} {f'replaces {old[slot]}' if old[slot] else 'is added'} ({why})")

    # The secondary profession that the hero has comes before any other that its skills would need.
    own = (None, bar.primary, build.primary, build.secondary)
    waiting = [slot for slot in range(SLOTS) if old[slot] and not bar.slots[slot]]
    causes = {}
    for slot in sorted(
        waiting, key=lambda slot: old[slot] not in traits or traits[old[slot]].skill.profession not in own
    ):
        if cause := bar.judge(slot)(old[slot]) if old[slot] in traits else "it is not in the catalogue":
            causes[slot] = cause
        else:
            bar.slots[slot] = old[slot]
    _add_stand_ins(workshop, build, bar, {slot: old[slot] for slot in causes})
    changes += _make_work(workshop, build, bar, seat, causes)
    for slot, cause in causes.items():
        if bar.slots[slot]:
            changes.append(f"{bar.slots[slot]} stands in for {old[slot]} ({cause})")
    for cause in dict.fromkeys(cause for slot, cause in causes.items() if not bar.slots[slot]):
        lost = [old[slot] for slot in causes if causes[slot] == cause and not bar.slots[slot]]
        changes.append(f"nothing stands in for {', '.join(lost)} ({cause})")
    return bar, changes


def _make_work(workshop: Workshop, build: Build, bar: Bar, seat: Seat, causes: dict[int, str]) -> list[str]:
    """Meets the needs of the bar's skills. One that would still do nothing leaves it, and joins `causes`.

    A skill that is not wanted may go on without a bonus that it lacked in the draft too.
    """
    traits, draft = workshop.library.traits, Bar(workshop, build)
    reasons: dict[int, str] = {}
    tolerated = {
        (name, need) for name, need in draft.lacks() if name not in seat.skills and need not in traits[name].ties.vital
    }
    given_up = set(tolerated)
    while lacks := [each for each in bar.lacks() if each not in given_up]:
        name, need = min(
            lacks, key=lambda each: (each[0] not in seat.skills, each[1] not in traits[each[0]].ties.vital)
        )
        before, reason = list(bar.slots), f"{name} needs {need}"
        if supply(workshop, bar, name, need, {*seat.skills, *(bar.slots[slot] for slot in reasons)} - {""}):
            reasons |= {slot: reason for slot in range(SLOTS) if bar.slots[slot] != before[slot]}
        elif name in seat.skills or need not in traits[name].ties.vital:
            given_up.add((name, need))
        else:
            slot = bar.slots.index(name)
            bar.slots[slot], reasons[slot] = "", reason
            _add_stand_ins(workshop, build, bar, {slot: name})
    causes |= {slot: reason for slot, reason in reasons.items() if draft.slots[slot] and slot not in causes}
    return [
        *(
            f"{bar.slots[slot]} is added ({why})"
            for slot, why in reasons.items()
            if bar.slots[slot] and slot not in causes
        ),
        *(
            f"{name} needs {need}, and nothing that fits gives it"
            for name, need in bar.lacks()
            if (name, need) not in tolerated
        ),
        *(f"{name} is wanted, but does nothing in this game" for name in seat.skills if traits[name].ties.is_idle),
    ]


def _add_stand_ins(workshop: Workshop, build: Build, bar: Bar, lost: dict[int, str]) -> None:
    """The most similar pair goes first, so that no slot takes the skill that would suit a later one better."""
    traits, trained = workshop.library.traits, workshop.library.trained(build)

    def worth(name: str, new: str) -> float:
        similarity = workshop.similarity.between(name, new) if name in traits else 0.0
        return similarity + _TRAINED_BONUS * bool(trained[workshop.similarity.numbers[new]])

    while True:
        offers = [
            (worth(name, new), slot, new)
            for slot, name in lost.items()
            if not bar.slots[slot]
            for new in islice(bar.alternatives(slot, name if name in traits else None), _STAND_INS_WEIGHED)
        ]
        if not offers:
            return
        _, slot, new = max(offers, key=lambda offer: offer[0])
        bar.slots[slot] = new


def _slot_for(workshop: Workshop, bar: Bar, old: list[str], name: str) -> int:
    """Its own slot; else that of a skill which it shuts out; else an empty one; else that of the most similar skill."""
    if name in old:
        return old.index(name)
    traits, trial = workshop.library.traits, Bar(workshop, Build(primary=bar.primary))
    trial.slots = [*bar.slots, name]
    obstacle = trial.judge(None) if sum(map(bool, trial.slots)) < SLOTS else lambda _: None

    def preference(slot: int) -> tuple[int, float]:
        if old[slot] not in traits:
            return 1, 0.0
        return 2 if obstacle(old[slot]) else 0, workshop.similarity.between(name, old[slot])

    return max((slot for slot in range(SLOTS) if not bar.slots[slot]), key=preference)

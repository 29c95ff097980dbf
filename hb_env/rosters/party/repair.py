"""Exhaustive adaptation: the legal party nearest to a draft, with every wish granted and only owned skills."""

from hb_env.content.builds import Build
from hb_env.engine.terms import SLOTS
from hb_env.rosters.cbr.cycle import Adapted
from hb_env.rosters.party.bars import Bar, Workshop
from hb_env.rosters.party.parties import Party, hero_label
from hb_env.rosters.party.seating import Seat, seats_of


def repair(workshop: Workshop, draft: Party) -> Adapted[Party]:
    builds, changes = [], []
    for number, (build, seat) in enumerate(zip(draft, seats_of(workshop, draft), strict=True)):
        bar, swaps = _refill(workshop, build, seat)
        builds.append(bar.build())
        changes += [f"{hero_label(number, build)}: {each}" for each in (*swaps, *refits(build, builds[-1]))]
    return Adapted(tuple(builds), tuple(changes))


def refits(before: Build, after: Build) -> list[str]:
    """What changed besides the skills, in words."""
    ranks = ", ".join(f"{name} {rank}" for name, rank in after.attributes.items()) or "none"
    phrases = {
        f"became {after.primary}/{after.secondary or 'none'}": ("primary", "secondary"),
        f"took a {after.weapon}{' and a shield' * bool(after.shield)}": ("weapon", "shield"),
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
            changes.append(f"{name} {f'replaces {old[slot]}' if old[slot] else 'is added'} (wanted)")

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
    _add_stand_ins(workshop, bar, {slot: old[slot] for slot in causes})
    for slot, cause in causes.items():
        if bar.slots[slot]:
            changes.append(f"{bar.slots[slot]} stands in for {old[slot]} ({cause})")
    for cause in dict.fromkeys(cause for slot, cause in causes.items() if not bar.slots[slot]):
        lost = [old[slot] for slot in causes if causes[slot] == cause and not bar.slots[slot]]
        changes.append(f"nothing stands in for {', '.join(lost)} ({cause})")
    return bar, changes


def _add_stand_ins(workshop: Workshop, bar: Bar, lost: dict[int, str]) -> None:
    """The most similar pair goes first, so that no slot takes the skill that would suit a later one better."""
    traits = workshop.library.traits
    while True:
        offers = [
            (workshop.similarity.between(name, new) if name in traits else 0.0, slot, new)
            for slot, name in lost.items()
            if not bar.slots[slot] and (new := next(bar.alternatives(slot, name if name in traits else None), None))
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

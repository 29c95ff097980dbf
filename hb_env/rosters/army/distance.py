"""One candidate in the repair's integer program: its variables, and the price of changing it.

Prices are in army points: moving a point from one unit to another costs about 2.
"""

from collections import defaultdict
from collections.abc import Sequence

from hb_env.rosters.army.armies import ArmyQuery, Entry
from hb_env.rosters.army.books import GENERAL, MAGIC_BANNER, MOUNT, Option
from hb_env.rosters.army.candidates import Candidate, usual_entry
from hb_env.rosters.cbr.program import Program, Terms, scaled

# For each point.
DROP, DROP_CHARACTER, SHRINK, GROW, OVERGROW, ADD, LOSE_EQUIPMENT = 1.0, 1.5, 0.8, 0.7, 2.0, 1.0, 1.5
# For each occasion.
ANY_UNIT, ANY_PIECE = 50.0, 15.0
REPEAT = 80.0  # adding a unit, times the copies that the army has already
STRIP = 300.0  # each piece by which a character falls below KEPT_SHARE of its equipment
KEPT_SHARE = 0.6
GROWTH = 1.5  # a regiment grows to this multiple of its size before it pays OVERGROW


class Choice:
    """Whether a candidate is fielded, at what size and with which options.

    Unless `wide`, it gains no option, keeps those paid for each model, and does not overgrow.
    """

    def __init__(self, program: Program, query: ArmyQuery, candidate: Candidate, *, wide: bool) -> None:
        self.candidate, self.entry, self.unit = candidate, candidate.entry, candidate.entry.unit
        self._program = program
        wished = candidate.wish.options if candidate.wish else ()
        allowed = [
            option
            for option in (self.unit.options.values() if wide else self.entry.bought)
            if option.name in wished or self._may_take(option, query, wished)
        ]
        fixed = [o for o in allowed if o.name in wished or (not wide and (o.per_model or candidate.spare))]
        model_points = self.unit.points + sum(option.points for option in fixed if option.per_model)
        lump = sum(option.points for option in fixed if not option.per_model)

        self.fielded = program.variable(self._price_of_fielding(), low=candidate.wish is not None)
        self._most = max(self.unit.min_size, min(self.unit.max_size, query.points // model_points))
        self.models = self._size(model_points, wide)
        self.cost: Terms = [*scaled(self.models, model_points), (self.fielded, lump)]
        self.taken: dict[Option, int] = dict.fromkeys(fixed, self.fielded)
        for option in allowed:
            if option not in self.taken:
                self._make_optional(option)
        self._limit_equipment()

    def read(self, values: Sequence[int]) -> Entry | None:
        """The entry that a solution fields, if any."""
        if not values[self.fielded]:
            return None
        models = round(sum(values[variable] * count for variable, count in self.models))
        names = [option.name for option, variable in self.taken.items() if values[variable]]
        kept = [name for name in dict.fromkeys(self.entry.options) if name in names or name == GENERAL]
        return Entry(self.unit, models, (*kept, *(name for name in names if name not in kept)))

    @staticmethod
    def _may_take(option: Option, query: ArmyQuery, wished: tuple[str, ...]) -> bool:
        if option.equipment.battle_standard:
            return GENERAL not in wished
        return option.kind != MOUNT or query.owns(option.name) > 0

    def _price_of_fielding(self) -> float:
        if self.candidate.spare:
            return ANY_UNIT + ADD * self.entry.cost + REPEAT * self.candidate.earlier_copies
        return -ANY_UNIT - self.entry.cost * (DROP_CHARACTER if self.unit.is_character else DROP)

    def _size(self, model_points: int, wide: bool) -> Terms:
        """The number of models: the fewest, plus up to three stretches at rising prices."""
        if self.candidate.wish and self.candidate.wish.models:
            self._most = self.candidate.wish.models
            return [(self.fielded, self._most)]
        fewest = self.unit.min_size
        models: Terms = [(self.fielded, fewest)]
        drafted = min(max(self.entry.models, fewest), self._most)
        roomy = min(max(int(drafted * GROWTH), usual_entry(self.unit).models), self._most)
        # A spare costs ADD for each point, whatever its size.
        back = ADD if self.candidate.spare else -SHRINK
        self._program.prices[self.fielded] -= back * model_points * (drafted - fewest)
        stretches = [(drafted - fewest, back), (roomy - drafted, ADD if self.candidate.spare else GROW)]
        for length, price in [*stretches, ((self._most - roomy) * wide, OVERGROW)]:
            if length > 0:
                stretch = self._program.variable(price * model_points, length)
                self._program.require([(stretch, 1), (self.fielded, -length)], high=0)
                models.append((stretch, 1))
        return models

    def _make_optional(self, option: Option) -> None:
        program, points = self._program, option.cost(self.entry.models)
        if option in self.entry.bought:
            loss = 1.0 if self.candidate.spare else ANY_PIECE + LOSE_EQUIPMENT * points
            program.prices[self.fielded] += loss
            taken = program.variable(-loss)
        else:
            taken = program.variable(ANY_PIECE + ADD * points)
        self.taken[option] = taken
        if not option.per_model:
            self.cost.append((taken, option.points))
            return
        # The models that pay for it: all of them if it is taken, else none.
        paying = program.variable(0, self._most, whole=False)
        program.require([(paying, 1), (taken, -self._most)], high=0)
        program.require([(paying, 1), *scaled(self.models, -1)], high=0)
        program.require([(paying, 1), *scaled(self.models, -1), (taken, -self._most)], low=-self._most)
        self.cost.append((paying, option.points))

    def _limit_equipment(self) -> None:
        program, taken = self._program, self.taken
        kinds: dict[str, Terms] = defaultdict(list)
        for option, variable in taken.items():
            kinds[option.kind].append((variable, 1))
        for pieces in kinds.values():
            if pieces != [(self.fielded, 1)]:
                program.require([*pieces, (self.fielded, -1)], high=0)
        magic: Terms = [(variable, option.points) for option, variable in taken.items() if option.is_magic]
        if sum(points for _, points in magic) > self.unit.allowance:
            program.require(magic, high=self.unit.allowance)
        if MAGIC_BANNER in kinds:
            standards: Terms = [(variable, -1) for option, variable in taken.items() if option.equipment.standard]
            program.require([*kinds[MAGIC_BANNER], *standards], high=0)
        held: Terms = [(taken[option], 1) for option in self.entry.bought if option in taken]
        if held and self.unit.is_character and not self.candidate.spare:
            program.require([*held, (self.fielded, -round(KEPT_SHARE * len(held)))], low=0, fine=STRIP)

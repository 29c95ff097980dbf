"""A match as plain data: a `Stage` for what stays the same, and a `Frame` for each step.

Replays store these, and the painter and the page draw them. Times are seconds, and lengths game units.
"""

from collections.abc import Mapping
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Field

from hb_env.engine.terms import ACTIONS, HEROES, MAX_WALLS, MAX_ZONES, SHRINES, SLOTS
from hb_env.files.reading import Checked

TeamName = Literal["red", "blue"]
HeroName = Literal["red_0", "red_1", "red_2", "red_3", "blue_0", "blue_1", "blue_2", "blue_3"]
TEAMS: tuple[TeamName, TeamName] = ("red", "blue")
Position = tuple[float, float]
Length = Annotated[float, Field(ge=0)]
ActionId = Annotated[int, Field(ge=0, lt=ACTIONS)]
SlotNumber = Annotated[int, Field(ge=0, lt=SLOTS)]
Scores = dict[str, float]
"""Each component's score, by its XML tag."""


class Wall(Checked):
    position: Position
    size: tuple[Length, Length]


class Ground(Checked):
    half_width: float = Field(gt=0, le=1e6)
    half_height: float = Field(gt=0, le=1e6)
    spawns: tuple[Position, Position]
    """Red's, then blue's, like every other pair here."""
    spawn_radius: Length
    shrine_radius: Length
    walls: list[Wall] = Field(default_factory=list, max_length=MAX_WALLS)


class ShrineSite(Checked):
    name: str
    position: Position
    pips: float


class SkillCard(Checked):
    name: str
    type: str
    target: Literal["self", "foe", "ally", "other_ally", "dead_ally"]
    energy: float
    adrenaline: float
    cast_s: float
    recharge_s: float | None
    """None if it recharges when the team's morale bar fills."""
    reach: Length
    description: str


class Character(Checked):
    profession: str
    build: str
    player: str
    """The policy or person that plays it."""
    weapon: str = ""
    swing_s: float
    skills: list[SkillCard | None] = Field(min_length=SLOTS, max_length=SLOTS)
    actions: list[str] = Field(min_length=ACTIONS, max_length=ACTIONS)
    """The name of each action id."""


class Stage(Checked):
    scenario: str
    seed: int | None
    """Names the match to `hb match` and to the environments, unless `episode` is None."""
    episode: int | None = Field(default=0, ge=0)
    """How often its batch had reset it since it was seeded. None also if the recording began midway."""
    step_s: float = Field(gt=0)
    clock_s: float = Field(gt=0)
    points_to_win: int = Field(gt=0)
    sight: float | None = Field(default=None, gt=0)
    """None where there is no fog."""
    shared_sight: bool = True
    ground: Ground
    shrines: list[ShrineSite] = Field(max_length=SHRINES)
    heroes: dict[HeroName, Character] = Field(min_length=1, max_length=HEROES)


Rounded = Annotated[float, AfterValidator(lambda value: round(value, 2))]
"""Planners' figures come at full length, and would fill most of a replay."""


class Plan(Checked):
    actions: list[str]
    value: Rounded
    components: dict[str, Rounded]


class Intention(Checked):
    action: str
    at: Rounded


class Entry(Checked):
    """What one hero has written on its team's blackboard."""

    post: str | None
    steps: list[Intention]


class Explanation(Checked):
    chosen: Plan
    runners_up: list[Plan]
    blackboard: dict[HeroName, Entry]


class HeroState(Checked):
    alive: bool = True
    returns_in: float = 0
    hidden: bool = False
    """No hero of the other side sees it."""
    out_of_sight: list[HeroName] = Field(default_factory=list, max_length=HEROES)
    """The heroes that it does not see, and so cannot target."""
    position: Position
    health: float
    max_health: float
    energy: float
    max_energy: float
    """What `overcast` leaves of it."""
    overcast: float = 0
    conditions: dict[str, float] = Field(default_factory=dict)
    effects: dict[str, float | None] = Field(default_factory=dict)
    """None for one that is maintained. `form`, `weapon_spell` and `item` each name one of them."""
    form: str | None = None
    weapon_spell: str | None = None
    item: str | None = None
    chains: dict[HeroName, Literal["lead", "off_hand", "dual"]] = Field(default_factory=dict)
    """Its last chain attack that hit each foe."""
    activity: str = "idle"
    slot: SlotNumber | None = None
    """The skill in use, and `target` whom that or a swing is for."""
    target: HeroName | None = None
    busy_for: float = 0
    flag: Literal["free", "follow"] | Position = "free"
    recharge_left: dict[SlotNumber, float | None] = Field(default_factory=dict)
    """None for a skill that waits for morale."""
    adrenaline: dict[SlotNumber, float] = Field(default_factory=dict)
    usable: list[SlotNumber] = Field(default_factory=list)
    """The skills that the action mask allows on some target."""
    tally: tuple[int, int, int, int, int] | None
    """Kills, deaths, damage, healing and captures so far. A player under fog is sent no tallies."""
    more_tally: tuple[int, int, int] | None = None
    """Damage taken, damage prevented, and damage by plain attacks. Replays of version 1 lack it, and `skill_tally`."""
    skill_tally: dict[SlotNumber, tuple[int, int, int, int]] = Field(default_factory=dict)
    """Uses, casts lost, damage and healing, for each slot that has any."""

    utilities: dict[ActionId, Scores] = Field(default_factory=dict)
    """For each skill action with a target that fits. A drawback's score is negative."""
    action: ActionId = 0
    """The action that it was given in this state."""
    masked: bool = False
    """The mask forbade that action, so it counted as carrying on."""
    plan: Explanation | None = None


class ShrineState(Checked):
    meter: float = Field(ge=-1, le=1)
    """From -1, all blue, to 1, all red."""
    owner: TeamName | None


class Zone(Checked):
    """A ward, a trap or a storm."""

    skill: str
    caster: HeroName
    affects: TeamName
    position: Position
    radius: Length
    time_left: float
    inside: list[HeroName] = Field(default_factory=list, max_length=HEROES)
    """Those on whom it works now."""
    hidden: bool = False
    """Its caster's foes do not see it."""


class Happening(Checked):
    kind: Literal["kill", "return", "rise", "capture", "loss", "point", "skill", "cut_short", "order", "end"]
    team: TeamName | None
    """Who did it: for a kill, the team that scores."""
    heroes: list[HeroName]
    text: str


class Frame(Checked):
    time: float = Field(ge=0)
    points: tuple[int, int]
    morale: tuple[float, float]
    """How far each team is on the way to its next point from shrines, from 0 to 1."""
    result: TeamName | Literal["draw"] | None = None
    shrines: list[ShrineState]
    heroes: dict[HeroName, HeroState]
    zones: list[Zone] = Field(default_factory=list, max_length=MAX_ZONES)
    events: list[Happening] = Field(default_factory=list)
    """What happened since the frame before."""

    def with_heroes(self, changes: Mapping[HeroName, Mapping[str, object]]) -> Self:
        """A copy in which some fields of some heroes are replaced."""
        changed = {name: self.heroes[name].model_copy(update=fields) for name, fields in changes.items()}
        return self.model_copy(update={"heroes": self.heroes | changed})


def team_of(hero: str) -> TeamName:
    return "red" if hero.startswith("red") else "blue"


def progress(character: Character, hero: HeroState) -> float:
    """How much of its skill a hero has done, from 0 to 1, going by the skill's usual time."""
    skill = None if hero.slot is None else character.skills[hero.slot]
    return 0.0 if skill is None else 1 - hero.busy_for / max(skill.cast_s or character.swing_s, hero.busy_for, 0.01)


def energy_share(hero: HeroState) -> float:
    """Of its maximum without overcast."""
    return hero.energy / max(hero.max_energy + hero.overcast, 1)


def clock_text(seconds: float) -> str:
    return f"{int(seconds // 60)}:{int(seconds % 60):02d}"

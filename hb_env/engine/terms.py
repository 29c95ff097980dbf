"""The game's fixed sizes and its closed vocabularies."""

from enum import IntEnum, auto

RULES_VERSION = 2
"""Rises whenever a seed and its actions would give another match."""

TEAMS = ("red", "blue")
TEAM_SIZE = 4
HEROES = 2 * TEAM_SIZE
WHOLE_TEAM, WHOLE_MATCH = (1 << TEAM_SIZE) - 1, (1 << HEROES) - 1
"""A bit for each hero."""
SLOTS = 8
TEAM_SLOTS = TEAM_SIZE * SLOTS
SHRINES = 5
MAX_WALLS = 32
"""In one arena, twins included."""
GROUP = 8
"""Walls, and their corners, are tested so many at a time."""
CORNER_GROUPS = 4 * MAX_WALLS // GROUP
MAX_PARTS = 24
"""Components in one skill, with room for those that its costs and the caster's primary attribute add."""
MAX_ZONES = 24
"""In one match. One more takes the place of the oldest."""
MAX_EFFECTS = 64
"""Buffs on one hero. Parties that could exceed it are refused as they load."""
NOBODY = -1
"""In place of a hero, a slot or a team."""
NEVER = 1e9
FULL_SCORE = 300.0
"""Scores are reckoned in health, weighed by urgency; this much of it scores 1."""
FIRST_EVALUATION_SEED = 2**62
"""Seeds that are hashed from one integer stay below this."""

HERO_NAMES = tuple(f"{team}_{number}" for team in TEAMS for number in range(TEAM_SIZE))


class Term(IntEnum):
    """Members count from 0, so that they index rows."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return count

    @property
    def label(self) -> str:
        return self.name.lower()


class Channel(Term):
    """What a component is good for. Observations report by channel, so new components leave their size alone."""

    DAMAGE = auto()
    HEALING = auto()
    PROTECTION = auto()
    CONTROL = auto()
    CLEANSING = auto()
    RESOURCES = auto()
    MOBILITY = auto()
    BOOST = auto()


class Condition(Term):
    BLEEDING = auto()
    POISON = auto()
    BURNING = auto()
    CRIPPLED = auto()
    DAZED = auto()
    DEEP_WOUND = auto()
    BLIND = auto()
    WEAKNESS = auto()
    CRACKED_ARMOR = auto()
    DISEASE = auto()

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title()


CHANNELS = len(Channel)
CONDITIONS = len(Condition)


class Status(IntEnum):
    """Bits that say what is true of a hero. The lowest are `1 << condition`, and the others follow them."""

    @staticmethod
    def _generate_next_value_(name: str, start: int, count: int, last_values: list[int]) -> int:
        return 1 << max(last_values).bit_length()

    CRIPPLED = 1 << Condition.CRIPPLED
    DAZED = 1 << Condition.DAZED
    DEEP_WOUND = 1 << Condition.DEEP_WOUND
    BLIND = 1 << Condition.BLIND
    WEAKNESS = 1 << Condition.WEAKNESS
    CRACKED_ARMOR = 1 << Condition.CRACKED_ARMOR
    DISEASE = 1 << Condition.DISEASE
    ANY_CONDITION = (1 << CONDITIONS) - 1
    HEXED = auto()
    ENCHANTED = auto()
    CASTING_SPELL = auto()
    USING_SKILL = auto()
    ATTACKING = auto()
    MOVING = auto()
    KNOCKED_DOWN = auto()
    STEADY = auto()
    """Cannot be knocked down."""
    HARDENED = auto()
    """Takes no extra damage from critical hits."""
    SWINGING = auto()
    """In the middle of a plain attack."""
    MELEE = auto()
    PHYSICAL = auto()
    """Holds a weapon other than a staff, and no buff changes its type of damage."""
    USING_ATTACK_SKILL = auto()
    FIRM = auto()
    """Cannot be interrupted."""
    # It bears a buff of this `EffectKind`:
    STANCE = auto()
    GLYPH = auto()
    PREPARATION = auto()
    FORM = auto()
    WEAPON_SPELL = auto()
    ITEM = auto()


class SkillType(Term):
    SKILL = auto()
    ATTACK = auto()
    SPELL = auto()
    ENCHANTMENT = auto()
    HEX = auto()
    SIGNET = auto()
    SHOUT = auto()
    STANCE = auto()
    GLYPH = auto()
    PREPARATION = auto()
    CHANT = auto()
    ECHO = auto()
    FORM = auto()
    WEAPON_SPELL = auto()
    ITEM = auto()
    WARD = auto()
    TRAP = auto()


SPELL_TYPES = (
    SkillType.SPELL,
    SkillType.ENCHANTMENT,
    SkillType.HEX,
    SkillType.WEAPON_SPELL,
    SkillType.ITEM,
    SkillType.WARD,
)


class Chain(Term):
    """An attack's place in a chain."""

    NONE = auto()
    LEAD = auto()
    OFF_HAND = auto()
    DUAL = auto()


class Target(Term):
    SELF = auto()
    FOE = auto()
    ALLY = auto()
    OTHER_ALLY = auto()
    DEAD_ALLY = auto()


class Recipient(Term):
    """Whom a component acts on."""

    TARGET = auto()
    """The skill's target or, inside a buff, its bearer."""
    CASTER = auto()
    OTHER = auto()
    """The other party to the event that fired a trigger."""
    BOTH = auto()
    """The target and the caster."""
    # Those in an area, and the same without the hero at its centre:
    FOES = auto()
    ALLIES = auto()
    OTHER_FOES = auto()
    OTHER_ALLIES = auto()


class Role(Term):
    """How a component's score is used."""

    WORTH = auto()
    """It is a utility."""
    GATE = auto()
    """It weighs the scores of the components inside."""
    COUNT = auto()
    """It multiplies the amounts of the components inside."""


class EffectKind(Term):
    ENDED = auto()
    """Over, and about to be swept away."""
    OTHER = auto()
    ENCHANTMENT = auto()
    HEX = auto()
    # A hero has one at a time of each kind from here on.
    STANCE = auto()
    GLYPH = auto()
    PREPARATION = auto()
    FORM = auto()
    WEAPON_SPELL = auto()
    ITEM = auto()


class Event(Term):
    """What can happen to a buff's bearer."""

    NOTHING = auto()
    # What it does:
    SKILL_START = auto()
    SPELL_START = auto()
    ADRENALINE_SKILL = auto()
    SPELL = auto()
    SKILL = auto()
    STRIKE = auto()
    ATTACK = auto()
    HIT = auto()
    CRITICAL = auto()
    MISS = auto()
    BLOCKED = auto()
    SACRIFICE = auto()
    # What is done to it:
    BLOCK = auto()
    BLOCK_SKILL = auto()
    ATTACKED = auto()
    STRUCK = auto()
    AIMED_AT = auto()
    TARGETED = auto()
    THREATENED = auto()
    DAMAGED = auto()
    HEALED = auto()
    EFFECT_GAINED = auto()
    EFFECT_LOST = auto()
    # What involves no other hero:
    CONDITION_GAINED = auto()
    CONDITION_LOST = auto()
    INTERRUPTED = auto()
    RESIST_INTERRUPT = auto()
    RESIST_KNOCK_DOWN = auto()
    DEATH = auto()
    SPENT = auto()
    END = auto()
    REMOVED = auto()
    # What no skill causes, so that what it sets off is no echo:
    EXPIRE = auto()
    PULSE = auto()
    ENTER = auto()


ECHOING = (Event.SACRIFICE, Event.HEALED, Event.CONDITION_GAINED, Event.CONDITION_LOST, Event.INTERRUPTED)
"""These fire triggers even where a trigger caused them, but only once over, so that every chain ends."""


class Activity(Term):
    IDLE = auto()
    SWING = auto()
    ATTACK_SKILL = auto()
    CAST = auto()
    AFTERCAST = auto()
    KNOCKED_DOWN = auto()


class Walk(Term):
    NOWHERE = auto()
    HEADING = auto()
    PLACE = auto()


class Flag(Term):
    FREE = auto()
    FOLLOW = auto()
    PLACED = auto()


class Reward(Term):
    POINTS = auto()
    WIN = auto()
    SHAPED = auto()


DIRECTION_NAMES = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")
DIRECTIONS = len(DIRECTION_NAMES)


class Action(IntEnum):
    """The first action id of each kind. Directions, shrines and targets are counted from the hero's own side."""

    CARRY_ON = 0
    STOP = 1
    WALK = 2
    SHRINE = WALK + DIRECTIONS
    SPAWN = SHRINE + SHRINES
    ATTACK = SPAWN + 1
    SKILL = ATTACK + TEAM_SIZE
    """`SKILL + slot * TEAM_SIZE + target`: a foe if the skill is for foes, else an ally, the hero itself first."""


ACTIONS = Action.SKILL + SLOTS * TEAM_SIZE

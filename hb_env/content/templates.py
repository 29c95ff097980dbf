"""Guild Wars skill template codes: their fields, and the builds that they stand for."""

import math
import re
import string
from dataclasses import dataclass
from functools import cache

from hb_env.content.builds import Build
from hb_env.content.catalogue import Catalogue
from hb_env.content.professions import ATTRIBUTES, PROFESSIONS
from hb_env.engine.terms import SLOTS
from hb_env.errors import InputError, fold
from hb_env.files.formats import SHIPPED_CONFIG
from hb_env.files.reading import CONFIGS

ALPHABET = string.ascii_uppercase + string.ascii_lowercase + string.digits + "+/"
PARTIAL_PREFIX = "partial:"
"""Before a code, a saved template or a pack, it leaves empty the slots of the skills that the catalogue lacks."""
CHAT_FORM = r"\[(?P<name>(?:[^\[\]]|\[[^\[\]]{0,60}+\]){0,200});(?P<code>[^\[\];]{0,200}+)\]"
"""`[name;code]`, among other text. The name may hold pairs of brackets."""
SHORTEST_CODE = 14
_LONGEST_NAME = 60
_CHARACTER_BITS = 6
_BYTE_BITS = 8
_SKILL_TEMPLATE = 14
_LONGEST_CODE = 128
_PROFESSION_NAMES = {number: name for name, number in PROFESSIONS.items()}
_ATTRIBUTE_NAMES = {attribute.id: name for name, attribute in ATTRIBUTES.items()}


@dataclass(frozen=True)
class Template:
    """A code's fields, all as ids. 0 is no profession, or an empty slot."""

    primary: int
    secondary: int
    attributes: tuple[tuple[int, int], ...]
    """Each attribute with its rank before equipment."""
    skills: tuple[int, ...]


class _Bits:
    """Least significant first. `length` counts those taken or put."""

    def __init__(self, value: int = 0) -> None:
        self.value, self.length = value, 0

    def take(self, width: int) -> int:
        self.value, field = divmod(self.value, 1 << width)
        self.length += width
        return field

    def put(self, field: int, width: int) -> None:
        if not 0 <= field < 1 << width:
            raise InputError(f"a template code cannot hold {field} in a field of {width} bits")
        self.value |= field << self.length
        self.length += width


def _characters(field_bits: int) -> int:
    """The length of a code as the game writes it: the fields and a closing zero bit, in whole bytes."""
    return math.ceil(math.ceil((field_bits + 1) / _BYTE_BITS) * _BYTE_BITS / _CHARACTER_BITS)


def decode(code: str) -> Template:
    code = code.strip()
    if not 0 < len(code) <= _LONGEST_CODE or not set(code) <= set(ALPHABET):
        raise InputError(f"{code[:40]!r} is not a template code: 1 to {_LONGEST_CODE} of A-Z, a-z, 0-9, + and /")
    bits = _Bits(sum(ALPHABET.index(each) << _CHARACTER_BITS * place for place, each in enumerate(code)))
    kind = bits.take(4)
    # Old codes have no type, and start with their version.
    if kind not in (0, _SKILL_TEMPLATE):
        raise InputError(f"{code!r} is not a skill template code; those start with O or A")
    if kind == _SKILL_TEMPLATE and (version := bits.take(4)) != 0:
        raise InputError(f"the template code {code!r} has version {version}, and only 0 can be read")
    width = 4 + 2 * bits.take(2)
    primary, secondary = bits.take(width), bits.take(width)
    count, width = bits.take(4), 4 + bits.take(4)
    attributes = tuple((bits.take(width), bits.take(4)) for _ in range(count))
    width = 8 + bits.take(4)
    skills = tuple(bits.take(width) for _ in range(SLOTS))
    # Other encoders pad less or more than the game does, so only the fields must be there.
    if bits.length > len(code) * _CHARACTER_BITS:
        raise InputError(f"the template code {code!r} is cut off: it ends before its eighth skill does")
    if extra := code[_characters(bits.length) :].rstrip("A"):
        raise InputError(f"the template code {code!r} is too long: {extra!r} follows its end")
    return Template(primary, secondary, attributes, skills)


def encode(template: Template) -> str:
    if len(template.skills) != SLOTS:
        raise InputError(f"a template code holds {SLOTS} skills, not {len(template.skills)}")
    profession_pairs = max(max(template.primary, template.secondary).bit_length() - 3, 0) // 2
    attribute_bits = max([4, *(number.bit_length() for number, _ in template.attributes)])
    skill_bits = max(8, max(template.skills).bit_length())
    bits = _Bits()
    for field, width in [
        (_SKILL_TEMPLATE, 4),
        (0, 4),
        (profession_pairs, 2),
        *((number, 4 + 2 * profession_pairs) for number in (template.primary, template.secondary)),
        (len(template.attributes), 4),
        (attribute_bits - 4, 4),
        *(field for number, rank in template.attributes for field in ((number, attribute_bits), (rank, 4))),
        (skill_bits - 8, 4),
        *((number, skill_bits) for number in template.skills),
    ]:
        bits.put(field, width)
    return "".join(ALPHABET[bits.take(_CHARACTER_BITS)] for _ in range(_characters(bits.length)))


def _checked(code: str) -> Template:
    template = decode(code)
    unknown_ids = {
        "profession": {template.primary, template.secondary or template.primary} - set(_PROFESSION_NAMES),
        "attribute": {number for number, _ in template.attributes} - set(_ATTRIBUTE_NAMES),
    }
    faults = [f"unknown {kind} ids {', '.join(map(str, sorted(ids)))}" for kind, ids in unknown_ids.items() if ids]
    if len(dict(template.attributes)) < len(template.attributes):
        faults.append("an attribute twice")
    if faults:
        raise InputError(f"the template code {code.strip()!r} has {'; '.join(faults)}")
    return template


def fault_of(code: str) -> str | None:
    """Why a code stands for no build, whatever the catalogue. None if it is sound."""
    try:
        _checked(code)
    except InputError as error:
        return str(error)
    return None


@cache
def _usual_ids() -> dict[int, int]:
    return dict(SHIPPED_CONFIG.read(CONFIGS / "pvp_ids.toml")["pairs"])


def _skill_ids(template: Template, catalogue: Catalogue) -> list[int]:
    """The id of a skill's PvP version stands for the skill, unless the catalogue has a use for it."""
    return [each if each in catalogue.by_id else _usual_ids().get(each, each) for each in template.skills]


def missing_skills(code: str, catalogue: Catalogue) -> dict[int, int]:
    """The ids that the catalogue lacks, by slot, from 1."""
    ids = enumerate(_skill_ids(decode(code), catalogue), 1)
    return {slot: number for slot, number in ids if number and number not in catalogue.by_id}


def without_partial(text: str) -> tuple[str, bool]:
    """What follows `PARTIAL_PREFIX`, and whether it was there."""
    is_partial = text.lstrip().lower().startswith(PARTIAL_PREFIX)
    return text.strip()[len(PARTIAL_PREFIX) * is_partial :].lstrip(), is_partial


def _name_and_code(text: str) -> tuple[str, str]:
    """The name is made fit for a build. It is empty if there is none."""
    if not text.startswith("["):
        return "", text
    if not (chat := re.fullmatch(r"\[(.*);([^;]*)\]", text, re.DOTALL)):
        raise InputError(f"{text[:100]!r} is not the chat form of a template code, which is [name;code]")
    if re.search(rf";\s*\S{{{SHORTEST_CODE},{_LONGEST_CODE}}}\s*\]\s*\[", chat[1]):
        raise InputError(f"{text[:100]!r} holds several builds; put a comma between them")
    name = "".join(filter(str.isprintable, " ".join(chat[1].split())))[:_LONGEST_NAME]
    return name if fold(name) else "", chat[2].strip()


def build_of(text: str, catalogue: Catalogue) -> Build:
    """The build that a code stands for, bare or as `[name;code]`, with default equipment."""
    text, is_partial = without_partial(text)
    name, code = _name_and_code(text)
    template = _checked(code)
    if not is_partial and (missing := missing_skills(code, catalogue)):
        slots = "those slots" if len(missing) > 1 else "that slot"
        raise InputError(
            f"the template code {text[:200]!r} has unknown skill ids: "
            f"{', '.join(f'{number} in slot {slot}' for slot, number in missing.items())}; "
            f"to play it with {slots} empty, put {PARTIAL_PREFIX} before it"
        )
    primary, secondary = _PROFESSION_NAMES[template.primary], _PROFESSION_NAMES.get(template.secondary)
    ranks = {_ATTRIBUTE_NAMES[number]: rank for number, rank in template.attributes}
    skills = map(catalogue.by_id.get, _skill_ids(template, catalogue))
    return Build(
        name=name or Build.model_fields["name"].default,
        primary=primary,
        secondary=None if secondary == primary else secondary,
        # Ranks that are left from another secondary profession bear on no skill that the hero may carry.
        attributes={each: rank for each, rank in ranks.items() if ATTRIBUTES[each].profession in (primary, secondary)},
        bar=tuple(skill.name if skill else "" for skill in skills),
    )


def code_of(build: Build, catalogue: Catalogue) -> str:
    """The code of a build, which leaves its equipment out."""
    if lacking := [skill.name for skill in build.skills(catalogue) if catalogue.id_of(skill.name) is None]:
        raise InputError(f"a template code needs an id for each skill, and there is none for {', '.join(lacking)}")
    skills = [catalogue.id_of(name) or 0 if name else 0 for name in build.bar]
    attributes = sorted((ATTRIBUTES[name].id, rank) for name, rank in build.attributes.items())
    professions = PROFESSIONS[build.primary], PROFESSIONS.get(build.secondary or "", 0)
    return encode(Template(*professions, tuple(attributes), (*skills, *[0] * (SLOTS - len(skills)))))

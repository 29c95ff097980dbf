"""One line of a list, as players type it."""

import re
from dataclasses import dataclass

from hb_env.errors import InputError, unknown
from hb_env.rosters.army.books import MAX_MODELS, Book, Library, Unit
from hb_env.rosters.army.schema import CATEGORIES
from hb_env.rosters.army.spelling import stem

MAX_COPIES = 50
LEAST_PRICE = 20  # after a single model's name, a bare number from here on is a price, even one from another edition

_NUMBER = r"\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)?"
_POINTS = re.compile(rf"(?<![\w.])({_NUMBER})[\s-]*(?:points?|pts?|p)\b\.?(?:\s+each)?", re.I)
_BULLET = re.compile(r"^(?:\[[ xX]?\]|(?:[#(]?\d+[.)]|#\d+(?=\s+\d)|[a-z]\))(?=\s)|[^\w#.(]|_)+")
_COMMENT = re.compile(r"#(?!\d+[.)]?\s).*|//.*")
_SEPARATOR = re.compile(r"[,;:\t()\[\]{}+&|=@*–—]|\s-+(?:\s|$)|\.\.+|(?<=\w\w)\s*/")
_JOINING_WORD = re.compile(
    r"(?:^|\s)(?:(?:with|and|mounted on|on|riding|incl?\.?|including)\s|w[/.])\s*(?:an?\s)?", re.I
)
_COUNTS = re.compile(r"(?:(\d+)\s*[x×](?![a-z])\s*)?(?:(\d+)\s*(?:[x×](?![a-z]))?\s*)?(.*?)(?:\s+[x×]\s*(\d+))?", re.I)
_LEVEL = re.compile(r"(?:wizard)?(?:level|lvl|lv|l)(\d)(?:wizard)?")
_LEVEL_FIRST = re.compile(r"^((?:level|lvl|lv)\.?\s*\d)\s+([^,(\[]+)", re.I)
_BEFORE_ROLE = re.compile(r"^([^,(\[]*\w)\s(?=(?:(?:level|lvl|lv)\.?\s*\d|bsb|battle standard)\b)", re.I)
_COUNT_WORDS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_COUNT_WORD = re.compile(rf"^(?:an?|({'|'.join(_COUNT_WORDS)}))(?=\s)", re.I | re.A)
_UNITS_OF = re.compile(r"^(\d+)\s+(?:units?|regiments?|blocks?)\s+of\s", re.I)
_MODELS = re.compile(r"(?<=\d)\s*(?:models?|miniatures?)\b", re.I)
_LAST_FIGURE = re.compile(r"(?<![x×]\s)(?<!level\s)(?<!lvl\s)(?<=[^\d\s]\s)(?=\d+$)", re.I)
_CATEGORY_LABEL = re.compile(r"(?:lords?|hero(?:es)?|core|special|rare)\s*:\s*(?=\w)", re.I)
_FULL_COMMAND = {"fullcommand", "command", "fc", "commandgroup", "fullcommandgroup", "fullcmd"}
_HEADINGS = {*CATEGORIES, "character", "lordhero", "total", "grandtotal", "subtotal", "remaining", "unspent", ""}
_HEADINGS |= {"infantry", "cavalry", "warmachine", "artillery", "monster", "shooting", "troop"}
_POINTS_ALONE = re.compile(r"(?:points\W*)?(\d,?\d{3})\s*(?:points|pts)?\W*", re.I)
_FILLER = re.compile(
    r"\b(?:units?|choices?|army|list|roster|and|points|pts|cost|owned|miniatures|collection|my|race|min|max)\b", re.I
)


@dataclass(frozen=True)
class Title:
    """What a list says about itself, such as "Dwarfs against High Elves, 2500 points"."""

    race: str | None = None
    opponent: str | None = None
    points: int | None = None


@dataclass(frozen=True)
class Line:
    name: str  # as typed
    times: int | None  # a count with an x
    number: int | None  # a plain count
    options: list[str]  # as typed
    figure: int | None = None  # a bare number after the name, as in "Cannon (2)": a count or a price

    def counts(self, unit: Unit) -> tuple[int, int | None]:
        """The copies of `unit` meant, and the models in each if that is stated or can only be 1.

        "2x" counts units where one model can stand alone, and models otherwise.
        """
        number = self.number
        least_price = unit.points * unit.min_size if unit.min_size > 1 else min(unit.points, LEAST_PRICE)
        if not (self.times or number) and self.figure is not None and self.figure < least_price:
            number = checked_count(self.figure)  # too small to be its price
        if self.times and number:
            copies, models = self.times, number
        elif unit.max_size == 1 or (unit.min_size == 1 and self.times):
            copies, models = self.times or number or 1, 1
        else:
            copies, models = 1, self.times or number or 0
        if copies > MAX_COPIES:
            raise InputError(f"{copies} copies of {unit.name} are more than the limit of {MAX_COPIES}")
        return copies, models or None


def checked_count(count: int) -> int:
    if not 1 <= count <= MAX_MODELS:
        raise InputError(f"a count must be from 1 to {MAX_MODELS}")
    return count


def content_of(raw: str) -> str:
    """The line without its bullet and its comment."""
    return _BULLET.sub("", _COMMENT.sub("", raw.replace("\xa0", " "))).strip()


def is_heading(text: str) -> bool:
    """Whether it names a category or a total, or is a mere rule of dashes."""
    rest = _POINTS.sub(",", text)
    words = stem(_FILLER.sub(" ", re.sub(r"[\d_]", " ", rest)))
    # What starts with a count, such as "2 Heroes", is meant as a unit.
    return words in _HEADINGS and not rest[:1].isdigit()


def could_be_unit(book: Book, heading: str) -> str | None:
    """The unit that a heading such as "Lord" might as well name. A plural or a colon makes it a heading."""
    word = re.sub(r"[\W\d]+$", "", _POINTS.sub("", heading))
    return None if word.lower().endswith("s") or heading.endswith(":") else book.unit_names.find(word)


def read_title(library: Library, text: str) -> Title | None:
    """The race, opponent and points, or the points alone, that a line states, if that is all that it holds."""
    if alone := _POINTS_ALONE.fullmatch(text):
        return Title(points=int(alone[1].replace(",", "")))
    points = _POINTS.search(text) or re.search(rf"({_NUMBER})", text)
    words = _FILLER.sub(" ", text.replace(points[0], " ") if points else text)
    races = [library.races.find(part) for part in re.split(r"\b(?:against|versus|vs|v)\b", words, flags=re.I)]
    if None in races or len(races) > 2:
        return None
    return Title(
        races[0], races[1] if len(races) == 2 else None, int(float(points[1].replace(",", ""))) if points else None
    )


def _split_parts(book: Book, text: str) -> list[str]:
    """The pieces between separators, without prices. "With" and "and" separate unless they are part of a name."""
    parts: list[str] = []
    text = _POINTS.sub(",", re.sub(r"^(\d+\s*[x×]?)[\t,;]", r"\1 ", text))
    for piece in map(str.strip, _SEPARATOR.split(text)):
        if _names_unit(book, piece) or book.option_names.find(piece):
            parts.append(piece)
        else:
            parts += [each for words in _JOINING_WORD.split(piece) for each in _LAST_FIGURE.split(words)]
    return [part.strip(" .") for part in parts if stem(part)]


def _names_unit(book: Book, part: str) -> bool:
    return book.unit_names.find(re.sub(r"^[\d\s]+(?:[x×]\s)?[\d\s]*", "", part)) is not None


def continues_unit(book: Book, text: str) -> bool:
    """Whether the line starts with an option, and so may belong to the unit above it."""
    first = next(iter(_split_parts(book, text)), "")
    return bool(book.option_names.find(first) or stem(first) in _FULL_COMMAND or _LEVEL.fullmatch(stem(first)))


def _in_usual_order(book: Book, text: str) -> str:
    """Counts in figures and a level or "BSB" as an option: "two units of 10 Archers" becomes "2x 10 Archers"."""
    if any(_names_unit(book, part) for part in _split_parts(book, text)[:1]):
        return _MODELS.sub("", text)
    text = _COUNT_WORD.sub(lambda word: str(_COUNT_WORDS.index((word[1] or "one").casefold()) + 1), text)
    text = _LEVEL_FIRST.sub(r"\2, \1 ", _BEFORE_ROLE.sub(r"\1, ", text))
    return _UNITS_OF.sub(r"\1x ", _MODELS.sub("", text))


def read_line(book: Book, text: str) -> Line:
    if (label := _CATEGORY_LABEL.match(text)) and any(_names_unit(book, p) for p in _split_parts(book, text)[1:2]):
        text = text[label.end() :]
    head, *rest = _split_parts(book, _in_usual_order(book, text)) or [text]
    if rest and re.fullmatch(r"[x×]\s*\d+", rest[0], re.I):
        head = f"{head} {rest.pop(0)}"
    match = _COUNTS.fullmatch(head)
    assert match is not None  # its third group takes anything
    if not stem(match[3]):
        raise InputError("it starts with a number that no unit follows; write it as in '20 Archers'")
    if match[1] and match[4]:
        raise InputError("it has two counts with an x; write copies, then models, as in '2x 10 Archers'")
    times, number = (None if n is None else checked_count(int(n)) for n in (match[1] or match[4], match[2]))
    figure = int(rest[0]) if rest and rest[0].isdecimal() else None
    return Line(match[3], times, number, [part for part in rest if not re.fullmatch(_NUMBER, part)], figure)


def read_options(book: Book, unit: Unit, typed: list[str]) -> tuple[str, ...]:
    """The options' names in the book. What the unit carries anyway is left out."""
    names: list[str] = []
    command: list[str] = []
    for each in typed:
        if stem(each) in _FULL_COMMAND:
            group = ["champion", "musician", "standard"]
            command = [name for name in group if name in unit.options] or group
        elif level := _LEVEL.fullmatch(stem(each)):
            extra = int(level[1]) - unit.spec.wizard_level
            if extra not in (0, 1) or not unit.spec.wizard_level:
                raise InputError(f"{unit.name} cannot be a wizard of level {level[1]}")
            names += ["extra level"] * extra
        elif name := book.option_names.find(each):
            names += [name] * (name not in unit.carries and name != "hand weapon")
        elif _names_unit(book, each):
            raise InputError(f"{each!r} is a second unit; give each unit on its own")
        else:
            raise unknown(f"option of {unit.name}", each, [*unit.options, *["general"] * unit.is_character] or ["none"])
    return (*names, *(name for name in command if name not in names))

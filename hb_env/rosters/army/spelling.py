"""Finding races, units and equipment by the names that players type."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from hb_env.errors import fold, unknown

_SINGULARS = (("ves", "f"), ("ies", "y"), ("men", "man"), ("oes", "o"), ("xes", "x"), ("ss", "ss"), ("s", ""))


def stem(name: str) -> str:
    """The form in which names are compared here: plurals, spacing, punctuation and US spelling do not count."""
    words = re.findall(r"\w+", fold(name).replace("'", "").replace("armor", "armour"))
    return "".join(_singular(word) for word in words if word != "the")


def _singular(word: str) -> str:
    ending, singular = next((pair for pair in _SINGULARS if word.endswith(pair[0])), ("", ""))
    return word.removesuffix(ending) + singular


class Spellings:
    """Names of one `kind`, each with its other forms. A form that two names share stands for neither."""

    def __init__(self, kind: str, forms: Mapping[str, Iterable[str]]) -> None:
        self.kind = kind
        self.names = list(forms)
        pairs = {(stem(form), name) for name, others in forms.items() for form in others}
        uses = Counter(key for key, _ in pairs)
        self._by_stem = {key: name for key, name in pairs if uses[key] == 1} | {stem(name): name for name in forms}

    def find(self, typed: str) -> str | None:
        return self._by_stem.get(stem(typed))

    def match(self, typed: str) -> str:
        """The name that `typed` spells, or an error with the nearest ones."""
        if name := self.find(typed):
            return name
        raise unknown(self.kind, typed, self.names)

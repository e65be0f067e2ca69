"""Finding the templates of `data/<language>/grammar/meals.toml` anywhere in a text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from kitchen.data import languages_from
from kitchen.lexicon.templates import Wording, matches
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.lexicon.words import tree

_LONGEST = 200


class Found(NamedTuple):
    before: str
    after: str
    slot: str


@dataclass(slots=True)
class Rest:
    """What is left of a text as its details are taken out."""

    text: str
    language: str

    def take(self, key: str) -> bool:
        """Wherever it stands."""
        was = self.text
        while one := next(found(key, self.text, self.language), None):
            self.drop(one)
        return self.text != was

    def number(self, key: str, read: Callable[[str, str], int | None] = whole_number) -> int | None:
        """The first. "For a crowd" and "for 20 minutes" count nobody."""
        language = self.language
        for one in found(key, self.text, language):
            is_an_article = one.after and f"{one.slot} {one.after}" in self.text and says("a", one.slot, language)
            is_a_time = after("time_unit", one.after, language) is not None
            if not (is_an_article or is_a_time) and (number := read(one.slot, language)) is not None:
                self.drop(one)
                return number
        return None

    def drop(self, one: Found) -> None:
        self.text = f"{one.before} {one.after}".strip(" ,:;.!?")


def found(key: str, text: str, language: str) -> Iterator[Found]:
    """From left to right, and the longest first."""
    wording, templates = _wording(text), tree("meals", key, *languages_from(language))
    words = wording.words if len(text) <= _LONGEST else []
    for start in (at for at, word in enumerate(words) if word in templates or ... in templates):
        for _, end, slots in sorted(matches(templates, wording, start), key=lambda one: -one[1]):
            if not wording.is_joined(end) or words[end][0] in "aehiou":  # "l'olio" is two words, and "we'll" one
                head, rest = wording.cut(0, end), wording.text
                slot = wording.cut(*slots[0][1:]) if slots else ""
                lead = head.removesuffix(wording.cut(start, end))
                yield Found(lead.strip(" '’"), rest.partition(head)[2].strip(), slot)


def says(key: str, text: str, language: str) -> bool:
    return any(found(key, text, language))


def after(key: str, text: str, language: str) -> str | None:
    """What follows, if the text opens with it."""
    return next((one.after for one in found(key, text, language) if not one.before), None)


def before(key: str, text: str, language: str) -> str | None:
    """What precedes, if the text ends with it."""
    return next((one.before for one in found(key, text, language) if not one.after.strip(".!")), None)


@lru_cache(maxsize=64)  # each key is sought in the same text
def _wording(text: str) -> Wording:
    return Wording(tidy(text))

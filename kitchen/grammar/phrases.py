"""Whole sentences, matched against the templates in `data/<language>/phrases/`.

`kitchen.lexicon.templates` gives the syntax. A template matches the whole sentence or not at all. One that ends in `?`
matches a question too, one in `??` only a question, and no other matches one. What may stand around any sentence is in
`grammar/manners.toml`.
"""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import count

from kitchen.data import FOLDER, languages_from, read_toml
from kitchen.food import OWN
from kitchen.lexicon.templates import Template, Tree, Wording, grown, matches
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import tree, word_list

LONGEST = 400
_LONGEST_NAME = 4  # words


@dataclass(frozen=True, slots=True)
class Phrase:
    intent: str
    slots: Mapping[str, str]
    language: str


@dataclass(frozen=True, slots=True, order=True)
class _Meaning:
    place: int
    intent: str
    marks: int  # of a question


def phrases(text: str, language: str, *intents: str) -> Iterator[Phrase]:
    """Each of these intents that the whole text fits, or every one; in the speaker's language first."""
    fitting = _phrases(text, language) if len(text) <= LONGEST else ()
    return (phrase for phrase in fitting if phrase.intent in intents or not intents)


def is_a_set_phrase(text: str, language: str) -> bool:
    """Such as "thanks": a template with no slot fits it."""
    return any(not phrase.slots for phrase in phrases(text, language))


def is_a_known_sentence(text: str, language: str) -> bool:
    """Whether some template's own words are in it: one that is all slot fits anything."""
    said = Wording(text).words
    return any(Wording(" ".join(phrase.slots.values())).words != said for phrase in phrases(text, language))


def with_its_mark(text: str, language: str) -> str:
    """A question gets the mark that was left out."""
    if "?" in text or len(text) > LONGEST:
        return text
    wording = Wording(text)
    for spoken in languages_from(language):
        if any(_ends("question", wording, start, spoken) for start in _ends("opening", wording, 0, spoken)):
            return text.rstrip(" .!") + "?"
    return text


def could_be_sold(name: str, language: str) -> bool:
    """Whether a thing in a shop could be called so: "sellotape", but not "is a toothbrush" or "this item"."""
    words = re.findall(r"\w+", fold(name.removeprefix(OWN)))
    not_things = word_list("manners", "not_things", language)
    return 0 < len(words) <= _LONGEST_NAME and "," not in name and set(words).isdisjoint(not_things)


@lru_cache(maxsize=64)  # several readers read the same message
def _phrases(text: str, language: str) -> tuple[Phrase, ...]:
    wording = Wording(text)
    return tuple(phrase for spoken in languages_from(language) for phrase in _in_one_language(wording, spoken))


def _in_one_language(wording: Wording, language: str) -> Iterator[Phrase]:
    """The surer first: with no aside dropped, then with no slot, then by place. Slots are as short as can be."""
    size, is_asked = len(wording.words), "?" in wording.text
    openings = _ends("opening", wording, 0, language)
    requests = {end for start in openings for end in _ends("request", wording, start, language)}
    starts = openings | requests
    ends = {at for at in range(size + 1) if size in _ends("closing", wording, at, language)}
    asides = {end for start in starts for end in _ends("before", wording, start, language)}
    later = {end for start in asides for end in _ends("opening", wording, start, language)}
    earlier = {at for at in range(size) if ends & _ends("after", wording, at, language)}
    best: dict[tuple[bool, _Meaning], tuple[list[int], dict[str, str]]] = {}
    for start in starts | later:
        for meaning, end, slots in matches(_templates(language), wording, start):
            fits = meaning.marks >= 1 or start in requests if is_asked else meaning.marks <= 1
            if fits and end > start and (end in ends or end in earlier):
                key = (start not in starts or end not in ends, meaning)
                tightness = [-start, *(at for _, first, last in slots for at in (-first, last))]
                if key not in best or tightness < best[key][0]:
                    best[key] = tightness, {name: wording.cut(first, last) for name, first, last in slots}
    for (_, meaning), (_, said) in sorted(best.items(), key=lambda one: (one[0][0], bool(one[1][1]), one[0][1])):
        yield Phrase(meaning.intent, said, language)


def _ends(key: str, wording: Wording, start: int, language: str) -> set[int]:
    return {end for _, end, _ in matches(tree("manners", key, language), wording, start)}


@cache
def _templates(language: str) -> Tree:
    places = count()
    files = [
        read_toml(language, "phrases", path.name) for path in sorted((FOLDER / language / "phrases").glob("*.toml"))
    ]
    return grown(
        [
            (Template.of(text.rstrip("?"), file).pieces, _Meaning(next(places), intent, text.count("?")))
            for file in files
            for intent, texts in file.items()
            if intent != "rules"
            for text in texts
        ]
    )

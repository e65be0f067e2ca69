"""Places that have a name: "the chest freezer", "the cellar", and those that a household has made up."""

from functools import cache

from kitchen.food import Place
from kitchen.grammar.parts import PLACES, Kind, list_marks
from kitchen.lexicon.words import Vocabulary, Words, templates
from kitchen.region import dialect_in_use


def spot_at(words: Words, at: int) -> tuple[Kind, int] | None:
    """The kind of the named place that starts here, and where its name ends."""
    for name, kind in dialect_in_use.get().places.items():
        own = Words(name, words.language)
        if words.folded[at : at + own.count] == own.folded[: own.count]:
            return Kind(kind), at + own.count
    return _usual(words.language).at(words, at)


def read_place(text: str, language: str) -> tuple[Place, str] | None:
    """The whole text as a place, and its name where it has one."""
    words = Words(text, language)
    start = words.skip("groceries", "before_a_place", 0)
    start = words.skip("amounts", "article", start)
    for found, is_named in ((spot_at(words, start), True), (list_marks(language).at(words, start), False)):
        if found and found[0] in PLACES and found[1] == words.count:
            place = Place.CUPBOARD if found[0] is Kind.PANTRY else Place(found[0])
            return place, words.cut(start, words.count).lower() if is_named else ""
    return None


@cache
def _usual(language: str) -> Vocabulary[Kind]:
    return Vocabulary((phrases, Kind(kind)) for phrases, kind in templates(language, "groceries", "spots"))

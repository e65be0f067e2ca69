"""Where the names of foods, and the words that only describe them, stand among other words."""

from collections.abc import Iterable, Iterator
from functools import cache

from kitchen import catalogue
from kitchen.data import languages_from
from kitchen.food import FoodId
from kitchen.lexicon.food_words import FoodWords, food_words
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Vocabulary, Words
from kitchen.region import dialect_in_use


def food_at(words: Words, at: int) -> tuple[FoodId, int] | None:
    """The longest name of a known food that starts here, and where it ends. What it means in this house comes first."""
    found, dialect = _names(words.language).at(words, at), dialect_in_use.get()
    for end in range(min(at + dialect.reach(words.folded[at]), words.count), found[1] - 1 if found else at, -1):
        if words.folded[end - 1].isalnum() and (food := dialect.meaning(words.cut(at, end))):
            return food, end
    return found


def past_a_quality(words: Words, at: int) -> int:
    """Past "fresche" or "free range", where it starts here."""
    return _qualities(words.language).past(words, at)


def is_plural(name: str, food: FoodId) -> bool:
    return any(
        fold(names.plural) == fold(name) != fold(names.singular) for names in catalogue.food(food).names.values()
    )


@cache
def _names(language: str) -> Vocabulary[FoodId]:
    speaker, *others = map(food_words, languages_from(language))
    return Vocabulary(
        (_spellings([name], spoken), food)
        for spoken in (speaker, *others)
        for name, food in spoken.names.items()
        if spoken is speaker or name not in speaker.false_friends
    )


@cache
def _qualities(language: str) -> Vocabulary[bool]:
    return Vocabulary((_spellings(spoken.extras, spoken), True) for spoken in map(food_words, languages_from(language)))


def _spellings(phrases: Iterable[tuple[str, ...]], spoken: FoodWords) -> Iterator[str]:
    for phrase in phrases:
        yield " ".join(phrase).replace("%", " %")
        if "and" in phrase:
            yield " ".join("&" if word == "and" else word for word in phrase)
        if len(phrase) > 1 and phrase[0].isalpha() and set(phrase[0]).isdisjoint("aeiouy"):  # Dr. Pepper
            yield " ".join((phrase[0], ".", *phrase[1:]))
        if spoken.of in phrase:
            yield " ".join(word[:-1] if word == spoken.of else word for word in phrase)

"""A language's names for foods, and the words that stand around them, ready for look-up."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, cached_property

from kitchen import catalogue
from kitchen.data import read_toml
from kitchen.food import FoodId
from kitchen.lexicon.text import fold

Words = tuple[str, ...]

WORD = re.compile(r"\d+(?:[.,]\d+)?\s?%|[^\W_]+")


def words_of(text: str) -> Words:
    return tuple(WORD.findall(fold(text)))


class FoodWords:
    """The lists are explained in each language's food_words.toml."""

    def __init__(self, language: str) -> None:
        data = read_toml(language, "food_words.toml")
        brands = read_toml("brands.toml")
        self._language = language
        self.head_is_last = data["head"] == "last"
        self.of, *self._other_spellings_of = (word for (word,) in map(words_of, data["of"]))
        self.articles = {word for (word,) in self._phrases(data["articles"])}
        self.joiners = {word for (word,) in self._phrases(data["joiners"])}
        self.notes = self._phrases(data["notes"])
        self.advice = self._phrases(data["advice"])
        self.origins = self._phrases(data["origins"])
        self.changers = self._phrases(data["changers"])
        self.false_friends = self._phrases(data["false_friends"])
        self.plain = self._phrases([*data["plain"], *brands["brands"]])
        self.brands = self._phrases([*brands["brands"], *(one for some in brands["of_kinds"].values() for one in some)])
        self.remarks = self._phrases(data["remarks"])
        self.kinds_of: dict[Words, set[str]] = {}  # the aisles and foods that a phrase leaves what they are
        for kinds, phrases in (("produce", data["produce"]), *data["of_kinds"].items(), *brands["of_kinds"].items()):
            for phrase in self._phrases(phrases):
                self.kinds_of.setdefault(phrase, set()).update(kinds.split())
        self._spellings = {other: usual for usual, *others in map(str.split, data["spellings"]) for other in others}
        self._plural = re.compile(data["plural"])
        self.states: Mapping[Words, str] = {
            phrase: state for state, phrases in data["states"].items() for phrase in self._phrases(phrases)
        }
        self.pieces: list[list[str]] = [forms.split() for forms in data["pieces"]]
        self.senses = {self.split(name): frozenset(map(FoodId, foods)) for name, foods in data["senses"].items()}
        self.extras = self.plain.union(
            self.states, *map(self._phrases, (data["produce"], *brands["of_kinds"].values()))
        )
        self.describers = self.extras.union(self.kinds_of)

    @cached_property
    def names(self) -> Mapping[Words, FoodId]:
        return {
            self.split(name.replace("'s", ending)): food.id
            for ending in ("s", "'s")  # as typed on a phone, and then as spelled, which wins
            for food in catalogue.foods().values()
            for names in [food.names[self._language]]
            for name in (names.singular, names.plural, *names.synonyms)
            if ending == "'s" or "'s" in name
        }

    @cached_property
    def clipped_names(self) -> Mapping[Words, FoodId]:
        """As on a shopping list: "petto pollo"."""
        return {self.clipped(name): food for name, food in self.names.items()}

    def loosely_named(self, words: Words) -> FoodId | None:
        """By several words, however they are spelled, spaced and inflected: "chile flake", "corn bread mix"."""
        return self._loose_names.get(self._loose(words)) if len(words) > 1 and min(map(len, words)) > 2 else None

    @cached_property
    def _loose_names(self) -> Mapping[str, FoodId | None]:
        """None where two foods differ in nothing else, as chili powder and chilli powder do."""
        found: dict[str, FoodId | None] = {}
        for name, food in self.clipped_names.items():
            key = self._loose(name)
            found[key] = food if found.get(key, food) == food else None
        return found

    def _loose(self, words: Words) -> str:
        return "".join(self._plural.sub("", self._spellings.get(word, word)) for word in words)

    @cached_property
    def longest(self) -> int:
        return max(map(len, (*self.names, *self.describers)))

    @cached_property
    def vocabulary(self) -> frozenset[str]:
        phrases = (*self.names, *self.describers, *self.changers, *self.notes, *self.origins)
        return frozenset(word for phrase in phrases for word in phrase).union(self.articles, self.joiners)

    def split(self, text: str) -> Words:
        return tuple(self.of if word in self._other_spellings_of else word for word in words_of(text))

    def clipped(self, words: Words) -> Words:
        return tuple(word for word in words if word != self.of)

    def without_article(self, words: Words) -> Words:
        start = next((at for at, word in enumerate(words) if word not in self.articles), 0)
        return words[start:]

    def openings(self, words: Words) -> Iterator[Words]:
        """The phrases that the words could start with, longest first."""
        return (words[:end] for end in range(min(len(words), self.longest), 0, -1))

    def _phrases(self, texts: Iterable[str]) -> frozenset[Words]:
        return frozenset(map(self.split, texts))


food_words = cache(FoodWords)

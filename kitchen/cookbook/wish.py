"""What someone's words ask of the cookbook: a dish by name, a food, a mood."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from itertools import product
from typing import Self

import Stemmer

from kitchen import catalogue
from kitchen.cookbook.dish import Dish, dishes
from kitchen.cookbook.page import page, words
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.grammar.mention import mentioned
from kitchen.lexicon.names import mentions
from kitchen.lexicon.text import fold
from kitchen.recipe import STAPLES

_LONGEST = 400
_ALIKE = 88  # of 100: about one wrong letter in eight
_WORD = re.compile(r"[^\W\d_]+")
_CLAUSE_END = re.compile(r"[,;.:!?\n]")


@dataclass(frozen=True, slots=True)
class Mentions:
    foods: frozenset[FoodId]
    tags: frozenset[str]  # a dish's tags, or its kind
    stems: Mapping[str, frozenset[str]]  # by language

    @classmethod
    def of(cls, said: list[str], language: str) -> Self:
        return cls(
            foods=frozenset(found.food for found in mentions(" ".join(said), language)),
            tags=frozenset(tag for spoken in LANGUAGES for word in said for tag in _moods(spoken).get(word, ())),
            stems={spoken: frozenset(_stems(said, spoken)) for spoken in LANGUAGES} if said else {},
        )

    def has_food(self, food: FoodId) -> bool:
        return bool(self.foods) and not self.foods.isdisjoint(catalogue.lineage(food))

    def tags_of(self, dish: Dish) -> int:
        return len(self.tags & {dish.kind, *dish.tags})

    def words_of(self, dish: Dish) -> int:
        """How many of the words are in the dish's names, in the language where most are."""
        return max((len(stems & _names(dish, spoken)) for spoken, stems in self.stems.items()), default=0)


@dataclass(frozen=True, slots=True)
class Wish:
    wanted: Mentions
    unwanted: Mentions

    @classmethod
    def read(cls, text: str, language: str) -> Self:
        """What follows a "without" is unwanted, up to a "with", a "but" or the end of the clause.

        So is a food that is named as someone's restriction.
        """
        avoided = mentioned(text[:_LONGEST], language).words
        refusals, turns = _listed("refusals"), _listed("turns")
        wanted: list[str] = []
        unwanted: list[str] = []
        for clause in _CLAUSE_END.split(fold(text[:_LONGEST])):
            side = wanted
            for word in _WORD.findall(clause):
                if word in refusals:
                    side = unwanted
                elif word in turns:
                    side = wanted
                (unwanted if word in avoided else side).append(word)
        return cls(Mentions.of(wanted, language), Mentions.of(unwanted, language))


def is_plain_wish(text: str, language: str) -> bool:
    """Whether it asks for a food, a mood or a dish, and holds no word that the cookbook would pass over."""
    wish, rest = Wish.read(text, language), fold(text[:_LONGEST])
    if len(text) > _LONGEST or any(map(str.isdigit, text)):
        return False
    for found in reversed(mentions(rest, language)):
        rest = f"{rest[: found.start]} {rest[found.end :]}"
    known = {*_listed("refusals"), *_listed("turns"), *(word for spoken in LANGUAGES for word in _moods(spoken))}
    others = set(_stems([word for word in _WORD.findall(rest) if word not in known], language))
    is_named = any(others <= _names(dish, language) for dish in dishes().values())
    parts = (part for dish in dishes().values() for part in dish.parts)
    has_a_use = any(wish.wanted.has_food(food) and food not in STAPLES for part in parts for food in part.choices)
    return is_named and bool(others or has_a_use or wish.wanted.tags)


@cache
def wish_words(language: str) -> Mapping[str, str]:
    """The single words that ask for a "mood", or for a "dish" with them in its name."""
    names = " ".join(f"{dish.title(language)} {page(dish.id, language).also}" for dish in dishes().values())
    telling = (word for word in _WORD.findall(fold(names)) if len(word) > 3 and word not in _listed("fillers"))
    return dict.fromkeys(telling, "dish") | dict.fromkeys(_moods(language), "mood")


def search(query: str, language: str) -> list[Dish]:
    """The dishes that a query names, then those made with the foods that it names; the closest first."""
    wish = Wish.read(query, language)
    asked, refused = wish.wanted, wish.unwanted

    def closeness(dish: Dish) -> tuple[int, int, int]:
        needed = {food for part in dish.parts if not part.optional for food in part.choices}
        taken = needed.union(*(part.choices for part in dish.parts))
        named = asked.words_of(dish)
        opening = max((_opening(dish, spoken, stems) for spoken, stems in asked.stems.items()), default=0)
        return named + opening + len(asked.foods & needed) + asked.tags_of(dish), named, len(asked.foods & taken)

    def is_refused(dish: Dish) -> bool:
        needs = (part for part in dish.parts if not part.optional)
        return bool(refused.tags_of(dish)) or any(all(map(refused.has_food, part.choices)) for part in needs)

    found = {dish: close for dish in dishes().values() if any(close := closeness(dish)) and not is_refused(dish)}
    return sorted(found, key=found.__getitem__, reverse=True) or _misspelt(asked, language)


@cache
def _listed(key: str) -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in fold(words(language)[key]).split())


@cache
def _moods(language: str) -> Mapping[str, list[str]]:
    moods: dict[str, list[str]] = {}
    for tag, said in words(language)["moods"].items():
        for word in fold(said).split():
            moods.setdefault(word, []).append(tag)
    return moods


def _stems(said: list[str], language: str) -> list[str]:
    telling = [word for word in said if len(word) > 2 and word not in _listed("fillers")]
    return list(Stemmer.Stemmer(language).stemWords(telling))


def _misspelt(asked: Mentions, language: str) -> list[Dish]:
    from rapidfuzz.fuzz import ratio

    def is_meant(dish: Dish) -> bool:
        return any(ratio(*pair) >= _ALIKE for pair in product(asked.stems.get(language, ()), _names(dish, language)))

    return list(filter(is_meant, dishes().values()))


def _opening(dish: Dish, language: str, stems: frozenset[str]) -> int:
    """A title that is the query counts most, then one that starts with a word of it."""
    title = _title(dish, language)
    return 3 if stems == set(title) else title[0] in stems


@cache
def _title(dish: Dish, language: str) -> list[str]:
    return _stems(_WORD.findall(fold(dish.title(language))), language)


@cache
def _names(dish: Dish, language: str) -> frozenset[str]:
    return frozenset(_title(dish, language) + _stems(_WORD.findall(fold(page(dish.id, language).also)), language))

"""From what people call a food to the food."""

import re
from dataclasses import dataclass
from functools import cache

from kitchen import catalogue
from kitchen.data import languages_from
from kitchen.food import OWN, FoodId, own_food
from kitchen.grammar.text import fold

_WORD = re.compile(r"[^\W_]+")


@dataclass(frozen=True, slots=True)
class Found:
    food: FoodId
    suggestions: tuple[FoodId, ...] = ()

    @property
    def known(self) -> bool:
        return not self.food.startswith(OWN)


@dataclass(frozen=True, slots=True)
class Mention:
    food: FoodId
    start: int
    end: int


def exact(name: str, language: str) -> FoodId | None:
    words = tuple(_WORD.findall(fold(name)))
    return next((_index(spoken)[words] for spoken in languages_from(language) if words in _index(spoken)), None)


def find(name: str, language: str) -> Found:
    return Found(exact(name, language) or own_food(name))


def mentions(text: str, language: str) -> list[Mention]:
    words, found, at = list(_WORD.finditer(fold(text))), [], 0
    while at < len(words):
        for end in range(min(len(words), at + 6), at, -1):
            if food := _index(language).get(tuple(word[0] for word in words[at:end])):
                found.append(Mention(food, words[at].start(), words[end - 1].end()))
                at = end - 1
                break
        at += 1
    return found


@cache
def _index(language: str) -> dict[tuple[str, ...], FoodId]:
    return {
        tuple(_WORD.findall(fold(name))): food.id
        for food in catalogue.foods().values()
        for names in [food.names[language]]
        for name in (names.singular, names.plural, *names.synonyms)
    }

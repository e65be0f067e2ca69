"""From words to the terms that are indexed and looked up: stems, meanings and foods."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from typing import Any

import Stemmer

from kitchen import catalogue
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import FoodId
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.text import fold

_WORD = re.compile(r"[^\W_]+")
_LONGEST_WORD = 30
_SHORTEST_STEM = 3
_MOST_ASKED = 24

Sense = tuple[str, ...]  # the terms that one word of a question may be found under; its stem is the first


def telling_words(text: str) -> list[str]:
    words = _WORD.findall(fold(text))
    return [word for word in words if word not in fillers() and len(word) <= _LONGEST_WORD]


def stems(text: str) -> list[str]:
    return [*map(stem, telling_words(text))]


def holds(text: str, words: str) -> bool:
    """Whether all of the telling words are in the text, in some form. Where none is telling, no."""
    wanted = set(stems(words))
    return bool(wanted) and wanted <= set(stems(text))


def terms(text: str) -> Iterator[str]:
    """What a statement is found under: a dog is also a pet, and spaghetti are also pasta."""
    for word, food in _with_foods(text):
        yield (root := stem(word))
        yield from _meanings("alike").get(root, ())
        yield from _meanings("kinds").get(root, ())
        yield from (f"@{family}" for family in (catalogue.lineage(food) if food else ()))


def senses(question: str) -> list[Sense]:
    found = {
        root: (root, *_meanings("alike").get(root, ()), *([f"@{food}"] if food else []))
        for word, food in _with_foods(question)
        for root in [stem(word)]
    }
    return list(found.values())[:_MOST_ASKED]


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The shortest that any language makes of it, so that a word has one stem whatever language it stands in."""
    cut = (str(stemmer(language).stemWord(word)) for language in LANGUAGES)
    shortest = min((root for root in cut if len(root) >= _SHORTEST_STEM), key=len, default=word)
    return stem(shortest) if len(shortest) < len(word) else word


@cache
def fillers() -> frozenset[str]:
    return frozenset(word for language in LANGUAGES for word in fold(_words(language)["fillers"]).split())


def _with_foods(text: str) -> Iterator[tuple[str, FoodId | None]]:
    """Each word, and the food whose name starts at it."""
    words = telling_words(text)
    for at, word in enumerate(words):
        names = _foods().get(word, ())
        yield word, next((food for name, food in names if words[at : at + len(name)] == name), None)


@cache
def _foods() -> Mapping[str, list[tuple[list[str], FoodId]]]:
    """By the first word of their names, the longest name first."""
    named = [
        (telling, food)
        for language in LANGUAGES
        for name, food in food_words(language).names.items()
        if (telling := [word for word in name if word not in fillers()])
    ]
    foods: dict[str, list[tuple[list[str], FoodId]]] = {}
    for name, food in sorted(named, key=lambda pair: -len(pair[0])):
        foods.setdefault(name[0], []).append((name, food))
    return foods


@cache
def _meanings(table: str) -> Mapping[str, list[str]]:
    meanings: dict[str, set[str]] = {}
    for language in LANGUAGES:
        for name, words in _words(language)[table].items():
            for root in stems(words):
                meanings.setdefault(root, set()).add(f"#{name}")
    return {root: sorted(names) for root, names in meanings.items()}


@cache
def _words(language: str) -> Mapping[str, Any]:
    return read_toml(language, "recall.toml")


@cache
def stemmer(language: str) -> Stemmer.Stemmer:
    return Stemmer.Stemmer(language)

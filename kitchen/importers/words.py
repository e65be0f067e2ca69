"""The words of pantry files, in every language at once: a file need not be in its sender's."""

import re
from functools import cache, lru_cache
from typing import Any, Literal

from kitchen.data import LANGUAGES, read_toml
from kitchen.food import Place
from kitchen.lexicon.text import fold

Kind = Literal[
    "totals",
    "yes",
    "unmeasured",
    "none_left",
    "never",
    "about",
    "stock",
    "shopping",
    "gone",
    "partly",
    "categories",
    "of_recipes",
]


@lru_cache(maxsize=4096)
def bare(text: str) -> str:
    """Only the letters and digits, with "bestBefore" and "best_before" as two words."""
    return " ".join(re.findall(r"[^\W_]+", fold(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))))


@cache
def of(language: str) -> dict[str, Any]:
    return read_toml(language, "files.toml")


@cache
def listed(kind: Kind) -> frozenset[str]:
    return frozenset(bare(word) for language in LANGUAGES for word in of(language)[kind])


def means(kind: Kind, text: str) -> bool:
    return bare(text) in listed(kind)


def is_gone(text: str) -> bool:
    """Whether it says, alone or after one name, that there is none: "rice - finished"."""
    name, said = re.split(r", | e | and ", text), f" {bare(text)}"
    is_of_one = len(name) <= 1 + means("gone", name[-1]) and listed("partly").isdisjoint(said.split())
    return is_of_one and any(said.endswith(f" {word}") for word in listed("gone"))


def place(text: str) -> Place | None:
    return _places().get(bare(text))


def heading_place(text: str) -> Place | None:
    """As a title, "Pantry" is everything in the house and not the cupboard."""
    return None if means("stock", text) else place(text)


@cache
def _places() -> dict[str, Place]:
    named = (entry for language in LANGUAGES for entry in of(language)["places"].items())
    return {bare(word): Place(where) for where, words in named for word in words}

"""The shorthand of a till: "MOZZ.BUF. G125X3" is three packs of 125 g of buffalo mozzarella."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Literal

from kitchen import catalogue
from kitchen.data import LANGUAGES, languages_from, read_toml
from kitchen.food import FoodId
from kitchen.importers.measures import unit_of
from kitchen.lexicon.names import find
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold
from kitchen.quantity import Quantity, Unit

Kind = Literal["totals", "subtotals", "discounts", "voids", "not_food", "filler", "numbered", "pieces"]

_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)?%?|[^\W\d_]+|[*×]")
_TIMES = ("x", "*", "×")
_SHORTEST_STUMP = 3
_MOST_IN_A_PACK = 60


@dataclass(frozen=True, slots=True)
class Guess:
    foods: tuple[FoodId, ...] = ()  # more than one where the shorthand fits several equally
    is_whole: bool = False  # no word is left unexplained


@dataclass(frozen=True, slots=True)
class Pack:
    name: str  # what is left of the text
    size: Quantity | None = None
    count: Fraction | None = None


def key_of(text: str) -> str:
    """The same for every printing of one article."""
    return " ".join(_TOKEN.findall(fold(text)))


def is_only(kind: Kind, text: str) -> bool:
    return " ".join(_WORD.findall(fold(text))) in _listed(kind)


def has(kind: Kind, text: str) -> bool:
    said = _WORD.findall(fold(text))
    return not _listed(kind).isdisjoint([*said, " ".join(said[:2])])


def pack_of(text: str) -> Pack:
    """Tills put the unit before or after the number, and the count before or after the size."""
    found = list(_TOKEN.finditer(folded := fold(text)))
    tokens = [token[0] for token in found]
    sizes = {
        (" " in folded[found[at].end() : found[at + 1].start()], unit_first, at): fits
        for at in range(len(tokens) - 1)
        for unit_first in [tokens[at].isalpha()]
        if (fits := _size(tokens[at + unit_first], tokens[at + 1 - unit_first]))
        and (unit_first or not at or tokens[at - 1] not in _listed("numbered"))
    }
    size = count = None
    if sizes:  # a unit between two numbers belongs to the one that it touches
        size, at = sizes[min(sizes)], min(sizes)[-1]
        tokens[at : at + 2] = ["", ""]
    for at in range(len(tokens) - 1):
        for word, figures in (tokens[at : at + 2], tokens[at : at + 2][::-1]):
            is_count = len(figures) <= 2 and figures.isdecimal() and 0 < int(figures) <= _MOST_IN_A_PACK
            if not count and is_count and (word in _TIMES or word in _listed("pieces")):
                count, tokens[at : at + 2] = Fraction(int(figures)), ["", ""]
    return Pack(" ".join(filter(None, tokens)), size, count)


def guess(name: str, language: str) -> Guess:
    """The catalogue's name that explains the most words, as early in the text as there is one."""
    guesses = [_guess(name, spoken) for spoken in languages_from(language)]
    return max(guesses, key=lambda found: (found.is_whole, bool(found.foods)))


def _size(figures: str, word: str) -> Quantity | None:
    if not (figures[:1].isdecimal() and word.isalpha() and (one := unit_of(word)) and one.unit in (Unit.G, Unit.ML)):
        return None
    # "KG 1,250" has decimals, and "G 1.000" has none.
    whole = one.amount == 1 and re.fullmatch(r"\d+[.,]\d{3}", figures)
    number = read_number(re.sub("[.,]", "", figures) if whole else re.sub(r"([.,]\d{3})$", r"\g<1>0", figures), "en")
    return one.times(number) if number else None


def _guess(name: str, language: str) -> Guess:
    text = " ".join(_WORD.findall(fold(name)))
    table, pattern = _abbreviations(language)
    spelled = pattern.sub(lambda short: table[short[0]], text)
    if (found := find(spelled, language)).known:
        return Guess((found.food,), is_whole=True)
    said = _significant(spelled)
    for start, first in enumerate(said):
        fits = [
            ((len(full), sum(map(str.__eq__, said[start:], full))), food)
            for full, food in _names(language).get(first[:_SHORTEST_STUMP], ())
            if len(full) <= len(said) - start and all(map(_is_stump, said[start:], full))
        ]
        if fits:
            best = max(score for score, _ in fits)
            is_whole = all(len(word) < _SHORTEST_STUMP for word in (*said[:start], *said[start + best[0] :]))
            return Guess(tuple(dict.fromkeys(food for score, food in fits if score == best)), is_whole)
    return Guess()


def _is_stump(stump: str, word: str) -> bool:
    return stump == word or (len(stump) >= _SHORTEST_STUMP and word.startswith(stump))


def _significant(text: str) -> tuple[str, ...]:
    return tuple(word for word in _WORD.findall(fold(text)) if word not in _listed("filler"))


@cache
def _names(language: str) -> dict[str, list[tuple[tuple[str, ...], FoodId]]]:
    """By their first letters."""
    index: dict[str, list[tuple[tuple[str, ...], FoodId]]] = {}
    for food in catalogue.foods().values():
        names = food.names[language]
        for name in dict.fromkeys((names.singular, names.plural, *names.synonyms)):
            if full := _significant(name):
                index.setdefault(full[0][:_SHORTEST_STUMP], []).append((full, food.id))
    return index


@cache
def _abbreviations(language: str) -> tuple[dict[str, str], re.Pattern[str]]:
    table = read_toml(language, "till.toml")["abbreviations"]
    return table, re.compile(rf"\b(?:{'|'.join(sorted(table, key=len, reverse=True))})\b")


@cache
def _listed(kind: Kind) -> frozenset[str]:
    return frozenset(fold(word) for language in LANGUAGES for word in read_toml(language, "till.toml")[kind])

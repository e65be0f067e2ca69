"""The shorthand of a till: "MOZZ.BUF. G125X3" is three packs of 125 g of buffalo mozzarella."""

import re
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import pairwise
from typing import Any, Literal, cast, get_args

from kitchen import catalogue
from kitchen.data import LANGUAGES, languages_from, read_toml
from kitchen.food import Aisle, FoodId
from kitchen.importers.measures import unit_of
from kitchen.lexicon.names import exact, find
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold
from kitchen.quantity import Quantity, Unit

Role = Literal["totals", "subtotals", "taxes", "departments", "notes", "discounts", "voids"]
Kind = Role | Literal["not_food", "filler", "numbered", "pieces", "dozens", "vague", "tax_codes"]

_WORD = re.compile(r"[^\W\d_]+")
_TOKEN = re.compile(r"\d+(?:[.,]\d+)?%?|[^\W\d_]+|[*×]")
_ARTICLE_CODE = re.compile(r"\(sale\)|#\d+|\d{5,}|(?<![\w.,])(?<!g )(?<!gr )(?<!ml )\d{4}\b(?! ?(?:g|gr|ml)\b)")
_TIMES = ("x", "*", "×")
_SHORTEST_STUMP = 3
_MOST_IN_A_PACK = 60


@dataclass(frozen=True, slots=True)
class Guess:
    foods: tuple[FoodId, ...] = ()  # more than one where the shorthand fits several equally
    is_whole: bool = False  # no word is left unexplained
    is_sure: bool = False  # and none is cut short
    is_likely: bool = True  # "FUJI APPLE" is an apple, but "APPLE SNAPS" are not


@dataclass(frozen=True, slots=True)
class Pack:
    name: str  # what is left of the text
    size: Quantity | None = None
    count: Fraction | None = None


def key_of(text: str) -> str:
    """The same for every printing of one article."""
    return " ".join(_TOKEN.findall(fold(text)))


@lru_cache(maxsize=1024)
def role_of(text: str) -> Role | None:
    """What a row is, where it is no article. One letter in four of a total's name may be misread."""
    from rapidfuzz.distance.Levenshtein import distance

    said = [word for word in _WORD.findall(fold(text)) if word not in ("eur", "euro")]
    whole = "" if pack_of(text).size else "".join(said)
    for role in get_args(Role):
        if role in ("totals", "subtotals", "departments"):
            if any(distance(whole, name.replace(" ", "")) <= min(len(name) // 4, 2) for name in _listed(role)):
                return cast(Role, role)
        elif has(role, text) and not re.match(r"\S{0,4} ?\d{5}", text):
            return cast(Role, role)
    return None


def has(kind: Kind, text: str) -> bool:
    said = _WORD.findall(fold(text))
    return not _listed(kind).isdisjoint([*said, *map(" ".join, pairwise(said))])


def pack_of(text: str) -> Pack:
    """Tills put the unit before or after the number, and the count before or after the size."""
    folded = re.sub(r"\b1/([24])\b", lambda part: str(1 / int(part[1])), _ARTICLE_CODE.sub(" ", fold(text)))
    found = list(_TOKEN.finditer(folded))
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
        if tokens[at + 1] in _listed("dozens") and (dozens := read_number(tokens[at], "en")):
            count, tokens[at : at + 2] = 12 * dozens, ["", ""]
        for word, figures in (tokens[at : at + 2], tokens[at : at + 2][::-1]):
            is_count = len(figures) <= 2 and figures.isdecimal() and 0 < int(figures) <= _MOST_IN_A_PACK
            if not count and is_count and (word in _TIMES or word in _listed("pieces")):
                count, tokens[at : at + 2] = Fraction(int(figures)), ["", ""]
    name = [token for token in tokens if token]
    return Pack(" ".join(name[:-1] if name[1:] and name[-1] in _listed("tax_codes") else name), size, count)


def guess(name: str, language: str) -> Guess:
    """The catalogue's name that explains the most words."""
    guesses = [_guess(name, spoken) for spoken in languages_from(language)]
    return max(guesses, key=lambda found: (found.is_sure, found.is_whole, bool(found.foods), found.is_likely))


def is_short_for(printed: str, name: str) -> bool:
    """Whether each word of the name is in the row, whole or cut short: "CARTA IGIEN. 4 ROT" has "carta igienica"."""
    said, full = _significant(printed), _significant(name)
    return bool(full) and all(any(_is_stump(it.removesuffix("s"), word) for it in said) for word in full)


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
    said = _significant(spelled)
    # Tills put the kind last, as in "ONION RED".
    wordings = (spelled, " ".join(said), " ".join(said[-1:] + said[:-1]))
    if food := next(filter(None, (exact(wording, language) for wording in wordings)), None):
        return Guess((food,), is_whole=True, is_sure=" ".join(said) not in _listed("vague"))
    if (found := find(spelled, language)).known:
        # Beside a brand, a fruit may be only the flavour.
        is_flavour = catalogue.food(found.food).aisle is Aisle.PRODUCE and not _brands().isdisjoint(said)
        return Guess((found.food,), is_whole=True, is_sure=not is_flavour and _listed("vague").isdisjoint(said))
    fits: dict[tuple[int, int, bool, bool], list[FoodId]] = {}
    for start, first in enumerate(said):
        for full, food in _names(language).get(first[:_SHORTEST_STUMP], ()):
            if len(full) <= len(said) - start and all(map(_is_stump, said[start:], full)):
                end, in_full = start + len(full), sum(map(str.__eq__, said[start:], full))
                before, after = (any(len(word) >= _SHORTEST_STUMP for word in it) for it in (said[:start], said[end:]))
                is_head = not (after if _words(language)["kind_comes_last"] else before)
                fits.setdefault((in_full, len(full), is_head, not (before or after)), []).append(food)
    if not fits:
        return Guess()
    in_full, length, is_head, is_whole = best = max(fits, key=lambda fit: (fit[3], fit[0] > 0, fit[2], fit))
    return Guess(tuple(dict.fromkeys(fits[best])), is_whole, is_likely=is_whole or (is_head and in_full == length))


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
    table = _words(language)["abbreviations"]
    return table, re.compile(rf"\b(?:{'|'.join(sorted(table, key=len, reverse=True))})\b")


@cache
def _listed(kind: Kind) -> frozenset[str]:
    return frozenset(fold(word) for language in LANGUAGES for word in _words(language)[kind])


@cache
def _words(language: str) -> dict[str, Any]:
    return read_toml(language, "till.toml")


@cache
def _brands() -> frozenset[str]:
    return frozenset(map(fold, read_toml("brands.toml")["brands"]))

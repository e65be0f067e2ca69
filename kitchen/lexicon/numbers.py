"""Numbers in digits and in words."""

import re
import unicodedata
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from kitchen.lexicon.words import Vocabulary, Words, listed, own, spoken, table

HALF = Fraction(1, 2)
_MOST_DIGITS = 30
_GLYPHS = frozenset("¼½¾⅐⅑⅒⅓⅔⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞")
_FRACTION = re.compile(r"(\d+) ?[/⁄] ?(\d+)")
_DECIMAL = re.compile(r"\d*[.,]\d+")
_GROUPED = re.compile(r"([1-9]\d{0,2}([.,])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?")


class Number(NamedTuple):
    value: Fraction | None  # None is digits that make no number: 1/0, 1,2,3
    end: int
    other: Fraction | None = None  # what "1.500" is to those who write the other way


def read_number(text: str, language: str) -> Fraction | None:
    """The whole text as a number."""
    words = Words(text, language)
    number = number_at(words, 0)
    if number is None or number.value is None or half_more(words, number.end) != words.count:
        return None
    return number.value + HALF * (number.end < words.count)


def number_at(words: Words, at: int) -> Number | None:
    """The number that starts here: "1,5", "1 1/2", "two and a half", "mezza dozzina"."""
    if at not in words.numbers:  # prices, dates and amounts all ask
        words.numbers[at] = _number(words, at)
    number: Number | None = words.numbers[at]
    return number


def _number(words: Words, at: int) -> Number | None:
    number = _plain(words, at)
    if number is None:
        alone = multiples(words.language).at(words, at)
        return Number(*alone) if alone else None
    if number.value is None:
        return number
    after = words.past(number.end, "-")
    if number.value < 1:
        after = listed(words.language, "numbers", "one").past(words, after)
    if multiple := multiples(words.language).at(words, after):
        factor, end = multiple
        half = half_more(words, end)
        return Number((number.value + HALF * (half > end)) * factor, half)
    return number


def half_more(words: Words, at: int) -> int:
    """Past "and a half", where it starts here."""
    after = listed(words.language, "numbers", "and").past(words, at)
    end = listed(words.language, "numbers", "half").past(words, after) if after > at else after
    if end == after > at and words.folded[after] in ("1/2", "½"):
        return after + 1
    return end if end > after else at


def is_digits(word: str) -> bool:
    return word[-1:].isdecimal() or word in _GLYPHS


def is_a_number_word(word: str, language: str) -> bool:
    return _cardinals(language)[1].fullmatch(word) is not None


def _plain(words: Words, at: int) -> Number | None:
    word = words.folded[at]
    if is_digits(word):
        value, other = _digits(word, own(words.language, "numbers")["decimal_mark"])
        return _mixed(words, value, at + 1) if value and word.isdecimal() else Number(value, at + 1, other)
    if (end := listed(words.language, "numbers", "half").past(words, at)) > at:
        return Number(HALF, end)
    if number := _cardinal(words, at):
        return number
    if (end := listed(words.language, "numbers", "one").past(words, at)) > at:
        if listed(words.language, "numbers", "more").past(words, at) == end and (more := _plain(words, end)):
            return more
        big = _cardinal(words, end)
        return big if big and big.value and big.value >= 100 else Number(Fraction(1), end)
    return None


def _mixed(words: Words, whole: Fraction, at: int) -> Number:
    """A whole number, with the fraction after it where there is one: "1 1/2", "1-1/2", "1 and 1/2", "1½"."""
    after = listed(words.language, "numbers", "and").past(words, words.past(at, "-"))
    word = words.folded[after]
    if word in _GLYPHS or _FRACTION.fullmatch(word):
        part = _digits(word, "")[0]
        is_a_size = listed(words.language, "amounts", "dimension").at(words, after + 1)
        if part and part < 1 and not is_a_size:
            return Number(whole + part, after + 1)
    return Number(whole, at)


def _digits(word: str, decimal_mark: str) -> tuple[Fraction | None, Fraction | None]:
    if len(word) > _MOST_DIGITS:
        return None, None
    if word.isdecimal():
        return Fraction(int(word)), None
    if word in _GLYPHS:
        word = unicodedata.normalize("NFKC", word)
    if fraction := _FRACTION.fullmatch(word):
        return Fraction(int(fraction[1]), int(fraction[2])) if int(fraction[2]) else None, None
    decimal = Fraction(word.replace(",", ".")) if _DECIMAL.fullmatch(word) else None
    if grouped := _GROUPED.fullmatch(word):
        thousands = Fraction(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
        return (decimal, thousands) if decimal and grouped[2] == decimal_mark else (thousands, decimal)
    return decimal, None


def _cardinal(words: Words, at: int) -> Number | None:
    """Number words for as long as they make one number: "two hundred and fifty", but not "two three"."""
    values, pattern = _cardinals(words.language)
    said: list[int] = []
    number = None
    while pattern.fullmatch(word := words.folded[at]):
        said += [values[piece] for piece in _pieces(words.language).findall(word)]
        if (total := _total(said)) is None:
            break
        number = Number(Fraction(total), at + 1)
        at = words.past(at + 1, "-")
        if said[-1] >= 100:
            at = listed(words.language, "numbers", "and").past(words, at)
    return number


def _total(said: list[int]) -> int | None:
    total = group = 0
    room = scale = 10**12
    for value in said:
        if 1000 <= value < scale:
            total, group, room, scale = total + (group or 1) * value, 0, 1000, value
        elif value == 100 and group < 10:
            group, room = (group or 1) * 100, 100
        elif value < min(room, 100):
            group, room = group + value, 10 if value >= 20 and value % 10 == 0 else 0
        else:
            return None
    return total + group


@cache
def _cardinals(language: str) -> tuple[dict[str, int], re.Pattern[str]]:
    values = {word: value for file in spoken(language, "numbers") for word, value in file["cardinals"].items()}
    return values, re.compile(f"(?:{_pieces(language).pattern}){{1,8}}+")


@cache
def _pieces(language: str) -> re.Pattern[str]:
    known = [word for file in spoken(language, "numbers") for word in file["cardinals"]]
    # "Trecento" begins like "tredici" and "trenta": the longest piece that fits is the right one.
    return re.compile("|".join(sorted(known, key=len, reverse=True)))


@cache
def multiples(language: str) -> Vocabulary[Fraction]:
    return Vocabulary((phrases, Fraction(key)) for phrases, key in table(language, "numbers", "multiples"))


def ends_in_a_count(words: Words, end: int) -> bool:
    """Whether a number ends in "dozen" or "pair", which count pieces, rather than in "quarter"."""
    found = multiples(words.language).at(words, end - 1)
    return found is not None and found[0] > 1

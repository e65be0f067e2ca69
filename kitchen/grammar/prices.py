"""What was paid: "2,50 €", "for £2", "3 euro al kg"."""

from fractions import Fraction
from typing import NamedTuple

from kitchen.grammar.units import unit_at
from kitchen.lexicon.numbers import number_at
from kitchen.lexicon.words import Words, listed
from kitchen.quantity import Quantity


class Price(NamedTuple):
    money: Fraction
    of: Quantity | None = None  # what it is the price of, where that is not the whole amount
    is_each: bool = False


def price_at(words: Words, at: int) -> tuple[Price, int] | None:
    start = _past(words, at, "costing")
    if not (found := _money(words, start) or (start > at and _money(words, at)) or _paid(words, at)):
        return None
    money, end = found
    if (after := listed(words.language, "amounts", "each").past(words, end)) > end:
        return Price(money, is_each=True), after
    if (after := _past(words, end, "per")) > end and (unit := unit_at(words, after)):
        return Price(money, of=Quantity(amount=unit[0].scale, unit=unit[0].unit)), unit[1]
    return Price(money), end


def _paid(words: Words, at: int) -> tuple[Fraction, int] | None:
    """A number that only the word before it makes money: "for 5 pounds" is no weight, and "for 2" no count."""
    start = _past(words, at, "surely_costing")
    if start == at or not (number := number_at(words, start)) or number.value is None:
        return None
    end = _past(words, number.end, "also_a_unit")
    return (
        None
        if words.folded[end].isalpha() and not listed(words.language, "numbers", "and").at(words, end)
        else (number.value, end)
    )


def _money(words: Words, at: int) -> tuple[Fraction, int] | None:
    start = _past(words, at, "currency")
    if not (number := number_at(words, start)) or number.value is None:
        return None
    if start > at:
        return number.value, number.end
    if (end := _past(words, number.end, "cents")) > number.end:
        return number.value / 100, end
    if (end := _past(words, number.end, "currency")) == number.end:
        return None
    if words.is_glued(end) and not words.is_glued(number.end) and number_at(words, end):
        return None  # "uova 6 €2": the sign belongs to the next number
    after = listed(words.language, "numbers", "and").past(words, end)
    cents = number_at(words, after) if after > end else None
    if cents and cents.value and 10 <= cents.value < 100:
        last = _past(words, cents.end, "cents")
        if last > cents.end or not words.folded[last].isalpha():
            return number.value + cents.value / 100, last
    return number.value, end


def _past(words: Words, at: int, key: str) -> int:
    return listed(words.language, "groceries", key).past(words, at)

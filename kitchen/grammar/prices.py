"""What was paid: "2,50 €", "for £2", "3 euro al kg"."""

from fractions import Fraction
from typing import NamedTuple

from kitchen.grammar.units import unit_at
from kitchen.lexicon.numbers import number_at
from kitchen.lexicon.words import Words
from kitchen.quantity import Quantity


class Price(NamedTuple):
    money: Fraction
    of: Quantity | None = None  # what it is the price of, where that is not the whole amount
    is_each: bool = False


def price_at(words: Words, at: int) -> tuple[Price, int] | None:
    start = words.skip("groceries", "costing", at)
    if not (found := _money(words, start) or (start > at and _money(words, at)) or _paid(words, at)):
        return None
    money, end = found
    if (after := words.skip("amounts", "each", end)) > end:
        return Price(money, is_each=True), after
    if (after := words.skip("groceries", "per", end)) > end and (unit := unit_at(words, after)):
        return Price(money, of=Quantity(amount=unit[0].scale, unit=unit[0].unit)), unit[1]
    return Price(money), end


def read_money(text: str, language: str) -> Fraction | None:
    """The whole text as a sum: "$143.27", "50 euro", "60"."""
    words = Words(text, language)
    found = _money(words, 0) or _bare_sum(words, 0)
    return found[0] if found and found[1] == words.count else None


def _paid(words: Words, at: int) -> tuple[Fraction, int] | None:
    """A number that only the word before it makes money: "for 5 pounds" is no weight, and "for 2" no count."""
    start = words.skip("groceries", "surely_costing", at)
    return _bare_sum(words, start) if start > at else None


def _bare_sum(words: Words, at: int) -> tuple[Fraction, int] | None:
    if not (number := number_at(words, at)) or number.value is None:
        return None
    end = words.skip("groceries", "also_a_unit", number.end)
    return None if words.folded[end].isalpha() and not words.opens("numbers", "and", end) else (number.value, end)


def _money(words: Words, at: int) -> tuple[Fraction, int] | None:
    start = words.skip("groceries", "currency", at)
    if not (number := number_at(words, start)) or number.value is None:
        return None
    if start > at:
        return number.value, number.end
    if (end := words.skip("groceries", "cents", number.end)) > number.end:
        return number.value / 100, end
    if (end := words.skip("groceries", "currency", number.end)) == number.end:
        return None
    if words.is_glued(end) and not words.is_glued(number.end) and number_at(words, end):
        return None  # "uova 6 €2": the sign belongs to the next number
    after = words.skip("numbers", "and", end)
    cents = number_at(words, after) if after > end else None
    if cents and cents.value and 10 <= cents.value < 100:
        last = words.skip("groceries", "cents", cents.end)
        if last > cents.end or not words.folded[last].isalpha():
            return number.value + cents.value / 100, last
    return number.value, end

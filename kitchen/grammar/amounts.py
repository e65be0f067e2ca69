"""Amounts: a number and its unit, packs of a size, ranges, and "some"."""

import re
from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction

from kitchen.grammar.food_spans import food_at, is_plural, past_a_quality
from kitchen.grammar.units import MEASURES, UnitWord, packing_at, unit_at
from kitchen.lexicon.numbers import HALF, half_more, is_digits, number_at
from kitchen.lexicon.words import Words, own
from kitchen.quantity import CUSTOMARY, SOME, Quantity, Unit

_MOST_MEASURED = 1_000_000
_MOST_COUNTED = 10_000
_LIKELY_A_SLIP = 100  # kilos or litres, where grams or millilitres were meant
_MOST_FACTORS = 3
_LEAST_MULTIPACK = 4
_LONGEST_NAME = 3  # words
_COOKS_PARTS = (3, 4, 8)
_SLASHED = re.compile(r"(\d{1,6}(?:[.,]\d{1,2})?)/(\d{1,6}(?:[.,]\d{1,2})?)")
_TEASPOONS: dict[Unit | None, int] = {Unit.TSP: 1, Unit.TBSP: 3, Unit.CUP: 48}
_SIZES_LAST = {None: 0, Unit.CONTAINER: 1, Unit.PIECE: 2, Unit.G: 4, Unit.ML: 4}


class Reason(StrEnum):
    """Why something was not read."""

    NOT_POSITIVE = "not_positive"
    BAD_NUMBER = "bad_number"
    TOO_LARGE = "too_large"
    UNCLEAR_AMOUNT = "unclear_amount"
    BAD_DATE = "bad_date"
    NO_FOOD = "no_food"
    TOO_LONG = "too_long"


@dataclass(frozen=True, slots=True)
class Amount:
    """A number of None is "some"; a unit of None is a bare number."""

    number: Fraction | None = None
    unit: Unit | None = None
    other: Fraction | None = None  # the other end of a range, or another way to read the digits
    scale: Fraction = Fraction(1)  # of the unit as it was typed: 1000 for kilos
    is_factor: bool = False  # "x 6", "da 400 g": it multiplies the food's other amount
    packs: Fraction | None = None  # how many were multiplied to make it
    packing: str = ""  # a key of `[packings]`, where the container tells which form of its food it holds
    fault: Reason | None = None
    given: str = ""

    @property
    def quantity(self) -> Quantity:
        if self.number is None:
            return SOME
        each = self.number / self.packs if self.given in CUSTOMARY and self.packs and self.packs > 1 else None
        return Quantity(amount=self.number, unit=self.unit or Unit.PIECE, given=self.given, each=each)

    @property
    def reason(self) -> Reason | None:
        """Why no kitchen has this amount."""
        if self.fault or self.number is None:
            return self.fault
        least = min(self.number, self.other) if self.other else self.number
        if least <= 0:
            return Reason.NOT_POSITIVE
        return Reason.TOO_LARGE if least > (_MOST_MEASURED if self.unit in MEASURES else _MOST_COUNTED) else None

    def times(self, size: "Amount") -> "Amount":
        """So many of that size, in either order: 2 tins of 400 g are 800 g."""
        is_so_many_inside = self.unit is Unit.CONTAINER and size.unit is None and not size.is_factor
        size = replace(size, unit=Unit.PIECE) if is_so_many_inside else size
        count, size = sorted((self, size), key=lambda amount: _SIZES_LAST.get(amount.unit, 3))
        if count.number is None or size.number is None:
            return Amount(packing=count.packing or size.packing)
        fits = count.unit not in MEASURES
        other = (count.other or count.number) * (size.other or size.number) if count.other or size.other else None
        fault = count.fault or size.fault or (None if fits else Reason.UNCLEAR_AMOUNT)

        return Amount(
            count.number * size.number,
            size.unit,
            other,
            packs=count.number,
            packing=count.packing or size.packing,
            fault=fault,
            given=size.given,
        )

    def and_a_half(self) -> "Amount":
        return replace(self, number=self.number and self.number + HALF * self.scale)


def read_quantity(text: str, language: str) -> Quantity | None:
    """The whole text as an amount that leaves no doubt: "1,5 kg", "2", "2 x 400 g"."""
    words = Words(text, language)
    found = amount_at(words, 0, after_a_name=True)
    if found is None or found[1] != words.count or found[0].reason or found[0].other:
        return None
    return found[0].quantity


def amount_at(words: Words, at: int, *, after_a_name: bool = False) -> tuple[Amount, int] | None:
    """The amount that starts here, and where it ends."""
    if (end := words.skip("amounts", "some", at)) > at:
        end = words.skip("numbers", "of", end)
        unit = unit_at(words, end)
        return Amount(), unit[1] if unit else end
    if (start := words.skip("amounts", "minus", at)) > at and (found := _span(words, start, after_a_name)):
        return Amount(fault=Reason.NOT_POSITIVE), found[1]
    start = words.skip("amounts", "times", at)
    if not (found := _span(words, start, after_a_name)):
        return None
    amount, end = found
    if start > at:
        return replace(amount, is_factor=True), end
    for _ in range(_MOST_FACTORS):
        if not (longer := _with_a_size(words, amount, end, after_a_name)):
            break
        amount, end = longer
    if (after := words.skip("amounts", "times", end)) > end or (after := words.skip("amounts", "each", end)) > end:
        return replace(amount, is_factor=True), after
    return amount, end


def _span(words: Words, at: int, after_a_name: bool) -> tuple[Amount, int] | None:
    """One term, or a range of two: "2-3", "200 g to 1 lb"."""
    if not (found := _term(words, at, after_a_name)):
        return None
    low, end = found
    after = words.skip("numbers", "between", words.past(end, "-", "–", "—", "~"))
    if after > end and low.number and number_at(words, after) and (found := _term(words, after, after_a_name)):
        high, end = found
        least = low.number * (1 if low.unit else high.scale)
        if high.number and least < high.number and low.unit in (None, high.unit):
            return replace(high, number=least, other=high.number), end
        return _term(words, at, after_a_name)
    return low, end


def _term(words: Words, at: int, after_a_name: bool) -> tuple[Amount, int] | None:
    if not (number := number_at(words, at)):
        return _unit_first(words, at)
    value, end, other = number
    if end == at + 1 and (slashed := _slashed(words, at, after_a_name)):
        return slashed
    if value is None:
        unit = unit_at(words, end)
        return Amount(fault=Reason.BAD_NUMBER), unit[1] if unit else end
    if (half := half_more(words, end)) > end and not (after_a_name and _is_an_amount_with_a_food(words, half)):
        value, end = value + HALF, half
    after = words.skip("numbers", "of", words.past(end, "-"))
    if value < 1 and not is_digits(words.folded[after]):
        after = end = words.skip("numbers", "one", after)
    if is_digits(words.folded[end]) and (measured := words.skip("amounts", "dimension", end + 1)) > end + 1:
        after = measured  # 8 1/2-inch slices
    if not (unit := unit_at(words, after)):
        return Amount(value, other=other if other and value.denominator > 1 else None), end
    named, end = unit
    if value >= _LEAST_MULTIPACK and words.skip("amounts", "multipack", after) == end:
        return Amount(value, Unit.PIECE), end
    amount = _of(value, other, named, packing=packing_at(words, after))
    return _and_more(words, amount, end, after_a_name)


def _slashed(words: Words, at: int, after_a_name: bool) -> tuple[Amount, int] | None:
    """Two numbers around a slash that are no fraction: the ranges "80/100 ml" and "2/3 uova", the ratio "80/20"."""
    ends = _SLASHED.fullmatch(words.folded[at])
    low, high = (Fraction(each.replace(",", ".")) for each in (ends.groups() if ends else "00"))
    if not (low and high):
        return None
    named, end = unit_at(words, at + 1) or (None, at + 1)
    is_a_cooks = low < high and low.denominator == 1 and (low == 1 or (low / high).denominator == high in _COOKS_PARTS)
    if is_a_cooks and not _is_of_several(words, at, named, low / high, after_a_name):
        return None
    if low >= high:
        return Amount(fault=Reason.UNCLEAR_AMOUNT), end
    if not named:
        return Amount(low, other=high), end
    return replace(_of(low, None, named), other=high * named.scale), end


def _is_of_several(words: Words, at: int, unit: UnitWord | None, fraction: Fraction, after_a_name: bool) -> bool:
    """Whether what a seeming fraction counts is in the plural, as nobody says of less than one."""
    is_usual = own(words.language, "numbers")["slash_makes_ranges"]
    if fraction.numerator == 1 and not (is_usual and fraction == HALF):
        return False
    if unit and unit.unit in MEASURES:  # "kg" has no plural, and nobody weighs in thirds
        return is_usual and unit.is_native and fraction.denominator == 3
    if unit:
        return not unit.means_one and (unit.unit not in _TEASPOONS or (is_usual and unit.is_native))
    starts = range(max(at - _LONGEST_NAME, 0), at) if after_a_name else (at + 1, past_a_quality(words, at + 1))
    return any(
        (food := food_at(words, start))
        and (not after_a_name or (food[1] == at and fraction != HALF))
        and is_plural(words.cut(start, food[1]), food[0])
        for start in starts
    )


def _of(value: Fraction, other: Fraction | None, named: UnitWord, *, packing: str = "") -> Amount:
    """Of two ways to read "1.500", the speaker's own needs no question where it makes an everyday amount."""
    if other and (value > other) == (named.scale == 1):
        other = None
    elif not other and named.scale == 1000 and _LIKELY_A_SLIP <= value <= 1000:
        other = value / 1000
    return Amount(
        value * named.scale,
        named.unit,
        other and other * named.scale,
        named.scale,
        packing=packing,
        given=named.given,
    )


def _unit_first(words: Words, at: int) -> tuple[Amount, int] | None:
    """A unit before its number, "gr. 200", or one that needs none: "pinch of salt"."""
    if not (unit := unit_at(words, at)):
        return None
    named, end = unit
    is_short = named.unit in (*MEASURES, Unit.PIECE) and not named.means_one
    if is_short and is_digits(words.folded[end]) and (number := number_at(words, end)) and number.value is not None:
        return _of(number.value, number.other, named), number.end
    has_of = words.opens("numbers", "of", end)
    is_of_a_food = has_of or (named.is_native and named.given in CUSTOMARY and food_at(words, end))  # "gallon milk"
    if named.means_one and (is_of_a_food or named.unit not in MEASURES or not words.folded[end].isalpha()):
        return _of(Fraction(1), None, named, packing=packing_at(words, at)), end
    if not has_of:
        return None
    return Amount(unit=named.unit, fault=Reason.UNCLEAR_AMOUNT if named.unit in MEASURES else None), end


def _and_more(words: Words, amount: Amount, at: int, after_a_name: bool) -> tuple[Amount, int]:
    """With what adds to it: "un chilo e mezzo", "1 kg e 200 g", "1 lb 4 oz"."""
    if (half := half_more(words, at)) > at and not unit_at(words, half):
        return amount.and_a_half(), half
    after = words.skip("amounts", "plus", at)
    number = number_at(words, after) if amount.number and (amount.scale > 1 or after > at) else None
    if not (number and number.value and amount.number) or (
        after_a_name and _is_an_amount_with_a_food(words, number.end)
    ):
        return amount, at
    if not (unit := unit_at(words, number.end)):
        is_the_rest = after > at and amount.scale == 1000 and 50 <= number.value < 1000
        return (replace(amount, number=amount.number + number.value), number.end) if is_the_rest else (amount, at)
    named, end = unit
    if named.unit is amount.unit and named.scale < amount.scale:
        return replace(amount, number=amount.number + number.value * named.scale), end
    spoons = _TEASPOONS.get(amount.unit), _TEASPOONS.get(named.unit)
    if spoons[0] and spoons[1] and spoons[1] < spoons[0]:
        return replace(amount, number=amount.number + number.value * spoons[1] / spoons[0]), end
    return amount, at


def _is_an_amount_with_a_food(words: Words, at: int) -> bool:
    unit = unit_at(words, at)
    return unit is not None and words.opens("numbers", "of", unit[1])


def _with_a_size(words: Words, amount: Amount, at: int, after_a_name: bool) -> tuple[Amount, int] | None:
    """With the size that follows: "2 x 400 g", "400 g tins", "2 (14 oz) cans", "2 packs of 6"."""
    if amount.unit in MEASURES and (unit := unit_at(words, at)) and unit[0].unit in (Unit.CONTAINER, Unit.PIECE):
        return replace(amount, packing=packing_at(words, at), is_factor=not unit[0].means_one), unit[1]
    after = words.skip("amounts", "times", at)
    if after == at and amount.unit not in MEASURES:
        after = words.skip("amounts", "size", at)
        after = words.past(after, "(") if amount.unit in (None, Unit.CONTAINER) else after
    if (after == at and amount.unit in MEASURES) or not (number_at(words, after) or after > at):
        return None
    if not (found := _span(words, after, after_a_name)) or (food_at(words, after) or (None, 0))[1] > found[1]:
        return None
    size, end = found
    if words.folded[after - 1] == "(":
        if words.folded[end] != ")" or size.unit not in MEASURES:
            return None
        end += 1
    elif size.number is None or not (number_at(words, after) or size.unit in MEASURES):
        return None
    elif after == at and not _is_a_size(words, amount, size, end, after_a_name):
        return None if after_a_name else _spaced_thousands(words.folded[at], amount, size, end)
    return amount.times(size), end


def _is_a_size(words: Words, count: Amount, size: Amount, end: int, after_a_name: bool) -> bool:
    """Whether the second of two amounts side by side is the size of the first."""
    if count.unit is Unit.CONTAINER:
        return size.unit in MEASURES and not (after_a_name and words.opens("numbers", "of", end))
    if count.unit is not None or after_a_name:
        return False
    unit = unit_at(words, end)
    return size.unit in (Unit.CONTAINER, Unit.PIECE) or (size.unit in MEASURES and unit is not None)


def _spaced_thousands(digits: str, count: Amount, size: Amount, end: int) -> tuple[Amount, int] | None:
    """A space may group thousands, "1 000 g", but "2 500 g" may also be two packs."""
    if count.unit or not count.number or size.number is None or size.unit not in MEASURES or size.scale != 1:
        return None
    if len(digits) != 3 or not digits.isdecimal() or size.number not in (0, 500):
        return None
    return replace(size, number=count.number * 1000 + size.number, other=count.number * size.number or None), end

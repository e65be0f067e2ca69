"""The amounts and prices of a file, whose decimal mark is settled by all of them together."""

import re
from collections.abc import Iterable
from fractions import Fraction

from kitchen.data import LANGUAGES
from kitchen.grammar.amounts import Amount, amount_at, read_quantity
from kitchen.importers import words
from kitchen.importers.cells import Cell, shown
from kitchen.importers.reading import Cause
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.words import Words
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.region import cached_by_dialect

_MOST_PRICE = 10**6
_MOST_PACKS = 24
_FIGURES = re.compile(r"\d+(?:[.,]\d+)*")
_FIGURES_AND_UNIT = re.compile(r"([\d.,]++) ?([^\W\d]+)\.?")
_EITHER_WAY = re.compile(r"(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?![.,]?\d)")
_DECIMAL_MARK = re.compile(r"\d([.,])\d+$")
_SPACED_THOUSANDS = re.compile(r"(?<=\d)[ '’](?=\d{3}(?![\d/]))(?=\d{3}(?:$|[.,]\d|[ '’]\d{3}))")
_EXPONENT = re.compile(r"\d{1,3}(?:[.,]\d{1,20})?[eE][-+]?\d\d?")
_MONEY = re.compile(r"[^\d-]{0,4}(-?)[^\d-]{0,4}(\d[\d.,]*(?:/\d+)?)[^\d-]{0,6}(-?)")


class Unreadable(Exception):
    def __init__(self, cause: Cause) -> None:
        self.cause = cause


@cached_by_dialect
def unit_of(text: str) -> Quantity | None:
    """One of the unit that the text names: "Kg." is 1000 g."""
    text = text.strip(" .")
    if not any(map(str.isalpha, text)):
        return None
    return _quantity(text if text[0].isdigit() else f"1 {text}", LANGUAGES[0])


def is_amount(text: str) -> bool:
    return _quantity(text, LANGUAGES[0]) is not None


def money(text: str) -> Fraction | None:
    """As a till prints it: "€ 1.234,50", "0,30-", "-£0.30", "1,29 B"."""
    if not (found := _MONEY.fullmatch(text.strip().replace("−", "-"))):
        return None
    value = read_number(found[2], LANGUAGES[0])
    return -value if value and (found[1] or found[3]) else value


class Amounts:
    def __init__(self, cells: Iterable[Cell], language: str) -> None:
        self._language = language
        figures = (found for cell in cells if isinstance(cell, str) for found in _FIGURES.findall(cell))
        marks = {mark[1] for found in figures if not _EITHER_WAY.fullmatch(found) and (mark := _decimal_mark(found))}
        self._mark = marks.pop() if len(marks) == 1 else None

    def quantity(self, amount: Cell, unit: str) -> tuple[Quantity, bool]:
        """The quantity, and whether it is doubtful. Raises `Unreadable`."""
        if isinstance(amount, str) and (not words.bare(amount) or words.means("unmeasured", amount)):
            return SOME, False
        if isinstance(amount, str) and (words.means("none_left", amount) or words.is_gone(amount)):
            raise Unreadable(Cause.NONE_LEFT)
        one = unit_of(unit) if unit else Quantity.of(1)
        if isinstance(amount, Fraction):
            number, doubtful = amount, False
        else:
            text = _cleaned(shown(amount))
            if (plain := self._number(text, one)) is None:
                return self._with_its_own_unit(text, unit)
            number, doubtful = plain
        if one is None:
            if number and not (unit.isalpha() and number <= _MOST_PACKS):
                raise Unreadable(Cause.UNIT)
            one, doubtful = Quantity.of(1, Unit.CONTAINER), True  # "2 trays"
        return sensible(one.times(number)), doubtful

    def price(self, cell: Cell) -> Fraction | None:
        price = cell if isinstance(cell, Fraction) else money(self._plain(_cleaned(shown(cell))))
        return price if price is not None and 0 <= price < _MOST_PRICE else None

    def _number(self, text: str, one: Quantity | None) -> tuple[Fraction, bool] | None:
        if not (either := _EITHER_WAY.fullmatch(text)):
            number = None if text.startswith("-") else read_number(text, self._language)
            return None if number is None else (number, False)
        thousands = Fraction(text.replace(either[1], ""))
        # Nobody weighs to the milligram, or keeps a tonne of anything.
        is_small_unit = one is not None and one.amount == 1 and one.unit in (Unit.G, Unit.ML)
        is_decimal = either[1] == self._mark if self._mark else not is_small_unit
        doubtful = is_decimal == is_small_unit if self._mark else not is_small_unit
        return thousands / 1000 if is_decimal else thousands, doubtful

    def _with_its_own_unit(self, text: str, unit: str) -> tuple[Quantity, bool]:
        both = _FIGURES_AND_UNIT.fullmatch(text)
        if both and (one := unit_of(both[2])) and (plain := self._number(both[1], one)):
            return sensible(one.times(plain[0])), plain[1] or _disagree(one, unit)
        said = Words(self._plain(text), self._language)
        amount, end = amount_at(said, 0, after_a_name=True) or (Amount(), 0)
        if text.startswith("-") or end != said.count or amount.fault:
            raise Unreadable(Cause.AMOUNT)
        one = unit_of(unit) if amount.unit is None and amount.number else None
        quantity = one.times(amount.number) if one and amount.number else amount.quantity
        return sensible(quantity), bool(amount.other) or _disagree(quantity, unit)  # "2-3" is at least 2

    def _plain(self, text: str) -> str:
        """With a number that could be read either way spelled so that it cannot."""
        if self._mark is None:
            return text
        return _EITHER_WAY.sub(lambda it: it[0] + "0" if it[1] == self._mark else it[0].replace(it[1], ""), text)


@cached_by_dialect
def _quantity(text: str, language: str) -> Quantity | None:
    quantity = read_quantity(text, language)
    return quantity if quantity and quantity.amount is not None else None


def _decimal_mark(figures: str) -> re.Match[str] | None:
    mark = _DECIMAL_MARK.search(figures)
    return mark if mark and figures.count(mark[1]) == 1 else None


def _cleaned(text: str) -> str:
    first, _, rest = text.partition(" ")
    text = _SPACED_THOUSANDS.sub("", rest if rest and words.means("about", first) else text).lstrip("~≈+ ")
    if _EXPONENT.fullmatch(text):
        return f"{float(text.replace(',', '.')):.12f}"
    return text


def _disagree(quantity: Quantity, unit: str) -> bool:
    """ "500 g" beside "jars"."""
    return bool(unit) and ((one := unit_of(unit)) is None or one.unit is not quantity.unit)


def sensible(quantity: Quantity) -> Quantity:
    if quantity.amount == 0:
        raise Unreadable(Cause.NONE_LEFT)
    if Amount(quantity.amount, quantity.unit).reason:
        raise Unreadable(Cause.AMOUNT)
    return quantity

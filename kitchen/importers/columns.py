"""Which column holds what, from its heading or else from what is in it."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from fractions import Fraction
from functools import cache, lru_cache
from itertools import islice

from kitchen.data import LANGUAGES
from kitchen.importers import words
from kitchen.importers.cells import Cell
from kitchen.importers.expiry import is_written_date
from kitchen.importers.measures import is_amount, unit_of

_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_BY_FIRST_WORD = 100  # ranks behind every heading that is matched whole
_SAMPLE = 200
_PRICE = re.compile(r"[€£$] ?[\d.,]+|[\d.,]+ ?€|\d+[.,]\d\d")


class Field(StrEnum):
    NAME = "name"
    AMOUNT = "amount"
    UNIT = "unit"
    SIZE = "size"
    WEIGHT = "weight"
    EXPIRES = "expires"
    BEST_BEFORE = "best_before"
    ESTIMATE = "estimate"
    PLACE = "place"
    OPENED = "opened"
    PRICE = "price"
    NOTE = "note"  # a type, a remark or a status; there may be several
    CODE = "code"  # found by its content


@dataclass(frozen=True, slots=True)
class Column:
    index: int
    unit: str = ""  # where the heading names one: "Quantity (kg)"
    language: str | None = None


Columns = dict[Field, Column]


def by_heading(headings: Sequence[Cell], without: int | None = None) -> Columns:
    """The best column for each field, but for the one at `without`."""
    found = [(*known, at) for at, text in enumerate(headings) if at != without and (known := heading_of(text))]
    best_last = sorted(found, key=lambda heading: (heading[0], heading[-1]), reverse=True)
    return {field: Column(at, unit, language) for _, field, unit, language, at in best_last if field is not Field.NOTE}


def by_content(rows: Iterable[Sequence[Cell]], without: int | None = None) -> Columns:
    """For a table with no header. The first column of each kind is taken."""
    return {field: Column(index) for index, field in reversed(kinds_in(rows).items()) if index != without}


def kinds_in(rows: Iterable[Sequence[Cell]]) -> dict[int, Field]:
    """What each column mostly holds. Figures with two decimals are prices only beside an amount."""
    held: dict[int, list[Field]] = {}
    for row in islice(rows, _SAMPLE):
        for index, value in enumerate(row):
            if value != "":
                held.setdefault(index, []).append(_looks_like(value))
    kinds = {index: max(fields, key=fields.count) for index, fields in sorted(held.items())}
    is_priced = Field.AMOUNT in kinds.values()
    return {index: Field.AMOUNT if kind is Field.PRICE and not is_priced else kind for index, kind in kinds.items()}


def _looks_like(value: Cell) -> Field:
    if isinstance(value, date) or (isinstance(value, str) and is_written_date(value)):
        return Field.EXPIRES
    if isinstance(value, Fraction):
        return Field.AMOUNT
    if words.place(value):
        return Field.PLACE
    if value[0].isalpha() and unit_of(value):
        return Field.UNIT
    return Field.PRICE if _PRICE.fullmatch(value) else Field.AMOUNT if is_amount(value) else Field.NAME


@lru_cache(maxsize=1024)
def heading_of(heading: Cell) -> tuple[int, Field, str, str | None] | None:
    """The heading's rank, field, unit and language."""
    if not isinstance(heading, str):
        return None
    text = words.bare(_BRACKETS.sub(" ", heading))
    first, last = text.partition(" ")[0], text.rpartition(" ")[2]
    unit = next((word for word in (*_BRACKETS.findall(heading), last) if word[:1].isalpha() and unit_of(word)), "")
    if known := _headings().get(text):
        return known[0], known[1], unit if unit != last else "", known[2]
    if unit and unit == text:
        return _BY_FIRST_WORD, Field.WEIGHT, unit, None
    if (known := _headings().get(first)) and known[1] is not Field.NOTE:
        return _BY_FIRST_WORD + known[0], known[1], unit, known[2]
    return None


@cache
def _headings() -> dict[str, tuple[int, Field, str]]:
    return {
        words.bare(word): (rank, Field(field), language)
        for language in LANGUAGES
        for field, listed in words.of(language)["columns"].items()
        for rank, word in enumerate(listed)
    }

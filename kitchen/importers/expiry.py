"""The dates of a file, whose order of day and month is settled by all of them together."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction

from kitchen.grammar.dates import read_date
from kitchen.importers import words
from kitchen.importers.cells import Cell
from kitchen.region import dialect_in_use

_TIME = r"(?:[ T]\d{1,2}[:.]\d\d.*)?"
_YEAR_FIRST = re.compile(rf"(\d{{4}})([-/.]?)(\d\d?)\2(\d\d?){_TIME}")
_YEAR_LAST = re.compile(rf"(\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d){_TIME}")
_MONTH_AND_YEAR = re.compile(r"^([^\W\d]{3})-(\d\d)$")  # how Excel shows "12/2027"
_SERIAL = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
_SERIAL_ZERO = date(1899, 12, 30)
_FIRST_YEAR = 1980
_NEVER = 2200  # Grocy writes 2999-12-31, others 9999-12-31


def is_written_date(text: str) -> bool:
    return bool(_YEAR_LAST.fullmatch(text) or ((found := _YEAR_FIRST.fullmatch(text)) and found[2]))


def is_plausible(day: date) -> bool:
    return _FIRST_YEAR <= day.year < _NEVER


class Dates:
    def __init__(self, cells: Iterable[Cell], language: str, today: date) -> None:
        self._language, self._today = language, today
        written = [found for cell in cells if isinstance(cell, str) and (found := _YEAR_LAST.fullmatch(cell))]
        day_first, month_first = (any(int(found[part]) > 12 for found in written) for part in (1, 2))
        region = dialect_in_use.get().region
        self._month_first = month_first if day_first != month_first else region.month_first
        is_usual = region.country or not words.of(language)["month_first"]
        self._settled = day_first != month_first or bool(is_usual and not month_first)

    def read(self, cell: Cell) -> tuple[date | None, bool]:
        """The date, and whether it is doubtful."""
        if cell == "" or (isinstance(cell, str) and words.means("never", cell)):
            return None, False
        with suppress(ValueError):
            day, doubtful = self._read(cell)
            if day and day.year >= _FIRST_YEAR:
                return day if day.year < _NEVER else None, doubtful
        return None, True

    def _read(self, cell: Cell) -> tuple[date | None, bool]:
        if isinstance(cell, date):
            return cell, False
        text = str(int(cell)) if isinstance(cell, Fraction) else cell
        if _SERIAL.fullmatch(text):
            return _SERIAL_ZERO + timedelta(days=int(text[:5])), False
        if (found := _YEAR_FIRST.fullmatch(text)) and (found[2] or len(text) == len("YYYYMMDD")):
            return date(int(found[1]), int(found[3]), int(found[4])), False
        if found := _YEAR_LAST.fullmatch(text):
            day, month, year = map(int, found.groups())
            either = day != month and max(day, month) <= 12
            if month > 12 or (either and self._month_first):
                day, month = month, day
            return date(year + 2000 * (year < 100), month, day), either and not self._settled
        text = _MONTH_AND_YEAR.sub(r"\1 20\2", text)
        return None if text.isdigit() else read_date(text, self._language, self._today), False

"""One cell of a table, or one value of a JSON file."""

import html
import math
import re
import unicodedata
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction

# A number or a date that the file itself typed needs no guess at how it is spelled.
Cell = str | Fraction | date

_LONGEST_CELL = 300
_MARKUP = re.compile(r"</?[a-zA-Z][^<>]{0,80}>|\*\*|__|`|\x1b\[[\d;]*m|[\x00-\x1f\x7f-\x9f]")
_WIDE = re.compile("[\uff01-\uff5e]")
_THOUSANDS_GAP = re.compile(r"(?<=\d)[\xa0\u202f\u2009](?=\d{3}(?!\d))")
_NOTHING = frozenset(("-", "–", "—", "--", "/", "?"))


def cell(value: object, longest: int = _LONGEST_CELL) -> Cell:
    """Empty is the empty text."""
    if value is None:
        return ""
    if isinstance(value, date):
        return value.date() if isinstance(value, datetime) else value
    if isinstance(value, int | Decimal | Fraction | float) and not isinstance(value, bool):
        return _exact(value)
    text = _THOUSANDS_GAP.sub("", str(value)[:longest])
    text = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), html.unescape(_MARKUP.sub(" ", text)))
    text = " ".join(unicodedata.normalize("NFC", text).split())
    return "" if text in _NOTHING else text


def shown(value: Cell) -> str:
    return f"{float(value):.12g}" if isinstance(value, Fraction) else str(value)


def _exact(number: int | Decimal | Fraction | float) -> Cell:
    """A spreadsheet's 0.30000000000000004 is three tenths, and its 0.333333333333333 a third."""
    if not -1e15 < number < 1e15:
        return str(number)[:_LONGEST_CELL]
    exact = Fraction(str(number))
    simple = exact.limit_denominator(1000)
    return simple if math.isclose(simple, exact, rel_tol=1e-12) else exact

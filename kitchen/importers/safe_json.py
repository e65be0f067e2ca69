"""JSON within limits, with exact numbers, and with the slips of a file that was edited by hand."""

import json
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from kitchen.importers.decoding import decode
from kitchen.importers.limits import MOST_DEPTH, MOST_VALUES
from kitchen.value import Refusal

# An unclosed string runs to the end, so that no quote is ever scanned from twice.
_STRING = r'"(?:[^"\\]++|\\.?)*+"?'
_STRUCTURE = re.compile(rf"{_STRING}|([\[\]{{}},])", re.DOTALL)
_COMMENT = re.compile(rf"({_STRING})|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_TRAILING_COMMA = re.compile(rf"({_STRING})|,(?=\s*+[\]}}])", re.DOTALL)
_HALF_A_CHARACTER = re.compile(
    r"(\\\\|\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2})|\\ud[89a-f][0-9a-f]{2}|\\u0000", re.IGNORECASE
)
_LONGEST_NUMBER = 40


def read_json(content: bytes | str, objects: Callable[[list[tuple[str, Any]]], object] = dict) -> Any:
    """A decimal comes back as a `Decimal`; NaN and a number too large to mean anything, as their text."""
    text = decode(content) if isinstance(content, bytes) else content
    if not _fits(text):
        raise Refusal("file.too_complex", depth=MOST_DEPTH, values=MOST_VALUES)
    text = _HALF_A_CHARACTER.sub(r"\1", text)
    decoder = json.JSONDecoder(
        object_pairs_hook=objects, parse_float=_decimal, parse_int=_whole, parse_constant=str, strict=False
    )
    try:
        try:
            return decoder.decode(text)
        except json.JSONDecodeError:
            mended = _mended(text)
            return decoder.decode(mended if _fits(mended) else text)
    except json.JSONDecodeError as error:
        raise Refusal("file.bad_json", line=error.lineno, column=error.colno) from None


def _fits(text: str) -> bool:
    depth = values = 0
    for token in _STRUCTURE.finditer(text):
        if mark := token[1]:
            depth += (mark in "[{") - (mark in "]}")
            values += mark in ",[{"
            if depth > MOST_DEPTH or values > MOST_VALUES:
                return False
    return True


def _mended(text: str) -> str:
    """Without comments, trailing commas, or the curly quotes that a phone types. Lines keep their numbers."""
    if '"' not in text:
        text = re.sub("[“”]" if "“" in text else "'", '"', text)
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return _TRAILING_COMMA.sub(lambda found: found[1] or " ", text)


def _whole(digits: str) -> int | str:
    return int(digits) if len(digits) <= _LONGEST_NUMBER else digits


def _decimal(digits: str) -> Decimal | str:
    exponent = digits.lower().partition("e")[2].lstrip("+-0")
    return Decimal(digits) if len(digits) <= _LONGEST_NUMBER and len(exponent) <= 2 else digits

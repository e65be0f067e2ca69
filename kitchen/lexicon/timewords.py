"""The words for a time or a length of time, matched against the tables of `data/<language>/when.toml`.

A table maps a regular expression to the fields that it sets. In it `<name>` is one of the file's `[rules]`, and
`{field}` takes that field's value from the text: a number, unless a rule has the field's name.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from typing import Any

from kitchen.data import read_toml
from kitchen.lexicon.numbers import read_number
from kitchen.lexicon.text import fold

_WORD_END = r"(?!\w|[:.,/]\d|%)"
WORD_START = re.compile(r"(?<![\w/])(?<!\d[:.,-])-?\w")
_GAP = re.compile(r"[\s,]*")


@dataclass(frozen=True, slots=True)
class Piece:
    """A few words that go together: "domani", "alle otto e mezza"."""

    end: int
    fields: Mapping[str, Any]


def plain(text: str) -> str:
    """The text as the tables see it, and as long."""
    return fold(text).replace("'", " ")


def piece_at(text: str, start: int, table: str, language: str) -> Piece | None:
    """The longest reading of the `plain` text from `start`, past any gap."""
    start = gap.end() if (gap := _GAP.match(text, start)) else start
    pieces = []
    for pattern, fields in _table(table, language):
        if match := pattern.match(text, start):
            said = {field: _value(field, words, language) for field, words in match.groupdict().items() if words}
            if None not in said.values():
                pieces.append(Piece(match.end(), {**fields, **said}))
    return max(pieces, key=lambda piece: piece.end, default=None)


@cache
def rule(name: str, language: str) -> re.Pattern[str]:
    return re.compile(_regex(f"<{name}>", language))


def whole_number(text: str, language: str) -> int | None:
    number = _signed(text, language)
    return None if number is None or number.denominator > 1 else int(number)


def _signed(text: str, language: str) -> Fraction | None:
    """A minus is read, so that a rule can refuse it by name."""
    number = read_number(text.lstrip("+-−"), language)
    return -number if number and text.startswith(("-", "−")) else number


def _value(field: str, words: str, language: str) -> object:
    return words if field in _file(language)["rules"] else _signed(words, language)


@cache
def _file(language: str) -> dict[str, Any]:
    return read_toml(language, "when.toml")


@cache
def _table(name: str, language: str) -> list[tuple[re.Pattern[str], Mapping[str, Any]]]:
    rows = _file(language)[name].items()
    return [(re.compile(_regex(f"(?:{source})", language) + _WORD_END), fields) for source, fields in rows]


def _regex(source: str, language: str) -> str:
    rules = _file(language)["rules"]

    def expand(match: re.Match[str]) -> str:
        name, field = match.groups()
        if name:
            return f"(?:{_regex(rules[name], language)})"
        return f"(?P<{field}>{_regex(rules.get(field, rules['number']), language)})"

    return re.sub(r"<(\w+)>|\{([a-z_]+)\}", expand, source.replace(" ?", r"\s*").replace(" ", r"\s+"))

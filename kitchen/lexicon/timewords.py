"""The one reader of days, hours and lengths of time, by the tables of `data/<language>/grammar/when.toml`.

A table maps templates to the fields that they set; a bare value sets the field with the table's name. A `{slot}` is a
phrase of the table with that name, or else one of `_SLOTS`, or else a number, which sets the field with that name.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import Any, NamedTuple

from kitchen.data import languages_from
from kitchen.lexicon.numbers import HALF, half_more, is_a_number_word, number_at, read_number
from kitchen.lexicon.templates import Template, Tree, branch, grown
from kitchen.lexicon.words import Words, data, spoken

Fields = Mapping[str, Any]

_WITH_MINUTES = re.compile(r"(\d\d?)[.,](\d\d)")
_IN_FIGURES = re.compile(r"\d{1,4}([-/.])\d{1,4}(\1\d{1,4})?")


class Piece(NamedTuple):
    """A few words that go together: "domani", "alle otto e mezza"."""

    end: int
    fields: Fields


def pieces_at(words: Words, at: int, table: str, language: str | None = None) -> list[Piece]:
    """Every phrase of the table that starts here, the longest first. In any language, unless one is given.

    Of two as long, one that has its own word where the other has a slot comes first, and then the earlier row.
    """
    languages = (language,) if language else languages_from(words.language)
    found = [piece for each in languages for piece in _slot(table, words, at, each)]
    return sorted(found, key=lambda piece: -piece.end)


def piece_at(words: Words, at: int, table: str, language: str | None = None) -> Piece | None:
    return next(iter(pieces_at(words, at, table, language)), None)


def weekday_names(language: str) -> dict[str, int]:
    """Folded, in every language. Monday is 0."""
    rows = (row for file in spoken(language, "when") for row in file["weekdays"].items())
    return {name: number for template, (number,) in rows for name in Template.of(template, {})}


def whole_number(text: str, language: str) -> int | None:
    """A minus is read, so that a rule can refuse it by name."""
    number = read_number(text.lstrip("+-−"), language)
    return None if number is None or number % 1 else int(-number if text.startswith(("-", "−")) else number)


@lru_cache(maxsize=2048)  # many templates ask for the same slot at the same word
def _slot(name: str, words: Words, at: int, language: str) -> tuple[Piece, ...]:
    if name in data(language, "when"):
        word = words.folded[at]
        if word.isalpha() and _openings(name, language).isdisjoint((word, None)) and not number_at(words, at):
            return ()  # as for most words, and sooner than by trying each slot
        return tuple(_matches(_table(name, language), words, at, language, {}))
    piece = _SLOTS.get(name, _amount)(name, words, at)
    return (piece,) if piece and words.folded[piece.end] != "%" else ()


def _matches(tree: Tree, words: Words, at: int, language: str, fields: Fields) -> Iterator[Piece]:
    for meaning in tree.get(None, ()):
        yield Piece(at, {**fields, **meaning})
    if words.folded[at] in tree:
        yield from _matches(branch(tree, words.folded[at]), words, at + 1, language, fields)
    for name in tree.get(..., ()):
        for end, more in _slot(name, words, at, language):
            added = {key: fields[key] + more[key] for key in ("weekdays", "minutes") if key in fields and key in more}
            yield from _matches(branch(tree[...], name), words, end, language, {**fields, **more, **added})


@cache
def _table(name: str, language: str) -> Tree:
    file = data(language, "when")
    rows = {file[name]: {}} if isinstance(file[name], str) else file[name]
    meanings = ((template, said if isinstance(said, dict) else {name: said}) for template, said in rows.items())
    return grown([(Template.of(template, file).pieces, fields) for template, fields in meanings])


@cache
def _openings(name: str, language: str) -> frozenset[object]:
    """The words that a phrase of the table may begin with; None among them where a first slot may be empty."""
    tree = _table(name, language)
    tables = (slot for slot in tree.get(..., ()) if slot in data(language, "when"))
    return frozenset(tree).union(*(_openings(table, language) for table in tables))


def _amount(name: str, words: Words, at: int) -> Piece | None:
    """ "Two and a half", and a minus so that a rule can refuse it. Of the Italian "8/10 minuti", the 8."""
    is_negative = words.folded[at] == "-" and words.is_glued(at + 1) and not words.is_glued(at)
    if not (number := number_at(words, at + is_negative)) or number.value is None:
        return None
    least, slash, _ = words.folded[at].partition("/")
    is_a_range = slash and least.isdecimal() and least != "1" and name != "any"
    end = half_more(words, number.end)
    value = Fraction(least) if is_a_range else number.value + HALF * (end > number.end)
    return Piece(end, {} if name == "any" else {name: -value if is_negative else value})


def _small(name: str, words: Words, at: int) -> Piece | None:
    """A number of a clock or a calendar: never "a", "a couple" or 350."""
    word = words.folded[at]
    if word.isdecimal():
        return Piece(at + 1, {name: int(word)}) if len(word) <= 2 else None
    number = number_at(words, at) if is_a_number_word(word, words.language) else None
    return Piece(number.end, {name: int(number.value)}) if number and number.value and number.value < 100 else None


def _hour(name: str, words: Words, at: int) -> Piece | None:
    """With a zero before it, it is on the 24-hour clock."""
    exact = {"exact": True} if words.folded[at].startswith("0") else {}
    if figures := _WITH_MINUTES.fullmatch(words.folded[at]):
        return Piece(at + 1, {name: int(figures[1]), "minute": int(figures[2]), **exact})
    return Piece(hour.end, {**hour.fields, **exact}) if (hour := _small(name, words, at)) else None


def _monthday(name: str, words: Words, at: int) -> Piece | None:
    day = _small(name, words, at)
    is_an_hour = words.folded[at + 1] == ":" and words.is_glued(at + 2)
    return day if day and 1 <= day.fields[name] <= 31 and not is_an_hour else None


def _year(name: str, words: Words, at: int) -> Piece | None:
    year = re.fullmatch(r"20(\d\d)" if name == "year" else r"(\d\d)", words.folded[at])
    return Piece(at + 1, {"year": 2000 + int(year[1])}) if year else None


def _figures(name: str, words: Words, at: int) -> Piece | None:
    """ "3/1/27" as it was typed; unless it must be a `full_date`, also "3/1", and a "28" that no word follows."""
    end = at + 3 if words.folded[at + 1] == "-" and words.is_glued(at + 1) else at + 1
    if figures := _IN_FIGURES.fullmatch("".join(words.folded[at:end])):
        return Piece(end, {"figures": figures[0]}) if figures[2] or name != "full_date" else None
    is_alone = name != "full_date" and words.folded[at].isdecimal() and not words.folded[at + 1].isalpha()
    return _monthday("monthday", words, at) if is_alone else None


_SLOTS: Mapping[str, Callable[[str, Words, int], Piece | None]] = {
    "hour": _hour,
    "minute": _small,
    "before": _small,
    "monthday": _monthday,
    "year": _year,
    "short_year": _year,
    "figures": _figures,
    "full_date": _figures,
    "stop": lambda _, words, at: None if words.folded[at].isalpha() else Piece(at, {}),  # no word follows
}

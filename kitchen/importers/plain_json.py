"""A pantry in JSON as people write one: name to amount, name to an object, or a list of either."""

from collections.abc import Iterator
from datetime import date
from itertools import islice
from typing import Any

from kitchen.data import LANGUAGES
from kitchen.importers import words
from kitchen.importers.cells import cell
from kitchen.importers.columns import Field, by_heading
from kitchen.importers.limits import MOST_ROWS, check_rows
from kitchen.importers.reading import Cause, Headings, Reading, Unread, quoted
from kitchen.importers.rows import Row, read_rows
from kitchen.importers.tables import accounted, row_of
from kitchen.lexicon.names import exact

_DETAILS = frozenset(Field) - {Field.NAME}


class Pairs(dict[str, Any]):
    """A JSON object that keeps a repeated key: "eggs" twice is two lots."""

    def __init__(self, pairs: list[tuple[str, Any]]) -> None:
        super().__init__(pairs)
        self.pairs = pairs


def read_plain_json(document: object, language: str, today: date) -> Reading:
    found = list(islice(_walk(document, "", "", is_top=True), 2 * MOST_ROWS + 1))
    rows, unread = [it for it in found if isinstance(it, Row)], tuple(it for it in found if isinstance(it, Unread))
    check_rows(len(rows) + len(unread))
    headings = sum({it: None for it in found if isinstance(it, Headings)}, Headings())
    return read_rows(rows, language, today) + Reading(unread=unread, headings=headings)


def _walk(value: object, key: str, place: str, *, is_top: bool = False) -> Iterator[Row | Unread | Headings]:
    if not isinstance(value, list | Pairs):
        yield Row(name=cell(key), amount=cell(value), place=place) if key else Row(name=cell(value), place=place)
    elif words.means("shopping", key):
        yield Unread(source=quoted(key), cause=Cause.NOT_STOCK)
    elif isinstance(value, Pairs) and (record := _record(value, key, is_top=is_top)):
        yield from (record[0]._replace(place=record[0].place or place), record[1])
    elif isinstance(value, Pairs) and value:
        for name, inner in value.pairs:
            yield from _walk(inner, name, words.heading_place(key) or place)
    elif key and value and _is_amount_and_unit(value):
        yield Row(name=cell(key), amount=cell(value[0]), unit=cell(value[-1] if len(value) > 1 else ""), place=place)
    elif isinstance(value, list):
        for inner in value:
            # Objects under a food's name are its lots; texts under any name are foods.
            is_lot = isinstance(inner, Pairs) and Field.NAME not in by_heading(list(inner))
            yield from _walk(inner, key if is_lot else "", words.heading_place(key) or place)
    elif key and not (words.place(key) or words.means("stock", key)):
        yield Row(name=cell(key), place=place)


def _record(fields: Pairs, key: str, *, is_top: bool) -> tuple[Row, Headings] | None:
    """The object as one row, unless it holds other foods."""
    columns = by_heading(names := [name for name, _ in fields.pairs])
    values = [value for _, value in fields.pairs]
    columns = {field: column for field, column in columns.items() if not isinstance(values[column.index], list | dict)}
    holds_foods = is_top and any(isinstance(value, list | dict) for value in values)
    if holds_foods or not (Field.NAME in columns or (not is_top and _DETAILS & set(columns))):
        return None
    row = row_of(["" if isinstance(value, list | dict) else cell(value) for value in values], columns, names)
    is_named_by_key = any(map(str.isalpha, key)) and (row.name == "" or exact(key, LANGUAGES[0]))
    row = row._replace(name=cell(key.replace("_", " "))) if is_named_by_key else row
    return row, accounted(names, columns, range(len(names)))


def _is_amount_and_unit(value: object) -> bool:
    """`[500, "g"]`."""
    return isinstance(value, list) and len(value) <= 2 and not isinstance(value[0], str | list | dict | None)

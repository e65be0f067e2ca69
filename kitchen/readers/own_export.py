"""The pantry of the JSON document that /export sends."""

import json
from collections.abc import Mapping
from datetime import date
from typing import Any

from pydantic import ValidationError

from kitchen import catalogue
from kitchen.food import OWN, FoodId, own_food
from kitchen.lot import Item, Lot
from kitchen.readers import words
from kitchen.readers.cells import cell, shown
from kitchen.readers.expiry import Dates, is_plausible
from kitchen.readers.limits import check_rows
from kitchen.readers.lists import read_name
from kitchen.readers.measures import Measures, Unreadable
from kitchen.readers.reading import Cause, Doubt, Line, Reading, Unread, quoted
from kitchen.value import Refusal

FORMAT = 1
_HISTORY = ("bought", "estimated", "use_by", "opened", "frozen", "thawed")


def is_own_export(document: object) -> bool:
    return isinstance(document, dict) and "format" in document and isinstance(document.get("pantry"), list)


def read_own_export(document: Mapping[str, Any], language: str, today: date) -> Reading:
    if cell(document["format"]) not in (FORMAT, str(FORMAT)):
        raise Refusal("file.newer_format", format=quoted(document["format"]))
    check_rows(len(document["pantry"]))
    rows = [row if isinstance(row, dict) else {"name": row} for row in document["pantry"]]
    dates = Dates((cell(row.get("expires")) for row in rows), language, today)
    lines, unread = [], []
    for number, row in enumerate(rows, 1):
        source = quoted(*(row.get(field) for field in ("name", "amount", "unit")))
        try:
            lines.append(_line(row, source, dates, language, today))
        except Unreadable as problem:
            unread.append(Unread(source=source, cause=problem.cause, row=number))
    sections = {name: value for name, value in document.items() if value and name not in ("format", "pantry", "ledger")}
    rest = json.dumps(sections, default=float) if sections else ""
    return Reading(lines=tuple(lines), unread=tuple(unread), sections=rest)


def _line(row: Mapping[str, Any], source: str, dates: Dates, language: str, today: date) -> Line:
    food = FoodId(shown(cell(row.get("food"))))
    if food in catalogue.foods() or (food.startswith(OWN) and words.bare(food.removeprefix(OWN))):
        line = Line(item=Item(food=own_food(food.removeprefix(OWN)) if food.startswith(OWN) else food))
    elif named := read_name(shown(cell(row.get("name"))) or food, language, today):
        line = named
    else:
        raise Unreadable(Cause.NAME)
    measures = Measures(["0.5"], language)  # the export writes a decimal point
    expires, doubtful_date = dates.read(cell(row.get("expires")))
    item = Item(
        food=line.item.food,
        quantity=measures.quantity(cell(row.get("amount")), shown(cell(row.get("unit"))))[0],
        place=words.place(shown(cell(row.get("place")))),
        expires=expires,
        price=measures.price(cell(row.get("price"))),
    )
    return line.of(item, source, [Doubt.DATE] * doubtful_date).but(lot=None if line.doubts else _lot(row, item, today))


def _lot(row: Mapping[str, Any], item: Item, today: date) -> Lot | None:
    """With its own history, where the row has a sound one."""
    history = {field: row[field] for field in _HISTORY if field in row}
    try:
        lot = Lot.model_validate(dict(Lot.of(item, today)) | history | {"expires": item.expires})
    except ValidationError:
        return None
    days = (lot.bought, lot.opened, lot.frozen, lot.thawed)
    return lot if "bought" in row and all(day is None or is_plausible(day) for day in days) else None

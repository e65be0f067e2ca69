"""The pantry of the JSON document that /export sends."""

import json
import re
from collections.abc import Iterable, Mapping
from datetime import date
from typing import Any

from pydantic import ValidationError

from kitchen import catalogue
from kitchen.food import OWN, FoodId, own_food
from kitchen.importers import words
from kitchen.importers.cells import cell, shown
from kitchen.importers.expiry import Dates, is_plausible
from kitchen.importers.limits import check_rows
from kitchen.importers.lists import read_name
from kitchen.importers.measures import Amounts, Unreadable
from kitchen.importers.reading import Cause, Doubt, ImportLine, Reading, Unread, quoted
from kitchen.importers.restoring import checked_history
from kitchen.ledger import replay
from kitchen.lot import Item, Lot
from kitchen.value import Refusal

FORMAT = 1
_HISTORY = ("bought", "estimated", "use_by", "opened", "frozen", "thawed")
_FIELDS = frozenset(
    {"food", "name", "amount", "unit", "expires", "place", "price", "called", "given", "spot", *_HISTORY}
)
_ID = re.compile(r"[0-9a-f]{12}")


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
    if unknown := {field: value for row in rows for field, value in row.items() if value and field not in _FIELDS}:
        sections["pantry"] = [unknown]  # so that the import names them
    rest, history = (json.dumps(part, default=float) if part else "" for part in (sections, document.get("ledger")))
    return Reading(lines=_identified(lines, history), unread=tuple(unread), sections=rest, history=history)


def _identified(lines: Iterable[ImportLine], history: str) -> tuple[ImportLine, ...]:
    """With the ids that the ledger gives their lots, by which a household knows those that it has had already."""

    def mark(lot: Lot) -> Lot:
        return lot.but(id="", unit_price=None)

    ids: dict[Lot, list[str]] = {}
    entries = checked_history(json.loads(history or "[]"))
    for lot in replay(entries).values():
        if _ID.fullmatch(lot.id):
            ids.setdefault(mark(lot), []).append(lot.id)
    return tuple(
        line.but(lot=line.lot.but(id=same.pop())) if line.lot and (same := ids.get(mark(line.lot))) else line
        for line in lines
    )


def _line(row: Mapping[str, Any], source: str, dates: Dates, language: str, today: date) -> ImportLine:
    food = FoodId(shown(cell(row.get("food"))))
    if food in catalogue.foods() or (food.startswith(OWN) and words.bare(food.removeprefix(OWN))):
        line = ImportLine(item=Item(food=own_food(food.removeprefix(OWN)) if food.startswith(OWN) else food))
    elif named := read_name(shown(cell(row.get("name"))) or food, language, today):
        line = named
    else:
        raise Unreadable(Cause.NAME)
    measures = Amounts(["0.5"], language)  # the export writes a decimal point
    expires, doubtful_date = dates.read(cell(row.get("expires")))
    called, given, spot = (quoted(row.get(field)) for field in ("called", "given", "spot"))
    item = Item(
        food=line.item.food,
        quantity=measures.quantity(cell(row.get("amount")), shown(cell(row.get("unit"))))[0].but(given=given),
        name=called,
        spot=spot,
        place=words.place(shown(cell(row.get("place")))),
        expires=expires,
        price=measures.price(cell(row.get("price"))),
    )
    lot = _lot(row, item, today)
    doubts = [Doubt.DATE] if doubtful_date or ("bought" in row and not lot) else []
    return line.of(item, source, doubts).but(lot=None if line.doubts else lot)


def _lot(row: Mapping[str, Any], item: Item, today: date) -> Lot | None:
    """With its own history, where the row has a sound one."""
    history = {field: row[field] for field in _HISTORY if field in row}
    try:
        lot = Lot.model_validate(dict(Lot.of(item, today)) | history | {"expires": item.expires})
    except ValidationError:
        return None
    days = (lot.bought, lot.opened, lot.frozen, lot.thawed)
    return lot if "bought" in row and all(day is None or is_plausible(day) for day in days) else None

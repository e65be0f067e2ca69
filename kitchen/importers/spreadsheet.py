"""A pantry's spreadsheet comes back: what was edited in it, and how that meets what has happened since."""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from fractions import Fraction
from typing import Any

from kitchen import catalogue
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.importers.cells import cell, shown
from kitchen.importers.columns import Field
from kitchen.importers.reading import Cause, Doubt, ImportLine, Unread, Written
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity
from kitchen.stock.keeping import TO_PLACE, Handling, handle_lot
from kitchen.value import Refusal, new_id

_ROUNDING = 1e-6  # a spreadsheet saves a third with as many digits as its column shows
_MOST_COMPARED = 2500  # pairs of a row and a lot of one food; past that they are paired in order


def item_of(lot: Lot) -> Item:
    expires = None if lot.estimated else lot.expires
    return Item(
        food=lot.food,
        name=lot.name,
        quantity=lot.quantity,
        place=lot.place,
        expires=expires,
        opened=bool(lot.opened),
        price=price_of(lot),
    )


def price_of(lot: Lot) -> Fraction | None:
    """To the cent, as the sheet shows it."""
    return round(lot.unit_price * lot.quantity.amount, 2) if lot.unit_price and lot.quantity.amount else None


def edits(
    rows: Iterable[ImportLine | Unread], sent: Mapping[str, Lot], pantry: Pantry, today: date
) -> list[ImportLine | Unread]:
    """The rows that were changed, added or deleted in a sheet that held the lots `sent`, and the unreadable ones."""
    rows = list(rows)
    unread = [
        row for row in rows if isinstance(row, Unread) and not (row.cause is Cause.NONE_LEFT and row.code in sent)
    ]
    lines = [row for row in rows if isinstance(row, ImportLine)]
    spared = {row.code for row in unread} - {line.written.code for line in lines if line.written}
    pairs, deleted = paired(lines, [lot for lot in sent.values() if lot.id not in spared], today)
    found: list[ImportLine | Unread] = []
    for line, was in pairs:
        original = sent.get(line.written.code) if line.written else None
        if original and original is not was:
            line = _as_a_copy(line, original)
        if not was:
            found.append(_added(line, original, today))
            continue
        line, now = _changed(line, was, today), pantry.lots.get(was.id)
        is_recounted = line.lot and line.lot.quantity != was.quantity
        if line.lot == was and not line.doubts:
            continue
        if not now and not is_recounted:
            found += [Unread(source=line.source, cause=Cause.NONE_LEFT)] if line.lot != was else []
        elif is_recounted and (not now or now.quantity != was.quantity):
            found.append(line.but(doubts=(*line.doubts, Doubt.SINCE)))
        else:
            found.append(line)
    return [*found, *(ImportLine(item=item_of(lot), was=lot) for lot in deleted if lot.id in pantry.lots), *unread]


def recount(lines: Sequence[ImportLine], pantry: Pantry, today: date) -> None:
    """Make the stock of the listed foods what the lines say. A lot keeps whatever its line does not contradict."""
    lots = [lot for food in {line.item.food for line in lines} for lot in pantry.lots_of(food)]
    pairs, deleted = paired(lines, lots, today)
    for lot in deleted:
        pantry.replace(lot, None)
    for line, was in pairs:
        if was and line.lot and not line.written:  # from an export, with a whole history of its own
            pantry.replace(was, line.lot.but(id=was.id))
        elif was:
            pantry.replace(was, _as_it_becomes(was, was, edited(was, line.item, line.written, today), today))
    for line in (line for line, was in pairs if not was):
        pantry.shelve((line.lot or Lot.of(line.item, today)).but(id=new_id()))


def apply(pantry: Pantry, line: ImportLine, today: date) -> None:
    """Do to the pantry what was done to a row. What has been bought into the same lot since stays."""
    was, lot = line.was, line.lot
    if lot and line.copy_of:
        lot = _as_it_becomes(line.copy_of, line.copy_of, lot, today)
    now = was and pantry.lots.get(was.id)
    if not (was and now):
        if lot and not (was and was.quantity == lot.quantity):
            pantry.replace(None, lot)
        return
    is_comparable = now.quantity.unit is was.quantity.unit and now.quantity.amount and was.quantity.amount
    more = max((now.quantity.amount or 0) - (was.quantity.amount or 0), 0) if is_comparable else 0
    if not lot:
        pantry.replace(now, now.holding(Fraction(more)) if more else None)
        return
    after = _as_it_becomes(now, was, lot, today)
    if more and lot.quantity != was.quantity and lot.quantity.amount:
        extra = catalogue.food(now.food).convert(now.quantity.but(amount=Fraction(more)), lot.quantity.unit)
        after = after.holding(lot.quantity.amount + (extra or 0))
    pantry.replace(now, after)


def edited(lot: Lot, item: Item, written: Written | None, today: date) -> Lot:
    """The lot with what a row says otherwise. An empty cell clears a field only in a sheet that Ubaldo wrote."""
    columns = written.columns if written else frozenset()
    food = lot.food if written and _is_called(lot.food, written.name) else item.food
    quantity = catalogue.food(food).storable(item.quantity)
    if _is_as_much(lot.quantity, quantity, written):
        quantity = lot.quantity
    elif written and Field.UNIT not in columns and written.figure and item.quantity.amount:
        quantity = lot.quantity.but(amount=item.quantity.amount)
    changes: dict[str, Any] = {"food": food, "quantity": quantity, "place": item.place or lot.place}
    if food != lot.food:
        changes |= {"use_by": lot.use_by or catalogue.food(food).use_by, "name": item.name}
    if item.opened or Field.OPENED in columns:
        changes["opened"] = (lot.opened or today) if item.opened else None
    price = item.price or (None if Field.PRICE in columns else price_of(lot))
    if price != price_of(lot) or quantity != lot.quantity:
        changes["unit_price"] = price / quantity.amount if price and quantity.amount else None
    return lot.but(**changes | _dated(lot, item, written))


def paired(
    lines: Sequence[ImportLine], lots: Sequence[Lot], today: date
) -> tuple[list[tuple[ImportLine, Lot | None]], list[Lot]]:
    """Each line with the lot that it stands for, and the lots that none stands for.

    Of the rows with one code, the least changed is the lot and the others are copies. A row with no code is a lot of
    its food that no code claims.
    """
    free, found = {lot.id: lot for lot in lots}, dict[int, Lot]()

    def claim(candidates: Iterable[tuple[int, Lot]]) -> None:
        def distance(pair: tuple[int, Lot]) -> int:
            line, lot = lines[pair[0]], pair[1]
            return len(_differences(lot, edited(lot, line.item, line.written, today)))

        for at, lot in sorted(candidates, key=distance):
            if at not in found and lot.id in free:
                found[at] = free.pop(lot.id)

    claim((at, free[it.written.code]) for at, it in enumerate(lines) if it.written and it.written.code in free)
    by_food: dict[FoodId, list[Lot]] = {}
    for lot in free.values():
        by_food.setdefault(lot.food, []).append(lot)
    waiting: dict[FoodId, list[int]] = {}
    for at, line in enumerate(lines):
        if at not in found:
            waiting.setdefault(line.item.food, []).append(at)
    for food, places in waiting.items():
        alike = by_food.get(food, [])
        is_quick = len(places) * len(alike) <= _MOST_COMPARED
        claim([(at, lot) for at in places for lot in alike] if is_quick else zip(places, alike, strict=False))
    return [(line, found.get(at)) for at, line in enumerate(lines)], list(free.values())


def _changed(line: ImportLine, was: Lot, today: date) -> ImportLine:
    """A doubt about a cell that is as it was exported is no doubt."""
    lot, written = edited(was, line.item, line.written, today), line.written
    settled = {Doubt.FOOD: lot.food == was.food, Doubt.AMOUNT: lot.quantity == was.quantity}
    settled[Doubt.DATE] = lot.expires == was.expires and bool(written and written.days)
    doubts = tuple(doubt for doubt in line.doubts if not settled.get(doubt))
    return line.but(item=item_of(lot), lot=lot, was=was, doubts=doubts, choices=line.choices if doubts else ())


def _as_a_copy(line: ImportLine, original: Lot) -> ImportLine:
    """A copied row that is given to another food does not take the first one's estimated date along."""
    written = line.written
    if not written or line.item.food == original.food or _is_called(original.food, written.name):
        return line
    is_stale = written.estimate and original.expires in written.days
    return line.but(lot=None, written=written.but(estimate=None)) if is_stale else line


def _added(line: ImportLine, original: Lot | None, today: date) -> ImportLine:
    """A copied row is another lot like its original."""
    if original and (copy := _changed(line, original, today)).lot and copy.lot.food == original.food:
        return copy.but(was=None, copy_of=original, lot=copy.lot.but(id=new_id()))
    return line.but(lot=line.lot or Lot.of(line.item, today))


def _as_it_becomes(now: Lot, was: Lot, lot: Lot, today: date) -> Lot:
    """Moving and opening do to a date what they do in the chat, unless the date was edited too."""
    changes = _differences(was, lot)
    if lot.expires != was.expires or lot.estimated != was.estimated:
        changes |= {"expires": lot.expires, "estimated": lot.estimated}
    if "quantity" in changes and lot.quantity.unit is not now.quantity.unit:
        changes["unit_price"] = lot.unit_price
    elif price_of(lot) == price_of(was):  # less of it was no dearer
        changes.pop("unit_price", None)
    ways = [Handling.OPEN] if changes.get("opened") and not now.opened else []
    ways += [TO_PLACE[lot.place]] if "place" in changes and lot.place is not now.place else []
    for way in ways:
        whole = now.but(quantity=SOME)  # or one pack of several would be opened
        with suppress(Refusal):  # too old to freeze: it is where they say, with the date that it had
            now = handle_lot(Pantry({whole.id: whole}), way, whole, today).but(quantity=now.quantity)
    return now.but(**changes)


def _differences(was: Lot, lot: Lot) -> dict[str, Any]:
    return {field: value for field, value in lot if value != getattr(was, field)}


def _dated(lot: Lot, item: Item, written: Written | None) -> dict[str, Any]:
    days = written.days if written else frozenset({item.expires})
    if item.expires:
        is_same = lot.expires in days and not (lot.estimated and written)
        use_by = {} if item.use_by is None else {"use_by": item.use_by}
        return {} if is_same else {"expires": item.expires, "estimated": False} | use_by
    if written and written.estimate:
        return {} if lot.expires in days and lot.estimated else {"expires": written.estimate, "estimated": True}
    if written and Field.EXPIRES in written.columns and lot.expires and not lot.estimated:
        again = Lot.of(Item(food=lot.food, place=lot.place), lot.bought)
        return {"expires": again.expires, "estimated": again.estimated}
    return {}


def _is_called(food: FoodId, name: str) -> bool:
    return any(shown(cell(catalogue.food(food).name(language))).casefold() == name.casefold() for language in LANGUAGES)


def _is_as_much(was: Quantity, now: Quantity, written: Written | None) -> bool:
    if written and Field.AMOUNT not in written.columns:
        return True
    if was.amount is None or now.amount is None:
        return was.amount == now.amount
    amounts = (now.amount, written.figure) if written and written.figure else (now.amount,)
    is_same_unit = now.unit is was.unit or bool(written and Field.UNIT not in written.columns)
    return is_same_unit and any(math.isclose(amount, was.amount, rel_tol=_ROUNDING) for amount in amounts)

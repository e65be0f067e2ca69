"""Grocy has no export: these are the answers of its API, saved as files."""

import re
from collections.abc import Iterable, Mapping
from datetime import date
from decimal import Decimal
from fractions import Fraction
from typing import Any

from kitchen.food import Place
from kitchen.importers.cells import Cell, cell
from kitchen.importers.limits import check_rows
from kitchen.importers.reading import Reading
from kitchen.importers.rows import Row, read_rows
from kitchen.quantity import Unit
from kitchen.value import Refusal

_Record = Mapping[str, Any]
Tables = dict[str, list[_Record]]

# A table is known by a field that only its records have, whatever its file is called.
_TELLTALES = {
    "stock": ("product_id", "best_before_date"),
    "products": ("id", "qu_id_stock"),
    "quantity_units": ("id", "name_plural"),
    "locations": ("id", "is_freezer"),
}
_BUILT_IN_UNITS = {"2": Unit.PIECE, "3": Unit.CONTAINER}  # the two that every installation starts with
_USE_BY = "2"  # a product's `due_type`
_PLAIN_NUMBER = re.compile(r"\d{1,15}(\.\d{1,20})?")


def grocy_tables(document: object) -> Tables:
    """The tables in one dump, or in an object that gathers several."""
    lists = document.values() if isinstance(document, dict) else [document]
    return {
        table: records
        for records in lists
        if isinstance(records, list) and records and all(isinstance(record, dict) for record in records)
        for table, fields in _TELLTALES.items()
        if all(field in records[0] for field in fields)
    }


def read_grocy(tables: Tables, language: str, today: date) -> Reading:
    stock = tables.get("stock", [])
    check_rows(len(stock))
    # `/api/stock` carries each product inside its row; `/api/objects/stock` does not.
    inside = [entry["product"] for entry in stock if isinstance(entry.get("product"), dict)]
    products = _by_id([*inside, *tables.get("products", [])])
    units = {key: unit.get("name") for key, unit in _by_id(tables.get("quantity_units", [])).items()} or _BUILT_IN_UNITS
    has = {
        "stock": stock,
        "products": products,
        "quantity_units": "quantity_units" in tables
        or (products and all(str(product.get("qu_id_stock")) in units for product in products.values())),
    }
    if missing := [table for table, found in has.items() if not found]:
        raise Refusal("file.grocy_lacks", tables=", ".join(missing))
    places = _by_id(tables.get("locations", []))
    rows = [_row(number, entry, products, units, places) for number, entry in enumerate(stock, 1)]
    return read_rows(rows, language, today)


def _row(
    number: int,
    entry: _Record,
    products: Mapping[str, _Record],
    units: Mapping[str, object],
    places: Mapping[str, _Record],
) -> Row:
    product = products.get(str(entry.get("product_id")), {})
    place = places.get(str(entry.get("location_id") or product.get("location_id")), {})
    amount, unit_price, day = _number(entry.get("amount")), _number(entry.get("price")), entry.get("best_before_date")
    is_use_by = str(product.get("due_type")) == _USE_BY
    return Row(
        number,
        name=cell(product.get("name")),
        amount=amount,
        unit=cell(units.get(unit := str(product.get("qu_id_stock"))) or f"#{unit}"),
        expires=cell(day) if is_use_by or "due_type" not in product else "",
        best_before=cell(day),
        place=Place.FREEZER if str(place.get("is_freezer")) == "1" else cell(place.get("name")),
        opened=cell(entry.get("open")),
        price=unit_price * amount if isinstance(unit_price, Fraction) and isinstance(amount, Fraction) else "",
    )


def _number(value: object) -> Cell:
    """Older versions send numbers as text, always with a decimal point."""
    return cell(Decimal(value) if isinstance(value, str) and _PLAIN_NUMBER.fullmatch(value) else value)


def _by_id(records: Iterable[_Record]) -> dict[str, _Record]:
    return {str(record.get("id")): record for record in records}

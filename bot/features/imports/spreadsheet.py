"""The pantry and the list as a workbook, which can be edited and sent back."""

import asyncio
import io
from collections.abc import Mapping, Sequence
from typing import Any

from bot.feature import Feature
from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.imports import SendSpreadsheet
from kitchen.grammar.groceries import food_called
from kitchen.importers.spreadsheet import price_of
from kitchen.importers.stamps import Stamp
from kitchen.lot import Lot
from kitchen.quantity import Quantity
from storage.records.shopping import shopping_list
from storage.records.spreadsheets import stamp_of

feature = Feature()

_COLUMNS = ("name", "amount", "unit", "place", "expires", "estimate", "opened", "price", "code")
_WIDTHS = (32, 14, 12, 13, 13, 13, 9, 9, 28)


@feature.does(SendSpreadsheet)
async def send(turn: Turn, _: SendSpreadsheet) -> None:
    words, stamp = turn.words, stamp_of(turn.home)
    sheets = {
        words("importing.sheet.pantry"): [
            (*_row(words, lot), stamp.code(lot.id)) for lot in turn.home.pantry.lots.values()
        ],
        words("importing.sheet.shopping"): [
            (words.name(line.food, line.name), *_amount(words, amount))
            for line in shopping_list(turn.home).lines.values()
            for amount in line.amounts
        ],
    }
    content = await asyncio.to_thread(_workbook, words, sheets, stamp)
    turn.send_file(f"ubaldo-{turn.today}.xlsx", content, words("importing.sheet.caption"))


def _row(words: Words, lot: Lot) -> tuple[Any, ...]:
    """Under the household's name for it, unless that would come back as another food."""
    is_named = lot.name and food_called(lot.name, words.language) == lot.food
    return (
        lot.name if is_named else catalogue.food(lot.food).name(words.language),
        *_amount(words, lot.quantity),
        words(f"importing.sheet.place.{lot.place}"),
        *((None, lot.expires) if lot.estimated else (lot.expires, None)),
        words("talk.yes") if lot.opened else None,
        float(price) if (price := price_of(lot)) else None,
    )


def _amount(words: Words, quantity: Quantity) -> tuple[float | None, str | None]:
    key, amount = f"importing.sheet.unit.{quantity.unit}", quantity.amount
    return (None, None) if amount is None else (float(amount), words(key) if words.has(key) else str(quantity.unit))


def _workbook(words: Words, sheets: Mapping[Any, Sequence[tuple[Any, ...]]], stamp: Stamp) -> bytes:
    import openpyxl
    from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        if not rows and book.worksheets:
            continue
        sheet = book.create_sheet(plain(title))
        columns = _COLUMNS[: len(rows[0]) if rows else None]
        header = [words(f"importing.sheet.column.{name}", stamp=stamp.code()) for name in columns]
        for number, row in enumerate([header, *sorted(rows, key=lambda row: row[0].casefold())], 1):
            for column, value in enumerate(row, 1):
                is_text = isinstance(value, str)
                cell = sheet.cell(number, column, ILLEGAL_CHARACTERS_RE.sub("", plain(value)) if is_text else value)
                if is_text:  # "=1+1" is a name, and stays one when its cell is edited
                    cell.data_type, cell.quotePrefix = "s", not value[:1].isalnum()
        for cell, width in zip(sheet[1], _WIDTHS, strict=False):
            cell.font, sheet.column_dimensions[cell.column_letter].width = Font(bold=True), width
        sheet.freeze_panes = "A2"
    book.save(saved := io.BytesIO())
    return saved.getvalue()

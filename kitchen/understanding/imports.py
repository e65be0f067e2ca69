"""Reading typed barcodes, a pasted receipt, and what is said of a preview."""

import re

from kitchen.actions.imports import (
    BookPreview,
    DiscardPreview,
    FixRow,
    ReadReceipt,
    ScanBarcodes,
    SendSpreadsheet,
    ShowImportHelp,
    TeachBarcode,
)
from kitchen.food import own_food
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.importers.products import barcode, barcodes_typed, product_said
from kitchen.importers.receipt import printed_rows
from kitchen.lexicon.names import exact
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.value import Refusal

readers = Readers()

_DIGITS = re.compile(r"[\d\s]{8,400}")
_CODE_AND_FOOD = re.compile(r"\s*(\d{8,14})[\s=:]+(\S.*)")
_EAN = 13  # digits


@readers.command("import")
def how_to_import(_: str, __: Context) -> Actions:
    return [ShowImportHelp()]


@readers.phrase("spreadsheet")
def spreadsheet(_: Slots, __: Context) -> Actions:
    return [SendSpreadsheet()]


@readers.sentence(34)
def receipt_or_barcodes(text: str, context: Context) -> Actions:
    """Digits alone are a scan; with a food after them, they say what the code is."""
    if _DIGITS.fullmatch(text):
        if not (codes := barcodes_typed(text)) and len(digits := "".join(text.split())) == _EAN:
            raise Refusal("barcodes.mistyped", code=digits)
        return [ScanBarcodes(codes=codes)] if codes else []
    if (found := _CODE_AND_FOOD.fullmatch(text)) and (code := barcode(found[1])):
        return product(found[2], TeachBarcode(code=code), context)
    return [ReadReceipt(text=text)] if "\n" in text and printed_rows(text) else []


@readers.answer(TeachBarcode)
def product(text: str, asked: TeachBarcode, context: Context) -> Actions:
    said = product_said(text, context.language, context.today)
    return [asked.but(product=said)] if said else []


@readers.answer(BookPreview)
def about_the_preview(text: str, asked: BookPreview, context: Context) -> Actions:
    """A yes, a no, or words that name their row: "drop the soap", "number 3 is 500 g of rice"."""
    for said in phrases(text, context.language):
        if said.intent == "preview.yes":
            return [BookPreview(card=asked.card)]
        if said.intent in ("preview.no", "no"):
            return [DiscardPreview(card=asked.card)]
        if said.intent in ("preview.drop", "preview.fix"):
            for row in _row_called(said.slots["row"], asked, context.language):
                fix = FixRow(card=asked.card, row=row)
                meant = said.slots.get("meant")
                return correction(meant, fix, context) if meant else [fix.but(how="drop")]
    return []


@readers.answer(FixRow)
def correction(text: str, asked: FixRow, context: Context) -> Actions:
    """A bare "2 eggs" corrects the row, but "I used 2 eggs" means what it always does."""
    language, today = context.language, context.today
    if any(said.intent == "preview.yes" for said in phrases(text, language)):
        return [asked]
    listed = read_items(text, language, today)
    is_a_booking = any(booking.groceries != listed for booking in read_booking(text, language, today))
    return [] if "?" in text or is_a_booking or is_a_known_sentence(text, language) else [asked.but(words=text)]


def _row_called(name: str, asked: BookPreview, language: str) -> list[int]:
    """The row of that number, or the only one with that food; or none."""
    if name.isascii() and name.isdecimal():
        return [int(name) - 1] if 0 < int(name) <= len(asked.foods) else []
    food = exact(name, language) or own_food(name)
    return [asked.foods.index(food)] if asked.foods.count(food) == 1 else []

"""Reading typed barcodes, a pasted receipt, and what is said of a preview."""

import re
from collections.abc import Iterator

from kitchen import catalogue
from kitchen.actions.imports import (
    BookPreview,
    DiscardPreview,
    FixRow,
    FixRows,
    ReadReceipt,
    ScanBarcodes,
    ShowImportHelp,
    TeachBarcode,
)
from kitchen.food import own_food
from kitchen.grammar.amending import is_a_booking
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.groceries import exactly_called
from kitchen.grammar.phrases import is_a_known_sentence, phrases
from kitchen.grammar.splitting import parts
from kitchen.importers.products import barcode, barcodes_typed, product_said
from kitchen.importers.receipt import printed_rows
from kitchen.lexicon.names import exact
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import folded_with_is
from kitchen.lexicon.words import word_list
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, readers
from kitchen.value import Refusal

readers.always("import", ShowImportHelp())


_DIGITS = re.compile(r"[\d\s]{8,400}")
_CODE_AND_FOOD = re.compile(r"\s*(\d{8,14})[\s=:]+(\S.*)")
_PAUSE = r"[;\n]|,(?!\d)|(?<!\d),|\. (?=\D)"
_NUMBERED = re.compile(r"#?(?P<row>[0-9]{1,5}) ?(?:[:=]|-?>|→) ?(?P<meant>.+)")
_ROW_NUMBER = re.compile(r" ?#?([0-9]{1,5})")
_EAN = 13  # digits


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
    """A yes, a no, or changes that name their rows: "drop 3 and the soap, 2 is 500 g of rice, the eggs are 12"."""
    for said in phrases(text, context.language):
        if said.intent == "preview.yes":
            return [BookPreview(card=asked.card)]
        if said.intent in ("preview.no", "no"):
            return [DiscardPreview(card=asked.card)]
    fixes: list[FixRow] = []
    gaps = re.finditer(rf"{_PAUSE}| {word_list('sentences', 'and').pattern.pattern} ", folded_with_is(text))
    for clause in filter(None, (clause.strip(" .") for clause in parts(text, (gap.span() for gap in gaps)))):
        goes_on = [
            fixes[-1].but(row=row) for row in _row_called(clause, asked, context) if fixes and not fixes[-1].words
        ]
        if not (fix := next(_fixes(clause, asked, context), None) or next(iter(goes_on), None)):
            return []
        fixes.append(fix)
    return [FixRows(card=asked.card, fixes=tuple(fixes))] if fixes else []


@readers.answer(FixRow)
def correction(text: str, asked: FixRow, context: Context) -> Actions:
    """A bare "2 eggs" corrects the row, but "I used 2 eggs" means what it always does."""
    language, today = context.language, context.today
    if any(phrases(text, language, "preview.yes")):
        return [asked]
    if read_quantity(text, language):
        return [asked.but(words=text)]
    is_other_talk = "?" in text or is_a_booking(text, language, today) or is_a_known_sentence(text, language)
    return [] if is_other_talk else [asked.but(words=text)]


def _fixes(clause: str, asked: BookPreview, context: Context) -> Iterator[FixRow]:
    language = context.language
    numbered = _NUMBERED.fullmatch(clause)
    said = (
        [("preview.fix", numbered.groupdict())]
        if numbered
        else [(it.intent, it.slots) for it in phrases(clause, language)]
    )
    for intent, slots in (one for one in said if one[0] in ("preview.drop", "preview.right", "preview.fix")):
        for row in _row_called(slots["row"], asked, context):
            fix = FixRow(card=asked.card, row=row, how="drop" if intent == "preview.drop" else "right")
            if not (meant := slots.get("meant")):
                yield fix
            # "The milk is off" is news of the milk, and no new name for it.
            elif any(map(str.isdigit, clause)) or read_quantity(meant, language) or exact(meant, language):
                yield from (fix.but(words=meant) for _ in correction(meant, fix, context))


def _row_called(name: str, asked: BookPreview, context: Context) -> list[int]:
    """The row of that number, or the only one with that food or a kind of it; or none."""
    if number := _ROW_NUMBER.fullmatch(word_list("sentences", "row").pattern.sub("", fold(name))):
        return [int(number[1]) - 1] if 0 < int(number[1]) <= len(asked.foods) else []
    meant = exactly_called(name, context.language) or own_food(name)
    rows = [at for at, food in enumerate(asked.foods) if food == meant]
    rows = rows or [at for at, food in enumerate(asked.foods) if food and catalogue.is_a(food, meant)]
    return rows if len(rows) == 1 else []

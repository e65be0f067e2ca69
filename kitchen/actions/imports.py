"""Files, photos, receipts and barcodes, and the preview in which a person checks what was read."""

from typing import Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import FoodId
from kitchen.importers.products import Barcode, Product
from kitchen.value import Value


class SentFile(Value):
    """A document, a photo or a recording that Telegram holds."""

    id: str
    name: str = ""
    size: int = 0  # in bytes; 0 where it is not known
    caption: str = ""
    message: int = 0


class ShowImportHelp(Action):
    """Say how to send a receipt, a photo, a barcode, a file or a voice note."""

    name = "import.show"
    risk = Risk.READS


class SendSpreadsheet(Action):
    """Send the pantry and the shopping list as a spreadsheet, which can be edited and sent back."""

    name = "spreadsheet.show"
    risk = Risk.READS


class Import(Action):
    no_tool = "what a machine has read reaches no prompt, and only a person confirms it"
    is_from_outside = True
    risk = Risk.READS


class ReadFiles(Import):
    """Preview what was sent together, in place of any preview on that `card`."""

    name = "importing.files"
    files: tuple[SentFile, ...]
    card: str


class ReadReceipt(Import):
    """Preview a receipt that came as text."""

    name = "importing.receipt"
    text: str


class ScanBarcodes(Import):
    """Preview one pack for each code, and ask about those that are unknown."""

    name = "barcodes.scan"
    codes: tuple[Barcode, ...]


class TeachBarcode(Import):
    """Note what a code stands for in this household, and preview one pack. The `others` are asked about next."""

    name = "barcodes.teach"
    risk = Risk.REVERSIBLE
    code: Barcode
    product: Product | None = None  # None while it is asked for
    others: tuple[Barcode, ...] = ()


class ShowPreview(Import):
    """Show a page of a preview: to confirm, to pick a row from, or in spite of being a repeat."""

    name = "importing.page"
    card: str
    page: int = 0
    view: Literal["whole", "picking", "again"] = "whole"


class ShowRow(Import):
    """Show one row of a preview, and what can be done with it."""

    name = "importing.row"
    card: str
    row: int


class FixRow(Import):
    """Change a row of a preview. It is "right" as it stands, or as one of its choices, or as the `words` say."""

    name = "importing.fix"
    quotes = True
    card: str
    row: int
    how: Literal["right", "drop", "restore", "not_food"] = "right"
    choice: int = -1  # none
    words: str = ""


class FixRows(Import):
    """Make several changes to a preview, all or none, and show it once."""

    name = "importing.fixes"
    quotes = True
    card: str
    fixes: tuple[FixRow, ...]


class SwapColumns(Import):
    """Take the amounts from the other column that could hold them."""

    name = "importing.swap"
    card: str


class BookPreview(Import):
    """Take in all that a preview holds. With `replace`, its amounts take the place of the pantry's."""

    name = "importing.book"
    risk = Risk.TAKES_AWAY
    card: str
    replace: bool = False
    foods: tuple[FoodId | None, ...] = ()  # of each row, while it is asked about: words may name a row by its food


class DiscardPreview(Import):
    """Close a preview, and take in nothing."""

    name = "importing.discard"
    card: str

"""What a machine made of a file or a picture, before a person confirms it."""

from collections.abc import Iterable
from datetime import date
from enum import StrEnum
from fractions import Fraction

from kitchen.food import Label
from kitchen.importers.stamps import Stamp
from kitchen.lot import Item, Lot
from kitchen.value import Refusal, Value

_LONGEST_QUOTE = 80


class Doubt(StrEnum):
    FOOD = "food"
    AMOUNT = "amount"
    DATE = "date"
    PRICE = "price"
    PLACE = "place"
    OPENED = "opened"
    READING = "reading"  # only a model could read the row
    SINCE = "since"  # the amount was edited in a spreadsheet, and has changed in the pantry too


class Cause(StrEnum):
    """Why something was left out."""

    NAME = "name"
    AMOUNT = "amount"
    UNIT = "unit"
    DATE = "date"
    COLUMNS = "columns"
    UNCLEAR = "unclear"
    NONE_LEFT = "none_left"
    NOT_FOOD = "not_food"
    NOT_STOCK = "not_stock"  # a sheet of notes, a shopping list
    IN_STOCK = "in_stock"
    NOT_KEPT = "not_kept"  # a column that was added to Ubaldo's own spreadsheet


# Left out, but understood.
HARMLESS = frozenset({Cause.NONE_LEFT, Cause.NOT_FOOD, Cause.NOT_STOCK, Cause.IN_STOCK, Cause.NOT_KEPT})


class Written(Value):
    """A row of Ubaldo's own spreadsheet, with what it takes to tell an edit from another way to save the same."""

    code: str  # the id of its lot, where it has one
    name: str
    columns: frozenset[str]  # those that the sheet still has, and whose cell can be read
    figure: Fraction | None = None  # the amount, where its mark is taken for a decimal one
    estimate: date | None = None
    days: frozenset[date] = frozenset()  # its date, with the day first and with the month first


class ImportLine(Value):
    item: Item
    source: str = ""  # as it was written or printed
    doubts: tuple[Doubt, ...] = ()
    choices: tuple[Item, ...] = ()  # what else it may mean
    label: Label | None = None  # what the pack says
    packs: Fraction | None = None  # how many of the article a receipt counts, so that a correction is learned for one
    lot: Lot | None = None  # as an export kept it, or as a spreadsheet now has it
    was: Lot | None = None  # as that spreadsheet had it; with no `lot`, the row was deleted
    copy_of: Lot | None = None  # the lot whose row was copied to make this one
    written: Written | None = None

    def of(self, item: Item, source: str, doubts: Iterable[Doubt] = ()) -> "ImportLine":
        """A line that was read from a name alone, now with the rest of its row."""
        choices = tuple(
            item.but(food=choice.food, name=choice.name) for choice in self.choices if choice.food != item.food
        )
        return ImportLine(
            item=item, source=source, doubts=tuple(dict.fromkeys((*self.doubts, *doubts))), choices=choices
        )


class Unread(Value):
    source: str
    cause: Cause
    row: int | None = None
    code: str = ""  # as in `Written`


class Bill(Value):
    """A receipt's printed total, and what its lines add up to."""

    total: Fraction | None
    added: Fraction
    printed_on: str = ""  # the figures of its date, which tell one week's receipt from the next
    is_subtotal: bool = False  # the lines are checked against that, since the total or a tax is not legible

    @property
    def gap(self) -> Fraction:
        """What the lines lack."""
        return Fraction() if self.total is None else self.total - self.added

    def suspects(self, row: ImportLine | Unread) -> bool:
        """Whether the gap may be that row's."""
        is_shaky = (
            row.cause is Cause.UNCLEAR if isinstance(row, Unread) else {Doubt.PRICE, Doubt.AMOUNT} & {*row.doubts}
        )
        return bool(self.gap and is_shaky)

    def __add__(self, other: "Bill") -> "Bill":
        total = None if self.total is None or other.total is None else self.total + other.total
        return self.but(total=total, added=self.added + other.added)


class Headings(Value):
    """What became of a table's columns."""

    used: tuple[str, ...] = ()
    left: tuple[str, ...] = ()
    amount: str = ""  # the one that was taken for the amount, where two could be

    def __add__(self, other: "Headings") -> "Headings":
        used, left = (tuple(dict.fromkeys(names)) for names in (self.used + other.used, self.left + other.left))
        return Headings(used=used, left=left, amount=self.amount or other.amount)


class Reading(Value):
    lines: tuple[ImportLine, ...] = ()
    unread: tuple[Unread, ...] = ()
    bill: Bill | None = None
    sections: str = ""  # what an export holds beside its pantry, as JSON
    history: str = ""  # and its ledger
    stamp: Stamp | None = None  # of Ubaldo's own spreadsheet
    headings: Headings = Headings()
    otherwise: "Reading | None" = None  # with the other column that could be the amount

    @classmethod
    def of(cls, rows: Iterable[ImportLine | Unread]) -> "Reading":
        rows = list(rows)
        lines = tuple(row for row in rows if isinstance(row, ImportLine))
        return cls(lines=lines, unread=tuple(row for row in rows if isinstance(row, Unread)))

    @property
    def rows(self) -> list[ImportLine | Unread]:
        return [*self.lines, *self.unread]

    def __add__(self, other: "Reading") -> "Reading":
        if (self.sections and other.sections) or len({self.stamp, other.stamp} - {None}) > 1:
            raise Refusal("file.one_export")
        bill = self.bill + other.bill if self.bill and other.bill else self.bill or other.bill
        lines, unread = self.lines + other.lines, self.unread + other.unread
        kept = {field: getattr(self, field) or getattr(other, field) for field in ("sections", "history", "stamp")}
        both = self.but(lines=lines, unread=unread, bill=bill, headings=self.headings + other.headings, **kept)
        is_either = self.otherwise or other.otherwise
        return both.but(otherwise=(self.otherwise or self) + (other.otherwise or other)) if is_either else both


def quoted(*cells: object) -> str:
    """Short enough to show beside a line."""
    text = " ".join(" ".join(str(cell)[: 10 * _LONGEST_QUOTE] for cell in cells if cell is not None).split())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"

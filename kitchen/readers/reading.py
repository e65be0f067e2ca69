"""What a machine made of a file or a picture, before a person confirms it."""

from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from kitchen.food import Label
from kitchen.lot import Item, Lot
from kitchen.value import Value

_LONGEST_QUOTE = 80


class Doubt(StrEnum):
    FOOD = "food"
    AMOUNT = "amount"
    DATE = "date"
    PRICE = "price"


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


HARMLESS = frozenset({Cause.NONE_LEFT, Cause.NOT_FOOD, Cause.NOT_STOCK, Cause.IN_STOCK})  # left out, but understood


class Line(Value):
    item: Item
    source: str = ""  # as it was written or printed
    doubts: tuple[Doubt, ...] = ()
    choices: tuple[Item, ...] = ()  # what else it may mean
    label: Label | None = None  # what the pack says
    packs: Fraction | None = None  # how many of the article a receipt counts, so that a correction is learned for one
    lot: Lot | None = None  # as an export kept it

    def of(self, item: Item, source: str, doubts: Iterable[Doubt] = ()) -> "Line":
        """A line that was read from a name alone, now with the rest of its row."""
        choices = tuple(item.but(food=choice.food) for choice in self.choices if choice.food != item.food)
        return Line(item=item, source=source, doubts=tuple(dict.fromkeys((*self.doubts, *doubts))), choices=choices)


class Unread(Value):
    source: str
    cause: Cause
    row: int | None = None


class Bill(Value):
    """A receipt's printed total, and what its lines add up to."""

    total: Fraction | None
    added: Fraction
    printed_on: str = ""  # the figures of its date, which tell one week's receipt from the next

    def __add__(self, other: "Bill") -> "Bill":
        total = None if self.total is None or other.total is None else self.total + other.total
        return self.but(total=total, added=self.added + other.added)


class Reading(Value):
    lines: tuple[Line, ...] = ()
    unread: tuple[Unread, ...] = ()
    bill: Bill | None = None
    sections: str = ""  # what an export holds beside its pantry, as JSON

    def __add__(self, other: "Reading") -> "Reading":
        bill = self.bill + other.bill if self.bill and other.bill else self.bill or other.bill
        lines, unread = self.lines + other.lines, self.unread + other.unread
        return self.but(lines=lines, unread=unread, bill=bill, sections=self.sections or other.sections)


def quoted(*cells: object) -> str:
    """Short enough to show beside a line."""
    text = " ".join(" ".join(str(cell)[: 10 * _LONGEST_QUOTE] for cell in cells if cell is not None).split())
    return text if len(text) <= _LONGEST_QUOTE else text[: _LONGEST_QUOTE - 1] + "…"

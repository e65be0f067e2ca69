"""The record of every change to a pantry."""

from collections.abc import Iterable
from datetime import datetime
from enum import StrEnum

from kitchen.food import FoodId
from kitchen.lot import Item, Lot
from kitchen.quantity import SOME
from kitchen.value import Value


class Reason(StrEnum):
    BOUGHT = "bought"
    USED = "used"
    COOKED = "cooked"
    COUNTED = "counted"  # someone looked and said how much there is
    WASTED = "wasted"
    MOVED = "moved"  # opened, frozen, thawed or dated
    UNDONE = "undone"


class Move(Value):
    """One lot before and after a change. None is "not in the pantry"."""

    before: Lot | None = None
    after: Lot | None = None

    @property
    def lot(self) -> Lot:
        lot = self.after or self.before
        assert lot
        return lot

    @property
    def food(self) -> FoodId:
        return self.lot.food

    @property
    def change(self) -> Item:
        """What came in, or went out as a negative amount."""
        amounts = [lot.quantity.amount if lot else 0 for lot in (self.before, self.after)]
        if amounts[0] is None or amounts[1] is None:
            return Item(food=self.food, quantity=SOME, name=self.lot.name)
        return Item(food=self.food, quantity=self.lot.quantity.but(amount=amounts[1] - amounts[0]), name=self.lot.name)


class Entry(Value):
    id: str
    at: datetime
    person: str
    name: str
    reason: Reason
    moves: tuple[Move, ...]
    note: str = ""  # the dish, for what was cooked
    undoes: str | None = None
    message: str | None = None  # the chat and message that it came from, so that an edit can correct it


def replay(entries: Iterable[Entry]) -> dict[str, Lot]:
    """The lots that these entries, oldest first, leave in an empty pantry."""
    lots: dict[str, Lot] = {}
    for move in (move for entry in entries for move in entry.moves):
        if move.after:
            lots[move.after.id] = move.after
        else:
            lots.pop(move.lot.id, None)
    return lots


def standing(entries: Iterable[Entry]) -> list[Entry]:
    """Those that were not taken back."""
    entries = list(entries)
    undone = {entry.undoes for entry in entries}
    return [entry for entry in entries if entry.id not in undone]

"""The lots that are about to expire, and which of them are news for the daily note."""

from collections.abc import Collection, Iterable
from datetime import date, datetime, time, timedelta

from kitchen.food import Place
from kitchen.lot import Lot
from kitchen.pantry import Pantry
from kitchen.people.task import Repeat
from kitchen.stock.usual import Guess
from kitchen.value import Value

DAYS_OF_WARNING = 2
_DAYS_NAMED_AHEAD = 3
_SHORTEST_FREEZE = timedelta(days=29)


class NoteTime(Value):
    """When a household wants to hear from Ubaldo unasked."""

    at: time = time(17)
    is_on: bool = True

    def next_after(self, now: datetime) -> datetime:
        """By the clock on the wall, so it holds across a change to summer time."""
        return Repeat(start=now.date(), at=self.at).after(now)


def expiring(pantry: Pantry, today: date, days: int) -> list[Lot]:
    """Due within so many days or overdue, the first first."""
    last = today + timedelta(days=days)
    lots = [lot for lot in pantry.lots.values() if lot.expires and lot.expires <= last and not is_on_hold(lot)]
    return sorted(lots, key=lambda lot: (lot.expires, lot.food, lot.id))


def is_on_hold(lot: Lot) -> bool:
    """Whether the freezer has stopped the clock on a date that was meant for the fridge."""
    if lot.place is not Place.FREEZER or lot.estimated:
        return False
    return lot.expires is not None and lot.expires <= (lot.frozen or lot.bought) + _SHORTEST_FREEZE


def to_save(pantry: Pantry, today: date) -> list[Lot]:
    """What can still be eaten, and not for long."""
    return [lot for lot in expiring(pantry, today, DAYS_OF_WARNING) if lot.expires and lot.expires >= today]


def untold(pantry: Pantry, today: date, told: Collection[str]) -> list[Lot]:
    """What is due within days, and has been in no note since it got that date."""
    soon = expiring(pantry, today, _DAYS_NAMED_AHEAD)
    return [lot for lot in soon if lot.expires and lot.expires >= today and as_told(lot) not in told]


def news(lots: Iterable[Lot], today: date, guesses: Iterable[Guess] = ()) -> list[Lot]:
    """Without those that have likely been eaten, and nothing until one is about to go. The rest come along with it."""
    eaten = {move.lot.id for guess in guesses for move in guess.moves() if not move.after}
    lots = [lot for lot in lots if lot.id not in eaten]
    return lots if any(lot.expires and (lot.expires - today).days <= DAYS_OF_WARNING for lot in lots) else []


def as_told(lot: Lot) -> str:
    return f"{lot.id} {lot.expires}"

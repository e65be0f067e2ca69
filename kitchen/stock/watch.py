"""Which lots need a person: those about to expire, and those least likely to be as the pantry has them."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import Place
from kitchen.ledger import Entry
from kitchen.lot import Lot
from kitchen.pantry import Pantry
from kitchen.people.task import Repeat
from kitchen.quantity import Unit
from kitchen.stock.usual import Guess
from kitchen.value import Value

DAYS_OF_WARNING = 2
DAYS_BETWEEN_CHECKS = 7
_DAYS_NAMED_AHEAD = 3
_LOTS_A_CHECK = 5
_DAYS_TRUSTED = 3
_SHORTEST_FREEZE = timedelta(days=29)
_DAYS_TO_FORGET = 60  # whatever its shelf life, a food untouched for this long may well have been eaten
_WORTH_ASKING = Fraction(1, 2)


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


def last_touched(entries: Iterable[Entry]) -> dict[str, date]:
    return {move.lot.id: entry.at.date() for entry in entries for move in entry.moves}


def doubtful(pantry: Pantry, seen: Mapping[str, date], today: date, *, is_asked_for: bool) -> list[Lot]:
    """The five lots most likely to be wrong. Unasked, only those that are likely enough."""
    idle = {lot.id: (today - max(lot.bought, seen.get(lot.id, lot.bought))).days for lot in pantry.lots.values()}
    doubts = [(_doubt(lot, idle[lot.id], today), lot) for lot in pantry.lots.values()]
    if not is_asked_for:
        doubts = [(doubt, lot) for doubt, lot in doubts if doubt >= _WORTH_ASKING and idle[lot.id] >= _DAYS_TRUSTED]
    doubts.sort(key=lambda pair: (-pair[0], pair[1].expires or date.max, pair[1].id))
    return [lot for _, lot in doubts[:_LOTS_A_CHECK]]


def halved(lot: Lot) -> Lot:
    """What "less" is taken to mean. Whole things stay whole while there are several."""
    amount = lot.quantity.amount
    if amount is None:
        return lot
    is_counted = lot.quantity.unit in (Unit.PIECE, Unit.CONTAINER) and amount >= 2
    return lot.holding(Fraction(amount // 2) if is_counted else amount / 2)


def _doubt(lot: Lot, idle: int, today: date) -> Fraction:
    """The share of its life that has passed unheard of, doubled where it is open or overdue."""
    life = min(catalogue.food(lot.food).keeps.get(lot.place, _DAYS_TO_FORGET), _DAYS_TO_FORGET)
    is_overdue = lot.expires is not None and lot.expires < today and not is_on_hold(lot)
    return Fraction(idle, max(life, 1)) * (2 if lot.opened else 1) * (2 if is_overdue else 1) + (
        is_overdue and idle > 0
    )

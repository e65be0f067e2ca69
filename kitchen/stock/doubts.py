"""The lots least likely to be as the pantry has them, which the weekly check asks about."""

from collections.abc import Iterable, Mapping
from datetime import date
from fractions import Fraction

from kitchen import catalogue
from kitchen.ledger import Entry
from kitchen.lot import Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Unit
from kitchen.stock.watch import is_on_hold

DAYS_BETWEEN_CHECKS = 7
_LOTS_A_CHECK = 5
_DAYS_TRUSTED = 3
_DAYS_TO_FORGET = 60  # whatever its shelf life, a food untouched for this long may well have been eaten
_WORTH_ASKING = Fraction(1, 2)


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
    """The share of its life that has passed unheard of, doubled where it is open. Overdue, it weighs more still."""
    life = min(catalogue.food(lot.food).keeps.get(lot.place, _DAYS_TO_FORGET), _DAYS_TO_FORGET)
    is_overdue = lot.expires is not None and lot.expires < today and not is_on_hold(lot)
    share = Fraction(idle, max(life, 1)) * (2 if lot.opened else 1)
    return 2 * share + 1 if is_overdue and idle > 0 else share

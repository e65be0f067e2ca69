"""What left the pantry, eaten or wasted, week by week."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.ledger import Entry, Move, Reason, standing
from kitchen.lot import Lot
from kitchen.quantity import Unit
from kitchen.stock.leftovers import is_leftover

MOST_WEEKS = 52
_WORST = 3
_GRAMS_A_PORTION = Fraction(350)
_GRAMS_UNKNOWN = Fraction(250)  # a piece, a pack or "some" of a food that the catalogue cannot weigh
_TO_CORRECT = timedelta(hours=1)
_LEAVING = frozenset({Reason.USED, Reason.COOKED, Reason.COUNTED, Reason.WASTED})


@dataclass(frozen=True, slots=True)
class Week:
    """In grams."""

    monday: date
    eaten: Fraction
    wasted: Fraction


@dataclass(frozen=True, slots=True)
class Report:
    weeks: tuple[Week, ...]  # from the first in which anything left the pantry, to this one
    worst: tuple[tuple[FoodId, Fraction], ...]  # the foods wasted most, with their grams
    priced: Mapping[date, Fraction]  # what the foods bought on each day cost, as far as is known
    money_wasted: Fraction
    has_unpriced_waste: bool

    @property
    def eaten(self) -> Fraction:
        return sum((week.eaten for week in self.weeks), Fraction(0))

    @property
    def wasted(self) -> Fraction:
        return sum((week.wasted for week in self.weeks), Fraction(0))

    @property
    def percent_wasted(self) -> int:
        """Of what left the pantry. It is 0 or 100 only where that is exact."""
        if not (self.wasted and self.eaten):
            return 100 if self.wasted else 0
        return min(max(round(100 * self.wasted / (self.eaten + self.wasted)), 1), 99)


def first_monday(today: date, weeks: int) -> date:
    return today - timedelta(days=today.weekday(), weeks=weeks - 1)


def report(entries: Iterable[Entry], now: datetime, weeks: int = MOST_WEEKS) -> Report:
    """What a recount finds missing was eaten. Leftovers were eaten when cooked, unless they are thrown away."""
    start = first_monday(now.date(), weeks)
    eaten: dict[date, Fraction] = defaultdict(Fraction)
    cooked: dict[date, Fraction] = defaultdict(Fraction)
    wasted: dict[date, Fraction] = defaultdict(Fraction)
    by_food: dict[FoodId, Fraction] = defaultdict(Fraction)
    priced: dict[date, Fraction] = defaultdict(Fraction)
    money_wasted = Fraction(0)
    has_unpriced_waste = False
    for entry in _with_recounts_joined(standing(entries)):
        if (monday := first_monday(entry.at.astimezone(now.tzinfo).date(), 1)) < start:
            continue
        if entry.reason is Reason.BOUGHT:
            priced[entry.at.astimezone(now.tzinfo).date()] += sum(map(_worth, entry.moves))
        elif entry.reason is Reason.WASTED:
            money_wasted -= sum(map(_worth, entry.moves))
            has_unpriced_waste |= not all(map(_worth, entry.moves))
        for food, grams in _left(entry):
            if entry.reason is Reason.WASTED:
                wasted[monday] += grams
                by_food[food] += grams
                cooked[monday] -= grams if is_leftover(food) else 0
            elif not is_leftover(food):
                (cooked if entry.reason is Reason.COOKED else eaten)[monday] += grams
    mondays = (start + timedelta(weeks=number) for number in range(weeks))
    first = min({*eaten, *cooked, *wasted}, default=date.max)
    return Report(
        weeks=tuple(
            Week(day, eaten[day] + max(cooked[day], Fraction(0)), wasted[day]) for day in mondays if day >= first
        ),
        worst=tuple(sorted(by_food.items(), key=lambda pair: (-pair[1], pair[0]))[:_WORST]),
        priced=priced,
        money_wasted=money_wasted,
        has_unpriced_waste=has_unpriced_waste,
    )


def _with_recounts_joined(entries: Iterable[Entry]) -> list[Entry]:
    """A count straight after another corrects it: 400 oz typed over with 400 g were never eaten."""
    joined: list[Entry] = []
    for entry in entries:
        if joined and entry.reason is joined[-1].reason is Reason.COUNTED and entry.at - joined[-1].at <= _TO_CORRECT:
            joined[-1] = joined[-1].but(moves=joined[-1].moves + entry.moves)
        else:
            joined.append(entry)
    return joined


def _left(entry: Entry) -> Iterator[tuple[FoodId, Fraction]]:
    net: dict[FoodId, Fraction] = defaultdict(Fraction)
    for move in entry.moves if entry.reason in _LEAVING else ():
        net[move.food] += _grams(move.before) - _grams(move.after)
    return ((food, grams) for food, grams in net.items() if grams > 0)


def _grams(lot: Lot | None) -> Fraction:
    if lot is None:
        return Fraction(0)
    food = catalogue.food(lot.food)
    quantity = food.pack if lot.quantity.amount is None and food.pack else lot.quantity
    each = 1 if quantity.unit is Unit.ML else _GRAMS_A_PORTION if is_leftover(lot.food) else _GRAMS_UNKNOWN
    return food.convert(quantity, Unit.G) or (quantity.amount or Fraction(1)) * each


def _worth(move: Move) -> Fraction:
    """Negative for what went out, and nothing where the price is not known."""
    return (move.lot.unit_price or 0) * (move.change.quantity.amount or Fraction(0))

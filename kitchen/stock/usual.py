"""What goes without a recipe: how fast, and so how much of it is likely to be left. Nothing here changes a pantry.

The ledger says what should be left of a food. Whoever buys it again, or counts it, shows how much more has gone, and
the slope of that over time is its pace. These are estimates, so they are floats until they are offered as an amount.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from fractions import Fraction
from statistics import linear_regression, median

from pydantic import Field

from kitchen import catalogue
from kitchen.food import OWN, FoodId, Place
from kitchen.ledger import Entry, Move, Reason, standing
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.stock.leftovers import is_leftover
from kitchen.value import Value

MOST_TOLD, MOST_GUESSED = 60, 12
LONGEST_PACE = 366  # days
_HUGE = 10**9
_REMEMBERED = timedelta(days=90)
_FEWEST_SIGHTINGS, _SHORTEST_WATCH = 3, 6  # days on which a food was bought or counted, and days from first to last
# The share of what was bought that must have gone unlogged; more for what is cooked, whose ends are often binned.
_LEAST_UNLOGGED, _LEAST_OF_AN_INGREDIENT = 0.25, 0.6
_WORTH_SAYING = 0.15  # of what the books have
_NUDGE = 1.5
_NEXT_TO_NOTHING = 0.1  # of what is usually bought
_DAYS_TO_NEXT_SHOP = 3
_DAYS_PAST_SAVING, _PERISHES_WITHIN = 2, 21


class Pace(Value):
    """So much in so many days. With no amount, the food is not to be guessed at."""

    quantity: Quantity
    days: int = Field(ge=1, le=LONGEST_PACE)

    def is_sound(self, food: FoodId) -> bool:
        """For one that comes from a file."""
        amount = self.quantity.amount
        return (food in catalogue.foods() or food.startswith(OWN)) and (amount is None or 0 < amount < _HUGE)


class Guess(Value):
    """What is likely to be left of a food, beside the lots that the books have of it, the first to expire first."""

    left: Item
    lots: tuple[Lot, ...]
    usual: Quantity  # what is bought at a time, in the unit of `left`
    low: Fraction  # less will not last until the next shop

    @property
    def amount(self) -> Fraction:
        return self.left.quantity.amount or Fraction(0)

    @property
    def is_news(self) -> bool:
        return self.amount < (1 - _WORTH_SAYING) * self._books

    @property
    def to_buy(self) -> list[Item]:
        latest = self.lots[-1]
        return [Item(food=latest.food, name=latest.name, quantity=self.usual)] if self.amount < self.low else []

    def nudged(self, *, up: bool) -> "Guess":
        """By a step that a glance can tell: half as much again, or a third less."""
        least, unit = _NEXT_TO_NOTHING * float(self.usual.amount or 0), self.left.quantity
        wanted = max(float(self.amount) * _NUDGE, 3 * least) if up else float(self.amount) / _NUDGE
        left = _rounded(unit, wanted if wanted > least else 0)
        if left == unit:  # one apple, or two
            left = unit.but(amount=self.amount + 1 if up else Fraction(0))
        return self.but(left=self.left.but(quantity=left))

    def moves(self) -> Iterator[Move]:
        """What would make the books say so. What remains is what keeps longest."""
        room, spare = self.amount, self.amount - min(self.amount, self._books)
        for lot in reversed(self.lots):
            kept = min(room, self._in(lot) + spare)
            room, spare = room - kept, Fraction(0)
            yield Move(
                before=lot, after=lot.holding((lot.quantity.amount or 0) * kept / self._in(lot)) if kept else None
            )

    @property
    def _books(self) -> Fraction:
        return sum(map(self._in, self.lots), Fraction(0))

    def _in(self, lot: Lot) -> Fraction:
        return catalogue.food(lot.food).convert(lot.quantity, self.left.quantity.unit) or Fraction(0)


@dataclass(slots=True)
class _Day:
    """What the ledger has of one food on one day."""

    bought: float = 0
    change: float = 0  # by anything but a count
    found: float = 0  # by a count
    is_counted: bool = False


class Habits:
    """Of one household, as of today. `counted` is the last day on which someone looked at each food."""

    def __init__(
        self,
        pantry: Pantry,
        entries: Iterable[Entry],
        now: datetime,
        told: Mapping[FoodId, Pace],
        counted: Mapping[FoodId, date],
    ) -> None:
        today = now.date()
        self._pantry, self._today, self._told = pantry, today, told
        self._units: dict[FoodId, Quantity] = {food: pace.quantity for food, pace in told.items()}
        self._days: dict[FoodId, dict[date, _Day]] = {}
        for entry in standing(entries):
            if not entry.undoes and now - entry.at <= _REMEMBERED:
                for move in entry.moves:
                    self._note(move, entry.reason, entry.at.astimezone(now.tzinfo).date())
        for food, day in counted.items():
            if today - day <= _REMEMBERED and (days := self._days.get(self._as_told(food))):
                days.setdefault(day, _Day()).is_counted = True

    def paces(self) -> dict[FoodId, Pace]:
        """Those that were told, and a week's worth of those that have been learned."""
        rates = ((food, self._rate(food)) for food in self._days if food not in self._told)
        learned = {food: Pace(quantity=_rounded(self._units[food], 7 * rate), days=7) for food, rate in rates if rate}
        return {**self._told, **learned}

    def guesses(self) -> list[Guess]:
        """For the usual foods that the books have some of: first what has run out, and last what is as they say."""
        found = (self._guess(food, rate) for food in sorted({*self._days, *self._told}) if (rate := self._rate(food)))
        return sorted(filter(None, found), key=lambda guess: (not guess.is_news, guess.amount > 0))

    def _note(self, move: Move, reason: Reason, on: date) -> None:
        food = self._as_told(move.food)
        self._units.setdefault(food, move.lot.quantity)
        day = self._days.setdefault(food, {}).setdefault(on, _Day())
        change = self._amount(food, move.after) - self._amount(food, move.before)
        if reason is Reason.COUNTED:
            day.found, day.is_counted = day.found + change, True
        else:
            day.change += change
            day.bought += change * (reason is Reason.BOUGHT)

    def _rate(self, food: FoodId) -> float:
        """A day."""
        if pace := self._told.get(food):
            return float(pace.quantity.amount or 0) / pace.days
        days, seen = self._days[food], dict[int, float]()
        books = unlogged = self._opening(food)
        for on, day in sorted(days.items()):
            after = books + day.change + day.found
            if day.is_counted:
                seen[on.toordinal()] = unlogged + day.change - after
            elif day.bought:  # people buy more of what has all but gone
                seen[on.toordinal()] = unlogged
            books, unlogged = after, unlogged + day.change
        if is_leftover(food) or len(seen) < _FEWEST_SIGHTINGS or (span := max(seen) - min(seen)) < _SHORTEST_WATCH:
            return 0
        rate = linear_regression(list(seen), list(seen.values())).slope
        bought = sum(day.bought for on, day in days.items() if on.toordinal() < max(seen))
        least = _LEAST_OF_AN_INGREDIENT if catalogue.food(food).is_an_ingredient else _LEAST_UNLOGGED
        return rate if rate * span > least * bought else 0

    def _guess(self, food: FoodId, rate: float) -> Guess | None:
        lots, days = self._lots(food), self._days.get(food, {})
        if not lots:
            return None
        books = level = self._opening(food)
        last = min((*days, *(lot.bought for lot in lots), self._today))
        for on, day in sorted(days.items()):
            books += day.change + day.found
            level = books if day.is_counted else max(0, max(0, level - rate * (on - last).days) + day.change)
            last = on
        edible = self._total(food, (lot for lot in lots if not _is_past_saving(lot, self._today)))
        is_just_counted = last == self._today and days.get(last, _Day()).is_counted
        level = level if is_just_counted else min(level - rate * (self._today - last).days, edible)
        purchases = [day.bought for day in days.values() if day.bought]
        usual = median(purchases) if purchases else 7 * rate
        unit, name = self._units[food], lots[-1].name if lots[-1].food == food else ""
        left = _rounded(unit, level if level > _NEXT_TO_NOTHING * usual else 0)
        if level >= (1 - _WORTH_SAYING) * books:  # near enough: exact books are not rounded for nothing
            held = (catalogue.food(lot.food).convert(lot.quantity, unit.unit) or 0 for lot in lots)
            left = unit.but(amount=Fraction(sum(held)))
        low = _rounded(unit, _DAYS_TO_NEXT_SHOP * rate).amount
        return Guess(left=Item(food=food, name=name, quantity=left), lots=lots, usual=_rounded(unit, usual), low=low)

    def _opening(self, food: FoodId) -> float:
        """What the books had before the first of the entries."""
        changes = (day.change + day.found for day in self._days.get(food, {}).values())
        return self._total(food, self._lots(food)) - sum(changes)

    def _lots(self, food: FoodId) -> list[Lot]:
        kinds = self._pantry.kinds_of(food) if food in self._told else [food]
        kinds = [kind for kind in kinds if self._as_told(kind) == food]
        lots = (lot for kind in kinds for lot in self._pantry.lots_of(kind) if self._amount(food, lot))
        return sorted(lots, key=lambda lot: (lot.expires or date.max, lot.bought))

    def _as_told(self, food: FoodId) -> FoodId:
        """Who drinks a litre of milk a day drinks it of whichever kind there is."""
        return next((kin for kin in catalogue.lineage(food) if kin in self._told), food)

    def _total(self, food: FoodId, lots: Iterable[Lot]) -> float:
        return sum(self._amount(food, lot) for lot in lots)

    def _amount(self, food: FoodId, lot: Lot | None) -> float:
        """What was put in the freezer to keep is not being eaten."""
        if not lot or (lot.place is Place.FREEZER and catalogue.food(lot.food).place is not Place.FREEZER):
            return 0
        return float(catalogue.food(lot.food).convert(lot.quantity, self._units[food].unit) or 0)


def _rounded(like: Quantity, amount: float) -> Quantity:
    """No finer than a glance would tell, and nothing only for nothing."""
    if like.unit in (Unit.G, Unit.ML):
        step = Fraction(50 if amount >= 300 else 10 if amount >= 30 else 1)
    else:
        step = Fraction(1, 4 if like.unit is Unit.CONTAINER and amount < 2 else 1)
    return like.but(amount=max(int(amount > 0), round(amount / step)) * step)


def is_measurable(item: Item) -> bool:
    """Against a pack. Three coffees are neither three packs nor three cups of powder."""
    food, unit = catalogue.food(item.food), item.quantity.unit
    if catalogue.is_a(food.id, FoodId("coffee")):
        return unit in (Unit.G, Unit.CONTAINER)
    return not food.pack or food.convert(item.quantity, food.pack.unit) is not None


def past_saving(pantry: Pantry, today: date, guesses: Iterable[Guess]) -> list[Lot]:
    """The other lots that are unlikely to be there still."""
    guessed = {lot.id for guess in guesses for lot in guess.lots}
    return [lot for lot in pantry.lots.values() if lot.id not in guessed and _is_past_saving(lot, today)][:MOST_GUESSED]


def _is_past_saving(lot: Lot, today: date) -> bool:
    """Fresh food, days past its date."""
    keeps = catalogue.food(lot.food).keeps.get(lot.place)
    is_fresh = lot.use_by or (keeps is not None and keeps <= _PERISHES_WITHIN)
    is_overdue = lot.expires is not None and (today - lot.expires).days > _DAYS_PAST_SAVING
    return is_fresh and is_overdue and lot.place is not Place.FREEZER


def make_so(moves: Iterable[Move], pantry: Pantry) -> bool:
    """Not where someone has touched one of the lots since: they know better."""
    moves = list(moves)
    if is_current := all(pantry.lots.get(move.lot.id) == move.before for move in moves):
        for move in moves:
            pantry.replace(move.before, move.after)
    return is_current

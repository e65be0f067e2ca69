"""What it costs to use a food on given days: what must be bought for that, and what is then left to spoil.

These figures only rank weeks, so they are floats: grams, days from today, and points. A week's cost is the sum of its
foods' costs, which is what makes the search fast.
"""

from dataclasses import dataclass, replace
from datetime import date
from functools import cache, lru_cache
from math import ceil, inf
from typing import NamedTuple

from kitchen import catalogue
from kitchen.cookbook.dish import everyday_foods
from kitchen.data import read_toml
from kitchen.food import FoodId, Place
from kitchen.lot import Lot
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity, Unit
from kitchen.shopping.packs import enough_for

# Points for a gram a serving: thrown away; bought.
_WASTED, _BOUGHT = 1 / 5, 1 / 18
_LINE, _UNUSUAL, _SELDOM = 2.5, 3.0, 8.0  # points for a line on the list, and more where it is no everyday food
_TONIGHT, _SECOND_TRIP = 7.0, 20.0  # points for having to shop before tonight's dinner, or again later in the week
_NOMINAL_GRAMS = {Unit.PIECE: 100, Unit.CONTAINER: 300}  # where the catalogue cannot weigh a food
_SPOONFUL_GRAMS = 5
_STORE_CUPBOARD_DAYS, _PUT_BY = 60, 0.3
_CRUMB = 0.01
_FROZEN = 14  # days: what is in the freezer comes after what will spoil, and before anything to buy


class Use(NamedTuple):
    """`grams` of a food on a day, which bend from `least` to `most` to suit what is there."""

    day: int
    grams: float
    least: float
    most: float


@dataclass(slots=True)
class _Heap:
    due: float
    grams: float
    use_by: bool
    sealed: bool


@dataclass(frozen=True, slots=True)
class _Ware:
    """A food as it is sold."""

    pack: float
    keeps: float
    keeps_opened: float
    use_by: bool
    line: float


def grams_of(food_id: FoodId, quantity: Quantity) -> float:
    """Nothing for "to taste"."""
    return float(quantity.amount or 0) * _grams_in(food_id, quantity.unit)


@cache
def seldom_bought() -> frozenset[FoodId]:
    return frozenset(read_toml("plan.toml")["seldom_bought"])


class Larder:
    def __init__(self, pantry: Pantry, today: date, shopping_day: date, servings: int) -> None:
        self._pantry, self._today, self._servings = pantry, today, servings
        self._shopping_day = (shopping_day - today).days
        self._heaps: dict[FoodId, list[_Heap]] = {}
        self._costs: dict[tuple[FoodId, tuple[Use, ...]], float] = {}

    def cost(self, food: FoodId, uses: tuple[Use, ...]) -> float:
        """Against not using it at all, so it is negative where food is saved. `uses` are in order of day."""
        if (cost := self._costs.get((food, uses))) is None:
            cost = self._costs[food, uses] = self._cost(food, uses)
        return cost

    def _cost(self, food: FoodId, uses: tuple[Use, ...]) -> float:
        if food not in self._heaps:
            self._heaps[food] = [self._heap(lot) for lot in self._pantry.lots_of(food)]
        ware, heaps = _ware(food), [_Heap(one.due, one.grams, one.use_by, one.sealed) for one in self._heaps[food]]
        errands, by_weight, listed = 0.0, 0.0, False
        for use in uses:
            heaps = [heap for heap in heaps if heap.grams > _CRUMB and (heap.due >= use.day or not heap.use_by)]
            there = sum(heap.grams for heap in heaps)
            if not heaps or there < use.least - _CRUMB:
                keeps_till_then = self._shopping_day + ware.keeps >= use.day
                grams = ware.pack * max(1, ceil((use.least - there) / ware.pack))
                due = (self._shopping_day if keeps_till_then else use.day) + ware.keeps
                heaps.append(_Heap(due, grams, ware.use_by, sealed=True))
                errands += ware.line * (not listed) + _TONIGHT * (use.day == 0) + _SECOND_TRIP * (not keeps_till_then)
                # The rest of a pack that keeps will be eaten some other week, and counts for little.
                spare = max(0, grams - use.grams) * (1 - _PUT_BY) * (ware.keeps >= _STORE_CUPBOARD_DAYS)
                by_weight += grams * _risk(due) * _WASTED + _BOUGHT * (grams - spare)
                there, listed = there + grams, True
            by_weight += _WASTED * _draw(heaps, there if there <= use.most else use.grams, use.day, ware)
        return errands + by_weight / self._servings

    def _heap(self, lot: Lot) -> _Heap:
        frozen = lot.place is Place.FREEZER
        due = _FROZEN if frozen else inf if lot.expires is None else (lot.expires - self._today).days
        grams = grams_of(lot.food, lot.quantity) or _ware(lot.food).pack
        return _Heap(due, grams, lot.use_by, sealed=not (lot.opened or frozen))


def _draw(heaps: list[_Heap], grams: float, day: int, ware: _Ware) -> float:
    """Take from the first to expire. Returns the change in the grams that are likely to be thrown away."""
    change = 0.0
    heaps.sort(key=lambda heap: heap.due)
    for heap in tuple(heaps):
        if grams <= 0:
            break
        drawn = min(grams, heap.grams)
        grams, heap.grams = grams - drawn, heap.grams - drawn
        # Past its best, a food soon stops being a rescue and becomes a poor dinner.
        staleness = min(2.0, max(0.0, day - heap.due) / max(1.5, min(ware.keeps, 360) / 4))
        change -= drawn * _risk(heap.due) * (1 - staleness)
        if heap.sealed and day + ware.keeps_opened < heap.due and (rest := heap.grams % ware.pack) > _CRUMB:
            heap.grams -= rest
            heaps.append(opened := replace(heap, due=day + ware.keeps_opened, grams=rest, sealed=False))
            change += rest * (_risk(opened.due) - _risk(heap.due))
    return change


def _risk(due: float) -> float:
    """How likely it is that what the plan leaves of a lot is lost: next week may still save it."""
    return 1 + 0.03 * (7 - max(due, 0)) if due <= 7 else (7 / due) ** 1.5


@lru_cache(maxsize=4096)
def _ware(food_id: FoodId) -> _Ware:
    food = catalogue.food(food_id)
    return _Ware(
        pack=grams_of(food_id, enough_for(food, Quantity.of(1, Unit.G))) if food.pack else _NOMINAL_GRAMS[Unit.PIECE],
        keeps=food.keeps.get(food.place, inf),
        keeps_opened=inf if food.keeps_opened is None or food.place is Place.FREEZER else food.keeps_opened,
        use_by=food.use_by,
        line=_LINE + _UNUSUAL * (food_id not in everyday_foods()) + _SELDOM * (food_id in seldom_bought()),
    )


@lru_cache(maxsize=16384)
def _grams_in(food_id: FoodId, unit: Unit) -> float:
    food, one = catalogue.food(food_id), Quantity.of(1, unit)
    return float(food.convert(one, Unit.G) or food.convert(one, Unit.ML) or _NOMINAL_GRAMS.get(unit, _SPOONFUL_GRAMS))

"""What a household has. It never goes negative, and it does a thing whole or not at all."""

from collections.abc import Callable, Iterable, Mapping, MutableMapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, Food, FoodId, Place
from kitchen.ledger import Move
from kitchen.lexicon import kinship
from kitchen.lot import Item, Keeping, Lot
from kitchen.quantity import CUSTOMARY, Quantity, Unit
from kitchen.region import Measures, american_pack, dialect_in_use, is_its_plural, stems
from kitchen.value import Refusal

MOST_LOTS = 10_000
_A_CRUMB = Fraction(1, 11)
# How far a cook may count on "some" of a food that has no usual pack.
_SOME_WITHOUT_A_PACK = (Quantity.of(500, Unit.G), Quantity.of(500, Unit.ML), Quantity.of(2))


@dataclass(frozen=True, slots=True)
class Shortage:
    food: FoodId
    needed: Quantity
    missing: Quantity
    held: tuple[Quantity, ...]
    name: str = ""

    @property
    def is_incomparable(self) -> bool:
        """The food is there, in units that say nothing of the one asked for: a sprig against a jar."""
        food, unit = catalogue.food(self.food), self.needed.unit
        return bool(self.held) and all(one.amount and food.convert(one, unit) is None for one in self.held)


class Short(Refusal):
    def __init__(self, shortages: Sequence[Shortage]) -> None:
        super().__init__("pantry.short", shortages=shortages)
        self.shortages = shortages


class Pantry:
    """Every change is noted in `moves`, until they are signed into the ledger."""

    def __init__(
        self,
        lots: MutableMapping[str, Lot] | None = None,
        foods: Mapping[str, FoodId] | None = None,
        keeps: Mapping[str, Keeping] | None = None,
    ) -> None:
        """Given the food of each lot, it looks at no lot until it is wanted."""
        self.lots = {} if lots is None else lots
        self.keeps = {} if keeps is None else keeps
        self.moves: list[Move] = []
        self._by_food: dict[FoodId, list[str]] = {}
        for key, food in foods.items() if foods else ((key, lot.food) for key, lot in self.lots.items()):
            self._by_food.setdefault(food, []).append(key)

    @classmethod
    def of(cls, items: Iterable[Item], today: date) -> "Pantry":
        pantry = cls()
        pantry.add(items, today)
        return pantry

    def __contains__(self, food: FoodId) -> bool:
        return food in self._by_food

    def copy(self) -> "Pantry":
        """A pantry to try things on."""
        return Pantry(dict(self.lots), keeps=self.keeps)

    def part(self, foods: Iterable[FoodId]) -> "Pantry":
        """A copy of these foods alone, to try things on and then `follow`."""
        return Pantry({lot.id: lot for food in foods for lot in self._unsorted(food)}, keeps=self.keeps)

    def follow(self, trial: "Pantry") -> None:
        """Do here what was done to a copy."""
        more = sum((move.before is None) - (move.after is None) for move in trial.moves)
        if more > 0 and len(self.lots) + more > MOST_LOTS:
            raise Refusal("pantry.full", most=MOST_LOTS)
        for move in trial.moves:
            self.replace(move.before, move.after)

    def safe(self, today: date) -> "Pantry":
        """A copy without what is past its use-by date."""
        return Pantry({key: lot for key, lot in self.lots.items() if lot.is_safe(today)})

    def foods(self) -> list[FoodId]:
        return list(self._by_food)

    def lots_of(self, food: FoodId) -> list[Lot]:
        """In the order they are taken: the first to expire first."""
        return sorted(self._unsorted(food), key=_first_out)

    def name_of(self, food: FoodId, today: date = date.min) -> str:
        """That of the lot which is cooked first. Empty where it goes by the catalogue's."""
        return next((lot.name for lot in self.lots_of(food) if lot.is_safe(today)), "")

    def called(self, unknown: FoodId) -> list[FoodId]:
        """The foods with a lot whose name has all the words of an unknown food's: "pace" is the Pace picante."""
        said = {*stems(unknown.removeprefix(OWN)).split()} if unknown.startswith(OWN) else set()
        lots = (lot for lot in self.lots.values() if said <= {*stems(lot.name).split()}) if said else ()
        in_the_plural = [food for food in self.foods() if is_its_plural(unknown, food)]
        return in_the_plural or list(dict.fromkeys(lot.food for lot in lots))

    def singled_out(self, item: Item, today: date) -> list[Lot]:
        """The lots meant: in that place, open, of that name, the old one. A clue that fits none is ignored."""
        lots = self.lots_of(item.food)
        day = today - timedelta(days=item.which == "yesterday")
        clues: list[Callable[[Lot], object]] = [
            lambda lot: lot.place is item.place,
            lambda lot: item.spot and lot.spot == item.spot,
            lambda lot: item.opened and lot.opened,
            lambda lot: item.name and stems(lot.name) == stems(item.name),
            lambda lot: item.which in ("today", "yesterday") and lot.bought == day,
        ]
        for fits in clues:
            lots = [lot for lot in lots if fits(lot)] or lots
        if not (item.which and lots):
            return lots
        lots.sort(key=lambda lot: (lot.bought, lot.opened is None))
        return lots[:1] if item.which == "oldest" else lots[-1:]

    def kinds_of(self, family: FoodId) -> list[FoodId]:
        """The foods in stock that are a `family`: itself first, then the first to expire."""
        kinds = [food for food in self._by_food if catalogue.is_a(food, family)]
        return sorted(kinds, key=lambda food: (food != family, _first_out(self.lots_of(food)[0])))

    def held(self, food: FoodId) -> tuple[Quantity, ...]:
        """The lots of a food, summed by unit."""
        return summed(lot.quantity for lot in self._unsorted(food))

    def is_unmeasured(self, food: FoodId) -> bool:
        """Whether part of the food is only "some", so that a cook should look before counting on it."""
        return any(lot.quantity.amount is None for lot in self._unsorted(food))

    def add(self, items: Iterable[Item], today: date) -> None:
        lots = [self.lot_for(item, today) for item in items]
        _check_amounts(lot.quantity for lot in lots)
        if len(self.lots) + len(lots) > MOST_LOTS:
            raise Refusal("pantry.full", most=MOST_LOTS)
        for lot in lots:
            self._put_with_its_twin(lot)

    def lot_for(self, item: Item, today: date) -> Lot:
        """Placed and dated as this household keeps it."""
        if not (keeping := self._keeping(item.food)):
            return Lot.of(item, today)
        return keeping.dated(Lot.of(item.but(place=item.place or keeping.place), today))

    def shelve(self, lot: Lot) -> None:
        """Put in a lot that was made elsewhere, dated as this household keeps it."""
        self._put_with_its_twin(keeping.dated(lot) if (keeping := self._keeping(lot.food)) else lot)

    def _put_with_its_twin(self, lot: Lot) -> None:
        for twin in self._unsorted(lot.food):
            if twin.is_like(lot) and (twin.quantity.amount is None) == (lot.quantity.amount is None):
                if twin.quantity.amount is not None and lot.quantity.amount is not None:
                    self.replace(twin, twin.holding(twin.quantity.amount + lot.quantity.amount))
                return
        self.replace(None, lot)

    def shortages(self, needs: Iterable[Item], today: date | None = None) -> list[Shortage]:
        """What `take` would lack."""
        return self._draw(needs, today)[1]

    def within(self, needs: Iterable[Item], today: date | None = None) -> tuple[list[Item], list[Item]]:
        """The part of these needs that is there, and the rest. What cannot be set against the stock is in neither."""
        needs = merged(needs)
        short = {(one.food, one.needed.unit): one for one in self.shortages(needs, today)}
        there, rest = [], []
        for need in needs:
            if not (lack := short.get((need.food, need.quantity.unit))):
                there.append(need)
            elif not lack.is_incomparable:
                rest.append(need.but(quantity=lack.missing))
                if amount := (need.quantity.amount or 0) - (lack.missing.amount or 0):
                    there.append(need.but(quantity=need.quantity.but(amount=amount)))
        return there, rest

    def take(self, needs: Iterable[Item], today: date | None = None) -> None:
        """Take all of it or raise `Short`. With `today`, what is past its use-by date is left alone.

        "To taste" takes nothing, and "some" in the pantry stays "some".
        """
        needs = list(needs)
        _check_amounts(need.quantity for need in needs)
        left, shortages = self._draw(needs, today)
        if shortages:
            raise Short(shortages)
        for key, amount in left.items():
            lot = self.lots[key]
            self.replace(lot, lot.holding(amount) if amount else None)

    def finish(self, food: FoodId) -> None:
        for lot in self.lots_of(food):
            self.replace(lot, None)

    def count(self, item: Item, today: date) -> None:
        """Make the stock of a food what someone says it is, keeping the dates of what remains.

        A count of the freezer says nothing of the rest of the house, nor the other way round where a place is named.
        """
        food, lots = catalogue.food(item.food), self._counted(item, today)
        said = food.storable(item.quantity)
        amounts = [_as_counted(lot, said) for lot in lots]
        there = sum(amount for amount in amounts if amount)
        if said.amount is None and lots:
            for lot in lots if item.expires else ():
                self.replace(lot, lot.but(expires=item.expires, estimated=False, use_by=Lot.of(item, today).use_by))
        elif said.amount is None or None in amounts or item.expires:
            for lot in lots:
                self.replace(lot, None)
            self.add([item], today)
        elif item.which and len(lots) == 1:
            self.replace(lots[0], lots[0].but(quantity=said, unit_price=_repriced(lots[0], said.amount)))
        elif said.amount > there:
            self.add([item.but(quantity=said.but(amount=said.amount - there))], today)
        elif said.amount < there:
            excess = there - said.amount
            for lot, amount in zip(lots, filter(None, amounts), strict=True):
                if (left := amount - excess) < amount:
                    self.replace(lot, lot.holding((lot.quantity.amount or 0) * left / amount) if left > 0 else None)
                excess -= amount
        if said.amount is not None and None not in amounts:
            self._hold_in(said, self._counted(item, today))

    def undo(self, moves: Sequence[Move]) -> None:
        """Take these moves back, or refuse where a later change stands in the way."""
        now: dict[str, Lot | None] = {}
        for move in reversed(moves):
            key = move.lot.id
            now[key] = _reverted(now[key] if key in now else self.lots.get(key), move)
        for key, lot in now.items():
            self.replace(self.lots.get(key), lot)

    def replace(self, before: Lot | None, after: Lot | None) -> None:
        """The one place where a lot changes. `before` and `after` have the same id."""
        if before == after:
            return
        if before:
            self._by_food[before.food].remove(before.id)
            if not self._by_food[before.food]:
                del self._by_food[before.food]
            if not after:
                del self.lots[before.id]
        if after:
            self.lots[after.id] = after
            self._by_food.setdefault(after.food, []).append(after.id)
        self.moves.append(Move(before=before, after=after))

    def _counted(self, item: Item, today: date) -> list[Lot]:
        frozen = item.place is Place.FREEZER
        lots = [lot for lot in self.lots_of(item.food) if not item.place or (lot.place is Place.FREEZER) == frozen]
        named = [lot for lot in lots if item.name and stems(lot.name) == stems(item.name)]
        if named and all(lot.name for lot in lots):  # the red peppers say nothing of the yellow ones
            lots = named
        if item.spot:  # nor does the chest freezer say anything of the other one
            return [lot for lot in lots if lot.spot == item.spot]
        return self.singled_out(item.but(place=None), today) if item.which else lots

    def _hold_in(self, said: Quantity, lots: Iterable[Lot]) -> None:
        """Who has counted 2 apples has 2 apples, and not 364 g."""
        for lot in lots:
            if amount := _as_counted(lot, said):
                self.replace(lot, lot.but(quantity=said.but(amount=amount)))

    def _unsorted(self, food: FoodId) -> list[Lot]:
        return [self.lots[key] for key in self._by_food.get(food, ())]

    def _keeping(self, food: FoodId) -> Keeping | None:
        """Until more is known, "chipped ham" is kept as ham is: what may spoil does not wait in the cupboard."""
        if food in self.keeps or not (head := kinship.head_of(food)):
            return self.keeps.get(food)
        known = catalogue.food(head)
        return Keeping.of(known) if known.use_by else None

    def _draw(self, needs: Iterable[Item], today: date | None) -> tuple[dict[str, Fraction], list[Shortage]]:
        """What would be left in each lot that is touched, and what would be short."""
        left: dict[str, Fraction] = {}
        shortages = []
        for need in merged(needs):
            food = catalogue.food(need.food)
            lots = [lot for lot in self.lots_of(need.food) if today is None or lot.is_safe(today)]
            if need.name:  # the diced tomatoes before the crushed
                lots.sort(key=lambda lot: stems(lot.name) != stems(need.name))
            wanted = need.quantity.amount
            for lot in lots:
                there = left.get(lot.id, lot.quantity.amount)
                rate = _rate(food, need.quantity, lot.quantity)
                if wanted and there and rate:
                    due = _without_crumbs(wanted * rate, there, need.quantity, lot.quantity)
                    left[lot.id] = max(there - due, Fraction(0))
                    wanted = max(due - there, Fraction(0)) / rate
            missing = need.quantity.but(amount=wanted)
            if not lots or (
                wanted and not (any(lot.quantity.amount is None for lot in lots) and _is_some(food, missing))
            ):
                held = summed(lot.quantity for lot in lots)
                shortages.append(Shortage(need.food, need.quantity, missing, held, need.name))
        return left, shortages


def summed(quantities: Iterable[Quantity]) -> tuple[Quantity, ...]:
    """One quantity for each unit, and one "some" where there is any."""
    totals: dict[Unit | None, Quantity] = {}
    for quantity in quantities:
        key = None if quantity.amount is None else quantity.unit
        so_far = totals[key].amount if key in totals else None
        if so_far and quantity.amount:  # it is shown as the larger part was
            quantity = (quantity if quantity.amount > so_far else totals[key]).but(amount=so_far + quantity.amount)
        totals[key] = quantity
    return tuple(totals.values())


def merged(items: Iterable[Item]) -> list[Item]:
    """Repeats of a food in one unit, summed."""
    by_food: dict[FoodId, list[Item]] = {}
    for item in items:
        by_food.setdefault(item.food, []).append(item)
    return [
        Item(food=food, quantity=total, name=alike[0].name)
        for food, alike in by_food.items()
        for total in summed(item.quantity for item in alike)
    ]


def _rate(food: Food, need: Quantity, held: Quantity) -> Fraction | None:
    """One of the need's unit, in the lot's. A pack is an American one there, and where it is set against ounces."""
    if need.each and held.unit in (Unit.PIECE, Unit.CONTAINER):  # four fillets of 6 oz are four fillets
        return 1 / need.each
    is_in_ounces = need.given in CUSTOMARY or held.given in CUSTOMARY
    if Unit.CONTAINER in (need.unit, held.unit) and (
        is_in_ounces or dialect_in_use.get().region.measures is Measures.US
    ):
        size = held.but(amount=held.each) if held.each else american_pack(food.id)
        food = replace(food, pack=size or food.pack)
    return food.convert(Quantity(amount=Fraction(1), unit=need.unit), held.unit)


def _as_counted(lot: Lot, said: Quantity) -> Fraction | None:
    """How much a lot is, in the unit of a count."""
    rate = _rate(catalogue.food(lot.food), said, lot.quantity)
    return lot.quantity.amount / rate if lot.quantity.amount and rate else None


def _without_crumbs(due: Fraction, there: Fraction, need: Quantity, held: Quantity) -> Fraction:
    """A converted amount that is nearly the lot, or nearly whole tins, is just that: 14.5 oz opens no second 400 g."""
    is_customary = need.given in CUSTOMARY, held.given in CUSTOMARY
    if need.unit is held.unit and is_customary[0] == is_customary[1] and not held.each:
        return due
    pack = Fraction(1) if held.unit is Unit.CONTAINER else held.each
    wholes = [round(due / pack) * pack] if pack else []
    return next((near for near in (there, *wholes) if abs(due - near) <= min(due, near) * _A_CRUMB), due)


def _first_out(lot: Lot) -> tuple[date, bool, date, str]:
    return lot.expires or date.max, lot.opened is None, lot.bought, lot.id


def _repriced(lot: Lot, amount: Fraction) -> Fraction | None:
    """It cost what it did, whatever it weighed."""
    return lot.unit_price and lot.quantity.amount and amount and lot.unit_price * lot.quantity.amount / amount


def _check_amounts(quantities: Iterable[Quantity]) -> None:
    if any(quantity.amount is not None and quantity.amount <= 0 for quantity in quantities):
        raise Refusal("pantry.not_positive")


def _is_some(food: Food, quantity: Quantity) -> bool:
    """Whether "some" of a food can be expected to cover the quantity."""
    for most in (food.pack, *_SOME_WITHOUT_A_PACK) if food.pack else _SOME_WITHOUT_A_PACK:
        if most.amount and (amount := food.convert(quantity, most.unit)) is not None:
            return amount <= most.amount
    return True


def _reverted(now: Lot | None, move: Move) -> Lot | None:
    if now == move.after:
        return move.before
    change = move.change.quantity.amount
    only_the_amount = move.before is None or move.after is None or move.before.is_like(move.after)
    there = now.quantity.amount if now else Fraction(0)
    if change is None or there is None or not only_the_amount or there < change:
        raise Refusal("pantry.undo_blocked", food=catalogue.food(move.food))
    return (now or move.lot).holding(there - change) if there > change else None

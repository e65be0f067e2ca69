"""From the foods that a recipe asks for to the ones in the pantry."""

from collections.abc import Iterable
from datetime import date
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, FoodId
from kitchen.lexicon import kinship
from kitchen.lot import Item
from kitchen.pantry import Pantry, summed
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.recipe import Ingredient, Order
from kitchen.region import dialect_in_use


def is_staple(food: FoodId, order: Order) -> bool:
    return not order.staples.isdisjoint(catalogue.lineage(food))


class Counter:
    """Where a recipe's food is set out, so that two ingredients never count on the same stock."""

    def __init__(self, pantry: Pantry, order: Order) -> None:
        self._pantry, self._order = pantry, order
        self._set_out: list[Item] = []

    def pin(self, ingredients: Iterable[Ingredient]) -> tuple[Ingredient, ...]:
        """The ingredients as real foods, in their order, summed, and without the optional ones that cannot be had."""
        asked = _summed(ingredients)
        # Spaghetti choose before "pasta", which anything will do for.
        turns = sorted(asked, key=lambda one: (one.optional, -len(catalogue.lineage(one.food))))
        pinned = {one: self._pin(one) for one in turns}
        return _summed(real for one in asked for real in pinned[one])

    def has_expired(self, food: FoodId) -> bool:
        lots = (lot for kind in self._stocked(food) for lot in self._pantry.lots_of(kind))
        return not all(lot.is_safe(self._order.today) for lot in lots)

    def _pin(self, asked: Ingredient) -> list[Ingredient]:
        if is_staple(asked.food, self._order):
            kind = next(filter(self._order.allows, (asked.food, *kinship.kinds(asked.food))), None)
            return [asked.but(food=kind or asked.food)] if kind or not asked.optional else []
        usable = [food for food in self._stocked(asked.food) if self._first_date(food)]
        allowed = [food for food in usable if self._order.allows(food)]
        allowed.sort(key=lambda food: (food != asked.food, catalogue.is_a(asked.food, food), self._first_date(food)))
        shares, enough = self._share([_measured_for(food, asked) for food in allowed])
        if asked.optional and not enough:
            return []
        if not shares:
            # Naming the forbidden food in stock tells the truth; a shopper can buy another kind.
            buyable = self._order.will_shop and self._order.allows(asked.food)
            stand_in = allowed or ([] if buyable or asked.food in usable else usable) or [asked.food]
            shares = [_measured_for(stand_in[0], asked)]
        self._set_out += shares
        names = {one.food: self._pantry.name_of(one.food, self._order.today) for one in shares}
        names[asked.food] = asked.name
        return [asked.but(food=one.food, quantity=one.quantity, name=names[one.food]) for one in shares]

    def _share(self, choices: list[Item]) -> tuple[list[Item], bool]:
        """The first choice that is enough, or else what each has, the last being asked for all the rest."""
        parts: list[tuple[Item, Fraction]] = []
        rest = Fraction(1)
        for choice in choices:
            part = self._part_in_stock(choice)
            if part == 1:
                return [choice], True
            if part := min(part, rest):
                parts.append((choice, part))
                rest -= part
        if parts:
            parts[-1] = (parts[-1][0], parts[-1][1] + rest)
        return [choice.but(quantity=choice.quantity.times(part)) for choice, part in parts], not rest

    def _part_in_stock(self, item: Item) -> Fraction:
        if not item.quantity.amount:
            return Fraction(1)
        before = [one for one in self._set_out if one.food == item.food]
        shortages = self._pantry.shortages([*before, item], self._order.today)
        if any(shortage.needed.unit is not item.quantity.unit for shortage in shortages):
            return Fraction(0)
        missing = sum(shortage.missing.amount or 0 for shortage in shortages)
        return max(Fraction(0), 1 - missing / item.quantity.amount)

    def _stocked(self, food: FoodId) -> list[FoodId]:
        if food.startswith(OWN) and food not in self._pantry:
            if meant := dialect_in_use.get().meaning(food.removeprefix(OWN)):  # since the card was written
                food = meant
            elif food not in self._order.labels and len(called := self._pantry.called(food)) == 1:
                return called  # a recipe's "Pace" is the one jar of that name
        general = [family for family in catalogue.lineage(food)[1:] if kinship.may_stand_for(family, food)]
        return [one for one in (food, *kinship.kinds(food), *general) if one in self._pantry]

    def _first_date(self, food: FoodId) -> date | None:
        lots = (lot for lot in self._pantry.lots_of(food) if lot.is_safe(self._order.today))
        return next((lot.expires or date.max for lot in lots), None)


def _measured_for(food: FoodId, asked: Ingredient) -> Item:
    """By weight where the asked measure would mislead: two tomatoes are not two cherry tomatoes."""
    theirs, ours = (catalogue.food(one).convert(asked.quantity, Unit.G) for one in (asked.food, food))
    if theirs and not (ours and Fraction(1, 2) <= ours / theirs <= 2):
        return Item(food=food, quantity=Quantity.of(max(round(theirs), 1), Unit.G))
    return Item(food=food, quantity=asked.quantity)


def _summed(ingredients: Iterable[Ingredient]) -> tuple[Ingredient, ...]:
    """A line for each food and unit. "To taste" adds nothing to an amount of the same food."""
    groups: dict[tuple[FoodId, bool], list[Ingredient]] = {}
    for one in ingredients:
        groups.setdefault((one.food, one.optional), []).append(one)
    return tuple(
        lines[0].but(quantity=total)
        for lines in groups.values()
        for total in summed(one.quantity for one in lines if one.quantity.amount is not None) or (SOME,)
    )

"""Food on its way into the pantry, and food in it."""

from datetime import date, timedelta
from fractions import Fraction
from typing import Any, Literal, Self

from pydantic import Field

from kitchen import catalogue
from kitchen.food import Food, FoodId, Place
from kitchen.quantity import SOME, Quantity
from kitchen.value import Value, new_id

Which = Literal["oldest", "newest", "today", "yesterday"]  # by when it was bought


class Item(Value):
    """A food and an amount as someone gave them. What is None was not said."""

    food: FoodId
    quantity: Quantity = SOME
    place: Place | None = None
    expires: date | None = None
    use_by: bool | None = None  # False is "best before"
    opened: bool = False
    price: Fraction | None = None  # of the whole amount
    bought: date | None = None
    name: str = ""  # as it was given, where that is not the catalogue's
    spot: str = ""  # the household's name for the place: "chest freezer"
    which: Which | None = None  # of several lots

    def but(self, **changes: Any) -> Self:
        """Another food does not keep this one's name."""
        return super().but(**({"name": ""} if changes.get("food", self.food) != self.food else {}) | changes)


class Keeping(Value):
    """Where and how long a food keeps, where the catalogue does not know."""

    place: Place
    days: int = Field(ge=0, le=10_000)
    use_by: bool = False

    @classmethod
    def of(cls, food: Food) -> Self | None:
        days = food.keeps.get(food.place)
        return cls(place=food.place, days=days, use_by=food.use_by) if days else None

    def learnt(self, lot: "Lot", unknown: Food) -> "Lot":
        """A lot that went in as an `unknown` food is dated, and moved unless someone said where it is."""
        return self.dated(lot.but(place=self.place) if lot.place is unknown.place and not lot.spot else lot)

    def dated(self, lot: "Lot") -> "Lot":
        """Unless it has a date of its own, or is frozen."""
        is_overruled = lot.estimated and lot.place is self.place and not (lot.opened or lot.thawed)
        if (lot.expires and not is_overruled) or (lot.place is Place.FREEZER and self.place is not Place.FREEZER):
            return lot
        return lot.but(expires=lot.bought + timedelta(days=self.days), estimated=True, use_by=self.use_by)


class Lot(Value):
    id: str
    food: FoodId
    quantity: Quantity
    place: Place
    bought: date
    expires: date | None = None
    estimated: bool = False  # the date comes from the catalogue, not from the pack
    use_by: bool = False
    opened: date | None = None
    frozen: date | None = None
    thawed: date | None = None
    unit_price: Fraction | None = None  # of one of `quantity.unit`
    name: str = ""
    spot: str = ""

    @classmethod
    def of(cls, item: Item, today: date) -> Self:
        food = catalogue.food(item.food)
        quantity, place = food.storable(item.quantity), item.place or food.place
        days = food.keeps.get(place, food.keeps.get(food.place))
        if item.opened and food.keeps_opened is not None and place is not Place.FREEZER:
            days = min(food.keeps_opened, days or food.keeps_opened)
        estimate = None if days is None else (item.bought or today) + timedelta(days=days)
        return cls(
            id=new_id(),
            food=item.food,
            quantity=quantity,
            place=place,
            bought=item.bought or today,
            expires=item.expires or estimate,
            estimated=item.expires is None and estimate is not None,
            use_by=food.use_by if item.use_by is None else item.use_by,
            opened=today if item.opened else None,
            frozen=today if place is Place.FREEZER else None,
            unit_price=item.price / quantity.amount if item.price and quantity.amount else None,
            name=item.name,
            spot=item.spot,
        )

    def holding(self, amount: Fraction) -> Self:
        return self.but(quantity=self.quantity.but(amount=amount))

    def is_safe(self, today: date) -> bool:
        """Food due today is usable today, and the freezer stops the clock."""
        return not self.use_by or self.expires is None or self.expires >= today or self.place is Place.FREEZER

    def is_like(self, other: "Lot") -> bool:
        """The same in everything but identity and amount."""
        if (self.expires, self.bought, self.quantity.unit) != (other.expires, other.bought, other.quantity.unit):
            return False  # the usual answer, without making a copy
        return other == self.but(id=other.id, quantity=other.quantity)

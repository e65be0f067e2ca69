"""A household's one shopping list."""

from collections.abc import Iterable, MutableMapping
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId, Place
from kitchen.lot import Item
from kitchen.packs import enough_for
from kitchen.pantry import merged, summed
from kitchen.quantity import SOME, STORED_UNITS, Quantity
from kitchen.value import Refusal, Value, new_id

MOST_LINES = 1000
_NEAR_ENOUGH = Fraction(4, 5)  # 450 g in the bag settles 500 g on the list
_WALK = {aisle: at for at, aisle in enumerate(Aisle)}


class Line(Value):
    id: str = ""
    food: FoodId
    amounts: tuple[Quantity, ...] = (SOME,)  # one for each unit
    is_need: bool = False  # a recipe's amount, which the shop rounds up; otherwise what someone means to buy
    is_food: bool = True
    place: Place | None = None
    note: str = ""  # what was typed beside the name: a brand, a kind
    ticked: bool = False

    @classmethod
    def of(cls, item: Item, *, is_need: bool = False) -> "Line":
        is_need = is_need or item.quantity.unit not in STORED_UNITS
        amount = catalogue.food(item.food).storable(item.quantity)
        return cls(food=item.food, amounts=(amount,), is_need=is_need, place=item.place)

    @property
    def aisle(self) -> Aisle | None:
        """None for what is not food."""
        if not self.is_food:
            return None
        return Aisle.FROZEN if self.place is Place.FREEZER else catalogue.food(self.food).aisle

    def bought(self) -> list[Item]:
        """What it puts in the pantry: the amount that someone typed, or else whole packs."""
        food = catalogue.food(self.food)
        amounts = _in_one_unit(food, self.amounts) if self.is_need else self.amounts
        amounts = tuple(enough_for(food, one) if self.is_need or one.amount is None else one for one in amounts)
        return [Item(food=self.food, quantity=one, place=self.place) for one in amounts if self.is_food]


class ShoppingList:
    """A food has one line, and a second only while the first is already in the trolley."""

    def __init__(self, lines: MutableMapping[str, Line] | None = None) -> None:
        self.lines = {} if lines is None else lines

    def in_walking_order(self, language: str) -> list[Line]:
        """By aisle and name. A tick moves nothing, so a button stays under the thumb."""
        return sorted(
            self.lines.values(),
            key=lambda line: (
                _WALK[line.aisle] if line.aisle else len(_WALK),
                catalogue.food(line.food).name(language).casefold(),
                line.id,
            ),
        )

    def lines_for(self, food: FoodId) -> list[Line]:
        """The lines of the food and of its kinds."""
        return [line for line in self.lines.values() if catalogue.is_a(line.food, food)]

    def add(self, lines: Iterable[Line]) -> list[Line]:
        """Sum each into its food's line. Returns the lines that were touched, as they now stand."""
        twins = {(line.food, line.ticked): line for line in self.lines.values()}
        touched: dict[str, Line] = {}
        for line in lines:
            twin = twins.get((line.food, line.ticked))
            joined = _joined(twin, line) if twin else line.but(id=line.id or new_id())
            twins[line.food, line.ticked] = touched[joined.id] = joined
        if len(twins) > MOST_LINES:
            raise Refusal("list.full", most=MOST_LINES)
        self.lines.update(touched)
        return list(touched.values())

    def lacking(self, shortfall: Iterable[Item]) -> list[Item]:
        """The part of a shortfall that is not listed yet."""
        trial, lacking = ShoppingList(dict(self.lines)), []
        for need in merged(shortfall):
            if rest := trial._set_against(need, trial.lines_for(need.food), enough=Fraction(1)):
                lacking.append(need.but(quantity=rest))
        return lacking

    def top_up(self, shortfall: Iterable[Item]) -> list[Item]:
        """List what is lacking of a shortfall, and return it. Doing so twice adds nothing."""
        lacking = self.lacking(shortfall)
        self.add(Line.of(item, is_need=True) for item in lacking)
        return lacking

    def tick(self, line_id: str, *, ticked: bool) -> None:
        if (line := self.lines.get(line_id)) and line.ticked != ticked:
            del self.lines[line_id]
            self.add([line.but(ticked=ticked)])

    def cross_off(self, bought: Iterable[Item]) -> list[Line]:
        """Take what has come home off the list. Returns what came off, which `add` would put back."""
        before = dict(self.lines)
        for item in bought:
            kin = catalogue.lineage(item.food)
            lines = [line for line in self.lines.values() if line.food in kin]
            lines.sort(key=lambda line: (kin.index(line.food), not line.ticked))
            self._set_against(item, lines, enough=_NEAR_ENOUGH)
        return [_less(line, self.lines.get(key)) for key, line in before.items() if self.lines.get(key) is not line]

    def _set_against(self, item: Item, lines: list[Line], *, enough: Fraction) -> Quantity | None:
        """Lower these lines by the item, and return what is left of it. Amounts that cannot be compared cancel out."""
        food, rest = catalogue.food(item.food), item.quantity
        for line in lines:
            remaining = []
            for listed in line.amounts:
                if listed.amount is None and rest.amount and food.pack:
                    if (pack := food.convert(food.pack, rest.unit)) is not None:
                        rest = rest.but(amount=max(rest.amount - pack, Fraction(0)))
                        continue
                there = food.convert(rest, listed.unit)
                if rest.amount == 0:
                    remaining.append(listed)
                elif not there or listed.amount is None:
                    rest = rest.but(amount=Fraction(0))
                else:
                    rest = rest.times(max(1 - listed.amount / there, Fraction(0)))
                    if there < listed.amount * enough:
                        remaining.append(listed.but(amount=listed.amount - there))
            if not remaining:
                del self.lines[line.id]
            elif tuple(remaining) != line.amounts:
                self.lines[line.id] = line.but(amounts=tuple(remaining))
        return None if rest.amount == 0 else rest


def _joined(line: Line, more: Line) -> Line:
    measured = summed(one for one in (*line.amounts, *more.amounts) if one.amount is not None)
    return line.but(
        amounts=measured or (SOME,),
        is_need=line.is_need or more.is_need,
        place=more.place or line.place,
        note=more.note or line.note,
    )


def _less(line: Line, left: Line | None) -> Line:
    kept = {one.unit: one.amount or 0 for one in left.amounts} if left else {}
    amounts = (one.but(amount=one.amount and one.amount - kept.get(one.unit, 0)) for one in line.amounts)
    return line.but(amounts=tuple(one for one in amounts if one.amount != 0))


def _in_one_unit(food: Food, amounts: tuple[Quantity, ...]) -> tuple[Quantity, ...]:
    """So that 2 eggs and 100 g of egg are one box."""
    unit = amounts[0].unit
    converted = ((food.convert(one, unit), one) for one in amounts)
    return summed(Quantity(amount=amount, unit=unit) if amount else one for amount, one in converted)

"""A household's one shopping list."""

from collections.abc import Collection, Iterable, MutableMapping
from dataclasses import replace
from datetime import datetime
from fractions import Fraction
from hashlib import blake2s

from kitchen import catalogue
from kitchen.food import Aisle, Food, FoodId, Place
from kitchen.lot import Item
from kitchen.pantry import merged, summed
from kitchen.quantity import SOME, STORED_UNITS, Quantity, Unit
from kitchen.shopping.packs import enough_for
from kitchen.value import Refusal, Value, new_id

MOST_LINES = 1000
LONGEST_NOTE = 60
_NEAR_ENOUGH = Fraction(4, 5)  # 450 g in the bag settles 500 g on the list
_WALK = {aisle: at for at, aisle in enumerate(Aisle)}


class ListLine(Value):
    id: str = ""
    food: FoodId
    amounts: tuple[Quantity, ...] = (SOME,)  # one for each unit
    is_need: bool = False  # a recipe's amount, which the shop rounds up; otherwise what someone means to buy
    is_food: bool = True
    place: Place | None = None
    note: str = ""  # what was typed beside the name: a brand, a kind
    ticked: bool = False
    name: str = ""  # as it was given, where that is not the catalogue's
    shop: str = ""

    @classmethod
    def of(cls, item: Item, *, is_need: bool = False) -> "ListLine":
        is_need = is_need or item.quantity.unit not in STORED_UNITS
        amount = catalogue.food(item.food).storable(item.quantity)
        return cls(food=item.food, amounts=(amount,), is_need=is_need, place=item.place, name=item.name)

    @property
    def aisle(self) -> Aisle | None:
        """None for what is not food."""
        if not self.is_food:
            return None
        return Aisle.FROZEN if self.place is Place.FREEZER else catalogue.food(self.food).aisle

    def in_place_of(self, old: "ListLine | None") -> "ListLine":
        """A new amount keeps the line's name, note, place and shop."""
        return _joined(old, self).but(amounts=self.amounts, is_need=self.is_need, ticked=False) if old else self

    def bought(self, pack: Quantity | None = None) -> list[Item]:
        """What it puts in the pantry: the amount that someone typed, or else whole packs.

        `pack` is the household's own, where it has one.
        """
        food = catalogue.food(self.food)
        if pack and (self.amounts == (SOME,) or pack.unit is not Unit.CONTAINER):
            food = replace(food, pack=pack)
        amounts = _in_one_unit(food, self.amounts) if self.is_need else self.amounts
        amounts = tuple(enough_for(food, one) if self.is_need or one.amount is None else one for one in amounts)
        return [Item(food=self.food, quantity=one, place=self.place, name=self.name) for one in amounts if self.is_food]


class ShoppingList:
    """A food has one line, and a second only while the first is already in the trolley."""

    def __init__(self, lines: MutableMapping[str, ListLine] | None = None, written: datetime | None = None) -> None:
        self.lines = {} if lines is None else lines
        self.written = written  # when anyone last added to it, unless something has been bought since

    def copy(self) -> "ShoppingList":
        return ShoppingList(dict(self.lines))

    def ticked(self) -> list[ListLine]:
        return [line for line in self.lines.values() if line.ticked]

    def in_walking_order(self, language: str) -> list[ListLine]:
        """By aisle and name. A tick moves nothing, so a button stays under the thumb."""
        return sorted(
            self.lines.values(),
            key=lambda line: (
                _WALK[line.aisle] if line.aisle else len(_WALK),
                (line.name or catalogue.food(line.food).name(language)).casefold(),
                line.id,
            ),
        )

    def lines_for(self, food: FoodId) -> list[ListLine]:
        """The lines of the food and of its kinds."""
        return [line for line in self.lines.values() if catalogue.is_a(line.food, food)]

    def meant(self, food: FoodId) -> list[ListLine]:
        """The lines that someone may mean: "pasta" is the spaghetti, and "spaghetti" may be the pasta."""
        same = [line for line in self.lines.values() if line.food == food]
        return same or self.lines_for(food) or [one for one in self.lines.values() if catalogue.is_a(food, one.food)]

    def called(self, food: FoodId) -> list[ListLine]:
        """The lines of the one food that is meant."""
        if not (lines := self.meant(food)):
            raise Refusal("list.not_listed", food=catalogue.food(food))
        if len(foods := {line.food for line in lines}) > 1:
            raise Refusal("list.which_of", foods=[catalogue.food(one) for one in sorted(foods)[:6]])
        return lines

    def edition(self, *, with_ticks: bool = False) -> str:
        """A few letters that change with what there is to buy."""
        lines = (f"{line if with_ticks else (line.food, line.amounts)}" for line in self.lines.values())
        return blake2s(str(sorted(lines)).encode(), digest_size=4).hexdigest()

    def add(self, lines: Iterable[ListLine]) -> list[ListLine]:
        """Sum each into its food's line. Returns the lines that were touched, as they now stand."""
        twins = {(line.food, line.ticked): line for line in self.lines.values()}
        touched: dict[str, ListLine] = {}
        for line in lines:
            twin = twins.get((line.food, line.ticked))
            is_free = line.id and line.id not in self.lines and line.id not in touched
            joined = _joined(twin, line) if twin else line if is_free else line.but(id=new_id())
            twins[line.food, line.ticked] = touched[joined.id] = joined
        if len(twins) > MOST_LINES:
            raise Refusal("list.full", most=MOST_LINES)
        self.lines.update(touched)
        return list(touched.values())

    def lacking(self, shortfall: Iterable[Item]) -> list[Item]:
        """The part of a shortfall that is not listed yet."""
        trial, lacking = self.copy(), []
        # The spaghetti on the list is for whoever needs spaghetti, before it is for whoever needs any pasta.
        for need in sorted(
            merged(shortfall), key=lambda one: (one.quantity == SOME, -len(catalogue.lineage(one.food)))
        ):
            lines = self.lines_for(need.food)
            if _any_comparable(need, lines):
                rest = trial._set_against(need, trial.lines_for(need.food), enough=Fraction(1))
                lacking += [need.but(quantity=rest)] if rest else []
            elif not lines and (
                need.quantity.amount or not any(catalogue.is_a(one.food, need.food) for one in lacking)
            ):
                lacking.append(need)
        return lacking

    def top_up(self, shortfall: Iterable[Item]) -> list[Item]:
        """List what is lacking of a shortfall, and return it. Doing so twice adds nothing."""
        lacking = self.lacking(shortfall)
        packs = {item.food: catalogue.food(item.food).pack for item in lacking}
        for line in list(self.lines.values()):
            if line.amounts == (SOME,) and not line.ticked and (pack := packs.get(line.food)):
                self._leave(line, (pack,))  # it was counted as one, and an amount would take its place
        self.add(ListLine.of(item, is_need=True) for item in lacking)
        return lacking

    def tick(self, line_id: str, *, ticked: bool) -> None:
        if (line := self.lines.get(line_id)) and line.ticked != ticked:
            del self.lines[line_id]
            self.add([line.but(ticked=ticked)])

    def put_in_the_trolley(self, bought: Iterable[ListLine]) -> None:
        """Listed or not. An amount takes the place of the list's."""
        for line in bought:
            listed = [one for one in self.lines.values() if one.food == line.food]
            vaguer = [
                one for one in self.lines.values() if catalogue.is_a(line.food, one.food) and one.amounts == (SOME,)
            ]
            self.remove(listed or vaguer)  # the mozzarella turned out to be buffalo
            self.add(one.but(ticked=True) for one in (listed if listed and line.amounts == (SOME,) else [line]))

    def remove(self, lines: Iterable[ListLine]) -> None:
        for line in lines:
            self.lines.pop(line.id, None)

    def lower(self, by: ListLine) -> None:
        """Take back a line that was added, leaving what else its food's line holds."""
        if not (line := next((line for line in self.lines.values() if line.food == by.food), None)):
            raise Refusal("list.not_listed", food=catalogue.food(by.food))
        self._leave(line, _less(line, by))

    def join_twins(self) -> None:
        """A line that Undo has brought back may find its food listed again."""
        first: dict[tuple[FoodId, bool], ListLine] = {}
        for line in list(self.lines.values()):
            if first.setdefault((line.food, line.ticked), line) is not line:
                self.add([self.lines.pop(line.id)])

    def cross_off(self, bought: Iterable[Item]) -> list[ListLine]:
        """Take off the list, and return, what has come home. Spaghetti settles "pasta"; what is ticked goes first."""
        before = dict(self.lines)
        for item in bought:
            kin = catalogue.lineage(item.food)
            lines = [line for line in self.lines.values() if line.food in kin]
            lines.sort(key=lambda line: (kin.index(line.food), not line.ticked))
            self._set_against(item, lines, enough=_NEAR_ENOUGH)
        return [line.but(amounts=less) for key, line in before.items() if (less := _less(line, self.lines.get(key)))]

    def empty_trolley(self, foods: Collection[FoodId], bought: Iterable[Item], *, is_corrected: bool) -> None:
        """Once the shopping is crossed off the rest goes too. After a correction, what fell short is wanted again."""
        unmeasured = {item.food for item in bought if item.quantity == SOME}
        for line in [line for line in self.ticked() if line.food in foods]:
            if not (is_corrected and line.is_food) or line.food in unmeasured:
                self.remove([line])
            else:
                self.tick(line.id, ticked=False)

    def _set_against(self, item: Item, lines: list[ListLine], *, enough: Fraction) -> Quantity | None:
        """Lower these lines by the item, and return what is left of it."""
        food, rest = catalogue.food(item.food), item.quantity
        has_its_like = _any_comparable(item, lines)
        for line in lines:
            remaining = []
            for listed in line.amounts:
                if has_its_like and not _is_comparable(item, listed):
                    remaining.append(listed)
                    continue
                still_wanted, rest = _netted(food, listed, rest, enough)
                remaining += [still_wanted] if still_wanted else []
            self._leave(line, tuple(remaining))
        return None if rest.amount == 0 else rest

    def _leave(self, line: ListLine, amounts: tuple[Quantity, ...]) -> None:
        if not amounts:
            del self.lines[line.id]
        elif amounts != line.amounts:
            self.lines[line.id] = line.but(amounts=amounts)


def reverted(before: ListLine | None, after: ListLine | None, now: ListLine | None) -> ListLine | None:
    """A line without one change to it, and with what others have added or taken since."""
    if now and after:
        ticked = before.ticked if before and before.ticked != after.ticked else now.ticked
        left = _less(now, after.but(amounts=_less(after, before)))
        now = now.but(amounts=left, ticked=ticked) if left else None
    if not (before and (taken := _less(before, after))):
        return now
    return _joined(now, before.but(amounts=taken)) if now else before.but(amounts=taken)


def _any_comparable(item: Item, lines: Iterable[ListLine]) -> bool:
    return any(_is_comparable(item, listed) for line in lines for listed in line.amounts)


def _is_comparable(item: Item, listed: Quantity) -> bool:
    food = catalogue.food(item.food)
    wanted = food.pack if listed.amount is None else listed
    return wanted is not None and food.convert(item.quantity, wanted.unit) is not None


def _netted(food: Food, listed: Quantity, other: Quantity, enough: Fraction) -> tuple[Quantity | None, Quantity]:
    """What is left of each. No amount stands for a pack, and amounts that cannot be compared cancel out."""
    if other.amount == 0:
        return listed, other
    wanted = food.pack if listed.amount is None and food.pack else listed
    there = food.convert(other, wanted.unit)
    if not there or wanted.amount is None:
        return None, other.but(amount=Fraction(0))
    is_settled = listed.amount is None or there >= wanted.amount * enough
    rest = other.times(max(1 - wanted.amount / there, Fraction(0)))
    return None if is_settled else listed.but(amount=wanted.amount - there), rest


def _joined(line: ListLine, more: ListLine) -> ListLine:
    measured = summed(one for one in (*line.amounts, *more.amounts) if one.amount is not None)
    notes = dict.fromkeys(note for note in (*line.note.split(", "), more.note) if note)
    return line.but(
        amounts=measured or (SOME,),
        is_need=line.is_need or more.is_need,
        place=more.place or line.place,
        name=line.name or more.name,
        shop=more.shop or line.shop,
        note=", ".join(notes)[:LONGEST_NOTE],
    )


def _less(line: ListLine, other: ListLine | None) -> tuple[Quantity, ...]:
    if other is None:
        return line.amounts
    taken = {one.unit: one.amount or 0 for one in other.amounts}
    left = (one.but(amount=one.amount and one.amount - taken.get(one.unit, 0)) for one in line.amounts)
    return tuple(one for one in left if (SOME not in other.amounts if one.amount is None else one.amount > 0))


def _in_one_unit(food: Food, amounts: tuple[Quantity, ...]) -> tuple[Quantity, ...]:
    """So that 2 eggs and 100 g of egg are one box."""
    unit = amounts[0].unit
    converted = ((food.convert(one, unit), one) for one in amounts)
    return summed(Quantity(amount=amount, unit=unit) if amount else one for amount, one in converted)

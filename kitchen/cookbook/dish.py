"""A dish as the cookbook holds it: parts to be filled, with no words. `docs/dishes.md` gives the format."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from math import ceil
from typing import Any

from kitchen import catalogue
from kitchen.cookbook.page import Cast, page, write
from kitchen.data import FOLDER, read_toml
from kitchen.food import FoodId
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.recipe import Appliance, Difficulty, MealKind, Order

_LEAST, _MOST = Fraction(2, 3), Fraction(5, 4)
_MAIN_MEALS = (MealKind.LUNCH, MealKind.DINNER)
_CHOICE = re.compile(r"(?:([\d/.]+) (\w+)(?: \(([\d/.]+)-([\d/.]+)\))?)? ?(.*)")


@dataclass(frozen=True, slots=True, eq=False)
class Measure:
    """What one serving takes, and how far that bends to what is there, as multiples of it."""

    quantity: Quantity = SOME
    least: Fraction = _LEAST
    most: Fraction = _MOST
    is_exact: bool = False  # neither bent nor rounded


_TO_TASTE = Measure()


@dataclass(frozen=True, slots=True, eq=False)
class Part:
    role: str  # what the steps call it
    choices: Mapping[FoodId, Measure]  # every food that will do, the usual one first
    optional: bool


@dataclass(frozen=True, slots=True, eq=False)
class Dish:
    id: str
    kind: str  # pasta, eggs, soup...: the file that it is in
    minutes: int
    pans: int
    panful: int | None  # the servings that its pan takes at once, where the pan's floor is the limit
    difficulty: Difficulty
    tags: frozenset[str]
    cuisine: str  # empty for what is cooked everywhere
    meals: frozenset[MealKind]
    appliances: frozenset[Appliance]
    tin: int | None  # the servings of what is only made whole, as a cake is
    parts: tuple[Part, ...]  # the required ones first

    def suits(self, order: Order) -> bool:
        """Whether it is for this kind of meal and just this many, with the order's appliances, minutes and pans."""
        is_for_them = order.kind in self.meals and self.servings_for(order.servings) == order.servings
        return is_for_them and self.appliances <= order.appliances and self.is_in_time(order)

    def is_in_time(self, order: Order) -> bool:
        return self.minutes_for(order.servings) <= order.minutes and self.pans <= order.pans

    def servings_for(self, diners: int) -> int:
        """Whole tins, where it is made in one."""
        return ceil(diners / self.tin) * self.tin if self.tin else diners

    def minutes_for(self, servings: int) -> int:
        """Each further panful takes half as long again."""
        return self.minutes + (self.panfuls(servings) - 1) * (self.minutes // 2)

    def panfuls(self, servings: int) -> int:
        return max(1, ceil(servings / self.panful)) if self.panful else 1

    def usual_foods(self) -> frozenset[FoodId]:
        return frozenset(next(iter(part.choices)) for part in self.parts if not part.optional)

    def usual_protein(self) -> float:
        """Grams a serving, with the usual foods."""
        usual = (next(iter(part.choices.items())) for part in self.parts if not part.optional)
        foods = ((catalogue.food(food), measure.quantity) for food, measure in usual)
        return float(
            sum((f.convert(each, Unit.G) or 0) * f.nutrients.protein / 100 for f, each in foods if f.nutrients)
        )

    def title(self, language: str) -> str:
        """Its name when it is made with the usual foods."""
        usual: Cast = {part.role: (next(iter(part.choices)), SOME) for part in self.parts if not part.optional}
        return write(page(self.id, language).title, usual, language)


@cache
def dishes() -> Mapping[str, Dish]:
    return {
        name: _dish(name, path.stem, entry)
        for path in sorted((FOLDER / "cookbook" / "dishes").glob("*.toml"))
        for name, entry in read_toml("cookbook", "dishes", path.name).items()
    }


@cache
def everyday_foods() -> frozenset[FoodId]:
    """What any corner shop has, for little."""
    return frozenset(_parts_file()["everyday"])


@cache
def is_halved(food: FoodId) -> bool:
    """Small, but too strong to go in whole where half was asked."""
    return any(catalogue.is_a(food, family) for family in _parts_file()["halved"])


def _dish(name: str, kind: str, entry: Mapping[str, Any]) -> Dish:
    tin = entry.get("tin")
    needs = [_part(line, optional=False) for line in entry["needs"]]
    extras = [_part(line, optional=True) for line in entry.get("extras", ())]
    return Dish(
        id=name,
        kind=kind,
        minutes=entry["minutes"],
        pans=entry.get("pans", 1),
        panful=entry.get("panful"),
        difficulty=Difficulty(entry.get("difficulty", Difficulty.EASY)),
        tags=frozenset(entry.get("tags", ())),
        cuisine=entry.get("cuisine", ""),
        meals=frozenset(map(MealKind, entry.get("meals", _MAIN_MEALS))),
        appliances=frozenset(map(Appliance, entry.get("appliances", ()))),
        tin=tin,
        parts=tuple(_a_slice_of(part, tin) if tin else part for part in (*needs, *extras)),
    )


def _a_slice_of(part: Part, tin: int) -> Part:
    """A tin's amounts are written for the whole of it, and bend only where a range is given: baking is proportions."""

    def sliced(whole: Measure) -> Measure:
        each = whole.quantity.times(Fraction(1, tin))
        has_a_range = (whole.least, whole.most) != (_LEAST, _MOST)
        return replace(whole, quantity=each) if has_a_range else Measure(each, Fraction(1), Fraction(1), is_exact=True)

    return Part(part.role, {food: sliced(whole) for food, whole in part.choices.items()}, part.optional)


@cache
def _parts_file() -> Mapping[str, Any]:
    return read_toml("cookbook", "parts.toml")


@cache
def _part(line: str, *, optional: bool) -> Part:
    """A shared part by its name, or "role: choice | choice"."""
    role, _, choices = line.partition(": ")
    return Part(role, _choices(choices or "@" + role), optional)


@cache
def _choices(line: str) -> Mapping[FoodId, Measure]:
    choices: dict[FoodId, Measure] = {}
    for choice in line.split(" | "):
        *amounts, names = _CHOICE.findall(choice)[0]
        stated = _measure(*amounts)
        usual = stated or _TO_TASTE
        for name in names.split():
            mark, bare = name[0], FoodId(name[1:])
            if mark == "-":
                choices = {food: kept for food, kept in choices.items() if not catalogue.is_a(food, bare)}
            elif mark == "@":
                shared = _choices(_parts_file()["parts"][bare])
                choices |= {food: stated or measure for food, measure in shared.items() if food not in choices}
                usual = stated or next(iter(shared.values()))
            else:
                choices |= {
                    food: usual for food in ([bare] if mark == "=" else _stand_ins(name)) if food not in choices
                }
    return choices


def _measure(amount: str, unit: str, least: str, most: str) -> Measure | None:
    if not amount:
        return None
    each = Quantity.of(amount, unit)
    return (
        Measure(each, Fraction(least) / Fraction(amount), Fraction(most) / Fraction(amount)) if least else Measure(each)
    )


def _stand_ins(food: FoodId) -> Iterator[FoodId]:
    yield food
    for kind in _kinds().get(food, ()):
        yield from _stand_ins(kind)


@cache
def _kinds() -> Mapping[FoodId, list[FoodId]]:
    """Each family's members, less those that do not cook like it: tortellini are pasta, but not for a carbonara."""
    kinds: dict[FoodId, list[FoodId]] = {}
    particular = frozenset(_parts_file()["particular"])
    for food in catalogue.foods().values():
        if food.family and food.id not in particular:
            kinds.setdefault(food.family, []).append(food.id)
    return kinds

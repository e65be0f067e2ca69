"""The foods that Ubaldo knows, read from the tables that docs/foods.md describes."""

import csv
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache

from kitchen.data import FOLDER, LANGUAGES
from kitchen.food import OWN, Aisle, Allergen, Food, FoodId, Names, Nutrients, Origin, Place
from kitchen.quantity import Quantity, Unit

_Row = Mapping[str, str]


@cache
def foods() -> Mapping[FoodId, Food]:
    facts = table("foods.tsv")
    names = {language: table(language, "foods.tsv") for language in LANGUAGES}
    return {
        food_id: _food(row, {language: _names(names[language][food_id]) for language in LANGUAGES}, facts)
        for food_id, row in facts.items()
    }


def food(food_id: FoodId) -> Food:
    """Any id has a food: one outside the catalogue has a name and nothing else."""
    if known := foods().get(food_id):
        return known
    name = food_id.removeprefix(OWN)
    return Food(food_id, dict.fromkeys(LANGUAGES, Names(name, name)))


@lru_cache(maxsize=2048)
def lineage(food_id: FoodId) -> tuple[FoodId, ...]:
    """The food, then its family, then that one's: spaghetti, pasta."""
    known = foods().get(food_id)
    return (food_id, *lineage(known.family)) if known and known.family else (food_id,)


def is_a(food_id: FoodId, family: FoodId) -> bool:
    return family in lineage(food_id)


def table(*path: str) -> Mapping[FoodId, _Row]:
    """A table's cells as they are written, with the sources and estimate marks that a `Food` leaves out."""
    with FOLDER.joinpath(*path).open(encoding="utf-8-sig", newline="") as file:
        rows = csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE, restval="")
        return {FoodId(row["id"]): row for row in rows}


def _food(row: _Row, names: Mapping[str, Names], facts: Mapping[FoodId, _Row]) -> Food:
    return Food(
        id=FoodId(row["id"]),
        names=names,
        family=FoodId(row["family"]) if row["family"] else None,
        aisle=Aisle(row["aisle"]),
        grams={Unit(unit): _number(grams) for unit, grams in map(str.split, _list(row["grams"]))},
        density=_number(row["density"]) if row["density"] else None,
        pack=_pack(row["pack"]),
        place=Place(row["place"]),
        keeps={place: int(_number(row[place])) for place in Place if row[place]},
        keeps_opened=int(_number(row["opened"])) if row["opened"] else None,
        use_by={"use_by": True, "best_before": False}[row["date"]],
        allergens=_allergens(row["allergens"]),
        origin=Origin(row["origin"]),
        contains=_contents(row, facts),
        nutrients=Nutrients(*(_number(row[column]) for column in ("kcal", "protein", "fat", "carbohydrate"))),
        tags=frozenset(_list(row["tags"])),
    )


def _names(row: _Row) -> Names:
    return Names(row["singular"], row["plural"], _list(row["synonyms"]))


def _allergens(cell: str) -> frozenset[Allergen]:
    """An empty cell is an error: "none" has to be written."""
    return frozenset() if cell == "none" else frozenset(Allergen(name.strip()) for name in cell.split(","))


def _contents(row: _Row, facts: Mapping[FoodId, _Row]) -> frozenset[FoodId]:
    """At any depth: lasagne holds ragù, so it holds tomato."""
    parts = frozenset(map(FoodId, _list(row["contains"])))
    return parts.union(*(_contents(facts[part], facts) for part in parts))


def _list(cell: str) -> tuple[str, ...]:
    return tuple(map(str.strip, cell.split(","))) if cell else ()


@cache
def _number(cell: str) -> Fraction:
    return Fraction(cell.removeprefix("~"))


@cache
def _pack(cell: str) -> Quantity:
    amount, unit = cell.split()
    return Quantity.of(amount, unit)

"""The foods that Ubaldo knows."""

import csv
from collections.abc import Mapping
from functools import cache

from kitchen.data import FOLDER, LANGUAGES
from kitchen.food import OWN, Aisle, Food, FoodId, Names


@cache
def foods() -> Mapping[FoodId, Food]:
    names = {language: {row["id"]: _names(row) for row in _rows(language, "foods.tsv")} for language in LANGUAGES}
    return {
        FoodId(row["id"]): Food(
            FoodId(row["id"]),
            {language: names[language][row["id"]] for language in LANGUAGES},
            family=FoodId(row["family"]) if row["family"] else None,
            aisle=Aisle(row["aisle"]),
        )
        for row in _rows("foods.tsv")
    }


def _rows(*parts: str) -> list[dict[str, str]]:
    with FOLDER.joinpath(*parts).open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", restval=""))


def _names(row: dict[str, str]) -> Names:
    return Names(row["singular"], row["plural"], tuple(filter(None, row["synonyms"].split(", "))))


def food(food_id: FoodId) -> Food:
    """Any id has a food: one outside the catalogue has a name and nothing else."""
    if known := foods().get(food_id):
        return known
    name = food_id.removeprefix(OWN)
    return Food(food_id, dict.fromkeys(LANGUAGES, Names(name, name)))


def lineage(food_id: FoodId) -> tuple[FoodId, ...]:
    """The food, then its family, then that one's: spaghetti, pasta."""
    known = foods().get(food_id)
    return (food_id, *lineage(known.family)) if known and known.family else (food_id,)


def is_a(food_id: FoodId, family: FoodId) -> bool:
    return family in lineage(food_id)

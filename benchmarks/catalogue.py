"""Checks the catalogue against the public tables: python -m benchmarks.catalogue FOLDER."""

import argparse
import csv
import json
import math
import statistics
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from kitchen import catalogue
from kitchen.food import Allergen, Origin
from kitchen.lexicon import names

Row = Mapping[str, str]
Figure = tuple[str, str, list[float]]  # its column, its cell, and the values that its source allows

_MILLILITRES = {"cup": 236.6, "tbsp": 14.79, "tablespoon": 14.79, "tsp": 4.93, "teaspoon": 4.93, "fl oz": 29.57}
_DAYS = {"Days": 1, "Weeks": 7, "Months": 30, "Year": 365, "Years": 365}
_FOODKEEPER = {
    "cupboard": ("DOP_Pantry", "Pantry"),
    "fridge": ("DOP_Refrigerate", "Refrigerate"),
    "freezer": ("DOP_Freeze", "Freeze"),
    "opened": ("Refrigerate_After_Opening", "Pantry_After_Opening"),
}
_ROUNDING = {"nutrients": 0.051, "grams": 0.0051, "density": 0.0051, "days": 0}
_OFF_ALLERGENS = {"soybeans": "soy", "sesame-seeds": "sesame", "sulphur-dioxide-and-sulphites": "sulphites"}


def _read(path: Path) -> list[Row]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


class Sources:
    def __init__(self, folder: Path) -> None:
        self._nutrients = {f"usda:{row['ndb_no']}": row for row in _read(folder / "nutrition-usda.tsv")}
        self._nutrients |= {f"ciqual:{row['ciqual_code']}": row for row in _read(folder / "nutrition-ciqual.tsv")}
        self._weights: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for row in _read(folder / "weights-usda.tsv"):
            grams = float(row["grams"]) / (float(row["amount"]) or 1)
            self._weights[f"usda:{row['ndb_no']}"].append((row["measure"], grams))
        sheets = json.loads((folder / "foodkeeper.json").read_text(encoding="utf-8"))["sheets"]
        products = next(sheet["data"] for sheet in sheets if sheet["name"] == "Product")
        merged = ({key: value for cell in product for key, value in cell.items()} for product in products)
        self._products: dict[str, dict[str, Any]] = {f"foodkeeper:{int(one['ID'])}": one for one in merged}

    def figures(self, row: Row) -> Iterator[Figure]:
        source, weights = self._nutrients[row["source"]], self._weights[row["source"]]
        fibre = _grams(source["fibre_g"]) if row["source"].startswith("usda") else 0
        yield "nutrients", row["kcal"], [round(float(source["kcal"]))] if source["kcal"] else []
        yield "nutrients", row["protein"], [_grams(source["protein_g"])]
        yield "nutrients", row["fat"], [_grams(source["fat_g"])]
        yield "nutrients", row["carbohydrate"], [max(0, _grams(source["carbohydrate_g"]) - fibre)]
        for measure in filter(None, row["grams"].split(",")):
            yield "grams", measure.split()[1], [grams for _, grams in weights]
        volumes = _MILLILITRES.items()
        yield (
            "density",
            row["density"],
            [g / ml for text, g in weights for unit, ml in volumes if text.startswith(unit)],
        )
        product = self._products.get(row["days_source"], {})
        for column, fields in _FOODKEEPER.items():
            yield "days", row[column], list(_middles(product, fields))


def _grams(cell: str) -> float:
    return 0 if cell in ("", "-", "traces") or cell.startswith("<") else float(cell)


def _middles(product: Mapping[str, Any], fields: tuple[str, ...]) -> Iterator[float]:
    for field in fields:
        days, most = _DAYS.get(product.get(f"{field}_Metric", "")), product.get(f"{field}_Max")
        if days and most:
            yield math.ceil(((product.get(f"{field}_Min") or most) + most) * days / 2)


def _check_figures(folder: Path) -> int:
    sources, counts = Sources(folder), Counter[tuple[str, str]]()
    for food, row in catalogue.table("foods.tsv").items():
        for kind, cell, allowed in sources.figures(row):
            if cell.startswith("~"):
                counts[kind, "estimated"] += 1
            elif cell and any(abs(float(cell) - value) <= _ROUNDING[kind] for value in allowed):
                counts[kind, "sourced"] += 1
            elif cell:
                counts[kind, "wrong"] += 1
                print(f"  {food}: {kind} {cell} is not in its source, which has {allowed}")
    for kind in _ROUNDING:
        print(f"{kind}:", ", ".join(f"{counts[kind, state]} {state}" for state in ("sourced", "estimated", "wrong")))
    return sum(counts[kind, "wrong"] for kind in _ROUNDING)


def _compare_labels(folder: Path) -> None:
    """Open Food Facts lists too few allergens, so only what it has and the catalogue lacks is a finding."""
    matched, findings = set(), []
    for row in _read(folder / "ingredients-off.tsv"):
        food_id = names.exact(row["name_it"], "it")
        if food_id is None or (row["name_en"] and names.exact(row["name_en"], "en") not in (food_id, None)):
            continue
        food = catalogue.food(food_id)
        matched.add(food_id)
        theirs = {name.removeprefix("en:") for name in row["allergens_inherited"].split("|")} - {"", "none"}
        missing = {Allergen(_OFF_ALLERGENS.get(name, name)) for name in theirs} - (food.allergens or frozenset())
        findings += [f"{food_id} lacks {allergen} ({row['id']})" for allergen in sorted(missing)]
        if row["vegan_inherited"] == "no" and food.origin is Origin.PLANT:
            findings.append(f"{food_id} is not vegan there ({row['id']})")
        if row["vegetarian_inherited"] == "no" and food.origin in (Origin.PLANT, Origin.ANIMAL):
            findings.append(f"{food_id} is not vegetarian there ({row['id']})")
    print(f"Open Food Facts: {len(matched)} foods matched by name, {len(findings)} stricter there")
    for finding in findings:
        print(f"  {finding}")


def _read_names(folder: Path) -> None:
    outcomes, seconds = Counter[str](), []
    for row in _read(folder / "lines-en.tsv"):
        started = time.perf_counter()
        found = names.find(row["food"], "en")
        seconds.append(time.perf_counter() - started)
        outcomes["known" if found.known else "asked about" if found.suggestions else "kept as their own"] += 1
    print("Recipe ingredient names:", ", ".join(f"{count} {outcome}" for outcome, count in outcomes.most_common()))
    print(f"find: median {statistics.median(seconds) * 1e6:.0f} µs")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds the tables that docs/figures.md lists")
    folder = parser.parse_args().folder
    started = time.process_time()
    print(f"{len(catalogue.foods())} foods, loaded in {(time.process_time() - started) * 1000:.0f} ms of CPU")
    wrong = _check_figures(folder)
    _compare_labels(folder)
    _read_names(folder)
    sys.exit(1 if wrong else 0)


if __name__ == "__main__":
    main()

"""How many ingredient lines of real recipes name a known food: python -m benchmarks.known_foods FOLDER."""

import argparse
import json
import random
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from kitchen import catalogue
from kitchen.data import LANGUAGES, known
from kitchen.food import Food
from kitchen.importers.recipes.ingredients import read_ingredients


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    foods: tuple[Food, ...]

    @property
    def is_known(self) -> bool:
        return not any(food.is_own for food in self.foods)

    def __str__(self) -> str:
        allergens = sorted({allergen for food in self.foods for allergen in food.allergens or ()})
        return "\t".join((self.text, " + ".join(food.id for food in self.foods), ",".join(allergens)))


def _is_held_out(site: str) -> bool:
    """Half of the sites, whatever their domain ends in: those whose lines nobody reads to improve the catalogue."""
    return zlib.crc32(site.partition(".")[0].encode()) % 2 == 1


def _recipes(folder: Path, language: str, *, held_out: bool) -> Iterator[list[Line]]:
    """Each recipe's lines, without those that are read as headings."""
    for path in sorted(folder.glob("*/*.json")):
        page = json.loads(path.read_text(encoding="utf-8"))
        if _is_held_out(path.parent.name) == held_out and known(page.get("language")) == language:
            listed = page["ingredients"]
            texts = listed.splitlines() if isinstance(listed, str) else listed
            read = ((text, read_ingredients([text], language)[0]) for text in texts)
            lines = [Line(text, tuple(catalogue.food(one.food) for one in found)) for text, found in read if found]
            if lines:
                yield lines


def _share(marks: list[bool]) -> str:
    return f"{sum(marks)} of {len(marks)} ({sum(marks) / max(len(marks), 1):.1%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="tests/test_data of hhursev/recipe-scrapers")
    parser.add_argument("--held-out", action="store_true", help="the half of the sites that is only for measuring")
    parser.add_argument("--unknown", action="store_true", help="print the lines with a food outside the catalogue")
    parser.add_argument("--sample", type=int, default=0, help="print so many known lines with their allergens")
    asked = parser.parse_args()
    every: list[Line] = []
    for language in LANGUAGES:
        recipes = list(_recipes(asked.folder, language, held_out=asked.held_out))
        lines = [line for recipe in recipes for line in recipe]
        whole = [all(line.is_known for line in recipe) for recipe in recipes]
        print(f"{language}: lines {_share([line.is_known for line in lines])}, recipes {_share(whole)}")
        every += lines
    understood = [line for line in every if line.is_known]
    shown = [line for line in every if asked.unknown and not line.is_known]
    for line in shown + random.Random(1).sample(understood, min(asked.sample, len(understood))):
        print(line)


if __name__ == "__main__":
    main()

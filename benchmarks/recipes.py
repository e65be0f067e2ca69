"""Time and memory of importing and browsing a recipe book: `python -m benchmarks.recipes`."""

import gzip
import io
import json
import random
import resource
import zipfile
from datetime import date
from time import process_time

from kitchen import catalogue
from kitchen.importers.recipes import read_recipes
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import Quantity
from kitchen.recipe import Order
from kitchen.recipes import browsing
from kitchen.recipes.recipe_book import RecipeBook

TODAY = date(2026, 3, 10)


def paprika_export(count: int, names: list[str], chance: random.Random) -> bytes:
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for number in range(count):
            foods = chance.sample(names, 10)
            recipe = {
                "name": f"{foods[0]} with {foods[1]}",
                "ingredients": "\n".join(f"{chance.randint(1, 30) * 10} g {food}, chopped" for food in foods),
                "directions": "\n".join(f"Add the {food} and stir over a low heat for 2 minutes." for food in foods),
                "servings": "4",
            }
            archive.writestr(f"{number}.paprikarecipe", gzip.compress(json.dumps(recipe).encode()))
    return content.getvalue()


def main() -> None:
    chance = random.Random(1)
    foods = chance.sample(sorted(catalogue.foods()), 300)
    names = [catalogue.food(food).name("en") for food in foods]
    pantry = Pantry.of([Item(food=food, quantity=Quantity.of(500, "g")) for food in foods[:200]], TODAY)
    order = browsing.unhurried(Order(TODAY, "en", servings=2))
    print("recipes  import s  peak MB  within reach ms  search ms")
    for count in (5, 500, 5_000):  # the first pays for loading the catalogue
        export = paprika_export(count, names, chance)
        started = process_time()
        recipes = read_recipes("all.paprikarecipes", export, "en")
        assert recipes
        assert len(recipes.found) == count
        imported = process_time()
        (book := RecipeBook({})).add(recipes.found)
        list(browsing.within_reach(book.pages.values(), pantry, order))
        reached = process_time()
        browsing.search(names[0], book, "en")
        searched = process_time()
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
        times = (reached - imported) * 1000, (searched - reached) * 1000
        print(f"{count:7}  {imported - started:8.1f}  {peak:7.0f}  {times[0]:15.0f}  {times[1]:9.0f}")


if __name__ == "__main__":
    main()

"""A household's recipe book, in a drawer of its own: it is big, and most turns do not need it."""

from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook
from storage.redis.keys import key
from storage.redis.versioned_hash import Shelf
from storage.visit import Visit

_PAGES = Shelf("recipes", OwnRecipe)


async def recipe_book(visit: Visit, home_id: str | None = None) -> RecipeBook:
    drawer = await visit.work.drawer(key("recipes", home_id or visit.home.id))
    return RecipeBook(drawer.shelf(_PAGES))


async def delete_recipe_book(visit: Visit, home_id: str) -> None:
    (await visit.work.drawer(key("recipes", home_id))).empty()

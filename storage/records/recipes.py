"""A household's recipe book, in a hash of its own: it is big, and most turns do not need it."""

from collections.abc import MutableMapping

from kitchen.recipes.cooked import CookedRecipe
from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook
from storage.redis.keys import key
from storage.redis.versioned_hash import MapField
from storage.request_context import RequestContext

_PAGES = MapField("recipes", OwnRecipe)
_COOKED = MapField("cooked", CookedRecipe)


async def recipe_book(request: RequestContext, home_id: str | None = None) -> RecipeBook:
    state = await request.work.hash(key("recipes", home_id or request.home.id))
    return RecipeBook(state.map(_PAGES))


async def cooked_recipes(request: RequestContext, home_id: str | None = None) -> MutableMapping[str, CookedRecipe]:
    return (await request.work.hash(key("recipes", home_id or request.home.id))).map(_COOKED)


async def delete_recipe_book(request: RequestContext, home_id: str) -> None:
    (await request.work.hash(key("recipes", home_id))).empty()

"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.recipes.finding import recipes
from bot.features.recipes.opening import _offer, open_recipe
from bot.turn import Turn
from kitchen.actions.recipes import CookRecipe, OpenRecipe, SearchRecipes

feature = Feature()


@feature.does(SearchRecipes)
async def do_0(turn: Turn, action: SearchRecipes) -> None:
    await recipes(turn, action.query)


@feature.does(OpenRecipe)
async def do_1(turn: Turn, action: OpenRecipe) -> None:
    await open_recipe(turn, action.dish, action.servings)


@feature.does(CookRecipe)
async def do_2(turn: Turn, action: CookRecipe) -> None:
    await _offer(turn, action.dish, action.servings)

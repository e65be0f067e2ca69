"""TEMPORARY: the actions that other areas need, on the old handlers."""

from bot.feature import Feature
from bot.features.imports.notices import RecipesRead
from bot.features.recipes.finding import recipes
from bot.features.recipes.importing import preview
from bot.features.recipes.opening import _offer, open_recipe
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen.actions.recipes import AddRecipes, CookRecipe, OpenRecipe, PreviewRecipes, SearchRecipes
from kitchen.importers.recipes import Recipes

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


@feature.does(PreviewRecipes)
async def do_3(turn: Turn, action: PreviewRecipes) -> None:
    await preview(turn, RecipesRead(Recipes(action.found, action.skipped)))


@feature.does(AddRecipes)
async def do_4(turn: Turn, action: AddRecipes) -> None:
    await preview(turn, RecipesRead(Recipes(action.found), confirmed=True))


@feature.describes(AddRecipes)
async def say_4(turn: Turn, _: AddRecipes) -> Html:
    return turn.words("talk.action.this")

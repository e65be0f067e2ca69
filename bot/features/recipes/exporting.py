"""The household's recipes as schema.org JSON, which other recipe managers read."""

import asyncio
import json

from bot.feature import Feature
from bot.rendering.markup import plain
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.card import ingredient
from kitchen.actions.recipes import ExportRecipes
from kitchen.importers.recipes.ingredients import read_ingredients
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.value import Refusal
from storage.records.recipes import recipe_book

feature = Feature()


@feature.does(ExportRecipes)
async def export(turn: Turn, _: ExportRecipes) -> None:
    if not (pages := (await recipe_book(turn)).in_order()):
        raise Refusal("recipes.empty_book")
    document = await asyncio.to_thread(lambda: [_as_schema(page, turn.words) for page in pages])
    content = json.dumps(document, ensure_ascii=False, indent=1).encode()
    turn.send_file("ubaldo-recipes.json", content, turn.words("recipes.exported", count=len(pages)))


def _as_schema(page: OwnRecipe, ours: Words) -> dict[str, object]:
    """An unread line leaves as it was written, and what was only assumed does not leave."""
    recipe, words = page.recipe, Words(page.recipe.language, ours.dialect)
    unread = read_ingredients(page.unread, recipe.language).ingredients
    lines = [plain(ingredient(words, one)) for one in recipe.ingredients if one not in unread]
    fields = {
        "@context": "https://schema.org",
        "@type": "Recipe",
        "name": recipe.title,
        "inLanguage": recipe.language,
        "recipeYield": None if page.servings_assumed else str(recipe.servings),
        "totalTime": None if page.minutes_assumed else f"PT{recipe.minutes}M",
        "recipeIngredient": [*lines, *page.unread],
        "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in recipe.steps],
        "description": " ".join(filter(None, (recipe.tip, "; ".join(page.left_out)))),
        "url" if page.source.startswith("http") else "isBasedOn": page.source,
    }
    return {key: value for key, value in fields.items() if value}

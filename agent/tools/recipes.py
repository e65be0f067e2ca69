"""Looking a recipe up in the household's book and the cookbook."""

from agent.tools import SHOWN, Answer, ask_for, tool
from kitchen.actions.recipes import CheckRecipe
from kitchen.recipes import browsing
from storage.records.recipes import recipe_book
from storage.visit import Visit


@tool
async def find_recipe(visit: Visit, dish: str) -> Answer:
    """Show a saved or cookbook recipe by name, with what it lacks."""
    if not browsing.named(dish[:200], await recipe_book(visit), visit.language):
        return {"found": False}
    await ask_for(visit, CheckRecipe(dish=dish[:200]))
    return {SHOWN: "the recipe, and what is missing"}

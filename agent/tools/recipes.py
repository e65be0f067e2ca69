"""Looking a recipe up in the household's book and the cookbook."""

from dataclasses import dataclass

from agent.tools import SHOWN, Answer, tool
from kitchen.recipes import browsing
from storage.records.recipes import recipe_book
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class RecipeWanted:
    """Notice: what the books have under this query is to be shown."""

    query: str


@tool
async def find_recipe(visit: Visit, dish: str) -> Answer:
    """Show a saved or cookbook recipe by name, with what it lacks."""
    if not browsing.named(dish[:200], await recipe_book(visit), visit.language):
        return {"found": False}
    await visit.announce(RecipeWanted(dish[:200]))
    return {SHOWN: "the recipe, and what is missing"}

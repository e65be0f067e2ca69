"""Looking a recipe up in the household's book and the cookbook."""

from agent.tools import SHOWN, Answer, ask_for, tool
from kitchen.actions.recipes import CheckRecipe
from kitchen.recipes import browsing
from storage.records.recipes import recipe_book
from storage.request_context import RequestContext


@tool
async def find_recipe(request: RequestContext, dish: str) -> Answer:
    """Show a saved or cookbook recipe by name, with what it lacks."""
    if not browsing.named(dish[:200], await recipe_book(request), request.language):
        return {"found": False}
    await ask_for(request, CheckRecipe(dish=dish[:200]))
    return {SHOWN: "the recipe, and what is missing"}

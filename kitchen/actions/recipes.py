"""The household's recipes and the cookbook."""

from kitchen.actions.action import Action, Risk


class SearchRecipes(Action):
    """Look for recipes by name, food or kind."""

    name = "recipes.search"
    risk = Risk.READS
    query: str = ""


class OpenRecipe(Action):
    """Show one recipe, with what it lacks."""

    name = "recipes.open"
    risk = Risk.READS
    dish: str
    servings: int | None = None


class CookRecipe(Action):
    """Make a recipe tonight's card."""

    name = "recipes.cook"
    risk = Risk.READS
    dish: str
    servings: int | None = None

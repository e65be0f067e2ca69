"""The household's recipes and the cookbook. A `dish` is a recipe's name or its id."""

from kitchen.actions.action import Action, Risk
from kitchen.importers.recipes import Skipped
from kitchen.recipes.recipe_book import OwnRecipe


class SearchRecipes(Action):
    """Look for recipes by name, food or diet. With no query, show those that the pantry can nearly make."""

    name = "recipes.search"
    risk = Risk.READS
    query: str = ""
    page: int = 0


class ShowOwnRecipes(Action):
    """Show the household's own recipe book."""

    name = "recipes.own"
    risk = Risk.READS
    page: int = 0


class ExportRecipes(Action):
    """Send the household's own recipes as a schema.org file, for another recipe manager."""

    name = "recipes.export"
    risk = Risk.READS


class OpenRecipe(Action):
    """Show one recipe, with what it lacks."""

    name = "recipes.open"
    risk = Risk.READS
    dish: str
    servings: int | None = None


class CheckRecipe(Action):
    """Say whether a saved or cookbook recipe can be made, and show it with what it lacks."""

    name = "recipes.check"
    risk = Risk.READS
    dish: str


class CookRecipe(Action):
    """Make a recipe tonight's card. `substitute`: with what is in the house in place of what it lacks."""

    name = "recipes.cook"
    risk = Risk.READS
    dish: str
    servings: int | None = None
    substitute: bool = False


class SaveRecipe(Action):
    """Keep the open recipe among the favourites."""

    name = "recipes.save"
    risk = Risk.ADDS
    card: str = ""


class StarRecipe(Action):
    """Mark one of the household's recipes as a favourite, or no longer."""

    name = "recipes.star"
    risk = Risk.REVERSIBLE
    dish: str
    starred: bool = True
    servings: int | None = None


class EditRecipe(Action):
    """Correct one of the household's recipes, or the one that they have just sent: "2 cloves garlic, no onion, serves
    6, 20 minutes, call it Sunday pasta"."""

    name = "recipes.edit"
    risk = Risk.REVERSIBLE  # its handler asks for the yes
    quotes = True
    dish: str
    correction: str = ""


class DeleteRecipe(Action):
    """Delete one of the household's recipes."""

    name = "recipes.delete"
    risk = Risk.TAKES_AWAY
    dish: str


class ImportRecipes(Action):
    """Read the recipes at a link or in a text, and preview them. With no text, say how to send one."""

    name = "recipes.read"
    risk = Risk.READS
    is_from_outside = True
    quotes = True
    text: str = ""


class PreviewRecipes(Action):
    """Show the recipes that were found in a file, a page or a photo, and ask whether to keep them."""

    name = "recipes.preview"
    risk = Risk.READS
    quotes = True
    no_tool = "it holds what an importer has read"
    is_from_outside = True
    found: tuple[OwnRecipe, ...]
    skipped: tuple[Skipped, ...] = ()
    to_correct: bool = False


class AddRecipes(Action):
    """Put recipes in the book, with no preview. Those that are there already stay as they are."""

    name = "recipes.add"
    risk = Risk.ADDS
    no_tool = "it holds what an importer has read"
    is_from_outside = True
    found: tuple[OwnRecipe, ...]

"""Opening the screen, and the changes that only its forms make."""

from datetime import date
from typing import Literal

from kitchen.actions.action import Action, Risk
from kitchen.food import Allergen, FoodId, Origin
from kitchen.recipe import Recipe


class OpenScreen(Action):
    """Send the link to the screen, where many things are seen and changed at once."""

    name = "screen.open"
    risk = Risk.READS
    page: Literal["pantry", "list", "week", "recipes", "preview", "people", "report"] = "pantry"
    in_a_browser: bool = False


class CloseScreens(Action):
    """End all of the speaker's sessions of the screen, and their links to it."""

    name = "screen.close"
    risk = Risk.TAKES_AWAY
    personal = True
    can_be_undone = False
    no_tool = "only a person changes who gets in"


class Form(Action):
    no_tool = "it holds what a form of the screen was filled with"
    risk = Risk.TAKES_AWAY


class EditLots(Form):
    """Give these lots an amount, a date or a place. A ticket names a lot as it was shown."""

    name = "screen.edit_lots"
    tickets: tuple[str, ...] = ()
    amount: str = ""  # as typed: a bare number is in the unit that was shown
    expires: date | None = None
    place: str = ""  # one of the three kinds, or the name of one of the household's own


class EditLine(Form):
    """Give a line of the shopping list another amount, as typed."""

    name = "screen.edit_line"
    line: str
    amount: str = ""


class CookedAsShown(Form):
    """They have cooked this recipe from its page."""

    name = "screen.cooked"
    recipe: Recipe


class LabelFoods(Form):
    """These unknown foods hold these allergens and no others."""

    name = "screen.label_foods"
    foods: tuple[FoodId, ...] = ()
    allergens: frozenset[Allergen] = frozenset()
    origin: Origin | None = None


class RewriteRecipe(Form):
    """One of the household's recipes now reads so, with an ingredient or a step on each line."""

    name = "screen.rewrite_recipe"
    dish: str
    title: str = ""
    servings: int = 0
    minutes: int = 0
    ingredients: str = ""
    steps: str = ""

"""What was found in an upload that is another feature's to handle."""

from dataclasses import dataclass

from kitchen.importers.recipes import Recipes


@dataclass(frozen=True, slots=True)
class RecipesRead:
    """`confirmed` where `ubaldo import` was given them, so that there is nothing left to ask."""

    recipes: Recipes
    confirmed: bool = False

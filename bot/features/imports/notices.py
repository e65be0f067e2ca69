"""What was found in an upload that is another feature's to handle."""

from dataclasses import dataclass, field

from kitchen.importers.products import Barcode
from kitchen.importers.reading import Reading
from kitchen.importers.recipes import Recipes


@dataclass(frozen=True, slots=True)
class RecipesRead:
    """`confirmed` where `ubaldo import` was given them, so that there is nothing left to ask."""

    recipes: Recipes
    confirmed: bool = False


@dataclass(frozen=True, slots=True)
class BarcodesSeen:
    """A listener adds the lines of the products that it knows, for the preview."""

    codes: tuple[Barcode, ...]
    readings: list[Reading] = field(default_factory=list)

"""Home cooking, written out for whoever is eating from whatever is there."""

from kitchen.cookbook.dish import Dish, Measure, Part, dishes
from kitchen.cookbook.menu import Unmet, dinners, fit, nearest, why_not
from kitchen.cookbook.wish import search

__all__ = ["Dish", "Measure", "Part", "Unmet", "dinners", "dishes", "fit", "nearest", "search", "why_not"]

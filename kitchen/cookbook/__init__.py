"""Home dinners, written out for whoever is eating from whatever is there."""

from kitchen.cookbook.dish import Dish, Measure, Part, dishes
from kitchen.cookbook.menu import dinners, fit, nearest
from kitchen.cookbook.wish import search

__all__ = ["Dish", "Measure", "Part", "dinners", "dishes", "fit", "nearest", "search"]

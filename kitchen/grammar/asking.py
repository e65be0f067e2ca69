"""Which foods a question about the stock is about."""

from datetime import date

from kitchen import catalogue
from kitchen.food import Aisle, FoodId
from kitchen.grammar.groceries import read_items
from kitchen.lexicon.kinship import is_raw, loose_names
from kitchen.pantry import Pantry
from kitchen.stock.booking import akin_to, meant

# No recipe can take just any vegetable, so they are no family; but people ask what vegetables there are.
_VEGETABLES = FoodId("vegetables")
_CHEESE = FoodId("cheese")  # nor any cheese for ricotta
_NO_VEGETABLES = (FoodId("fruit"), FoodId("herbs"))
_SHORTEST_SLIP = 6


def read_asked(text: str, pantry: Pantry, language: str, today: date) -> list[FoodId]:
    """Nothing unless every word is of a food that is known or kept."""
    groceries = read_items(text, language, today)
    foods = [item.food for item in groceries.items]
    for doubt in groceries.doubts:  # a slip in a question does no harm: the answer names the food
        choices = [doubt.item] if doubt.item.food in pantry else doubt.choices
        if len(choices) != 1 or not (doubt.item.food in pantry or _is_a_slip(doubt.text)):
            return []
        foods.append(choices[0].food)
    is_known = all(food in pantry or food in catalogue.foods() for food in foods)
    return foods if is_known and not groceries.unread else []


def in_stock(pantry: Pantry, food: FoodId) -> list[FoodId]:
    """All that is worth naming to someone who asks for this food."""
    if food == _VEGETABLES:
        produce = (one for one in pantry.foods() if catalogue.food(one).aisle is Aisle.PRODUCE)
        return [one for one in produce if not any(catalogue.is_a(one, other) for other in _NO_VEGETABLES)]
    kinds = [*pantry.kinds_of(food), *(one for one in pantry.foods() if food == _CHEESE and food in loose_names(one))]
    kinds += akin_to(pantry, food) if is_raw(food) else []  # ground beef is beef to whoever asks
    return list(dict.fromkeys(kinds)) or meant(pantry, food) or akin_to(pantry, food)


def _is_a_slip(text: str) -> bool:
    """ "Zuchine" is; "Paolo" is not the pollo."""
    return text.isalpha() and text.islower() and len(text) >= _SHORTEST_SLIP

"""The foods in stock that a sentence names."""

from dataclasses import replace

from bot.turn import Turn
from kitchen.food import OWN
from kitchen.grammar.in_stock import Named, read_in_stock, says_more_than_foods
from kitchen.grammar.shopping import bare, pattern
from kitchen.lexicon.text import fold
from kitchen.quantity import SOME
from kitchen.stock.booking import akin_to


def foods_named(turn: Turn, text: str) -> list[Named]:
    """Nothing unless it names only foods: "ho aperto la finestra" is not ours."""
    named, unread = read_in_stock(bare(text), turn.home.pantry, turn.language, turn.today)
    if unread or "?" in text or not all(one.is_a_food for one in named):
        return []
    has_its_own_name = any(food.startswith(OWN) for one in named for food in one.foods)  # sugo alla Norma
    if pattern("offer").search(fold(text)):
        return []
    if named and not has_its_own_name and says_more_than_foods(bare(text), turn.language, turn.today):
        return []
    return [one if one.foods else _or_its_like(turn, one) for one in named]


def _or_its_like(turn: Turn, named: Named) -> Named:
    """ "Il prosciutto" may be the cooked ham that is there, which is worth a question before a new one is noted."""
    akin = akin_to(turn.home.pantry, named.item.food) if named.item.quantity == SOME else []
    return replace(named, foods=tuple(akin), is_misspelt=True) if akin else named

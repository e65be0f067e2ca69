"""In a sentence, what goes on the list or comes off it must look like a name. After a command any words will do."""

from kitchen.food import OWN
from kitchen.grammar.phrases import is_a_name
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.understanding.shopping import buy, drop, things_in

readers = Readers()


@readers.phrase("buy")
def put_on(slots: Slots, context: Context) -> Actions:
    return buy(slots["args"], context) if _are_names(slots["args"], context) else []


@readers.phrase("drop")
def take_off(slots: Slots, context: Context) -> Actions:
    return drop(slots["args"], context) if _are_names(slots["args"], context) else []


def _are_names(text: str, context: Context) -> bool:
    foods = [one.line.food for one in things_in(text, context)]
    strange = [food for food in foods if food.startswith(OWN) and not context.shopping.meant(food)]
    return bool(foods) and all(is_a_name(food, context.language) for food in strange)

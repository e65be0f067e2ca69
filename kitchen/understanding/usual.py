"""Reading a habit: "we drink a litre of milk a day"."""

from kitchen import catalogue
from kitchen.actions.usual import DropUsual, SetUsual, ShowUsual
from kitchen.grammar.groceries import read_items
from kitchen.grammar.planning import read_period
from kitchen.lot import Item
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.value import Refusal

readers = Readers()


@readers.command("usual")
def command(text: str, context: Context) -> Actions:
    if not text.strip():
        return [ShowUsual()]
    if actions := a_habit({"what": text}, context):
        return actions
    raise Refusal("usual.how_much")


@readers.phrase("usual_set")
def a_habit(slots: Slots, context: Context) -> Actions:
    days, foods, is_each = read_period(" ".join(slots.get(slot, "") for slot in ("when", "what")), context.language)
    if not days or not (items := _foods(foods, context)):
        return []
    heads = context.usual_diners if is_each else 1
    return [SetUsual(items=tuple(item.but(quantity=item.quantity.times(heads)) for item in items), days=days)]


@readers.phrase("usual_drop")
def no_guessing(slots: Slots, context: Context) -> Actions:
    return [DropUsual(foods=tuple(item.food for item in items))] if (items := _foods(slots["foods"], context)) else []


def _foods(text: str, context: Context) -> tuple[Item, ...]:
    groceries = read_items(text, context.language, context.today)
    are_known = all(item.food in catalogue.foods() or item.food in context.pantry for item in groceries.items)
    return groceries.items if are_known and not groceries.doubts and not groceries.unread else ()

"""What the household always keeps in."""

from kitchen import catalogue
from kitchen.actions.shopping import (
    DropMinimum,
    SetMinimum,
    ShowMinimums,
)
from kitchen.grammar.groceries import read_items
from kitchen.lot import Item
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.value import Refusal

readers = Readers()


@readers.command("minimum")
def minimum(text: str, context: Context) -> Actions:
    groceries = read_items(text, context.language, context.today)
    for unread in groceries.unread:
        raise Refusal(f"stock.unread.{unread.reason}", text=unread.text)
    if doubt := next((one for one in groceries.doubts if one.item.food not in context.pantry), None):
        raise Refusal("list.minimum.unclear", text=doubt.text, choices=doubt.choices)
    items = (*groceries.items, *(doubt.item for doubt in groceries.doubts))
    return [SetMinimum(items=items) if items else ShowMinimums()]


@readers.phrase("minimum_set")
def keep_at_least(slots: Slots, context: Context) -> Actions:
    return [SetMinimum(items=items)] if (items := _known_foods(slots["foods"], context)) else []


@readers.phrase("minimum_drop")
def no_minimum(slots: Slots, context: Context) -> Actions:
    foods = tuple(item.food for item in _known_foods(slots["foods"], context))
    return [DropMinimum(foods=foods)] if foods else []


def _known_foods(text: str, context: Context) -> tuple[Item, ...]:
    groceries = read_items(text, context.language, context.today)
    known = {*context.pantry.foods(), *context.minimums}
    are_known = all(item.food in catalogue.foods() or item.food in known for item in groceries.items)
    return groceries.items if are_known and not groceries.doubts and not groceries.unread else ()

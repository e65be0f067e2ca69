"""What the household always keeps in."""

from kitchen.actions.shopping import DropMinimum, SetMinimum, ShowMinimums
from kitchen.grammar.groceries import read_items
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.value import Refusal


@readers.command("minimum")
def minimum(text: str, context: Context) -> Actions:
    groceries = read_items(text, context.language, context.today)
    for unread in groceries.unread:
        raise Refusal(f"stock.unread.{unread.reason}", text=unread.text)
    if doubt := next((one for one in groceries.doubts if one.item.food not in context.pantry), None):
        raise Refusal("list.minimum.unclear", text=doubt.text, choices=doubt.choices)
    items = (*groceries.items, *(doubt.item for doubt in groceries.doubts))
    return [SetMinimum(items=items) if items else ShowMinimums()]


@readers.phrase("minimum_drop")
def no_minimum(slots: Slots, context: Context) -> Actions:
    foods = tuple(item.food for item in context.items(slots["foods"]))
    return [DropMinimum(foods=foods)] if foods else []

"""Reading a habit: "we drink a litre of milk a day"."""

from kitchen.actions.usual import SetUsual, ShowUsual
from kitchen.grammar.days import period_in
from kitchen.grammar.meal_words import Rest
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.value import Refusal


@readers.command("usual")
def command(text: str, context: Context) -> Actions:
    if not text.strip():
        return [ShowUsual()]
    if actions := a_habit({"what": text}, context):
        return actions
    raise Refusal("usual.how_much")


@readers.phrase("usual_set")
def a_habit(slots: Slots, context: Context) -> Actions:
    days, others = period_in(" ".join(slots.get(slot, "") for slot in ("when", "what")), context.language)
    heads = context.usual_diners if (foods := Rest(others, context.language)).take("each") else 1
    if not days or not (items := context.items(foods.text)):
        return []
    return [SetUsual(items=tuple(item.but(quantity=item.quantity.times(heads)) for item in items), days=days)]

"""What people say in the shop, and their corrections to what was put away."""

from kitchen.actions.shopping import CorrectShopping, PutAway, TickList
from kitchen.grammar.shopping import corrected
from kitchen.quantity import SOME
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.understanding.shopping import foods_named, just_put_away, plainly_listed, things_in
from kitchen.understanding.trips import done_shopping

readers = Readers()

readers.command("putaway")(lambda *_: [PutAway()])


@readers.command("tick")
def tick(text: str, context: Context) -> Actions:
    return [TickList(foods=foods_named(text, context))]


@readers.phrase("tick")
def tick_said(slots: Slots, context: Context) -> Actions:
    """ "Tick off the butcher" is not about the list, where it is neither on it nor sold in a shop."""
    is_shopping = any(x.is_familiar or context.shopping.meant(x.line.food) for x in things_in(slots["args"], context))
    return tick(slots["args"], context) if is_shopping else []


@readers.phrase("list_got")
def got_these(slots: Slots, context: Context) -> Actions:
    """The list knows how many "the eggs" are, and that the soap is for no pantry."""
    foods = plainly_listed(slots["things"], context) if context.shopping.lines else ()
    lines = [line for line in context.shopping.lines.values() if line.food in foods]
    knows_more = any(not line.is_food or line.amounts != (SOME,) for line in lines)
    return [PutAway(only=foods)] if foods and (context.is_shopping or knows_more) else []


@readers.answer(CorrectShopping)
def what_differs(text: str, about: CorrectShopping, context: Context) -> Actions:
    items = corrected(about.items or (), text, context.language, context.today)
    return [] if items is None else [about.but(items=items)]


@readers.phrase("list_enough")
def that_is_all(_: Slots, context: Context) -> Actions:
    """ "That's everything" is about the shopping only while some is being done."""
    is_under_way = context.is_shopping and (context.shopping.ticked() or just_put_away(context))
    return done_shopping(context) if is_under_way else []

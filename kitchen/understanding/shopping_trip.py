"""What people say in the shop and on the way home: all of it, all but the eggs, that's the lot."""

from kitchen import catalogue
from kitchen.actions.shopping import CorrectShopping, EndShopping, PutAway, TickList
from kitchen.grammar.shopping import bare, corrected
from kitchen.quantity import SOME
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.understanding.shopping import familiar, foods_named, just_put_away, plainly_listed, things_in

readers = Readers()

readers.command("putaway")(lambda *_: [PutAway()])
readers.phrase("list_bought_all")(lambda *_: [PutAway(everything=True)])


@readers.command("tick")
def tick(text: str, context: Context) -> Actions:
    return [TickList(foods=foods_named(text, context))]


@readers.phrase("tick")
def tick_said(slots: Slots, context: Context) -> Actions:
    """ "Tick off the butcher" is not about the list, where it is neither on it nor sold in a shop."""
    is_shopping = any(x.is_familiar or context.shopping.meant(x.line.food) for x in things_in(slots["args"], context))
    return tick(slots["args"], context) if is_shopping else []


@readers.phrase("list_bought_all_but")
def bought_all_but(slots: Slots, context: Context) -> Actions:
    """What has already come off the list may be named beside what is still on it."""
    things = familiar(bare(slots["things"]), context)
    is_plain = all(one.is_only_a_name and one.line.amounts == (SOME,) for one in things)
    listed = tuple(line.food for one in things if is_plain for line in context.shopping.meant(one.line.food))
    left = plainly_listed(slots["things"], context) or listed
    return [PutAway(everything=True, but_for=left)] if left else []


@readers.phrase("list_got")
def got_these(slots: Slots, context: Context) -> Actions:
    """The list knows how many "the eggs" are, and that the soap is for no pantry."""
    foods = plainly_listed(slots["things"], context) if context.shopping.lines else ()
    lines = [line for line in context.shopping.lines.values() if line.food in foods]
    knows_more = any(not line.is_food or line.amounts != (SOME,) for line in lines)
    return [PutAway(only=foods)] if foods and (context.is_shopping or knows_more) else []


@readers.phrase("list_sold_out")
def sold_out(slots: Slots, context: Context) -> Actions:
    """They stay on the list, or go back on it where they have just been put away."""
    if foods := plainly_listed(slots["things"], context):
        return [TickList(foods=foods, ticked=False)]
    if not (last := just_put_away(context)):
        return []
    step, unpacked = last
    things = things_in(bare(slots["things"]), context)
    kin = [{item for item in unpacked.items if catalogue.is_a(item.food, one.line.food)} for one in things]
    items = tuple(item for item in unpacked.items if not any(item in some for some in kin))
    return [CorrectShopping(step=step, items=items)] if kin and all(kin) else []


@readers.answer(CorrectShopping)
def what_differs(text: str, about: CorrectShopping, context: Context) -> Actions:
    items = corrected(about.items or (), text, context.language, context.today)
    return [] if items is None else [about.but(items=items)]


@readers.phrase("list_enough")
def that_is_all(slots: Slots, context: Context) -> Actions:
    """ "That's everything" is about the shopping only while some is being done."""
    is_under_way = context.is_shopping and (context.shopping.ticked() or just_put_away(context))
    return done_shopping(slots, context) if is_under_way else []


@readers.phrase("list_done")
def done_shopping(_: Slots, context: Context) -> Actions:
    if context.shopping.ticked():
        return [PutAway()]
    return [EndShopping(is_put_away=context.is_shopping and bool(just_put_away(context)))]

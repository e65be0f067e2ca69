"""A trip to the shop: ticking things, coming home with all or some of them, and what it cost."""

import re
from datetime import timedelta

from kitchen import catalogue
from kitchen.actions.conversation import Confirm
from kitchen.actions.shopping import CorrectShopping, EndShopping, NoteTrip, PutAway, TickList
from kitchen.food import FoodId
from kitchen.grammar.bookings import read_sentence
from kitchen.grammar.correcting import really_put_away
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.shops import shops_of
from kitchen.grammar.statements import Booking
from kitchen.grammar.trips import TripTold, besides, read_trip
from kitchen.quantity import SOME
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context
from kitchen.understanding.pantry_actions import actions_of_bookings
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.understanding.shopping import foods_named, just_put_away, plainly_listed, things_in

_FULL_STOP, _MOST_SENTENCES = re.compile(r"[.!] +|\n"), 3
_A_TRIP = timedelta(hours=3)

readers.always("putaway", PutAway())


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
    knows_more |= bool(foods) and not all(
        context.shopping.meant(x.line.food) for x in things_in(slots["things"], context)
    )
    return [PutAway(only=foods)] if foods and (context.is_shopping or knows_more) else []


@readers.answer(CorrectShopping)
def what_differs(text: str, about: CorrectShopping, context: Context) -> Actions:
    items = really_put_away(about.items or (), text, context.language, context.today)
    return [] if items is None else [about.but(items=items)]


@readers.phrase("list_enough")
def that_is_all(_: Slots, context: Context) -> Actions:
    """ "That's everything" is about the shopping only while some is being done."""
    is_under_way = context.is_shopping and (context.shopping.ticked() or just_put_away(context))
    return _done_shopping(context) if is_under_way else []


def back_from_the_shop(text: str, context: Context) -> Actions:
    told = read_trip(text, context.shopping, context.language, context.today)
    in_two = [] if told and not told.doubts else _and_what_else_came_home(text, context)
    return in_two or (_as_told(told, context) if told else [])


def _as_told(told: TripTold, context: Context) -> Actions:
    """A strange name waits for a yes: money spent at a place that he does not know may not be for groceries."""
    actions, is_sure = _brought_home(told, context)
    if not actions and told.kinds - {"idle", "spent", "cost", "sum", "total"}:
        return []
    if told.sums:
        is_for_groceries = bool(actions or "cost" in told.kinds or (told.shops and not told.doubts))
        if not (is_for_groceries or "spent" in told.kinds):
            return []
        is_sure = is_sure and is_for_groceries
        actions.append(NoteTrip(total=told.sums[0], shop="".join(told.shops), day=next(iter(told.days), None)))
    if is_sure and not told.doubts:
        return actions
    changes = tuple(one for one in actions if not isinstance(one, EndShopping))
    return (
        [Confirm(actions=changes)] if changes and (told.sums or told.kinds & {"all", "rest"} or not told.doubts) else []
    )


def _and_what_else_came_home(text: str, context: Context) -> Actions:
    """ "Got it all. Also 1 lb of beef, sell by 1/6": what has dates and prices is for the pantry's grammar."""
    language, bought = context.language, Booking(Verb.BOUGHT, Groceries())
    for stop in list(_FULL_STOP.finditer(text))[:_MOST_SENTENCES]:
        if told := read_trip(trip := text[: stop.start()], context.shopping, language, context.today):
            amounts = besides(text[stop.end() :], context.shopping, language, context.today)
            if amounts and "all" in told.kinds and not (amounts.doubts or any(one.is_bare for one in amounts.extra)):
                return _as_told(told + amounts, context)  # "preso tutto. latte 3 litri, yogurt 8"
            rest = read_sentence(text[stop.end() :], language, context.today, context.pantry, bought)
            home = back_from_the_shop(trip, context) if rest and rest[0].sense == "likewise" else []
            if any(isinstance(one, PutAway) for one in home) and (more := actions_of_bookings(rest, context)):
                return home + more
    return []


def _brought_home(told: TripTold, context: Context) -> tuple[Actions, bool]:
    """And whether that was said, or is only likely: "back from the shop, no eggs" says nothing of the rest."""
    kinds, shopping = told.kinds, context.shopping
    waiting = context.question[1].actions if context.question else []
    is_asked = any(isinstance(one, PutAway) and one.edition for one in waiting)  # "did you get it all?"
    is_home = is_asked or bool(kinds & {"shopped", "haul"})
    left = tuple(line.food for one in told.missing for line in shopping.meant(one.line.food))
    but_for = dict.fromkeys((*left, *_not_found(context), *_for_other_shops(told, context)))
    everything = PutAway(everything=True, but_for=tuple(but_for), extra=told.extra)
    is_the_rest = "rest" in kinds and (is_home or told.sums or "sold_out" in kinds or (left and context.is_shopping))
    if "all" in kinds or is_the_rest or (is_asked and ("yes" in kinds or (left and "got" not in kinds))):
        return [everything], bool(left or not told.missing)
    if "yes" in kinds:  # to some other question
        return [], True
    if kinds & {"got", "haul"}:  # with no list and no total to go by, it is the pantry's to read
        are_listed = all(one.is_bare and shopping.meant(one.line.food) for one in told.extra)
        if "there" in kinds and are_listed and not (told.sums or told.missing):
            return [TickList(foods=tuple(one.line.food for one in told.extra))], True
        has_a_total = kinds & {"spent", "cost"} or ("total" in kinds and len(told.extra) > 1)
        is_ours = has_a_total or (is_home and (are_listed or told.sums))
        return [PutAway(but_for=left, extra=told.extra)] if is_ours else [], True
    if is_home and (left or told.extra):
        return ([PutAway(but_for=left, extra=told.extra)], True) if shopping.ticked() else ([everything], False)
    if told.missing:
        return _sold_out(told, left, context) if "sold_out" in kinds and not told.extra else [], True
    return _done_shopping(context) if "shopped" in kinds else [], True


def _not_found(context: Context) -> list[FoodId]:
    """What was said on this trip to be still to buy, and has not been ticked since."""
    foods = (food for _, tick in context.lately(TickList, _A_TRIP) if not tick.ticked for food in tick.foods)
    return [line.food for food in foods for line in context.shopping.meant(food) if not line.ticked]


def _for_other_shops(told: TripTold, context: Context) -> list[FoodId]:
    ticked = {line.food for line in context.shopping.ticked()}
    shops = shops_of(context.shopping).items() if told.shops else ()
    return [food for food, shop in shops if shop not in told.shops and food not in ticked]


def _sold_out(told: TripTold, left: tuple[FoodId, ...], context: Context) -> Actions:
    """They stay on the list, or go back on it where they have just been put away."""
    if all(context.shopping.meant(one.line.food) for one in told.missing):
        return [TickList(foods=left, ticked=False)]
    if not (last := just_put_away(context)):
        return []
    step, unpacked = last
    kin = [{item for item in unpacked.items if catalogue.is_a(item.food, one.line.food)} for one in told.missing]
    items = tuple(item for item in unpacked.items if not any(item in some for some in kin))
    return [CorrectShopping(step=step, items=items)] if all(kin) else []


def _done_shopping(context: Context) -> Actions:
    if context.shopping.ticked():
        return [PutAway()]
    return [EndShopping(is_put_away=context.is_shopping and bool(just_put_away(context)))]

"""From what the grammar read to actions: what is sure changes the stock, and the rest is asked about or named."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from itertools import compress
from operator import not_

from kitchen.actions.conversation import Choose, Confirm
from kitchen.actions.keeping import AskWhatToHandle, HandleFood
from kitchen.actions.pantry import (
    AskAllOrExtra,
    AskBoughtOrUsed,
    AskWhichFood,
    Extent,
    HaveStock,
    ShowPantry,
    TellLeftOut,
    stock_change,
)
from kitchen.actions.shopping import AddToList, NoteTrip
from kitchen.food import OWN
from kitchen.grammar.about import is_a_first_name
from kitchen.grammar.asking import in_stock
from kitchen.grammar.groceries import Doubt, Groceries
from kitchen.grammar.in_stock import Named, as_in_stock, may_mean_leftovers, read_in_stock, read_portions, read_weighed
from kitchen.grammar.shopping import Wanted
from kitchen.grammar.statements import Booking
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.people.diner import is_called
from kitchen.quantity import SOME, Quantity
from kitchen.shopping.shopping_list import ListLine
from kitchen.stock.booking import TAKING, dried_instead, is_a_recount, meant
from kitchen.stock.keeping import Handling
from kitchen.stock.leftovers import leftovers_in
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context
from kitchen.understanding.leftovers import leftovers
from kitchen.understanding.readers import Actions
from kitchen.value import Refusal

_MOST_AHEAD = 20  # names, so that a question fits its message


def actions_of_groceries(
    verb: Verb, groceries: Groceries, pantry: Pantry, shares: Sequence[Item] = (), extent: Extent | None = None
) -> Actions:
    """One change, then a question for each doubt. A line that cannot be read stops all that would be taken."""
    if groceries.unread and (verb in TAKING or not (groceries.items or groceries.doubts)):
        return [TellLeftOut(unread=groceries.unread, stops_all=True)]
    doubts = [doubt for doubt in groceries.doubts if not _is_already_kept(doubt, pantry)]
    items = []
    for item in (*groceries.items, *(doubt.item for doubt in groceries.doubts if _is_already_kept(doubt, pantry))):
        if verb in (Verb.BOUGHT, Verb.HAVE) and (dried := dried_instead(item)):
            doubts.append(Doubt("", item, (dried, item)))
        else:
            items.append(item)
    return [
        *([stock_change(verb, items, shares, extent)] if items or shares else []),
        *(
            AskWhichFood(
                verb=verb, doubt=doubt, then=tuple(one.text for one in doubts[at + 1 : at + _MOST_AHEAD] if one.text)
            )
            for at, doubt in enumerate(doubts)
        ),
        *([TellLeftOut(unread=groceries.unread)] if groceries.unread else []),
    ]


def actions_of_bookings(bookings: Sequence[Booking], context: Context) -> Actions:
    """None where it is likelier to be about food eaten elsewhere: "had pizza for lunch"."""
    bookings = [as_sure_as_it_is(booking, context) for booking in bookings]
    if any(one.is_unsure and one.verb is Verb.USED and not _is_in_stock(one, context.pantry) for one in bookings):
        return []
    sure: Actions = []
    waiting: Actions = []  # with all that follows, which may lean on it
    for booking in bookings:
        if not (actions := _actions_of_booking(booking, context)):
            return []
        actions += [NoteTrip(total=booking.total, day=booking.day)] if booking.total else []
        is_moot = booking.verb in TAKING and not (booking.leftovers or _is_in_stock(booking, context.pantry))
        (waiting if waiting or (booking.is_unsure and not is_moot) else sure).extend(actions)
    return [*sure, Confirm(actions=tuple(waiting))] if waiting else sure


def actions_of_named(how: Handling | None, named: Sequence[Named], day: date | None = None) -> Actions:
    """One change of the foods whose names are plain, and a question about each other."""
    handling = HandleFood(how=how, items=(), half=any(one.is_half for one in named), day=day)
    unsure = [one for one in named if one.foods and not one.is_sure]
    items = tuple(one.item.but(food=one.foods[0]) if one.foods else one.item for one in named if one not in unsure)
    asked: Actions = [AskWhatToHandle(handling=handling.but(items=(one.item,)), choices=one.foods) for one in unsure]
    return [handling.but(items=items), *asked] if items else asked


def actions_of_leftovers(verb: Verb, text: str, context: Context) -> Actions:
    """Read as groceries, "avanzi di pasta e ceci" would be the dry pasta and the chickpeas."""
    pantry, language = context.pantry, context.language
    if not may_mean_leftovers(text, pantry):
        return []
    portions = read_portions(text, language, context.today)
    dishes = portions.among(pantry)
    if portions.says_leftovers and (weighed := read_weighed(text, language, context.today)):
        return [Confirm(actions=(stock_change(verb, [weighed]),))]
    if portions.says_leftovers and verb is Verb.HAVE:
        return leftovers(text, context)
    if portions.says_leftovers and portions.dish and not (portions.names_a_dish or dishes):
        raise Refusal("leftovers.one_at_a_time")
    if verb is Verb.BOUGHT:
        return []
    if portions.says_leftovers and not dishes:
        raise Refusal("leftovers.not_there" if leftovers_in(pantry) else "leftovers.none")
    items = tuple(Item(food=dish, quantity=Quantity(amount=portions.count)) for dish in dishes)
    verb = Verb.FINISHED if verb is Verb.USED and portions.count is None else verb
    if len(items) > 1:
        return [AskWhichFood(verb=verb, doubt=Doubt(text, items[0], items))]
    return [stock_change(verb, items)] if items else []


def as_sure_as_it_is(booking: Booking, context: Context) -> Booking:
    """Unsure where a word may be no name, or where what is said to be gone is no food: "out of coffee, allegedly"."""
    names = [name for diner in context.diners for name in (diner.name, *diner.aliases)]
    is_a_stranger = not all(
        any(is_called(name, said) for name in names) or (said == booking.who and is_a_first_name(said))
        for said in filter(None, (booking.who, booking.for_whom))
    )
    doubts = booking.groceries.doubts
    if booking.verb in TAKING and booking.groceries.items:
        doubts = tuple(doubt for doubt in doubts if doubt.choices or doubt.item.food in context.pantry)
    is_unsure = booking.is_unsure or is_a_stranger or doubts != booking.groceries.doubts
    return replace(booking, groceries=replace(booking.groceries, doubts=doubts), is_unsure=is_unsure)


def _actions_of_booking(booking: Booking, context: Context) -> Actions:
    verb, groceries, items, pantry = booking.verb, booking.groceries, booking.groceries.items, context.pantry
    if isinstance(verb, Handling):
        return _handled(verb, booking, context)
    if booking.leftovers:
        return actions_of_leftovers(verb, booking.leftovers, context)
    only = items[0] if len(items) == 1 and not (groceries.doubts or items[0].expires or items[0].price) else None
    if booking.sense == "there" and only and only.quantity == SOME:  # "c'è del tonno" may have lost its question mark
        answer = ShowPantry(foods=(only.food,))
        return [answer] if in_stock(pantry, only.food) else [answer, Confirm(actions=(HaveStock(items=items),))]
    said = (*items, *(doubt.item for doubt in groceries.doubts))
    if booking.sense == "to_add" and 2 * sum(one.quantity != SOME or bool(one.place) for one in said) < len(said):
        listing = AddToList(things=tuple(Wanted(line=ListLine.of(item)) for item in said))
        return [Choose(readings=(listing, stock_change(verb, said)))]  # "add bread, kale and ham" does not say to what
    if booking.sense == "taken" and only and only.quantity == Quantity.of(1) and _is_in_stock(booking, pantry):
        return [AskBoughtOrUsed(items=items)]  # nobody goes shopping for one yogurt, where there is some
    if verb is Verb.WASTED or (verb is Verb.LEFT and all(item.quantity == SOME for item in items)):
        extent: Extent | None = "some" if booking.may_be_part or booking.shares else None
        return actions_of_groceries(verb, groceries, pantry, booking.shares, extent)
    is_recounted = [booking.may_be_part and not booking.is_unsure and is_a_recount(pantry, item) for item in items]
    recounts = tuple(compress(items, is_recounted))
    sure = replace(groceries, items=tuple(compress(items, map(not_, is_recounted))))
    asked: Actions = [AskAllOrExtra(verb=verb, items=recounts)] if recounts else []
    return actions_of_groceries(verb, sure, pantry, booking.shares) + asked


def _handled(how: Handling, booking: Booking, context: Context) -> Actions:
    pantry = context.pantry
    if booking.leftovers:
        return actions_of_named(how, read_in_stock(booking.leftovers, pantry, context.language, context.today)[0])
    if any(share.quantity != Quantity.of("1/2") for share in booking.shares):
        return []
    halves = as_in_stock(Groceries(tuple(share.but(quantity=SOME) for share in booking.shares)), pantry, is_half=True)
    whole = as_in_stock(booking.groceries, pantry)
    return actions_of_named(how, whole, booking.day) + actions_of_named(how, halves, booking.day)


def _is_in_stock(booking: Booking, pantry: Pantry) -> bool:
    return any(meant(pantry, item.food) for item in (*booking.groceries.items, *booking.shares))


def _is_already_kept(doubt: Doubt, pantry: Pantry) -> bool:
    """A name that the household keeps has been asked about once, and that is enough."""
    is_kept = doubt.item.food.startswith(OWN) and meant(pantry, doubt.item.food)
    return bool(is_kept) and all(choice.food != doubt.item.food for choice in doubt.choices)

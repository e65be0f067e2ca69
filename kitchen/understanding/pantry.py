"""Reading what changes the stock: `/add`, `/use`, `/waste`, the sentences that mean them, and the answers they need."""

from collections.abc import Sequence

from kitchen import catalogue
from kitchen.actions.pantry import (
    AskForFoods,
    CountStock,
    FinishStock,
    StockChange,
    TellLeftOut,
    UseStock,
    WasteStock,
    all_gone,
)
from kitchen.food import own_food
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.bookings import read_sentence
from kitchen.grammar.groceries import read_items
from kitchen.grammar.in_stock import read_in_stock
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import without_non_food
from kitchen.grammar.statements import Booking
from kitchen.lexicon.names import mentions
from kitchen.lot import Item
from kitchen.stock.booking import as_it_is_held, meant
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context
from kitchen.understanding.pantry_actions import actions_of_bookings, actions_of_groceries, actions_of_leftovers
from kitchen.understanding.pantry_follow_ups import in_place_of_the_last, second_thoughts, topic_of
from kitchen.understanding.readers import Actions, Slots, readers


@readers.command("add")
def add(text: str, context: Context) -> Actions:
    foods, things = without_non_food(text, context.language)
    return _list_of_foods(Verb.BOUGHT, foods, context) + ([TellLeftOut(not_food=tuple(things))] if things else [])


@readers.command("use")
def use(text: str, context: Context) -> Actions:
    return _list_of_foods(Verb.USED, text, context)


@readers.command("waste")
def waste(text: str, context: Context) -> Actions:
    return _list_of_foods(Verb.WASTED, text, context)


def everyday_sentence(text: str, context: Context) -> Actions:
    """ "I used 2 eggs", or what follows it: "actually 3"."""
    return second_thoughts(text, context) or _statement(text, context) or _shop_with_non_food(text, context)


@readers.phrase("lot_weighed")
def one_lot_weighed(slots: Slots, context: Context) -> Actions:
    """ "The thighs from today were 2.3 lbs" corrects that lot, and says nothing of the others."""
    named, unread = read_in_stock(slots["food"], context.pantry, context.language, context.today)
    quantity = read_quantity(slots["amount"], context.language)
    if unread or len(named) != 1 or not (named[0].is_sure and named[0].item.which and quantity and quantity.amount):
        return []
    return [CountStock(items=(named[0].item.but(food=named[0].foods[0], quantity=quantity),))]


@readers.phrase("take_out")
def take_out(slots: Slots, context: Context) -> Actions:
    """A name that got in by mistake may be one that no sentence about food can hold."""
    food = own_food(slots["food"])
    return [FinishStock(items=(Item(food=food),))] if food in context.pantry else []


@readers.answer(AskForFoods)
def foods_asked_for(text: str, asked: AskForFoods, context: Context) -> Actions:
    """Mostly known foods, with no verb of their own."""
    language, groceries = context.language, read_items(text, context.language, context.today)
    known = sum(context.knows(item.food) for item in groceries.items)
    if "?" in text or 2 * known <= len(groceries.items):
        return []
    has_its_own_verb = any(one.verb is not Verb.HAVE for one in read_sentence(text, language, context.today))
    if has_its_own_verb or any(
        phrase.intent.startswith(("list_", "list.show", "list.clear")) for phrase in phrases(text, language)
    ):
        return []
    return actions_of_groceries(asked.verb, groceries, context.pantry)


def amount_asked_for(text: str, change: StockChange, context: Context) -> Actions:
    """The answer to "how much?", with or without the food's name."""
    language, item = context.language, change.items[0]
    if change.verb is not Verb.LEFT and any(phrases(text, language, "all_of_it")):
        return [all_gone(change.verb, item)]
    said = read_items(text, language, context.today).items
    is_named = len(said) == 1 and catalogue.is_a(item.food, said[0].food)
    quantity = said[0].quantity if is_named else read_quantity(text, language)
    if not (quantity and quantity.amount):
        return []
    return [change.but(items=as_it_is_held(context.pantry, item.but(quantity=quantity)))]


for _kind in (UseStock, WasteStock, CountStock):
    readers.answer(_kind)(amount_asked_for)


def _list_of_foods(verb: Verb, text: str, context: Context) -> Actions:
    if not text.strip():
        return [AskForFoods(verb=verb)]
    groceries = read_items(text, context.language, context.today)
    return actions_of_leftovers(verb, text, context) or actions_of_groceries(verb, groceries, context.pantry)


def _statement(text: str, context: Context) -> Actions:
    bookings = read_sentence(text, context.language, context.today, context.pantry, topic_of(context))
    if not bookings or (context.last_card and bookings[0].sense == "likewise"):  # an "and" may be about the card
        return []
    actions = (in_place_of_the_last if bookings[0].corrects else actions_of_bookings)(bookings, context)
    return actions and actions + _only_named(text, bookings, context)


def _shop_with_non_food(text: str, context: Context) -> Actions:
    foods, things = without_non_food(text, context.language)
    bookings = read_sentence(foods, context.language, context.today) if things else ()
    actions = actions_of_bookings(bookings, context) if all(one.verb is Verb.BOUGHT for one in bookings) else []
    return actions and [*actions, TellLeftOut(not_food=tuple(things))]


def _only_named(text: str, bookings: Sequence[Booking], context: Context) -> Actions:
    """The foods in stock that are named beside what was used, and are not taken."""
    if not any(booking.verb is Verb.USED for booking in bookings):
        return []
    pantry, items = context.pantry, [item for one in bookings for item in (*one.groceries.items, *one.shares)]
    doubts = (doubt for one in bookings for doubt in one.groceries.doubts)
    items += (item for doubt in doubts for item in (doubt.item, *doubt.choices))
    if any(is_leftover(item.food) for item in items):  # the foods in a dish's name went into it long ago
        return []
    booked = {food for item in items for food in (item.food, *meant(pantry, item.food))}
    named = dict.fromkeys(one.food for one in mentions(text, context.language) if one.food not in booked)
    foods = [one for one in named if one in catalogue.foods() and (held := meant(pantry, one)) and not booked & {*held}]
    return [TellLeftOut(only_named=tuple(foods))] if foods else []

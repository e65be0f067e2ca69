"""`/add`, `/use` and the sentences that mean them. Every booking is echoed with an Undo button."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from agent.tools.pantry import Reported
from bot.feature import Feature
from bot.features.pantry.confirming import ask_bought_or_eaten, ask_to_confirm
from bot.features.pantry.questions import Pending, ask_all_or_more, go_on, pending_of
from bot.features.pantry.shelves import answer_or_offer
from bot.features.pantry.topic import Topic, in_place_of_the_last, topic_of_the_ledger
from bot.features.pantry.unaccounted import point_out_the_rest
from bot.inputs import text as router
from bot.notices.pantry import Booking
from bot.readers import Reader
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import OWN, own_food
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.bookings import Booking as Said
from kitchen.grammar.bookings import read_sentence, speaks_of_stock, split_request
from kitchen.grammar.groceries import Groceries, read_items
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import without_non_food
from kitchen.lexicon.names import exact
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.booking import TAKING, is_a_recount, meant, shares_of
from kitchen.stock.verb import Verb
from storage.records.table import called

feature = Feature()

_MOST_UNREAD = 10


@feature.command("add")
async def add(turn: Turn, text: str) -> None:
    await book_text(turn, Verb.BOUGHT, text)


@feature.command("use")
async def use(turn: Turn, text: str) -> None:
    await book_text(turn, Verb.USED, text)


async def book_text(turn: Turn, verb: Verb, text: str) -> None:
    """Book a list of foods, or ask for one where there is none."""
    await turn.announce(booking := Booking(verb, text))
    if booking.done:
        return
    text, things = without_non_food(text, turn.language) if verb is Verb.BOUGHT else (text, [])
    groceries = read_items(text, turn.language, turn.today)
    if groceries == Groceries():
        turn.say(turn.words(f"stock.what.{verb}"))
        turn.expect("foods", verb)
    else:
        await book_groceries(turn, verb, groceries)
    if things:
        turn.say(turn.words("stock.not_food", things=things))


@feature.answer("foods")
async def foods_asked_for(turn: Turn, verb: str, text: str) -> bool:
    groceries = read_items(text, turn.language, turn.today)
    known = sum(item.food in catalogue.foods() or item.food in turn.home.pantry for item in groceries.items)
    if "?" in text or 2 * known <= len(groceries.items):
        return False
    has_its_own_verb = any(one.verb is not Verb.HAVE for one in read_sentence(text, turn.language, turn.today))
    if has_its_own_verb or any(phrase.intent.startswith("list_") for phrase in phrases(text, turn.language)):
        return False
    await book_groceries(turn, Verb(verb), groceries)
    return True


@feature.sentence(Reader.GROCERIES)
async def everyday_sentence(turn: Turn, text: str) -> bool:
    if not speaks_of_stock(text, turn.language):
        return False
    bookings, request = read_sentence(text, turn.language, turn.today), ""
    if not bookings and (kept := frozenset(food for food in turn.home.pantry.foods() if food.startswith(OWN))):
        bookings = read_sentence(text, turn.language, turn.today, kept)
    if not bookings and (parts := split_request(text, turn.language, turn.today)):
        bookings, request = read_sentence(parts[0], turn.language, turn.today), parts[1]
    if bookings and bookings[0].unnamed:
        topic = await topic_of_the_ledger(turn)
        bookings = topic.named(bookings) if topic and bookings[0].unnamed != SOME else ()
    if not bookings and (apart := without_non_food(text, turn.language))[1]:
        bookings = read_sentence(apart[0], turn.language, turn.today)
        return all(one.verb is Verb.BOUGHT for one in bookings) and await _with_non_food(turn, bookings, apart[1])
    if not await book_sentence(turn, bookings):
        return False
    await point_out_the_rest(turn, text.removesuffix(request), bookings)
    if request:
        await router.read(turn, request)
    return True


async def _with_non_food(turn: Turn, bookings: Sequence[Said], things: list[str]) -> bool:
    if is_booked := await book_sentence(turn, bookings):
        turn.say(turn.words("stock.not_food", things=things))
    return is_booked


async def book_sentence(turn: Turn, bookings: Sequence[Said]) -> bool:
    """False, with nothing changed, where there is nothing to book or it is unclear what a correction corrects."""
    bookings = [_as_sure_as_it_is(turn, booking) for booking in bookings]
    if bookings and bookings[0].corrects:
        if not (first := await in_place_of_the_last(turn, bookings[0])):
            return False
        bookings = [first, *bookings[1:]]
    if any(booking.is_unsure and booking.verb is Verb.USED and not _is_there(turn, booking) for booking in bookings):
        return False  # "had pizza for lunch", somewhere else
    for booking in bookings:
        await book_as_said(turn, booking)
    return bool(bookings)


@feature.phrase("set_amount")
async def set_amount(turn: Turn, slots: Mapping[str, str]) -> bool:
    food, quantity = exact(slots["food"], turn.language), read_quantity(slots["amount"], turn.language)
    counted = Said(Verb.LEFT, Groceries(), unnamed=quantity)
    held = next(iter(turn.home.pantry.held(food)), None) if food else None
    if not (food and held and quantity and quantity.amount):
        return False
    return await book_sentence(turn, Topic(item=Item(food=food, quantity=held)).named([counted]))


@feature.phrase("take_out")
async def take_out(turn: Turn, slots: Mapping[str, str]) -> bool:
    """A name that got in by mistake may be one that no sentence about food can hold."""
    if is_there := (food := own_food(slots["food"])) in turn.home.pantry:
        await go_on(turn, Pending(verb=Verb.FINISHED, items=(Item(food=food),), message=turn.caller.source))
    return is_there


async def book_groceries(turn: Turn, verb: Verb, groceries: Groceries) -> None:
    """Book what is sure, ask about what is not, and name what could not be read."""
    unread = [turn.words(f"stock.unread.{line.reason}", text=line.text) for line in groceries.unread[:_MOST_UNREAD]]
    if more := len(groceries.unread[_MOST_UNREAD:]):
        unread.append(turn.words("stock.unread_more", count=more))
    if unread and (verb in TAKING or not (groceries.items or groceries.doubts)):
        turn.say(join([*unread, turn.words("stock.nothing_booked")]))
        return
    await go_on(turn, pending_of(turn, verb, groceries))
    if unread:
        turn.say(join(unread))


@feature.hears(Reported)
async def read_by_the_model(turn: Turn, report: Reported) -> None:
    pending = pending_of(turn, report.verb, report.groceries)
    items = [*pending.items, *(choice for question in pending.questions for choice in question.choices)]
    is_new = report.verb is Verb.HAVE and not any(item.food in turn.home.pantry for item in items)
    if report.verb is Verb.BOUGHT or is_new or not pending.items:
        await go_on(turn, pending)
    else:
        await ask_to_confirm(turn, pending)


async def book_as_said(turn: Turn, booking: Said) -> None:
    """What may have been meant otherwise, or of only some of a food, is asked about."""
    verb, pantry = booking.verb, turn.home.pantry
    groceries = replace(booking.groceries, items=booking.groceries.items + shares_of(pantry, booking.shares))
    Topic.of(verb, groceries.items).keep(turn)
    if booking.may_ask and groceries.items:
        await answer_or_offer(turn, groceries.items[0])
    elif booking.may_be_eaten and _is_there(turn, booking):
        await ask_bought_or_eaten(turn, pending_of(turn, verb, groceries))
    elif booking.is_unsure and groceries.items and (verb not in TAKING or _is_there(turn, booking)):
        await ask_to_confirm(turn, pending_of(turn, verb, groceries))
    elif groceries.unread:
        await book_groceries(turn, verb, groceries)
    elif verb is Verb.WASTED or (verb is Verb.LEFT and all(item.quantity == SOME for item in groceries.items)):
        await go_on(turn, pending_of(turn, verb, groceries, may_be_part=booking.may_be_part or bool(booking.shares)))
    else:
        doubtful = [item for item in groceries.items if booking.may_be_part and is_a_recount(pantry, item)]
        sure = tuple(item for item in groceries.items if item not in doubtful)
        await book_groceries(turn, verb, replace(groceries, items=sure))
        if doubtful:
            await ask_all_or_more(turn, Pending(verb=verb, items=tuple(doubtful), message=turn.caller.source))


def _is_there(turn: Turn, booking: Said) -> bool:
    return any(meant(turn.home.pantry, item.food) for item in (*booking.groceries.items, *booking.shares))


def _as_sure_as_it_is(turn: Turn, booking: Said) -> Said:
    """Unsure where a word may be no name, or where what is said to be gone is no food: "out of coffee, allegedly"."""
    is_a_stranger = not all(called(turn, name) for name in booking.maybe_names)
    doubts = booking.groceries.doubts
    if booking.verb in TAKING and booking.groceries.items:
        doubts = tuple(doubt for doubt in doubts if doubt.choices or doubt.item.food in turn.home.pantry)
    is_unsure = booking.is_unsure or is_a_stranger or doubts != booking.groceries.doubts
    return replace(booking, groceries=replace(booking.groceries, doubts=doubts), is_unsure=is_unsure)

"""`/add`, `/use` and the sentences that mean them. Every booking is echoed with an Undo button."""

from dataclasses import replace

from agent.tools.pantry import Reported
from bot import router
from bot.buttons import Button
from bot.feature import Feature
from bot.features.stock.questions import Pending, ask_all_or_more, go_on, keep_pending, pending_of
from bot.markup import join
from bot.notices import Booking
from bot.turn import Turn
from kitchen import catalogue
from kitchen.booking import TAKING, is_a_recount
from kitchen.grammar.bookings import Booking as Said
from kitchen.grammar.bookings import Verb, read_booking, split_request
from kitchen.grammar.groceries import Groceries, read_items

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
    groceries = read_items(text, turn.language, turn.today)
    if groceries == Groceries():
        turn.say(turn.words(f"stock.what.{verb}"))
        turn.expect("foods", verb)
    else:
        await book_groceries(turn, verb, groceries)


@feature.answer("foods")
async def foods_asked_for(turn: Turn, verb: str, text: str) -> bool:
    groceries = read_items(text, turn.language, turn.today)
    known = sum(item.food in catalogue.foods() or item.food in turn.home.pantry for item in groceries.items)
    if "?" in text or 2 * known <= len(groceries.items):
        return False
    await book_groceries(turn, Verb(verb), groceries)
    return True


@feature.sentence(50)
async def everyday_sentence(turn: Turn, text: str) -> bool:
    bookings, request = read_booking(text, turn.language, turn.today), ""
    if not bookings and (parts := split_request(text, turn.language, turn.today)):
        bookings, request = read_booking(parts[0], turn.language, turn.today), parts[1]
    for booking in bookings:
        await book_as_said(turn, booking)
    if request:
        await router.read(turn, request)
    return bool(bookings)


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
        return
    card, words = await keep_pending(turn, pending), turn.words
    turn.say(
        join([words(f"stock.confirm.{report.verb}"), words.bullets(pending.items)]),
        [[Button(words("talk.yes"), "book", card, "success"), Button(words("talk.no"), "unbook", card, "danger")]],
        tag=card,
    )


async def book_as_said(turn: Turn, booking: Said) -> None:
    """A count that may be of only some of a food is asked about."""
    groceries, pantry = booking.groceries, turn.home.pantry
    doubtful = [item for item in groceries.items if booking.may_be_part and is_a_recount(pantry, item)]
    await book_groceries(
        turn, booking.verb, replace(groceries, items=tuple(i for i in groceries.items if i not in doubtful))
    )
    if doubtful:
        await ask_all_or_more(turn, Pending(verb=booking.verb, items=tuple(doubtful), message=turn.caller.source))

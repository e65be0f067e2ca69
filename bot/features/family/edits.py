"""An edited message corrects what it booked, and never books it twice."""

from collections import Counter
from datetime import UTC, date, datetime, timedelta

from bot import router
from bot.addressing import command_in, without_my_name
from bot.feature import Feature, command_ids
from bot.features.stock.booking import book_as_said
from bot.features.stock.echo import echo
from bot.features.stock.history import changes, undo
from bot.features.stock.questions import withdraw_questions
from bot.markup import join
from bot.notices import Happened
from bot.telegram.updates import Message
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.bookings import Booking, Verb, read_booking, split_request
from kitchen.grammar.groceries import read_items
from kitchen.ledger import Entry, Reason
from kitchen.value import Refusal
from storage import digests
from storage.households import LINK

feature = Feature()

_COMMANDS = {"add": Verb.BOUGHT, "use": Verb.USED, "waste": Verb.WASTED}
_VERBS = {Reason.BOUGHT: Verb.BOUGHT, Reason.USED: Verb.USED, Reason.WASTED: Verb.WASTED}
_LOOKED_AT_FIRST = 100
_CLOCKS_MAY_DIFFER = timedelta(hours=1)
_EDITABLE_FOR = timedelta(hours=48)


@feature.hears(Happened)
async def correct(turn: Turn, happened: Happened) -> None:
    message = happened.update.edited_message
    if not message or not message.words or not await has_new_words(turn, message):
        return
    if message.has_attachment:
        raise Refusal("family.edit.only_bookings")
    written = datetime.fromtimestamp(message.date, UTC)
    booked, standing = await _entries(turn, written)
    bookings = _bookings(turn, message.text, standing, written.astimezone(turn.now.tzinfo).date())
    if booked and not standing:
        raise Refusal("family.edit.was_undone")
    if not (bookings or standing) or any(entry.reason is Reason.COOKED for entry in standing):
        raise Refusal("family.edit.only_bookings")
    if not booked and written < turn.room[LINK].since.replace(microsecond=0):
        raise Refusal("family.edit.other_household")
    if standing and any(booking.groceries.unread for booking in bookings):
        raise Refusal("family.edit.stands")
    await withdraw_questions(turn)
    before = _stock(turn)
    await _book_again(turn, message.text, standing, bookings)
    if standing and _stock(turn) == before and not any(booking.groceries.doubts for booking in bookings):
        turn.work.discard()  # other words for the same thing


async def has_new_words(turn: Turn, message: Message) -> bool:
    """One that he has no digest of is new to him, unless it is too old for Telegram to have let anyone edit it."""
    if digest := await digests.last_read(turn.work.store, turn.caller.chat, turn.person_id, message.message_id):
        return digest != turn.caller.digest
    return turn.moment - datetime.fromtimestamp(message.date, UTC) <= _EDITABLE_FOR


async def _book_again(turn: Turn, text: str, standing: list[Entry], bookings: tuple[Booking, ...]) -> None:
    if standing and len(bookings) == 1 and bookings[0].verb is Verb.BOUGHT and not bookings[0].groceries.doubts:
        # The new amount goes in first, so that 6 eggs can become 4 after 3 were eaten.
        items = bookings[0].groceries.items
        turn.home.pantry.add(items, turn.today)
        entry = await turn.sign(Reason.BOUGHT)
        await _take_back(turn, standing)
        await echo(turn, Verb.BOUGHT, items, entry)
        return
    await _take_back(turn, standing)
    for booking in bookings:
        await book_as_said(turn, booking)
    if not bookings:  # another feature, or the model, read it the first time
        if command_in(text, turn.app.api.me):
            raise Refusal("family.edit.stands")
        await router.read(turn, text)
        if (await turn.home.ledger(-1))[0].reason is Reason.UNDONE:
            raise Refusal("family.edit.stands")


async def _take_back(turn: Turn, entries: list[Entry]) -> None:
    undone = [changes(turn, await undo(turn, entry)) for entry in reversed(entries)]
    if undone:
        turn.say(turn.words("family.edit.corrected", changes=join(undone, ", ")))


async def _entries(turn: Turn, written: datetime) -> tuple[list[Entry], list[Entry]]:
    """All that this message has booked, and those of them that have not been undone."""
    most = _LOOKED_AT_FIRST
    while len(recent := await turn.home.ledger(-most)) == most and recent[0].at > written - _CLOCKS_MAY_DIFFER:
        most *= 8
    source, undone = turn.caller.source, {entry.undoes for entry in recent}
    booked = [entry for entry in recent if entry.message == source and entry.reason is not Reason.UNDONE]
    return booked, [entry for entry in booked if entry.id not in undone]


def _bookings(turn: Turn, text: str, standing: list[Entry], today: date) -> tuple[Booking, ...]:
    """What the text books now; `today` is the day it was first written. A question at its end has had its answer."""
    language, me = turn.language, turn.app.api.me
    if command := command_in(text, me):
        verb = _COMMANDS.get(command_ids().get(command[0], ""))
        return (Booking(verb, read_items(command[1], language, today)),) if verb and command[1] else ()
    text = without_my_name(text, me)
    listed = read_items(text, language, today)
    is_a_bare_list = listed.items and not listed.doubts and all(item.food in catalogue.foods() for item in listed.items)
    bookings = read_booking((split_request(text, language, today) or (text,))[0], language, today)
    has_no_verb = all(booking.verb is Verb.HAVE and booking.groceries == listed for booking in bookings)
    if is_a_bare_list and has_no_verb and standing and (verb := _VERBS.get(standing[0].reason)):
        return (Booking(verb, listed),)  # it answered "what have you used?"
    return bookings


def _stock(turn: Turn) -> Counter[str]:
    return Counter(lot.model_dump_json(exclude={"id"}) for lot in turn.home.pantry.lots.values())

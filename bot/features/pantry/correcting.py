"""What follows a booking or an answer and leans on it: "no, make that 8", "I used 2 of them", "and 3 pears"."""

from collections.abc import Mapping

from bot.feature import Feature
from bot.features.pantry.booking import book_groceries, book_sentence
from bot.features.pantry.history import undo
from bot.features.pantry.topic import Topic, last_booking
from bot.turn import Turn
from kitchen.data import LANGUAGES
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.bookings import Booking, read_sentence, read_sequel
from kitchen.grammar.correcting import corrected, second_thought
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.phrases import phrases
from kitchen.ledger import Entry
from kitchen.lexicon.names import mentions
from kitchen.stock.verb import Verb

feature = Feature()


@feature.phrase("correction")
async def correct_the_last(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (entry := await last_booking(turn)):
        return False
    meant = slots.get("meant") or slots["named"]
    # "Actually 4" could be about anything; "actually 4 peppers" is about the peppers.
    return ("meant" in slots or _names_its_food(turn, entry, meant)) and await _correct(turn, entry, meant)


@feature.answer("topic")
async def follow_up(turn: Turn, kept: str, text: str) -> bool:
    topic, language = Topic.model_validate_json(kept), turn.language
    if any(not phrase.slots and phrase.intent in turn.app.features.phrases for phrase in phrases(text, language)):
        return False  # "I ate it" is said of a recipe card
    if topic.verb and (thought := second_thought(text, language)) and (entry := await last_booking(turn)):
        meant, denied = thought
        is_about_it = read_quantity(meant, language) or _names_its_food(turn, entry, f"{meant}, {denied}")
        if is_about_it and not _has_a_verb(turn, meant) and await _put_right(turn, topic, entry, meant):
            return True
    if not topic.verb and (thought := second_thought(text, language)) and await _count_again(turn, topic, thought[0]):
        return True
    if topic.verb and (more := read_sequel(text, language, turn.today)):
        return await book_sentence(turn, [Booking(topic.verb, more, may_be_part=topic.verb is Verb.HAVE)])
    bookings = read_sentence(text, language, turn.today)
    return bool(bookings and bookings[0].unnamed) and await book_sentence(turn, topic.named(bookings))


async def _put_right(turn: Turn, topic: Topic, entry: Entry, meant: str) -> bool:
    if topic.verb in (Verb.HAVE, Verb.LEFT):
        return await _count_again(turn, topic, meant)
    return topic.verb is not Verb.FINISHED and await _correct(turn, entry, meant)


async def _count_again(turn: Turn, topic: Topic, amount: str) -> bool:
    again = Booking(Verb.LEFT, Groceries(), unnamed=read_quantity(amount, turn.language))
    return again.unnamed is not None and await book_sentence(turn, topic.named([again]))


async def _correct(turn: Turn, entry: Entry, meant: str) -> bool:
    if not (booking := corrected(entry, meant, turn.language, turn.today)):
        return False
    await undo(turn, entry)
    Topic.of(*booking).keep(turn)
    await book_groceries(turn, booking[0], Groceries(booking[1]))
    return True


def _has_a_verb(turn: Turn, text: str) -> bool:
    return any(not booking.may_be_part for booking in read_sentence(text, turn.language, turn.today))


def _names_its_food(turn: Turn, entry: Entry, meant: str) -> bool:
    booked = {move.food for move in entry.moves}
    return any(named.food in booked for language in LANGUAGES for named in mentions(meant, language))

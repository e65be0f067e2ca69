"""Everyday sentences that change the pantry. One that is understood only in part books nothing."""

import re
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import lru_cache

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.clauses import Clause, clauses_of, sentence_marks
from kitchen.grammar.food_spans import food_at
from kitchen.grammar.groceries import Groceries, read_items
from kitchen.grammar.parts import SEPARATORS, Kind
from kitchen.grammar.scanner import Scanner
from kitchen.grammar.statements import Booking, bookings_of
from kitchen.grammar.trimming import trimmed
from kitchen.grammar.verbs import mend_slips
from kitchen.lexicon.words import Words, listed, says
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.region import cached_by_dialect
from kitchen.stock.verb import Verb

LONGEST = 4096
_COMMAND = re.compile(r"(?:^|\s)/\w|://")
_SIGNED = re.compile(r"\s*(?:(\+) ?|[-−])(?=\d[^\n]*$)")
_UNREAD = (Kind.BLOCKER, Kind.PERSON, Kind.DAY)


def read_booking(text: str, language: str, today: date) -> tuple[Booking, ...]:
    """What the message books, a clause at a time, where that depends on neither the pantry nor the conversation."""
    bookings = read_sentence(text, language, today)
    return bookings if all(booking.stands_alone for booking in bookings) else ()


@cached_by_dialect  # several readers read the same message
def read_sentence(text: str, language: str, today: date, kept: frozenset[FoodId] = frozenset()) -> tuple[Booking, ...]:
    """What the message says of the pantry, a clause at a time; nothing unless all of it is understood.

    `kept` is the household's own foods, which the catalogue does not know.
    """
    if len(text) > LONGEST or "?" in text or _COMMAND.search(text):
        return ()
    if sign := _SIGNED.match(text):
        return _signed(Verb.BOUGHT if sign[1] else Verb.USED, read_items(text[sign.end() :], language, today))
    if not (words := _worth_reading(text, language)):
        return ()
    sentence = trimmed(words, Scanner(words, today, sentence_marks(language)).parts(), today)
    if any(part.kind in _UNREAD for part in sentence.parts) or says(words, "why", 0, 1):
        return ()
    bookings = _bookings(words, clauses_of(words, sentence.parts), today, kept)
    is_of_the_shelves = not any(booking.verb in (Verb.BOUGHT, Verb.USED, Verb.WASTED) for booking in bookings)
    if bookings and is_of_the_shelves and says(words, "shop"):
        return ()  # "no eggs left at Tesco"
    corrects = sentence.corrects and not says(words, "partly")  # "sorry, I used 2 more"
    return tuple(replace(booking, corrects=corrects, maybe_names=sentence.maybe_names) for booking in bookings)


def split_request(text: str, language: str, today: date) -> tuple[str, str] | None:
    """A sentence that books, and the question or request after it: "ho due uova", "cosa cucino?"."""
    if len(text) > LONGEST or not (words := _worth_reading(text, language)):
        return None
    asking = listed(language, "sentences", "asking")
    at = next((at for at in range(1, words.count) if asking.at(words, at)), None)
    if at is None and "?" in words.folded:
        marks = (at + 1 for at in range(words.folded.index("?"), 0, -1) if words.folded[at] in ".!;\n")
        at = next(marks, None)
    if at is None:
        return None
    end = at - 1 if listed(language, "numbers", "and").at(words, at - 1) else at
    sentence = words.cut(0, end).rstrip(" \n,.;:!-–—")
    return (sentence, words.cut(at, words.count)) if read_sentence(sentence, language, today) else None


def speaks_of_stock(text: str, language: str) -> bool:
    """A quick look for a food or a verb of the pantry, to spare plain talk a reading."""
    return len(text) <= LONGEST and _worth_reading(text, language) is not None


def read_sequel(text: str, language: str, today: date) -> Groceries | None:
    """More foods for the verb of the last message: "e anche 2 kiwi", "and a lemon"."""
    if len(text) > LONGEST or "?" in text or not (words := _worth_reading(text, language)):
        return None
    if not (start := listed(language, "sentences", "sequel").past(words, 0)):
        return None
    parts = Scanner(words, today, sentence_marks(language)).parts()
    is_a_list = all(part.kind not in (*_UNREAD, Kind.VERB, Kind.ALL) for part in parts if part.start >= start)
    is_a_list &= not says(words, "purpose", start)
    return _plainly(read_items(words.cut(start, words.count), language, today)) if is_a_list else None


def said_of(booking: Booking, topic: Item, done: Verb | None = None) -> Booking | None:
    """A booking that names no food, as said of the topic, which has just been `done` or else asked about."""
    verb, quantity = booking.verb, booking.unnamed or SOME
    if quantity == SOME and verb is done:
        return None  # it is booked already
    if quantity == SOME and done in (Verb.BOUGHT, Verb.HAVE, Verb.LEFT) and topic.quantity != SOME:
        verb, quantity = Verb.USED if verb is Verb.FINISHED else verb, topic.quantity  # those, and not any others
    elif quantity == SOME and verb is Verb.WASTED and done in (Verb.BOUGHT, Verb.USED):
        return None
    elif quantity.amount and quantity.unit is Unit.PIECE:  # a bare number counts what the topic was counted in
        if quantity.amount < 1 and topic.quantity != Quantity.of(1):
            return _a_share_of(booking, topic, quantity.amount, done)
        if topic.quantity.unit is Unit.CONTAINER:
            quantity = quantity.but(unit=Unit.CONTAINER)
        elif topic.quantity.unit is not Unit.PIECE and not catalogue.food(topic.food).is_counted:
            return None
    return replace(booking, verb=verb, groceries=Groceries((Item(food=topic.food, quantity=quantity),)), unnamed=None)


def _a_share_of(booking: Booking, topic: Item, share: Fraction, done: Verb | None) -> Booking | None:
    if done is Verb.BOUGHT and topic.quantity != SOME and booking.verb in (Verb.USED, Verb.WASTED):
        part = Item(food=topic.food, quantity=topic.quantity.times(share))
        return replace(booking, groceries=Groceries((part,)), unnamed=None)
    shares = (Item(food=topic.food, quantity=Quantity.of(share)),)
    return None if Verb.BOUGHT in (booking.verb, done) else replace(booking, shares=shares, unnamed=None)


@lru_cache(maxsize=16)
def _worth_reading(text: str, language: str) -> Words | None:
    """Most talk has neither a food nor a verb of the pantry in it."""
    words, marks = Words(text, language), sentence_marks(language)
    mend_slips(words)
    for at in range(words.count):
        if food_at(words, at) or ((mark := marks.at(words, at)) and mark[0] is Kind.VERB):
            return words
    return None


def _signed(verb: Verb, groceries: Groceries) -> tuple[Booking, ...]:
    """ "+6 uova". Of several foods after a minus, it may be a list's dash."""
    is_a_sign = verb is Verb.BOUGHT or len(groceries.items) == 1
    return (Booking(verb, groceries),) if _plainly(groceries) and is_a_sign else ()


def _plainly(groceries: Groceries) -> Groceries | None:
    """Where it is known foods and nothing else."""
    is_known = groceries.items and all(item.food in catalogue.foods() for item in groceries.items)
    return groceries if is_known and not (groceries.doubts or groceries.unread) else None


def _bookings(words: Words, clauses: list[Clause], today: date, kept: frozenset[FoodId]) -> list[Booking]:
    bookings: list[Booking] = []
    day = None
    for last, clause in zip([None, *clauses], clauses, strict=False):
        if last and last.after and not clause.head and _is_likewise(words, last, clause):
            clause.after, clause.head = last.after, last.head
        if bookings and clause.verb is bookings[-1].verb and all(part.kind in SEPARATORS for part in clause.parts):
            continue  # "it went off and I threw it away" says one thing twice
        day = (clause.head and clause.head.day) or day
        if (said := bookings_of(words, clause, today, day, kept)) is None:
            return []
        if said[0].unnamed and bookings and (said := _of_the_last(said[0], bookings[-1])) is None:
            return []
        bookings += said
    return bookings


def _is_likewise(words: Words, last: Clause, clause: Clause) -> bool:
    is_counted = any(part.amount for part in clause.parts)
    return last.head is not None and not is_counted and says(words, "likewise", last.head.end)


def _of_the_last(booking: Booking, last: Booking) -> list[Booking] | None:
    """The "used 2" of "bought 6 eggs and used 2"."""
    if len(last.groceries.items) != 1 or last.groceries.doubts or last.shares:
        return None
    named = said_of(
        replace(booking, is_unsure=booking.is_unsure and booking.verb is Verb.WASTED),
        last.groceries.items[0],
        last.verb,
    )
    return [named] if named else None

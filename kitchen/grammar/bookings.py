"""What a plain sentence does to the pantry. One that is understood only in part books nothing."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from kitchen import catalogue
from kitchen.grammar.clauses import HEADINGS, Clause, clauses_of, gaps
from kitchen.grammar.correcting import with_another_amount
from kitchen.grammar.groceries import Doubt, Groceries, read_items
from kitchen.grammar.statements import ASKED, COUNTING, VERBS, Booking, ClauseReader, changed
from kitchen.grammar.things import Unnamed
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.stock.booking import TAKING
from kitchen.stock.keeping import TO_PLACE, Handling
from kitchen.stock.verb import Verb

_LONGEST = 4096
_NO_STATEMENT = re.compile(r"\?|(?:^|\s)/\w|://")
_THAWED_IN_THE_FRIDGE = Handling.THAW, Handling.CHILL
_SIGNED = re.compile(r"\s*(?:(\+) ?|[-−])(?=\d[^\n]*$)")


def read_booking(text: str, language: str, today: date) -> tuple[Booking, ...]:
    """What the message books, a clause at a time, where that depends on neither the pantry nor the conversation."""
    bookings = read_sentence(text, language, today)
    return bookings if all(booking.stands_alone for booking in bookings) else ()


def read_sentence(
    text: str, language: str, today: date, pantry: Pantry | None = None, topic: Booking | None = None
) -> tuple[Booking, ...]:
    """Nothing unless all of it is understood. `topic` is the last message, which "it" or "and…" may lean on."""
    if len(text) > _LONGEST or _NO_STATEMENT.search(text):
        return ()
    if sign := _SIGNED.match(text):
        return _signed(Verb.BOUGHT if sign[1] else Verb.USED, read_items(text[sign.end() :], language, today))
    reader = ClauseReader(language, today, Pantry({}) if pantry is None else pantry)
    clauses = clauses_of(text, language, today, lambda clause: said[0] if (said := reader.read(clause)) else None)
    bookings: list[Booking] = []
    for before, clause in zip((None, *clauses), clauses, strict=False):
        said = (reader.read(clause) or (0, []))[1]
        if not _may_follow(before, clause, said) or not _book(bookings, said, topic):
            return ()
        if before and clause.opens_with_foods and not (clause.is_bare or clause.opens_a_sentence):
            _, comma, last = before.slots.get("foods", "").rpartition(",")
            if comma and not gaps(last, language):  # "bought rice, eggs and milk are finished" may part at the comma
                bookings = [replace(one, is_unsure=True) for one in bookings]
    return tuple(bookings)


def said_of(booking: Booking, last: Booking) -> Booking | None:
    """A booking that names no food, as said of the one food of the last."""
    if len(last.groceries.items) != 1 or last.groceries.doubts or last.shares or not booking.unnamed:
        return None
    (topic,), verb, quantity = last.groceries.items, booking.verb, booking.unnamed.quantity
    is_new, is_all = last.verb is Verb.BOUGHT, booking.unnamed.is_all
    item, booking = (
        Item(food=topic.food, name=topic.name, which="newest" if is_new else None),
        replace(booking, unnamed=None),
    )
    if quantity == SOME:
        if verb is Verb.WASTED and not is_all and (last.verb is Verb.USED or (is_new and topic.quantity == SOME)):
            return None
        if is_all and isinstance(last.verb, Handling) and topic.quantity != SOME:
            return None  # "froze 1 lb and used the rest" is not all of it
        if last.verb in (Verb.BOUGHT, *COUNTING) and topic.quantity != SOME and last.sense != ASKED:
            verb, quantity = Verb.USED if verb is Verb.FINISHED else verb, topic.quantity  # those, and no others
    elif quantity.amount and quantity.unit is Unit.PIECE:  # a bare number counts what the topic was counted in
        if quantity.amount < 1 and topic.quantity != Quantity.of(1):
            if not is_new:
                return None if verb is Verb.BOUGHT else replace(booking, shares=(item.but(quantity=quantity),))
            if topic.quantity == SOME or verb in COUNTING:
                return None
            quantity = topic.quantity.times(quantity.amount)
        elif topic.quantity.unit is Unit.CONTAINER:
            quantity = quantity.but(unit=Unit.CONTAINER)
        elif topic.quantity.unit is not Unit.PIECE and not catalogue.food(topic.food).is_counted:
            return None
    item = item.but(quantity=quantity, which=item.which if isinstance(verb, Handling) else None)
    return replace(booking, verb=verb, groceries=Groceries.of([booking.placed(item)]))


def _may_follow(before: Clause | None, clause: Clause, said: Sequence[Booking]) -> bool:
    """After "back from the shop" only what was bought is of this kitchen: "been to Aldi, out of milk"."""
    if clause.sense == "idiom":
        return False
    if before is None:
        return clause.sense != "none"
    if before.sense in HEADINGS and not before.is_bare:
        verbs = (Verb.BOUGHT,) if before.sense == "shop" else (Verb.USED, Verb.FINISHED)
        return all(one.verb in verbs for one in said)
    return clause.sense != "none" or VERBS.get(before.sense) in (Verb.FINISHED, *COUNTING)


def _book(bookings: list[Booking], said: Sequence[Booking], topic: Booking | None) -> bool:
    """Add what a clause said to what those before it did; False where it leans on something that is not there."""
    if bookings and any(one.corrects and one.sense != "amended" for one in said):
        return False
    for one in said:
        last = bookings[-1] if bookings else topic
        one = replace(one, day=one.day or (bookings[-1].day if bookings else None))
        if one.sense == "likewise":
            if not last or last.sense == ASKED or last.leftovers or last.verb in (Handling.CHILL, Handling.SHELVE):
                return False
            one = replace(
                one, verb=last.verb, is_unsure=one.is_unsure or last.is_unsure, may_be_part=last.verb is Verb.HAVE
            )
        packed = {item.food for doubt in one.groceries.doubts for item in doubt.choices} if one.unnamed else None
        if packed and one.sense != "amended" and not (last and any(it.food in packed for it in last.groceries.items)):
            one = replace(one, unnamed=None)  # "a tin" is not of the eggs that were just spoken of
        if one.sense == "amended" and one.unnamed:  # "used 2 eggs, no wait 3"
            if not (bookings and (items := with_another_amount(bookings[-1].groceries.items, one.unnamed.quantity))):
                return False
            bookings[-1] = replace(bookings[-1], groceries=replace(bookings[-1].groceries, items=items))
        elif not one.unnamed:
            bookings.append(_dated(one))
        elif last is None:
            return False
        elif one.unnamed.quantity == SOME and bookings and last.verb is Verb.FINISHED and one.verb in TAKING:
            # "The sausages are gone, I ate them" says how they went.
            bookings[-1] = replace(last, verb=Verb.WASTED) if one.verb is Verb.WASTED else last
        elif one.unnamed == Unnamed() and (one.verb is last.verb or (last.verb, one.verb) == _THAWED_IN_THE_FRIDGE):
            # "It went off and I threw it away" says one thing twice.
            if not bookings:
                return False
        elif one.unnamed.quantity == SOME and bookings and last.verb is Verb.BOUGHT and one.verb in TO_PLACE.values():
            bookings[-1] = _put_away(last, one)
        elif named := said_of(one, last):
            # After shopping, "it's finished" may as well be said of the shopping.
            is_vague = not bookings and last.verb is Verb.BOUGHT and one.unnamed.quantity == SOME and one.verb in TAKING
            bookings.append(replace(named, is_unsure=named.is_unsure or is_vague))
        else:
            return False
    return True


def _put_away(bought: Booking, moved: Booking) -> Booking:
    """ "Bought a chicken and froze it" is one purchase. Of several foods, "it" may be only the last."""
    place = next(place for place, how in TO_PLACE.items() if how is moved.verb)
    items = tuple(item.but(place=place, spot=moved.place[1] if moved.place else "") for item in bought.groceries.items)
    return replace(
        bought, groceries=replace(bought.groceries, items=items), is_unsure=bought.is_unsure or len(items) > 1
    )


def _dated(booking: Booking) -> Booking:
    if booking.verb is not Verb.BOUGHT or not booking.day:
        return booking
    readings: tuple[Item | Doubt, ...] = (*booking.groceries.items, *booking.groceries.doubts)
    return replace(booking, groceries=Groceries.of(changed(one, bought=booking.day) for one in readings))


def _signed(verb: Verb, groceries: Groceries) -> tuple[Booking, ...]:
    """ "+6 uova". Of several foods after a minus, it may be a list's dash."""
    is_known = groceries.items and all(item.food in catalogue.foods() for item in groceries.items)
    is_a_sign = verb is Verb.BOUGHT or len(groceries.items) == 1
    return (Booking(verb, groceries),) if is_known and is_a_sign and groceries.is_whole else ()

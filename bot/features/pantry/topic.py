"""What was just spoken of, for the "2 of them" and the "actually 3" that may follow."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import Self

from bot.features.pantry.history import undo
from bot.turn import Turn
from kitchen.grammar.bookings import Booking, said_of
from kitchen.grammar.correcting import with_amounts
from kitchen.ledger import Entry, Reason
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.booking import REASONS, meant
from kitchen.stock.verb import Verb
from kitchen.value import Value

_A_MOMENT = timedelta(minutes=5)
_A_WHILE = timedelta(hours=12)
_LOOKED_AT = 8


class Topic(Value):
    """With no verb, the food was asked about. With no item, there were several."""

    verb: Verb | None = None
    item: Item | None = None

    @classmethod
    def of(cls, verb: Verb | None, items: Sequence[Item]) -> Self:
        return cls(verb=verb, item=items[0] if len(items) == 1 else None)

    def keep(self, turn: Turn) -> None:
        """Until the speaker's next message."""
        turn.expect("topic", self.model_dump_json(exclude_defaults=True))

    def named(self, bookings: Sequence[Booking]) -> tuple[Booking, ...]:
        """The bookings, with the food that the first leaves unnamed; none where that makes no sense."""
        first = said_of(bookings[0], self.item, self.verb) if self.item else None
        if first and self.verb is Verb.BOUGHT and bookings[0].unnamed == SOME:
            first = replace(first, is_unsure=True)  # "it's finished" may as well be the shopping
        return (first, *bookings[1:]) if first else ()


async def last_booking(turn: Turn) -> Entry | None:
    """The speaker's last entry, if they made it in this chat a moment ago."""
    recent = await _recent(turn)
    is_fresh = recent and turn.moment - recent[-1].at <= _A_MOMENT
    return recent[-1] if is_fresh and (recent[-1].message or "").startswith(f"{turn.caller.chat}:") else None


async def topic_of_the_ledger(turn: Turn) -> Topic | None:
    entry = await last_booking(turn)
    if not entry or entry.reason is Reason.COOKED or len({move.food for move in entry.moves}) > 1:
        return None
    lot = entry.moves[0].lot
    return Topic(item=Item(food=lot.food, quantity=lot.quantity))


async def in_place_of_the_last(turn: Turn, booking: Booking) -> Booking | None:
    """Undo what "actually I used 3 eggs" corrects. None where that is too long ago to be sure of."""
    if booking.verb not in (Verb.BOUGHT, Verb.USED, Verb.WASTED):
        return booking
    items = [item.but(food=(meant(turn.home.pantry, item.food) or [item.food])[0]) for item in booking.groceries.items]
    foods = {item.food for item in (*items, *booking.groceries.items, *booking.shares)}
    alike = [
        entry
        for entry in await _recent(turn)
        if entry.reason in (REASONS[booking.verb], Reason.COOKED if booking.verb is Verb.USED else None)
        and turn.moment - entry.at < _A_WHILE
        and any(move.food in foods for move in entry.moves)
    ]
    last = await last_booking(turn)
    if not alike:  # "no, I used 2 apples" may correct the food
        return None if last and last.reason is REASONS[booking.verb] else booking
    if alike[-1] != last or alike[-1].reason is Reason.COOKED or booking.is_unsure or not items:
        return None
    await undo(turn, alike[-1])
    said = booking.groceries.items if booking.verb is Verb.BOUGHT else items
    return replace(booking, groceries=replace(booking.groceries, items=with_amounts(alike[-1], said)))


async def _recent(turn: Turn) -> list[Entry]:
    entries = await turn.home.ledger(-_LOOKED_AT)
    undone = {entry.undoes for entry in entries}
    mine = [entry for entry in entries if entry.person == turn.person_id]
    return [
        entry for entry in mine if entry.id not in undone and (entry.reason is not Reason.UNDONE or entry is mine[-1])
    ]

"""Questions that wait for an answer. A tap settles one for two weeks; words do while the talk has not moved on."""

from datetime import datetime, timedelta

from pydantic import JsonValue

from kitchen.actions.question import Question
from kitchen.value import Value
from storage.redis.versioned_hash import Shelf
from storage.visit import Visit

_TO_CHOOSE = timedelta(hours=12)
_TO_GIVE_A_VALUE = timedelta(minutes=15)  # almost any words can pass for one
_MOST_OPEN = 10


class Pending(Value):
    """All that one message raised. The first question is the one that is shown."""

    home: str
    step: str  # what the answers do is part of it
    questions: tuple[Question, ...]
    other_buttons: JsonValue = None  # the message's keyboard without the question's


class Asked(Value):
    number: int
    step: str
    topic: int | None
    since: datetime
    words_until: datetime | None
    holds_a_change: bool  # that has not been brought up again


_ASKED = Shelf("open_questions", Asked)  # by card


async def keep(visit: Visit, card: str, pending: Pending, *, holds_a_change: bool) -> None:
    await visit.keep(pending, card)
    move_on(visit)
    shelf, window = visit.seat.shelf(_ASKED), _TO_GIVE_A_VALUE if pending.questions[0].about else _TO_CHOOSE
    shelf[card] = Asked(
        number=max((one.number for one in shelf.values()), default=0) + 1,
        step=pending.step,
        topic=visit.caller.topic,
        since=visit.moment,
        words_until=visit.handled_at + window,
        holds_a_change=holds_a_change,
    )
    for old in sorted(shelf, key=lambda key: shelf[key].number)[:-_MOST_OPEN]:
        del shelf[old]


async def take(visit: Visit, card: str) -> Pending | None:
    """Once, whoever answers."""
    visit.seat.shelf(_ASKED).pop(card, None)
    if pending := await visit.kept(Pending, card):
        await visit.drop(card)
    return pending if pending and pending.home == visit.home.id else None


async def open_to_words(visit: Visit) -> tuple[str, Question] | None:
    """The question that the speaker's next words may answer, and its card."""
    for card, asked in _here(visit).items():
        if asked.words_until and visit.moment < asked.words_until and (pending := await visit.kept(Pending, card)):
            return card, pending.questions[0]
    return None


def move_on(visit: Visit) -> None:
    """From now on only their buttons answer the speaker's questions."""
    for card, asked in _here(visit).items():
        if asked.words_until:
            visit.seat.shelf(_ASKED)[card] = asked.but(words_until=None)


def with_a_change(visit: Visit) -> list[str]:
    return [card for card, asked in _here(visit).items() if asked.holds_a_change]


def of_step(visit: Visit, step: str) -> list[str]:
    return [card for card, asked in visit.seat.shelf(_ASKED).items() if asked.step == step]


def _here(visit: Visit) -> dict[str, Asked]:
    here = ((card, asked) for card, asked in visit.seat.shelf(_ASKED).items() if asked.topic == visit.caller.topic)
    return {card: asked for card, asked in here if not visit.was_sent_before(asked.since)}

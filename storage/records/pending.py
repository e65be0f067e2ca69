"""Questions that wait for an answer. A tap settles one for two weeks; words do while the talk has not moved on."""

from datetime import datetime, timedelta

from pydantic import JsonValue

from kitchen.actions.action import Action
from kitchen.actions.question import Question
from kitchen.value import Value
from storage.redis.versioned_hash import MapField
from storage.request_context import RequestContext

_TO_CHOOSE = timedelta(hours=12)
_TO_GIVE_A_VALUE = timedelta(minutes=15)  # almost any words can pass for one
_TO_BRING_UP = timedelta(days=3)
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


_ASKED = MapField("open_questions", Asked)  # by card


async def keep(request: RequestContext, card: str, pending: Pending, *, holds_a_change: bool) -> None:
    await request.keep(pending, card)
    move_on(request)
    open_ones, window = request.member.map(_ASKED), _TO_GIVE_A_VALUE if pending.questions[0].about else _TO_CHOOSE
    open_ones[card] = Asked(
        number=max((one.number for one in open_ones.values()), default=0) + 1,
        step=pending.step,
        topic=request.caller.topic,
        since=request.moment,
        words_until=request.handled_at + window,
        holds_a_change=holds_a_change,
    )
    for old in sorted(open_ones, key=lambda key: open_ones[key].number)[:-_MOST_OPEN]:
        del open_ones[old]


async def take(request: RequestContext, card: str) -> Pending | None:
    """Once, whoever answers."""
    request.member.map(_ASKED).pop(card, None)
    if pending := await request.kept(Pending, card):
        await request.drop(card)
    return pending if pending and pending.home == request.home.id else None


async def open_to_words(request: RequestContext) -> tuple[str, Question] | None:
    """The question that the speaker's next words may answer, and its card."""
    for card, asked in _here(request).items():
        if asked.words_until and request.moment < asked.words_until and (pending := await request.kept(Pending, card)):
            return card, pending.questions[0]
    return None


async def asked_about(request: RequestContext) -> list[Action]:
    """What the speaker's open questions in this chat are about, the latest first."""
    open_ones = request.member.map(_ASKED)
    cards = [await request.kept(Pending, card) for card in sorted(open_ones, key=lambda card: -open_ones[card].number)]
    return [about for card in cards if card and (about := card.questions[0].about)]


def move_on(request: RequestContext) -> None:
    """From now on only their buttons answer the speaker's questions."""
    for card, asked in _here(request).items():
        if asked.words_until:
            request.member.map(_ASKED)[card] = asked.but(words_until=None)


def with_a_change(request: RequestContext) -> list[tuple[str, datetime]]:
    """The cards, and since when each has waited."""
    fresh = ((card, asked) for card, asked in _here(request).items() if request.moment - asked.since < _TO_BRING_UP)
    return [(card, asked.since) for card, asked in fresh if asked.holds_a_change]


def of_step(request: RequestContext, step: str) -> list[str]:
    return [card for card, asked in request.member.map(_ASKED).items() if asked.step == step]


def _here(request: RequestContext) -> dict[str, Asked]:
    here = ((card, asked) for card, asked in request.member.map(_ASKED).items() if asked.topic == request.caller.topic)
    return {card: asked for card, asked in here if not request.was_sent_before(asked.since)}

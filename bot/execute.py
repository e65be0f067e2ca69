"""The one way in which anything gets done: ask first, or do it and note how to undo it."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from functools import cache
from typing import Any, get_args, get_type_hints

from bot.rendering.markup import Html, join, plain
from bot.reply import Reply, Section
from bot.turn import Turn
from bot.views.people import restriction_names
from kitchen import catalogue
from kitchen.actions.action import Action, Outcome, Risk, Source, Status
from kitchen.actions.conversation import Control
from kitchen.actions.question import Choice
from kitchen.actions.table import Who
from kitchen.food import FoodId
from kitchen.ledger import Entry, Reason
from kitchen.pantry import merged
from kitchen.restrictions import Restrictions
from kitchen.stock.booking import changes_of
from kitchen.value import Refusal
from storage.records.journal import Part
from storage.records.savepoint import Savepoint
from storage.records.table import find

# A restriction or a reminder must not be lost with a "no" to something else.
_NEVER_QUEUED = frozenset({"diet", "family", "hold", "person", "table", "tasks", "tonight"})


class NeedsAYes(Refusal):
    """Raised by a handler that finds its action riskier than its class says. What it has done is taken back."""

    def __init__(self) -> None:
        super().__init__("")


async def execute(turn: Turn, actions: Sequence[Action], source: Source) -> list[Outcome]:
    """Carry out each action, or hold it for a yes. One that is refused leaves no trace, and the others go on."""
    outcomes = []
    for action in sorted(actions, key=lambda action: action.comes_last):
        before, status = turn.reply.copy(), Status.DONE
        try:
            await (_hold(turn, action) if _follows_a_held_call(turn, action, source) else do(turn, action, source))
        except Refusal as refusal:
            status, why = Status.REFUSED, turn.words.refusal(refusal)
            turn.refuse(await _naming_the_part(turn, action, why) if len(actions) > 1 else why)
        status = Status.WAITING if _asked_since(before, turn.reply) else status
        outcomes.append(Outcome(action, status, told_since(before, turn.reply)))
    return outcomes


async def do(turn: Turn, action: Action, source: Source | None = None) -> None:
    """Carry out one action, or hold it for a yes; raises its `Refusal`.

    A handler calls this for what another feature does. The source is then its own, so no action gets round the table
    of risks by way of another. But a yes to one action is no yes to a grave one that was not shown.
    """
    outer = turn.source
    turn.source = source or (Source.PERSON if outer is Source.CONFIRMED and action.risk is Risk.GRAVE else outer)
    try:
        await _carry_out(turn, action)
    except NeedsAYes:
        await _hold(turn, action)
    finally:
        turn.source = outer


async def _carry_out(turn: Turn, action: Action) -> None:
    held = (one.name for one, _ in turn.reply.unconfirmed if action.waits_with)
    if action.needs_a_yes(turn.source) or any(action.waits_with in (name, name.partition(".")[0]) for name in held):
        raise NeedsAYes
    if _joins_a_question(turn, action):
        return
    is_a_change = not isinstance(action, Control) and action.risk is not Risk.READS
    home, signed = turn.home, len(turn.home.signed)
    async with journaled(turn, await describe(turn, action)) if is_a_change else all_or_nothing(turn):
        await turn.app.features.handlers[type(action)](turn, action)
        if turn.source is Source.MODEL and any(map(_lowers_a_food, home.signed[signed:])):
            raise NeedsAYes
    if not isinstance(action, Control):
        turn.done.append(action)


def _joins_a_question(turn: Turn, action: Action) -> bool:
    """The rating of a dish, and its leftovers, come with the answer to "is this what went into it?"."""

    def joined(choice: Choice) -> Choice:
        is_awaited = any(one.name == action.waits_with for one in choice.actions)
        return choice.but(actions=(*choice.actions, action)) if is_awaited else choice

    if not action.waits_with:
        return False
    before = turn.reply.questions
    turn.reply.questions = [one.but(choices=tuple(map(joined, one.choices))) for one in before]
    return turn.reply.questions != before


def _lowers_a_food(entry: Entry) -> bool:
    net = merged(change for change in changes_of(entry) if change.quantity.amount)
    is_gone = {move.food for move in entry.moves} != {move.food for move in entry.moves if move.after}
    return entry.reason is not Reason.MOVED and (is_gone or any((item.quantity.amount or 0) < 0 for item in net))


def _follows_a_held_call(turn: Turn, action: Action, source: Source) -> bool:
    """The model's changes may lean on each other, so they keep their order."""
    is_a_change = action.risk is not Risk.READS and action.name.partition(".")[0] not in _NEVER_QUEUED
    return source is Source.MODEL and is_a_change and bool(turn.reply.unconfirmed)


async def _hold(turn: Turn, action: Action) -> None:
    if all(action != waiting for waiting, _ in turn.reply.unconfirmed):
        turn.reply.unconfirmed.append((action, await describe(turn, action)))


async def describe(turn: Turn, action: Action) -> Html:
    """In a few words, for "shall I…?", "undone" and "not done". Raises the refusal that it can already foresee."""
    if describer := turn.app.features.describers.get(type(action)):
        return await describer(turn, action)
    area, _, verb = action.name.partition(".")
    fields = {name: _in_words(turn, hint, getattr(action, name)) for name, hint in _types(type(action)).items()}
    return turn.words(f"{area}.action.{verb}", **fields)


@cache
def _types(kind: type[Action]) -> dict[str, Any]:
    return {name: hint for name, hint in get_type_hints(kind, include_extras=True).items() if name in kind.model_fields}


def _in_words(turn: Turn, hint: Any, value: Any) -> object:
    if isinstance(value, tuple):
        return [_in_words(turn, hint, one) for one in value]
    if isinstance(value, Restrictions):
        return restriction_names(turn.words, value)
    if value and FoodId in (hint, *get_args(hint)):
        return catalogue.food(value)
    return find(turn, value).name if Who in (hint, *get_args(hint)) else value


@asynccontextmanager
async def all_or_nothing(turn: Turn) -> AsyncIterator[Savepoint]:
    """A refusal within takes back all that was changed and said within, and is raised again."""
    savepoint, reply, done, parts = Savepoint(turn), turn.reply.copy(), len(turn.done), len(turn.parts)
    try:
        yield savepoint
    except Refusal:
        savepoint.roll_back()
        turn.reply = reply
        del turn.done[done:], turn.parts[parts:]
        raise


@asynccontextmanager
async def journaled(turn: Turn, said: Html) -> AsyncIterator[None]:
    """What is changed within becomes a part of the turn's step. A part within a part belongs to the outer one."""
    inner = len(turn.parts)
    async with all_or_nothing(turn) as savepoint:
        yield
    part = Part(said=said, entries=savepoint.entries(), changes=savepoint.changes(), timers=await savepoint.timers())
    turn.parts[inner:] = [part] if part.entries or part.changes or part.timers else []


async def _naming_the_part(turn: Turn, action: Action, why: Html) -> Html:
    if action.risk is Risk.READS:
        return why
    try:
        return turn.words("talk.not_done", what=await describe(turn, action), why=why)
    except Refusal:
        return why


def told_since(before: Reply, now: Reply) -> str:
    """What has been added to the reply, as plain text."""
    old, new = (Counter(part.text for part in one.parts if isinstance(part, Section)) for one in (before, now))
    return plain(join([*(new - old), *_asked_since(before, now)]))


def _asked_since(before: Reply, now: Reply) -> list[Html]:
    asked = [Html(question.text) for question in now.questions[len(before.questions) :]]
    return asked + [description for _, description in now.unconfirmed[len(before.unconfirmed) :]]

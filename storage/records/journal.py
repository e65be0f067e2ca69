"""What each message did, whatever it touched, so that it can be taken back or leant on by the next."""

from kitchen.actions.action import Action, AnyAction
from kitchen.actions.question import Question
from kitchen.ledger import Entry, Reason
from kitchen.understanding.context import Earlier
from kitchen.value import Value
from storage.redis.reverting import Change, Overtaken, revert
from storage.redis.versioned_hash import Shelf
from storage.visit import Timer, Visit

_MOST_REMEMBERED = 20
_MOST_LEANT_ON = 4  # of those, the latest keep their actions


class Part(Value):
    """What one action changed. The pantry's share is in the ledger, which can revert an amount."""

    said: str  # its description, in Telegram HTML
    entries: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()
    timers: tuple[tuple[Timer, Timer], ...] = ()  # before and after


class Step(Value):
    """All that one message or tap changed, with the answers to its questions. It is kept as a card."""

    home: str
    actions: tuple[AnyAction, ...] = ()
    parts: tuple[Part, ...] = ()
    follows: str = ""  # the step whose question it answered in words
    answered: Question | None = None
    is_personal: bool = False
    is_undone: bool = False


class Noted(Value):
    """A line of one person's journal in one chat."""

    number: int
    home: str
    topic: int | None
    earlier: Earlier
    is_final: bool = False  # it did something that cannot be undone


_JOURNAL = Shelf("journal", Noted)  # by step


def lines(visit: Visit) -> list[Noted]:
    """The speaker's, in this chat and household, latest first."""
    here = (line for line in visit.seat.shelf(_JOURNAL).values() if line.home == visit.home.id)
    return sorted(here, key=lambda line: -line.number)


async def step(visit: Visit, step_id: str) -> Step | None:
    found = await visit.kept(Step, _card(step_id))
    return found if found and found.home == visit.home.id else None


async def write(visit: Visit, step_id: str, done: Step, *, is_final: bool) -> Step | None:
    """Add to the step, and return it where it can be undone. Someone who has just been forgotten leaves no line."""
    if visit.seat.is_emptied:
        return None
    can_be_undone = bool(done.parts) and not is_final
    _note(visit, step_id, done.actions, changed=can_be_undone, is_final=is_final)
    if not can_be_undone:
        return None
    if (so_far := await step(visit, step_id)) and not so_far.is_undone:
        is_personal = so_far.is_personal or done.is_personal
        done = so_far.but(
            actions=so_far.actions + done.actions, parts=so_far.parts + done.parts, is_personal=is_personal
        )
    await visit.keep(done, _card(step_id))
    return done


async def take_back(visit: Visit, step_id: str, undone: Step) -> tuple[list[Entry], list[Part]]:
    """The ledger entries that revert the step, and its parts that were changed again and so stay, wholly or in part.

    Raises the pantry's refusal where food that the step brought in has gone since.
    """
    entries, overtaken = list[Entry](), list[Part]()
    for part in reversed(undone.parts):
        drawers = await visit.work.drawers(*(change.drawer for change in part.changes))
        for drawer, change in zip(drawers, part.changes, strict=True):
            try:
                revert(drawer, change)
            except Overtaken:
                overtaken += [] if part in overtaken else [part]
        for before, after in () if part in overtaken else part.timers:
            if await visit.timer(after.chat, after.alarm) == after:
                visit.put_timer(before)
        for entry_id in reversed(part.entries):
            entries += await undo_entry(visit, entry_id)
    await visit.keep(Step(home=undone.home, is_undone=True), _card(step_id))
    visit.seat.shelf(_JOURNAL).pop(step_id, None)
    await visit.open_session()
    return entries, overtaken


async def undo_entry(visit: Visit, entry_id: str) -> list[Entry]:
    """The entry that takes it back; none where it was undone already."""
    if not (entry := await visit.home.unless_undone(entry_id)):
        return []
    visit.home.pantry.undo(entry.moves)
    return [await visit.sign(Reason.UNDONE, note=entry.note, undoes=entry.id) or entry]


async def erase(visit: Visit) -> None:
    """The speaker's steps in this chat hold what was there before them, so they go when something is forgotten."""
    for step_id in visit.seat.shelf(_JOURNAL):
        await visit.drop(_card(step_id))
    visit.seat.shelf(_JOURNAL).clear()


def _note(visit: Visit, step_id: str, actions: tuple[Action, ...], *, changed: bool, is_final: bool) -> None:
    shelf = visit.seat.shelf(_JOURNAL)
    so_far = shelf[step_id].earlier if step_id in shelf else Earlier(step=step_id, at=visit.moment)
    earlier = so_far.but(
        at=visit.moment, actions=() if is_final else (*so_far.actions, *actions), changed=so_far.changed or changed
    )
    number = max((line.number for line in shelf.values()), default=0) + 1
    shelf[step_id] = Noted(
        number=number, home=visit.home.id, topic=visit.caller.topic, earlier=earlier, is_final=is_final
    )
    for place, (key, line) in enumerate(sorted(shelf.items(), key=lambda pair: -pair[1].number)):
        if place >= _MOST_REMEMBERED or (place >= _MOST_LEANT_ON and not (line.earlier.changed or line.is_final)):
            del shelf[key]
        elif place >= _MOST_LEANT_ON and line.earlier.actions:
            shelf[key] = line.but(earlier=line.earlier.but(actions=()))


def _card(step_id: str) -> str:
    return f"step{step_id}"

"""What each message did, whatever it touched, so that it can be taken back or leant on by the next."""

from kitchen.actions.action import Action, AnyAction
from kitchen.actions.question import Question
from kitchen.ledger import Entry, Reason
from kitchen.understanding.context import Earlier
from kitchen.value import Value
from storage.redis.reverting import Change, Overtaken, revert
from storage.redis.versioned_hash import MapField
from storage.request_context import RequestContext, Timer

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


JOURNAL = MapField("journal", Noted)  # by step


def lines(request: RequestContext) -> list[Noted]:
    """The speaker's, in this chat and household, latest first."""
    here = (line for line in request.member.map(JOURNAL).values() if line.home == request.home.id)
    return sorted(here, key=lambda line: -line.number)


async def step(request: RequestContext, step_id: str) -> Step | None:
    found = await request.kept(Step, _card(step_id))
    return found if found and found.home == request.home.id else None


async def write(request: RequestContext, step_id: str, done: Step, *, is_final: bool) -> Step | None:
    """Add to the step, and return it where it can be undone. Someone who has just been forgotten leaves no line."""
    if request.member.is_emptied:
        return None
    can_be_undone = bool(done.parts) and not is_final
    _note(request, step_id, done.actions, changed=can_be_undone, is_final=is_final)
    if not can_be_undone:
        return None
    if (so_far := await step(request, step_id)) and not so_far.is_undone:
        is_personal = so_far.is_personal or done.is_personal
        done = so_far.but(
            actions=so_far.actions + done.actions, parts=so_far.parts + done.parts, is_personal=is_personal
        )
    await request.keep(done, _card(step_id))
    return done


async def take_back(request: RequestContext, step_id: str, undone: Step) -> tuple[list[Entry], list[Part]]:
    """The ledger entries that revert the step, and its parts that were changed again and so stay, wholly or in part.

    Raises the pantry's refusal where food that the step brought in has gone since.
    """
    entries, overtaken = list[Entry](), list[Part]()
    for part in reversed(undone.parts):
        hashes = await request.work.hashes(*(change.state for change in part.changes))
        for state, change in zip(hashes, part.changes, strict=True):
            try:
                revert(state, change)
            except Overtaken:
                overtaken += [] if part in overtaken else [part]
        for before, after in () if part in overtaken else part.timers:
            if await request.timer(after.chat, after.alarm) == after:
                request.put_timer(before)
        for entry_id in reversed(part.entries):
            entries += await undo_entry(request, entry_id)
    await request.keep(Step(home=undone.home, is_undone=True), _card(step_id))
    request.member.map(JOURNAL).pop(step_id, None)
    await request.open_session()
    return entries, overtaken


async def undo_entry(request: RequestContext, entry_id: str) -> list[Entry]:
    """The entry that takes it back; none where it was undone already."""
    if not (entry := await request.home.unless_undone(entry_id)):
        return []
    request.home.pantry.undo(entry.moves)
    return [await request.sign(Reason.UNDONE, note=entry.note, undoes=entry.id) or entry]


def _note(request: RequestContext, step_id: str, actions: tuple[Action, ...], *, changed: bool, is_final: bool) -> None:
    noted = request.member.map(JOURNAL)
    so_far = noted[step_id].earlier if step_id in noted else Earlier(step=step_id, at=request.moment)
    earlier = so_far.but(
        at=request.moment, actions=() if is_final else (*so_far.actions, *actions), changed=so_far.changed or changed
    )
    number = max((line.number for line in noted.values()), default=0) + 1
    noted[step_id] = Noted(
        number=number, home=request.home.id, topic=request.caller.topic, earlier=earlier, is_final=is_final
    )
    for place, (key, line) in enumerate(sorted(noted.items(), key=lambda pair: -pair[1].number)):
        if place >= _MOST_REMEMBERED or (place >= _MOST_LEANT_ON and not (line.earlier.changed or line.is_final)):
            del noted[key]
        elif place >= _MOST_LEANT_ON and line.earlier.actions:
            noted[key] = line.but(earlier=line.earlier.but(actions=()))


def _card(step_id: str) -> str:
    return f"step{step_id}"

"""Taking back what a message did, and doing something else in its place."""

from collections.abc import Sequence
from datetime import timedelta

from bot.answering import withdraw_all
from bot.execute import NeedsAYes, all_or_nothing, do
from bot.feature import Feature
from bot.notices.conversation import Undone
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.ledger import changes
from kitchen.actions.action import Source
from kitchen.actions.conversation import Confirm, Correct, Undo, UndoEntry, UndoLast
from kitchen.ledger import Entry, Reason, standing
from kitchen.restrictions import NOTHING, Restrictions
from kitchen.value import Refusal
from storage.records import journal
from storage.records.table import everyone

feature = Feature()
_FRESH, _FRESH_IN_A_GROUP = timedelta(days=1), timedelta(hours=2)  # there, someone else's change may be meant


@feature.does(UndoLast)
async def undo_the_last(turn: Turn, _: UndoLast) -> None:
    """A change that is not fresh is asked about. Beyond the journal there is only the ledger."""
    fresh = _FRESH if turn.caller.in_private else _FRESH_IN_A_GROUP
    for line in journal.lines(turn):
        if (back := Undo(step=line.earlier.step)) in (waiting for waiting, _ in turn.reply.unconfirmed):
            continue  # asked for twice, it is the last two
        if line.is_final:
            raise Refusal("talk.cannot_be_undone")
        if (step := await journal.step(turn, line.earlier.step) if line.earlier.changed else None) and step.parts:
            await do(turn, back if turn.moment - line.earlier.at < fresh else Confirm(actions=(back,)))
            return
    mine = [one for one in standing(await turn.recent_entries()) if one.person == turn.person_id]
    if not (mine := [one for one in mine if one.reason is not Reason.UNDONE]):
        raise Refusal("talk.nothing_to_undo")
    last, undo = mine[-1], UndoEntry(entry=mine[-1].id)
    is_from_here = not last.message or last.message.startswith(f"{turn.caller.chat}:")
    await do(turn, undo if is_from_here and turn.moment - last.at < fresh else Confirm(actions=(undo,)))


@feature.describes(Undo)
async def what_would_be_undone(turn: Turn, undo: Undo) -> Html:
    return turn.words("talk.action.undo", what=_said((await _standing(turn, undo.step)).parts))


@feature.does(Undo)
async def undo(turn: Turn, undo: Undo) -> None:
    """A typed answer is taken back together with the message that raised its question."""
    follows = (await _standing(turn, undo.step)).follows
    said = [await _take_back(turn, undo.step, "talk.undone")]
    if follows and (asking := await journal.step(turn, follows)) and asking.parts:
        said.append(await _take_back(turn, follows, "talk.undone"))
    turn.edit(join(said))


@feature.describes(UndoEntry)
async def which_entry(turn: Turn, undo: UndoEntry) -> Html:
    entry, *_ = await turn.home.ledger(int(undo.entry))
    return turn.words(
        "talk.action.undo_entry", at=entry.at.astimezone(turn.now.tzinfo), what=changes(turn.words, entry)
    )


@feature.does(UndoEntry)
async def undo_an_entry(turn: Turn, undo: UndoEntry) -> None:
    if not (entries := await journal.undo_entry(turn, undo.entry)):
        raise Refusal("talk.already_undone")
    turn.say(_told(turn, "talk.undone", entries, []))
    await turn.announce(Undone(""))


@feature.describes(Correct)
async def what_would_be_corrected(turn: Turn, correct: Correct) -> Html:
    return turn.words("talk.action.correct", what=_said((await _standing(turn, correct.step)).parts))


@feature.does(Correct)
async def correct(turn: Turn, correct: Correct) -> None:
    """One that would lift a restriction waits for a yes, however it came."""
    before = _restrictions(turn)
    await _in_its_place(turn, correct)
    after = _restrictions(turn)
    is_lifted = any(needs | after.get(who, NOTHING) != after.get(who, NOTHING) for who, needs in before.items())
    if is_lifted and turn.source is not Source.CONFIRMED:
        raise NeedsAYes
    turn.step = correct.step  # the new actions take it over, so that the message can be corrected again


def _restrictions(turn: Turn) -> dict[str, Restrictions]:
    told = {diner.id: diner.restrictions for diner in everyone(turn)}
    return told | {"speaker": turn.person.restrictions, "tonight": Restrictions(diets=turn.tonight.diets)}


async def _in_its_place(turn: Turn, correct: Correct) -> None:
    async def take_back() -> None:
        turn.say(await _take_back(turn, correct.step, "talk.corrected"))

    async def redo() -> None:
        for action in correct.actions:
            await do(turn, action, turn.source)

    try:
        async with all_or_nothing(turn):
            await take_back()
            await redo()
    except Refusal as refusal:
        if refusal.reason != "pantry.undo_blocked":
            raise
        await redo()  # 6 eggs can become 4 after 3 were eaten, if the new ones go in first
        await take_back()


async def _standing(turn: Turn, step_id: str) -> journal.Step:
    if not (step := await journal.step(turn, step_id)):
        raise Refusal("talk.too_old_to_undo")
    if step.is_undone:
        raise Refusal("talk.already_undone")
    return step


async def _take_back(turn: Turn, step_id: str, key: str) -> Html:
    step = await _standing(turn, step_id)
    entries, overtaken = await journal.take_back(turn, step_id, step)
    if not entries and len(overtaken) == len(step.parts):
        raise Refusal("talk.changed_since", what=_said(overtaken))
    await withdraw_all(turn, step_id)
    await turn.announce(Undone(step_id))
    others = [part for part in step.parts if not part.entries and part not in overtaken]
    kept = [part for part in overtaken if not part.entries]
    return join(
        [_told(turn, key, entries, others), turn.words("talk.changed_since", what=_said(kept)) if kept else None]
    )


def _told(turn: Turn, key: str, entries: list[Entry], others: list[journal.Part]) -> Html:
    lines = [*(changes(turn.words, entry) for entry in entries), _said(others)]
    return turn.words(key, name=turn.name or turn.words("talk.someone"), what=join(lines, "; "))


def _said(parts: Sequence[journal.Part]) -> Html:
    return join(dict.fromkeys(Html(part.said) for part in parts), "; ")

"""An export brings more than food: a list, a plan, recipes, settings. One Undo takes it all back."""

from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.echo import undo_button
from bot.turn import Turn
from kitchen.ledger import Entry
from kitchen.value import new_id
from storage.records.memories import Memories
from storage.records.restoring import Recalled
from storage.traces import Trace, take_back
from storage.visit import Signed

feature = Feature()


async def way_back(turn: Turn, entry: Entry | None, trace: Trace, recalled: Recalled) -> list[Button]:
    card = _card(turn, entry.id) if entry else new_id()
    if has_more := bool(trace.changes or recalled.ids):
        await turn.keep(trace, card)
        await turn.keep(recalled, card)
    if entry:
        return [undo_button(turn, entry)]
    return [Button(turn.words("stock.undo"), "import_undo", card, "danger")] if has_more else []


@feature.hears(Signed)
async def with_its_entry(turn: Turn, signed: Signed) -> None:
    if signed.entry.undoes:
        await _take_back(turn, _card(turn, signed.entry.undoes))


@feature.button("import_undo")
async def with_no_food(turn: Turn, card: str) -> None:
    if await _take_back(turn, card):
        turn.edit(turn.words("importing.undone"))


async def _take_back(turn: Turn, card: str) -> bool:
    if trace := await turn.kept(Trace, card):
        await take_back(turn.work, trace)
        if recalled := await turn.kept(Recalled, card):
            await Memories(turn.work, recalled.chat).remove(set(recalled.ids))
        await turn.drop(card)
    return trace is not None


def _card(turn: Turn, entry_id: str) -> str:
    return f"import.{turn.home.id}.{entry_id}"

"""`/history` and `/undo`."""

from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.ledger import changes
from bot.views.pages import Page
from kitchen.ledger import Entry, Reason
from kitchen.value import Refusal

feature = Feature()

_LOOKED_AT = 200  # entries that /history shows and /undo searches; a button reaches any
_A_PAGE = 8


async def undo(turn: Turn, entry: Entry) -> Entry:
    """Take an entry back with a new one, which is returned."""
    turn.home.pantry.undo(entry.moves)
    return await turn.sign(Reason.UNDONE, note=entry.note, undoes=entry.id) or entry


@feature.command("history")
async def history(turn: Turn, _: str) -> None:
    await another_page(turn, "0")


@feature.button("history")
async def another_page(turn: Turn, number: str) -> None:
    entries, words = await turn.home.ledger(-_LOOKED_AT), turn.words
    if not entries:
        raise Refusal("stock.no_history")
    page = Page.of(entries[::-1], int(number), _A_PAGE)
    lines = [
        words(
            "stock.entry",
            at=entry.at.astimezone(turn.now.tzinfo),
            name=entry.name or words("talk.someone"),
            what=join([words(f"stock.reason.{entry.reason}"), entry.note], ": "),
            changes=changes(words, entry, "\n"),
        )
        for entry in page.items
    ]
    turn.edit(join(lines, "\n\n"), [page.buttons(words, "history")])

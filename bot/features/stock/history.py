"""`/history` and `/undo`."""

from bot.feature import Feature
from bot.markup import Html, join
from bot.notices import Undoing
from bot.pages import Page
from bot.turn import Turn
from kitchen import catalogue
from kitchen.ledger import Entry, Move, Reason
from kitchen.lot import Item
from kitchen.pantry import merged
from kitchen.value import Refusal

feature = Feature()

_LOOKED_AT = 200  # entries that /history shows and /undo searches; a button reaches any
_A_PAGE = 8
_MOST_CHANGES = 5


@feature.command("undo")
async def undo_last(turn: Turn, _: str) -> None:
    await turn.announce(undoing := Undoing())
    if undoing.done:
        return
    recent = await turn.home.ledger(-_LOOKED_AT)
    undone = {entry.undoes for entry in recent}
    mine = [e for e in recent if e.person == turn.person_id and e.id not in undone and e.reason is not Reason.UNDONE]
    if not mine:
        raise Refusal("stock.nothing_to_undo")
    turn.say(_undone(turn, await undo(turn, mine[-1])))


@feature.button("undo")
async def undo_tapped(turn: Turn, entry_id: str) -> None:
    if entry := await turn.home.unless_undone(entry_id):
        turn.edit(_undone(turn, await undo(turn, entry)))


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
            changes=changes(turn, entry, "\n"),
        )
        for entry in page.items
    ]
    turn.edit(join(lines, "\n\n"), [page.buttons(words, "history")])


def changes(turn: Turn, entry: Entry, between: str = ", ") -> Html:
    """What came in and what went out, a food at a time."""
    net = merged(move.change for move in entry.moves if move.change.quantity.amount)
    said = [_signed(turn, item) if item.quantity.amount else turn.words.of(catalogue.food(item.food)) for item in net]
    said += dict.fromkeys(_unmeasured(turn, move) for move in entry.moves if not move.change.quantity.amount)
    more = len(said) - _MOST_CHANGES
    return join([*said[:_MOST_CHANGES], turn.words("stock.and_more", count=more) if more > 0 else None], between)


def _signed(turn: Turn, item: Item) -> Html:
    went_out = (item.quantity.amount or 0) < 0
    said = turn.words.of(item.but(quantity=item.quantity.times(-1)) if went_out else item)
    return Html(f"{'−' if went_out else '+'}{said}")


def _unmeasured(turn: Turn, move: Move) -> Html:
    """ "Some" that came or went, or a lot that was only moved or dated."""
    sign = "" if move.before and move.after else "+" if move.after else "−"
    return Html(f"{sign}{turn.words.of(catalogue.food(move.food))}")


def _undone(turn: Turn, entry: Entry) -> Html:
    return turn.words("stock.undone", name=turn.name or turn.words("talk.someone"), changes=changes(turn, entry))

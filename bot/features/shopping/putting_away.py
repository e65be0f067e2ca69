"""From the trolley to the pantry. Whatever is bought comes off the list, and an undo puts it back."""

from collections.abc import Collection, Mapping, Sequence

from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.echo import echo, undo_button
from bot.features.pantry.history import undo
from bot.features.shopping.sheet import in_a_line, named, open_button, redraw, refresh, some_of
from bot.notices.pantry import Echoed
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.lots import briefly
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.shopping import corrected
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.shopping.shopping_list import Change, Line
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.records.shopping import shopping_list
from storage.redis.versioned_hash import Shelf, Slot
from storage.visit import Signed

feature = Feature()

_CROSSED_OFF = Shelf("crossed_off", Change)  # by ledger entry
_LAST_TROLLEY = Slot("last_trolley", "")  # its card, until the speaker changes the pantry again
_ENTRIES_REMEMBERED = 20
_MOST_ECHOED = 60
_DAYS_WORTH_A_DATE = 14


class _Trolley(Value):
    entry: str = ""
    lines: tuple[Line, ...]
    items: tuple[Item, ...]


@feature.button("list_put_away")
async def put_away_tapped(turn: Turn, page: str) -> None:
    if shopping_list(turn.home).ticked():
        await put_away_ticked(turn, page)
    if not page:
        turn.take_buttons()


@feature.command("putaway")
async def put_away(turn: Turn, _: str) -> None:
    if not shopping_list(turn.home).ticked():
        raise Refusal("list.nothing_ticked")
    await put_away_ticked(turn)


@feature.phrase("list_bought_all")
async def bought_everything(turn: Turn, _: Mapping[str, str]) -> bool:
    if not (lines := shopping_list(turn.home).lines):
        raise Refusal("list.nothing_to_buy")
    await bring_home(turn, list(lines.values()))
    return True


async def bring_home(turn: Turn, lines: Collection[Line], page: str = "") -> None:
    """These and no others, whatever was ticked."""
    shopping, bought = shopping_list(turn.home), {line.food for line in lines}
    for line in list(shopping.lines.values()):
        shopping.tick(line.id, ticked=line.food in bought)
    await put_away_ticked(turn, page)


async def put_away_ticked(turn: Turn, page: str = "", *, only: Sequence[Line] = ()) -> None:
    """With `only`, those lines are ticked and put away, and the rest of the trolley waits."""
    for line in only:
        shopping_list(turn.home).tick(line.id, ticked=True)
    await _put_away(turn, _ticked(turn, {line.food for line in only}), page)


def has_just_put_away(turn: Turn) -> bool:
    return bool(turn.seat[_LAST_TROLLEY])


async def take_back_out(turn: Turn, foods: Sequence[FoodId]) -> bool:
    """These did not come home after all. False unless the speaker has just put them all away."""
    card = turn.seat[_LAST_TROLLEY]
    if not card or not (trolley := await turn.kept(_Trolley, card)):
        return False
    kin = [{item for item in trolley.items if catalogue.is_a(item.food, food)} for food in foods]
    items = tuple(item for item in trolley.items if not any(item in some for some in kin))
    return bool(kin) and all(kin) and await _put_away_again(turn, card, trolley.but(items=items))


@feature.button("list_correct")
async def ask_what_differs(turn: Turn, card: str) -> None:
    if await turn.kept(_Trolley, card):
        turn.say(turn.words("list.what_differs"))
        turn.expect("list_correct", card)


@feature.answer("list_correct")
async def correct(turn: Turn, card: str, text: str) -> bool:
    trolley = await turn.kept(_Trolley, card)
    if not trolley or (items := corrected(trolley.items, text, turn.language, turn.today)) is None:
        return False
    try:
        return await _put_away_again(turn, card, trolley.but(items=items))
    except Refusal as refusal:
        if refusal.reason != "pantry.undo_blocked":
            raise
    await _book_the_difference(turn, card, trolley, items)
    return True


async def _book_the_difference(turn: Turn, card: str, trolley: _Trolley, items: tuple[Item, ...]) -> None:
    """Some of it has been cooked since, so the shopping cannot be taken back and put away again."""
    pantry, changed = turn.home.pantry, [item for item in items if item not in trolley.items]
    pantry.add(changed, turn.today)
    pantry.take(item for item in trolley.items if item not in items)
    await turn.drop(card)
    await echo(turn, Verb.BOUGHT, changed, await turn.sign(Reason.COUNTED))


@feature.hears(Signed)
async def follow_the_pantry(turn: Turn, signed: Signed) -> None:
    entry, shopping = signed.entry, shopping_list(turn.home)
    turn.seat[_LAST_TROLLEY] = _LAST_TROLLEY.default
    if entry.undoes and (change := turn.home.drawer.shelf(_CROSSED_OFF).pop(entry.undoes, None)):
        shopping.revert(change)
        refresh(turn)
    elif entry.reason is Reason.BOUGHT and shopping.lines:
        before = shopping.copy()
        shopping.cross_off(move.change for move in entry.moves)
        turn.errand.results[_CROSSED_OFF] = change = shopping.since(before)
        _remember(turn, entry.id, change)


@feature.hears(Echoed)
async def say_what_came_off(turn: Turn, echoed: Echoed) -> None:
    change = turn.errand.results.pop(_CROSSED_OFF, None)
    if echoed.verb is Verb.BOUGHT and change and change.removed:
        words = turn.words
        echoed.lines.append(words("list.crossed_off", lines=in_a_line(words, _named(turn, change.removed))))
        refresh(turn)


def _ticked(turn: Turn, only: Collection[FoodId]) -> _Trolley:
    lines = [line for line in shopping_list(turn.home).in_walking_order(turn.language) if line.ticked]
    lines = [line for line in lines if not only or line.food in only]
    return _Trolley(lines=tuple(lines), items=tuple(item for line in lines for item in line.bought()))


async def _put_away_again(turn: Turn, card: str, trolley: _Trolley) -> bool:
    if entry := await turn.home.unless_undone(trolley.entry):
        await undo(turn, entry)
        await turn.drop(card)
        turn.take_buttons(tag=card)
        await _put_away(turn, trolley)
    return entry is not None


async def _put_away(turn: Turn, trolley: _Trolley, page: str = "") -> None:
    words, shopping = turn.words, shopping_list(turn.home)
    before = shopping.copy()
    turn.home.pantry.add(trolley.items, turn.today)
    entry = await turn.sign(Reason.BOUGHT)
    shopping.empty_trolley(trolley.lines, trolley.items)
    buttons = [open_button(words)] if shopping.lines and not page else []
    card = None
    if entry:
        _remember(turn, entry.id, shopping.since(before))
        turn.seat[_LAST_TROLLEY] = card = await turn.keep(trolley.but(entry=entry.id))
        buttons[:0] = [undo_button(turn, entry), Button(words("list.button.correct"), "list_correct", card)]
    if page:
        await redraw(turn, page)
    else:
        refresh(turn)
    lots = [briefly(turn, Lot.of(item, turn.today), dated_within=_DAYS_WORTH_A_DATE) for item in trolley.items]
    others = _named(turn, [line for line in trolley.lines if not line.is_food])
    left = _named(turn, [line for line in shopping.in_walking_order(turn.language) if not line.ticked])
    lines = [
        words("list.put_away") if lots else None,
        words.bullets(some_of(words, lots, _MOST_ECHOED)),
        words("list.crossed_off", lines=in_a_line(words, others)) if others else None,
        words("list.still_to_buy", lines=in_a_line(words, left)) if left and not page else None,
    ]
    turn.say(join(lines) or words("list.all_back"), [buttons], tag=card)


def _remember(turn: Turn, entry_id: str, change: Change) -> None:
    if change.removed:
        changes = turn.home.drawer.shelf(_CROSSED_OFF)
        changes[entry_id] = change
        for old in sorted(changes, key=int)[:-_ENTRIES_REMEMBERED]:
            del changes[old]


def _named(turn: Turn, lines: Sequence[Line]) -> list[str]:
    return [named(turn.words, line.but(is_need=False)) for line in lines]

"""`/buy`, `/tick` and `/drop`: putting things on the list and taking them off."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta

from agent.tools.shopping import ToBuy
from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.booking import book_as_said
from bot.features.shopping.sheet import in_a_line, named, open_button, redraw, refresh, some_of
from bot.rendering.markup import Html, join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.groceries import Unread
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import Wanted, bare, pattern, read_wanted
from kitchen.lexicon.text import fold
from kitchen.quantity import SOME
from kitchen.shopping.shopping_list import Change, Line, ShoppingList
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.records.shopping import shopping_list
from storage.redis.versioned_hash import Slot
from storage.visit import Signed

feature = Feature()

_MOST_ECHOED = 40
_MOST_DOUBTS = 3
_MOST_UNREAD = 10
_UNDONE_BY_COMMAND = timedelta(hours=12)
_SAME_BREATH = timedelta(minutes=10)


class _Latest(Value):
    """The speaker's last change to the list, until they change the pantry."""

    card: str = ""
    at: datetime | None = None


class _Undoable(Value):
    home: str
    change: Change


_LATEST = Slot("list_change", _Latest())


@feature.command("buy")
async def buy(turn: Turn, text: str) -> None:
    wanted, unread = read_wanted(text, turn.language, turn.today)
    if wanted or unread:
        await write_down(turn, wanted, unread)
    else:
        turn.say(turn.words("list.what"))
        turn.expect("list_what")


@feature.answer("list_what")
async def things_asked_for(turn: Turn, _: str, text: str) -> bool:
    wanted, unread = read_wanted(text, turn.language, turn.today)
    is_a_list = 2 * sum(one.is_familiar for one in wanted) >= len(wanted) > 0 and "?" not in text
    if is_a_list:
        await write_down(turn, wanted, unread)
    return is_a_list


@feature.phrase("list_need")
async def needed(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Serve il latte" is for the list, and "serve aiuto" is not."""
    if pattern("craving").fullmatch(said := fold(slots["things"])) or pattern("not_an_errand").search(said):
        return False
    wanted, unread = read_wanted(bare(slots["things"]), turn.language, turn.today)
    is_shopping = bool(wanted) and not unread and all(one.is_familiar for one in wanted)
    if is_shopping:
        await write_down(turn, wanted, unread)
    return is_shopping


@feature.phrase("list_headed")
async def headed(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "List: eggs, ginger", where "list the eggs" asks what there is."""
    return "," in slots["things"] and await needed(turn, slots)


@feature.phrase("list_jot")
async def jotted(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Segna il latte" is for the list, and "segna 6 uova" is for the pantry."""
    wanted, _ = read_wanted(slots["things"], turn.language, turn.today)
    is_bare = all(one.line.amounts == (SOME,) and not (one.line.place or one.line.note) for one in wanted)
    return is_bare and await needed(turn, slots)


@feature.phrase("list_wanted")
async def wanted_in_other_words(turn: Turn, slots: Mapping[str, str]) -> bool:
    """A word beside the things may be the one that matters: "ci vuole troppo sale"."""
    wanted, _ = read_wanted(slots["things"], turn.language, turn.today)
    return all(one.is_only_a_name for one in wanted) and await needed(turn, slots)


@feature.phrase("list_again")
async def run_out(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "È finito il latte, mettilo in lista"."""
    for phrase in phrases(slots["said"], turn.language):
        if phrase.intent == "list_need" and await needed(turn, phrase.slots):
            return True
    bookings = read_booking(slots["said"], turn.language, turn.today)
    if not bookings or any(one.verb is Verb.BOUGHT or one.groceries.doubts for one in bookings):
        return False
    foods = [item.food for one in bookings for item in one.groceries.items]
    await write_down(turn, [Wanted(line=Line(food=food)) for food in foods])
    for booking in bookings:
        await book_as_said(turn, booking)
    return True


@feature.hears(ToBuy)
async def read_by_the_model(turn: Turn, to_buy: ToBuy) -> None:
    await write_down(turn, to_buy.wanted)


@feature.button("list_meant")
async def meant(turn: Turn, argument: str) -> None:
    card, _, choice = argument.partition(":")
    if doubt := await turn.kept(Wanted, card):
        await turn.drop(card)
        shopping_list(turn.home).revert(Change(added=(doubt.line,)))
        await write_down(turn, [Wanted(line=doubt.choices[int(choice)])])


@feature.command("tick")
async def tick(turn: Turn, text: str) -> None:
    shopping, lines = shopping_list(turn.home), lines_named(turn, text)
    for line in lines:
        shopping.tick(line.id, ticked=True)
    refresh(turn)
    put_away = Button(turn.words("list.button.put_away", count=len(shopping.ticked())), "list_put_away", "", "success")
    turn.say(turn.words("list.ticked", lines=_in_a_line(turn, lines)), [[open_button(turn.words), put_away]])


@feature.command("drop")
async def drop(turn: Turn, text: str) -> None:
    lines = lines_named(turn, text)
    undo = await _remove(turn, lines)
    refresh(turn)
    turn.say(turn.words("list.dropped", lines=_in_a_line(turn, lines)), [[undo]])


@feature.phrase("tick")
async def tick_said(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Tick off the butcher" is not about the list, where it is neither on it nor sold in a shop."""
    wanted, _ = read_wanted(slots["args"], turn.language, turn.today)
    if is_shopping := any(one.is_familiar or shopping_list(turn.home).meant(one.line.food) for one in wanted):
        await tick(turn, slots["args"])
    return is_shopping


@feature.phrase("list_clear")
async def clear(turn: Turn, _: Mapping[str, str]) -> bool:
    if not (lines := list(shopping_list(turn.home).lines.values())):
        raise Refusal("list.nothing_to_buy")
    undo = await _remove(turn, lines)
    refresh(turn)
    turn.say(turn.words("list.dropped", lines=_in_a_line(turn, lines)), [[undo]])
    return True


@feature.button("list_drop")
async def drop_ticked(turn: Turn, page: str) -> None:
    if lines := shopping_list(turn.home).ticked():
        undo = await _remove(turn, lines)
        await redraw(turn, page)
        turn.say(turn.words("list.dropped", lines=_in_a_line(turn, lines)), [[undo]])


@feature.button("list_undo")
async def undo_tapped(turn: Turn, card: str) -> None:
    if said := await _undo(turn, card):
        turn.edit(said)


@feature.hears(Signed)
async def forget_latest(turn: Turn, _: Signed) -> None:
    turn.seat[_LATEST] = turn.room[_LATEST] = _LATEST.default


async def undo_button_since(turn: Turn, before: ShoppingList) -> Button:
    card = await turn.keep(_Undoable(home=turn.home.id, change=shopping_list(turn.home).since(before)))
    turn.seat[_LATEST] = turn.room[_LATEST] = _Latest(card=card, at=turn.moment)
    return Button(turn.words("stock.undo"), "list_undo", card, "danger")


def unread_lines(turn: Turn, unread: Sequence[Unread]) -> list[Html]:
    lines = [turn.words(f"stock.unread.{one.reason}", text=one.text) for one in unread[:_MOST_UNREAD]]
    more = len(unread) - len(lines)
    return [*lines, turn.words("stock.unread_more", count=more)] if more else lines


def is_writing(turn: Turn) -> bool:
    """Whether the list is what the speaker, or someone else in this chat, was changing a moment ago."""
    latest = (drawer[_LATEST].at for drawer in (turn.seat, turn.room))
    return any(at is not None and turn.moment - at < _SAME_BREATH for at in latest)


async def write_down(
    turn: Turn, wanted: Sequence[Wanted], unread: Sequence[Unread] = (), *, instead_of: Sequence[Line] = ()
) -> None:
    """A doubt goes on the list as it was typed, so that nothing is forgotten, with a button for what was meant."""
    words, shopping = turn.words, shopping_list(turn.home)
    if not wanted:
        turn.say(join([*unread_lines(turn, unread), words("stock.nothing_booked")]))
        return
    before = shopping.copy()
    shopping.remove(instead_of)
    lines = [named(words, line) for line in shopping.add(one.line for one in wanted)]
    questions = []
    for doubt in [one for one in wanted if one.choices][:_MOST_DOUBTS]:
        card = await turn.keep(doubt)
        labels = [words("list.button.meant", line=named(words, choice)) for choice in doubt.choices]
        questions.append([Button(label, "list_meant", f"{card}:{at}") for at, label in enumerate(labels)])
    refresh(turn)
    turn.say(
        join([words("list.added"), words.bullets(some_of(words, lines, _MOST_ECHOED)), *unread_lines(turn, unread)]),
        [*questions, [await undo_button_since(turn, before), open_button(words)]],
    )


def lines_named(turn: Turn, text: str) -> list[Line]:
    """The lines that the text names, all of them or none."""
    wanted, unread = read_wanted(text, turn.language, turn.today)
    if unread or not wanted:
        raise Refusal("list.which")
    shopping, found = shopping_list(turn.home), dict[str, Line]()
    for one in wanted:
        if not (lines := next(filter(None, (shopping.meant(line.food) for line in (one.line, *one.choices))), [])):
            raise Refusal("list.not_listed", food=catalogue.food(one.line.food))
        if len(foods := {line.food for line in lines}) > 1:
            raise Refusal("list.which_of", foods=[catalogue.food(food) for food in sorted(foods)[:6]])
        found |= {line.id: line for line in lines}
    return list(found.values())


def lines_plainly_named(turn: Turn, text: str) -> list[Line] | None:
    """None unless it names only lines of the list, with no amount of its own."""
    wanted, _ = read_wanted(text := bare(text), turn.language, turn.today)
    if any(one.line.amounts != (SOME,) or one.line.note or one.line.place for one in wanted):
        return None
    try:
        return lines_named(turn, text)
    except Refusal:
        return None


async def _remove(turn: Turn, lines: Sequence[Line]) -> Button:
    shopping = shopping_list(turn.home)
    before = shopping.copy()
    shopping.remove(lines)
    return await undo_button_since(turn, before)


async def _undo(turn: Turn, card: str) -> Html | None:
    if not (kept := await turn.kept(_Undoable, card)) or kept.home != turn.home.id:
        return None
    await turn.drop(card)
    shopping_list(turn.home).revert(kept.change)
    refresh(turn)
    key, lines = ("list.taken_back", kept.change.added) if kept.change.added else ("list.put_back", kept.change.removed)
    return turn.words(key, lines=_in_a_line(turn, lines)) if lines else turn.words("stock.nothing_booked")


def _in_a_line(turn: Turn, lines: Sequence[Line]) -> Html:
    return in_a_line(turn.words, [named(turn.words, line) for line in lines])

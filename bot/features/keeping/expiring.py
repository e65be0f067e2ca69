"""`/expiring`: what is about to go off, and a button for each way out."""

from collections.abc import Mapping, Sequence

from agent.dinner import propose
from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.keeping.handling import sign_and_tell
from bot.features.keeping.naming import foods_named
from bot.features.pantry.echo import undo_button
from bot.features.shopping.sheet import some_of
from bot.features.shopping.suggesting import suggest
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lots import amount_of, briefly, described, ticket, token_of, unchanged
from bot.views.pages import Page
from kitchen import catalogue
from kitchen.food import Place
from kitchen.grammar.in_stock import read_dating
from kitchen.ledger import Reason
from kitchen.lot import Lot
from kitchen.stock.keeping import Handling, applies, freezes_well, handle_lot, redate
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.watch import expiring
from kitchen.value import Refusal

feature = Feature()

_DAYS_AHEAD = 7
_A_PAGE = 6
_MOST_LOTS_OF_A_FOOD = 12
_MOST_FROZEN = 60
_MOST_WISHED = 3
_GONE = {"eat": Reason.USED, "bin": Reason.WASTED}
_OUT_OF = {Place.FREEZER: Handling.THAW, Place.FRIDGE: Handling.SHELVE, Place.CUPBOARD: Handling.CHILL}


@feature.command("expiring")
async def show_expiring(turn: Turn, text: str) -> None:
    if not (text and await dates_of(turn, {"foods": text})):
        turn.say(*_page(turn, 0))


@feature.button("expiring")
async def another_page(turn: Turn, number: str) -> None:
    turn.edit(*_page(turn, int(number)))


@feature.phrase("expiring_when")
async def dates_of(turn: Turn, slots: Mapping[str, str]) -> bool:
    pantry = turn.home.pantry
    if not (named := foods_named(turn, slots["foods"])):
        return False
    lots = [lot for one in named for food in one.foods for lot in pantry.lots_of(food)][:_MOST_LOTS_OF_A_FOOD]
    if not lots:
        raise Refusal("keeping.not_there", foods=[catalogue.food(one.item.food) for one in named[:_A_PAGE]])
    turn.say(*(_card(turn, lots[0]) if len(lots) == 1 else listing(turn, "", lots)))
    return True


@feature.phrase("expiring_frozen")
async def in_the_freezer(turn: Turn, _: Mapping[str, str]) -> bool:
    lots = [lot for lot in turn.home.pantry.lots.values() if lot.place is Place.FREEZER]
    if not lots:
        raise Refusal("keeping.freezer_empty")
    lines = sorted(briefly(turn, lot) for lot in lots)
    turn.say(turn.words.bullets(some_of(turn.words, lines, _MOST_FROZEN)))
    return True


@feature.phrase("keeping_freezable")
async def would_it_freeze(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Only a yes comes from the catalogue, which is silent on the rest."""
    named = foods_named(turn, slots["foods"])
    if len(named) != 1 or not (days := (food := catalogue.food(named[0].item.food)).keeps.get(Place.FREEZER)):
        return False
    lots = [lot for one in named[0].foods for lot in turn.home.pantry.lots_of(one) if lot.place is not Place.FREEZER]
    freezing = [lot_button(turn, "freeze", lot) for lot in lots if freezes_well(lot, turn.today)]
    if freezing or not lots:
        turn.say(turn.words("keeping.freezable", food=food, count=max(round(days / 30), 1)), [freezing[:1]])
    else:
        turn.say(*_card(turn, lots[0]))
    return True


@feature.phrase("expiring_bin_all")
async def bin_what_is_overdue(turn: Turn, _: Mapping[str, str]) -> bool:
    if not (lots := _overdue(turn)):
        raise Refusal("keeping.nothing_overdue")
    await bin_lots(turn, lots)
    return True


async def bin_lots(turn: Turn, lots: Sequence[Lot]) -> None:
    for lot in lots:
        turn.home.pantry.replace(lot, None)
    entry = await turn.sign(Reason.WASTED)
    lines: list[str] = [turn.words("keeping.gone_bin", lot=some_of(turn.words, [amount_of(turn, lot) for lot in lots]))]
    buttons = [[undo_button(turn, entry)]] if entry else []
    await suggest(turn, [lot.food for lot in lots], lines, buttons)
    turn.edit(join(lines), buttons)


@feature.button("expiring_bin_all")
async def bin_all_tapped(turn: Turn, seen: str) -> None:
    """Only the lots that were overdue when the button was drawn."""
    if seen == _tickets(_overdue(turn)):
        await bin_what_is_overdue(turn, {})
    else:
        turn.say(*_page(turn, 0))


@feature.button("lot")
async def open_card(turn: Turn, lot_id: str) -> None:
    if not (lot := turn.home.pantry.lots.get(lot_id)):
        raise Refusal("keeping.gone")
    turn.say(*_card(turn, lot))


@feature.button("lot_do")
async def act(turn: Turn, argument: str) -> None:
    """On a page of several, the page is drawn again under what was done."""
    what, named, page = argument.split(":")
    if not (lot := unchanged(turn, named)):
        return
    buttons: list[list[Button]] = []
    if reason := _GONE.get(what):
        turn.home.pantry.replace(lot, None)
        entry = await turn.sign(reason)
        lines: list[str] = [turn.words(f"keeping.gone_{what}", lot=amount_of(turn, lot))]
        await suggest(turn, [lot.food], lines, buttons)
        text, undo = join(lines), [undo_button(turn, entry)] if entry else []
    else:
        text, undo = await sign_and_tell(turn, [handle_lot(turn.home.pantry, Handling(what), lot, turn.today)])
    if page:
        rest, keyboard = _page(turn, int(page))
        turn.edit(join([text, rest], "\n\n"), [undo, *buttons, *keyboard])
    else:
        turn.say(text, [undo, *buttons])


@feature.button("lot_date")
async def ask_for_the_date(turn: Turn, lot_id: str) -> None:
    turn.say(turn.words("keeping.which_date"))
    turn.expect("lot_date", lot_id)


@feature.answer("lot_date")
async def date_given(turn: Turn, lot_id: str, text: str) -> bool:
    lot = turn.home.pantry.lots.get(lot_id)
    if not lot or not (item := read_dating(text, lot.food, turn.language, turn.today)):
        return False
    said, buttons = await sign_and_tell(turn, redate(turn.home.pantry, item, [lot]))
    turn.say(said, [buttons])
    return True


@feature.button("expiring_cook")
async def cook_them(turn: Turn, _: str) -> None:
    foods = dict.fromkeys(lot.food for lot in _due(turn) if lot.is_safe(turn.today) and not is_leftover(lot.food))
    await propose(turn, ", ".join([catalogue.food(food).name(turn.language) for food in foods][:_MOST_WISHED]))


def listing(turn: Turn, title: str, lots: Sequence[Lot], page: int | str = "") -> tuple[Html, list[list[Button]]]:
    """A line and a row for each lot: the lot itself, the freezer where that would help, and the bin."""
    words, lines, buttons = turn.words, [title], []
    for number, lot in enumerate(lots, 1):
        key = "keeping.line" if lot.is_safe(turn.today) else "keeping.unsafe_line"
        lines.append(words(key, number=number, lot=briefly(turn, lot)))
        label = words("keeping.button.lot", number=number, food=catalogue.food(lot.food))
        ways = ["freeze", "bin"] if freezes_well(lot, turn.today) else ["bin"]
        buttons.append(
            [Button(label, "lot", lot.id, clipped=True), *(lot_button(turn, way, lot, page) for way in ways)]
        )
    return join(lines), buttons


def cook_button(turn: Turn) -> Button:
    return Button(turn.words("keeping.button.cook"), "expiring_cook", style="primary")


def lot_button(turn: Turn, what: str, lot: Lot, page: int | str = "") -> Button:
    label, argument = turn.words(f"keeping.button.{what}"), f"{what}:{ticket(lot)}:{page}"
    return Button(label, "lot_do", argument, "danger" if what == "bin" else "success")


def _due(turn: Turn) -> list[Lot]:
    """What can still be saved comes before what is overdue."""
    lots = expiring(turn.home.pantry, turn.today, _DAYS_AHEAD)
    return sorted(lots, key=lambda lot: lot.expires is not None and lot.expires < turn.today)


def _overdue(turn: Turn) -> list[Lot]:
    """The freezer stops the clock."""
    return [lot for lot in expiring(turn.home.pantry, turn.today, -1) if lot.place is not Place.FREEZER]


def _tickets(lots: Sequence[Lot]) -> str:
    return token_of(" ".join(map(ticket, lots)))


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words, lots = turn.words, _due(turn)
    if not lots:
        return words("keeping.nothing_due"), ()
    page = Page.of(lots, number, _A_PAGE)
    text, buttons = listing(turn, words("keeping.title"), page.items, page.number)
    cooking = [cook_button(turn)] if any(lot.is_safe(turn.today) for lot in lots) else []
    overdue = _overdue(turn)
    bin_all = Button(words("keeping.button.bin_all", count=len(overdue)), "expiring_bin_all", _tickets(overdue))
    return text, [*buttons, [*page.buttons(words, "expiring"), *cooking], [bin_all] if overdue[1:] else []]


def _card(turn: Turn, lot: Lot) -> tuple[Html, Keyboard]:
    is_a_dish = is_leftover(lot.food)
    ways = [
        *([Handling.OPEN] if applies(Handling.OPEN, lot) and not is_a_dish else []),
        *([Handling.FREEZE] if freezes_well(lot, turn.today) else []),
        *([] if lot.use_by and lot.place is Place.FRIDGE else [_OUT_OF[lot.place]]),
    ]
    buttons = [lot_button(turn, way, lot) for way in ways]
    buttons.append(Button(turn.words("keeping.button.date"), "lot_date", lot.id))
    return described(turn, lot), [buttons, [lot_button(turn, way, lot) for way in _GONE]]

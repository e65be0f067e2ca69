"""`/expiring`: what is about to go off, and a button for each way out."""

from collections.abc import Sequence

from bot.buttons import Button, Keyboard
from bot.execute import do
from bot.feature import Feature
from bot.features.keeping.handling import sign_and_tell
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.expiring import listing, lot_button, use_up_button
from bot.views.lists import some_of
from bot.views.lots import briefly, described, ticket, unchanged
from bot.views.pages import Page
from kitchen import catalogue
from kitchen.actions.conversation import Confirm
from kitchen.actions.keeping import (
    AskFreezable,
    DateLot,
    DiscardStock,
    HandleLot,
    RemoveLots,
    ShowExpiring,
    ShowFreezer,
    ShowLot,
)
from kitchen.food import Place
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.stock.keeping import Handling, applies, freezes_well, handle_lot, kept_as, redate
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.stock.watch import expiring
from kitchen.value import Refusal

feature = Feature()

_DAYS_AHEAD = 7
_A_PAGE = 6
_MOST_LOTS_OF_A_FOOD = 12
_MOST_LISTED = 60
_OUT_OF = {Place.FREEZER: Handling.THAW, Place.FRIDGE: Handling.SHELVE, Place.CUPBOARD: Handling.CHILL}


@feature.does(ShowExpiring)
async def show_expiring(turn: Turn, show: ShowExpiring) -> None:
    if not show.foods:
        turn.edit(*_page(turn, show.page))
    elif lots := [lot for food in show.foods for lot in _lots_of(turn, Item(food=food))][:_MOST_LOTS_OF_A_FOOD]:
        turn.say(*(listing(turn, "", lots) if lots[1:] else _card(turn, lots[0])))
    else:
        raise Refusal("keeping.not_there", foods=[*map(catalogue.food, show.foods[:_A_PAGE])])


@feature.does(ShowFreezer)
async def show_freezer(turn: Turn, _: ShowFreezer) -> None:
    if not (lines := sorted(briefly(turn, lot, says_where=bool(lot.spot)) for lot in _kept_in(turn, Place.FREEZER))):
        raise Refusal("keeping.freezer_empty")
    turn.say(join([turn.words("keeping.freezer"), turn.words.bullets(some_of(turn.words, lines, _MOST_LISTED))]))


@feature.does(AskFreezable)
async def would_it_freeze(turn: Turn, ask: AskFreezable) -> None:
    food = catalogue.food(ask.food)
    if not (days := food.keeps.get(Place.FREEZER)):
        raise Refusal("keeping.may_not_freeze", food=food)
    lots = [lot for lot in _lots_of(turn, Item(food=ask.food)) if lot.place is not Place.FREEZER]
    freezing = [lot_button(turn, Handling.FREEZE, lot) for lot in lots if freezes_well(lot, turn.today)]
    if freezing or not lots:
        turn.say(turn.words("keeping.freezable", food=food, count=max(round(days / 30), 1)), [freezing[:1]])
    else:
        turn.say(*_card(turn, lots[0]))


@feature.does(ShowLot)
async def show_lot(turn: Turn, show: ShowLot) -> None:
    turn.say(*_card(turn, _lot(turn, show.lot)))


@feature.does(HandleLot)
async def treat_lot(turn: Turn, asked: HandleLot) -> None:
    (lot,) = _as_shown(turn, [asked.ticket])
    await sign_and_tell(turn, [handle_lot(turn.home.pantry, asked.how, lot, turn.today)])
    if asked.page is not None:
        turn.edit(*_page(turn, asked.page))


@feature.describes(HandleLot)
async def describe_treatment(turn: Turn, asked: HandleLot) -> Html:
    return turn.words(f"keeping.action.{asked.how}", what=_as_shown(turn, [asked.ticket]))


@feature.does(DateLot)
async def date_lot(turn: Turn, asked: DateLot) -> None:
    lot = _lot(turn, asked.lot)
    if asked.expires:
        item = Item(food=lot.food, expires=asked.expires, use_by=asked.use_by)
        await sign_and_tell(turn, redate(turn.home.pantry, item, [lot]))
    else:
        turn.ask(turn.words("keeping.which_date"), about=asked)


@feature.does(DiscardStock)
async def discard(turn: Turn, asked: DiscardStock) -> None:
    """A whole fridge is binned only after a look at what that means."""
    is_fridge = asked.scope == "fridge"
    if not (lots := _kept_in(turn, Place.FRIDGE) if is_fridge else _overdue(turn)):
        raise Refusal("keeping.fridge_empty" if is_fridge else "keeping.nothing_overdue")
    removal = RemoveLots(tickets=tuple(map(ticket, lots)))
    await do(turn, Confirm(actions=(removal,)) if is_fridge else removal)


@feature.does(RemoveLots)
async def remove_lots(turn: Turn, asked: RemoveLots) -> None:
    for lot in (lots := _as_shown(turn, asked.tickets)):
        turn.home.pantry.replace(lot, None)
    await turn.sign(Reason.WASTED if asked.wasted else Reason.USED)
    items = tuple(Item(food=lot.food, quantity=lot.quantity) for lot in lots)
    await turn.announce(echoed := Echoed(Verb.WASTED if asked.wasted else Verb.USED, items))
    said = turn.words("keeping.gone_bin" if asked.wasted else "keeping.gone_eat", lot=some_of(turn.words, lots))
    turn.say(join([said, *echoed.lines]), echoed.buttons)
    if asked.page is not None:
        turn.edit(*_page(turn, asked.page))


@feature.describes(RemoveLots)
async def describe_removal(turn: Turn, asked: RemoveLots) -> Html:
    lots = some_of(turn.words, _as_shown(turn, asked.tickets), _MOST_LISTED)
    return turn.words("keeping.action.bin" if asked.wasted else "keeping.action.eat", what=lots)


def _lot(turn: Turn, lot_id: str) -> Lot:
    if not (lot := turn.home.pantry.lots.get(lot_id)):
        raise Refusal("keeping.gone")
    return lot


def _as_shown(turn: Turn, tickets: Sequence[str]) -> list[Lot]:
    """What has changed since it was shown is left alone."""
    if not (lots := [lot for one in tickets if (lot := unchanged(turn, one))]):
        raise Refusal("keeping.changed")
    return lots


def _lots_of(turn: Turn, item: Item) -> list[Lot]:
    return [lot for food in kept_as(turn.home.pantry, item)[0] for lot in turn.home.pantry.lots_of(food)]


def _kept_in(turn: Turn, place: Place) -> list[Lot]:
    return [lot for lot in turn.home.pantry.lots.values() if lot.place is place]


def _overdue(turn: Turn) -> list[Lot]:
    """The freezer stops the clock."""
    return [lot for lot in expiring(turn.home.pantry, turn.today, -1) if lot.place is not Place.FREEZER]


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    """What can still be saved comes before what is overdue."""
    words, lots = turn.words, expiring(turn.home.pantry, turn.today, _DAYS_AHEAD)
    if not lots:
        return words("keeping.nothing_due"), ()
    lots.sort(key=lambda lot: lot.expires is not None and lot.expires < turn.today)
    page, overdue = Page.of(lots, number, _A_PAGE), tuple(map(ticket, _overdue(turn)))
    text, buttons = listing(turn, words("keeping.title"), page.items, page.number)
    bin_all = Button(words("keeping.button.bin_all", count=len(overdue)), RemoveLots(tickets=overdue, page=0))
    turning = page.buttons(words, lambda to: ShowExpiring(page=to))
    return text, [*buttons, [*turning, *use_up_button(turn, lots)], [bin_all] if overdue[1:] else []]


def _card(turn: Turn, lot: Lot) -> tuple[Html, Keyboard]:
    ways = [
        *([Handling.OPEN] if applies(Handling.OPEN, lot) and not is_leftover(lot.food) else []),
        *([Handling.FREEZE] if freezes_well(lot, turn.today) else []),
        *([] if lot.use_by and lot.place is Place.FRIDGE else [_OUT_OF[lot.place]]),
    ]
    buttons = [
        *(lot_button(turn, way, lot) for way in ways),
        Button(turn.words("keeping.button.date"), DateLot(lot=lot.id)),
    ]
    return described(turn, lot), [buttons, [lot_button(turn, "eat", lot), lot_button(turn, "bin", lot)]]

"""Changing the stock: find the foods, book those that are sure, sign the ledger, and say it back."""

from bot.execute import do
from bot.feature import Feature
from bot.features.pantry.asking import ask_how_much, ask_which
from bot.features.pantry.echo import MOST_LINES, echo
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.lists import some_of
from bot.views.lots import doubt_the_dates, with_what_is_new
from bot.views.names import as_meant_here
from kitchen.actions.pantry import (
    AddStock,
    CountStock,
    FinishStock,
    HaveStock,
    StockChange,
    TellLeftOut,
    UseStock,
    WasteStock,
)
from kitchen.lot import Item
from kitchen.stock.booking import REASONS, book, candidates, is_a_recount, likely_amounts, shares_of, would_lower
from kitchen.stock.verb import Verb

feature = Feature()


@feature.does(AddStock, CountStock, UseStock, FinishStock, WasteStock)
async def change_stock(turn: Turn, change: StockChange) -> None:
    """A food that needs a question does not hold up the others. One that is short refuses them all."""
    pantry, verb = turn.home.pantry, change.verb
    change = change.but(items=tuple([await as_meant_here(turn, item) for item in change.items]))
    if not (items := _found_or_asked_about(turn, change)):
        return
    is_a_count = verb in (Verb.HAVE, Verb.LEFT)
    before = {item.food: pantry.held(item.food) for item in items if is_a_count and is_a_recount(pantry, item)}
    book(pantry, verb, items, turn.today)
    dated = {(item.food, item.expires) for item in items}
    doubt_the_dates(turn, (move.lot for move in pantry.moves if (move.food, move.lot.expires) in dated))
    kept = {(lot.food, lot.expires) for item in items if item.expires for lot in pantry.lots_of(item.food)}
    items = [item if (item.food, item.expires) in kept else item.but(expires=None) for item in items]
    entry = await turn.sign(REASONS[verb])
    await echo(turn, verb, items, entry, before)
    gone = [item.food for item in items if verb is Verb.FINISHED and (item.food not in pantry or item.place)]
    if others := [kind for food in gone for kind in pantry.kinds_of(food)]:  # "out of milk", beside the 2%
        await do(turn, TellLeftOut(still_there=tuple(others)))


@feature.does(HaveStock)
async def have_stock(turn: Turn, have: HaveStock) -> None:
    """Where it would lower a food it is a count, which may need a yes."""
    if (count := CountStock(items=(), shares=have.shares)).needs_a_yes(turn.source):
        lowering = tuple(item for item in have.items if would_lower(turn.home.pantry, item, turn.today))
        if lowering or have.shares:
            await do(turn, count.but(items=lowering))
            have = HaveStock(items=tuple(item for item in have.items if item not in lowering))
    await change_stock(turn, have)


@feature.describes(*StockChange.__subclasses__())
async def describe_change(turn: Turn, change: StockChange) -> Html:
    items = some_of(
        turn.words, [with_what_is_new(turn.words, item) for item in _with_its_shares(turn, change)], MOST_LINES
    )
    return turn.words(change.name.replace(".", ".action."), items=items)


def _found_or_asked_about(turn: Turn, change: StockChange) -> list[Item]:
    """The items that are one food and one amount, under the name that the pantry has. Each other is a question."""
    pantry, verb, sure = turn.home.pantry, change.verb, []
    for said in _with_its_shares(turn, change):
        items, is_sure = candidates(pantry, verb, said)
        if not is_sure:
            ask_which(turn, change, said, items)
        elif change.extent != "all" and (
            amounts := likely_amounts(pantry, verb, items[0], turn.today, change.extent == "some")
        ):
            ask_how_much(turn, verb, items[0], amounts)
        else:
            sure += items
    return sure


def _with_its_shares(turn: Turn, change: StockChange) -> tuple[Item, ...]:
    return change.items + shares_of(turn.home.pantry, change.shares)

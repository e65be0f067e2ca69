"""Leftovers are offered before a new dish, and eaten or thrown away."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from agent.dinner import DinnerWanted
from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.choosing import ask_which, chosen
from bot.features.keeping.putting_by import EVENING, MOST_SHOWN, portions_in, record
from bot.features.pantry.booking import book_groceries
from bot.features.pantry.confirming import ask_to_confirm
from bot.features.pantry.questions import pending_of
from bot.notices.pantry import Booking
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.lots import briefly, ticket, unchanged
from kitchen.food import Place
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Portions, may_mean_leftovers, read_portions, read_weighed
from kitchen.grammar.shopping import bare
from kitchen.lot import Item, Lot
from kitchen.quantity import Quantity
from kitchen.stock.booking import meant
from kitchen.stock.leftovers import dish_of, for_the_table, leftovers_in
from kitchen.stock.verb import Verb
from kitchen.value import Refusal
from storage.records.table import order_for

feature = Feature()

_MOST_OFFERED = 3


@feature.phrase("leftovers_meal")
@feature.phrase("leftovers_helping")
async def said_had_for_a_meal(turn: Turn, slots: Mapping[str, str]) -> bool:
    """One meal is a helping each, and not the whole pot. "The rest of it" goes on to be finished."""
    portions, pantry = read_portions(slots["what"], turn.language, turn.today), turn.home.pantry
    if portions.count is not None or len(foods := portions.among(pantry)) != 1:
        return False
    there = sum(one.amount or 0 for one in pantry.held(foods[0]))
    helpings = Fraction(min(there, (await order_for(turn)).servings))
    return await _take(turn, Verb.USED, replace(portions, count=helpings or None))


@feature.phrase("leftovers_eaten")
async def said_eaten(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _take_as_said(turn, Verb.USED, slots["what"])


@feature.phrase("leftovers_wasted")
async def said_wasted(turn: Turn, slots: Mapping[str, str]) -> bool:
    return await _take_as_said(turn, Verb.WASTED, slots["what"])


@feature.hears(Booking)
async def named_in_a_command(turn: Turn, booking: Booking) -> None:
    """Left to the groceries, "avanzi di pasta e ceci" would be the dry pasta and the chickpeas."""
    if not may_mean_leftovers(booking.text, turn.home.pantry):
        return
    portions = read_portions(booking.text, turn.language, turn.today)
    if portions.says_leftovers and (weighed := read_weighed(booking.text, turn.language, turn.today)):
        await ask_to_confirm(turn, pending_of(turn, booking.verb, Groceries(items=(weighed,))))
        booking.done = True
        return
    if portions.says_leftovers and portions.dish and not (portions.names_a_dish or portions.among(turn.home.pantry)):
        raise Refusal("leftovers.one_at_a_time")
    if booking.verb is not Verb.BOUGHT:
        booking.done |= await _take(turn, booking.verb, portions)
    elif portions.says_leftovers:
        await record(turn, portions)
        booking.done = True


@feature.hears(DinnerWanted)
async def offer_leftovers_first(turn: Turn, wanted: DinnerWanted) -> None:
    words, evening = turn.words, turn.session[EVENING]
    lots = [lot for lot in for_the_table(turn.home.pantry, wanted.order) if lot.id not in evening.offered]
    if lots := [lot for lot in lots if lot.place is not Place.FREEZER][:_MOST_OFFERED]:
        turn.session[EVENING] = evening.but(offered=evening.offered | {lot.id for lot in lots})
        turn.say(
            join([words("leftovers.first"), words.bullets(briefly(turn, lot) for lot in lots)]),
            [[_eat_button(turn, lot, wanted.order.servings)] for lot in lots],
        )


@feature.button("leftover_eat")
async def eaten(turn: Turn, argument: str) -> None:
    named, _, diners = argument.partition(":")
    if lot := unchanged(turn, named):
        await book_groceries(turn, Verb.USED, Groceries(items=(_helping(lot, int(diners)),)))


@feature.button("leftover_pick")
async def picked(turn: Turn, argument: str) -> None:
    if choice := await chosen(turn, argument):
        await book_groceries(turn, Verb(choice[0]), Groceries(items=(choice[1],)))


async def _take_as_said(turn: Turn, verb: Verb, text: str) -> bool:
    """ "200 g of leftover chicken" may be of the chicken in stock, or of a dinner that he never heard of."""
    portions = portions_in(turn, text)
    weighed = read_weighed(bare(text), turn.language, turn.today) if portions.says_leftovers else None
    if weighed and meant(turn.home.pantry, weighed.food):
        await ask_to_confirm(turn, pending_of(turn, verb, Groceries(items=(weighed,))))
        return True
    return await _take(turn, verb, portions)


async def _take(turn: Turn, verb: Verb, portions: Portions) -> bool:
    foods = portions.among(turn.home.pantry)
    if not foods and portions.says_leftovers:
        raise Refusal("leftovers.not_there" if leftovers_in(turn.home.pantry) else "leftovers.none")
    items = tuple(Item(food=food, quantity=Quantity(amount=portions.count)) for food in foods[:MOST_SHOWN])
    if verb is Verb.USED and portions.count is None:
        verb = Verb.FINISHED
    if len(items) > 1:
        await ask_which(turn, turn.words("leftovers.which"), "leftover_pick", verb, items)
    elif items:
        await book_groceries(turn, verb, Groceries(items=items))
    return bool(items)


def _helping(lot: Lot, diners: int) -> Item:
    return Item(food=lot.food, quantity=Quantity.of(min(lot.quantity.amount or 1, diners)))


def _eat_button(turn: Turn, lot: Lot, diners: int) -> Button:
    label = turn.words("leftovers.button.eat", count=_helping(lot, diners).quantity.amount, dish=dish_of(lot.food))
    return Button(label, "leftover_eat", f"{ticket(lot)}:{diners}", "success")

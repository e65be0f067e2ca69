"""`/leftovers`: portions put by after cooking."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.expiring import listing, lot_button
from bot.features.keeping.lots import described
from bot.features.stock.booking import book_groceries
from bot.features.stock.echo import undo_button
from bot.features.stock.history import undo
from bot.notices import CardCooked
from bot.turn import Turn
from kitchen import kinship
from kitchen.food import FoodId, Place
from kitchen.grammar.bookings import Verb
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Portions, read_portions
from kitchen.grammar.shopping import bare
from kitchen.keeping import Handling, handle_lot
from kitchen.ledger import Reason
from kitchen.leftovers import dish_of, label_for, leftover, leftovers_in, put_by
from kitchen.lot import Item
from kitchen.quantity import Quantity
from kitchen.value import Refusal, Value
from storage.dinners import dinner_log
from storage.drawer import Slot
from storage.home import LABELS
from storage.proposals import Proposal
from storage.visit import Signed

feature = Feature()

MOST_SHOWN = 12
_MOST_PORTION_BUTTONS = 4
_ONE = Fraction(1)


class _Evening(Value):
    cooked: str = ""  # the last card
    offered: frozenset[str] = frozenset()  # lots


class _PutBy(Value):
    """What is left of a card, so that another number corrects it instead of adding to it."""

    entry: str
    portions: Fraction


EVENING = Slot("leftovers", _Evening())


@feature.command("leftovers")
async def leftovers(turn: Turn, text: str) -> None:
    if text.strip():
        await record(turn, read_portions(text, turn.language, turn.today))
    elif lots := leftovers_in(turn.home.pantry):
        turn.say(*listing(turn, turn.words("leftovers.title"), lots[:MOST_SHOWN]))
    else:
        turn.say(turn.words("leftovers.none"))


@feature.phrase("leftovers_made")
async def said_left_over(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Sono avanzate 2 uova" is a count, and goes on to the groceries."""
    portions = portions_in(turn, slots["what"])
    if understood := portions.is_marked and (portions.names_a_dish or not portions.dish):
        await record(turn, portions)
    return understood


@feature.phrase("leftovers_of_a_dish")
async def said_made_and_left(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "I made a big chilli, 3 portions left"."""
    portions, dish = portions_in(turn, slots["what"]), portions_in(turn, slots["dish"])
    if understood := bool(portions.is_marked and portions.count and not portions.dish and dish.names_a_dish):
        await record(turn, replace(dish, count=portions.count, is_marked=True))
    return understood


@feature.phrase("leftovers_half")
async def said_half_left(turn: Turn, _: Mapping[str, str]) -> bool:
    if tonights := await _tonights(turn):
        await _left_of(turn, tonights, Fraction(tonights.recipe.servings, 2))
    return tonights is not None


@feature.phrase("leftovers_some")
async def said_some_left(turn: Turn, _: Mapping[str, str]) -> bool:
    if tonights := await _tonights(turn):
        await ask_how_many(turn, tonights.id)
    elif leftovers_in(turn.home.pantry):
        await leftovers(turn, "")
    else:
        raise Refusal("leftovers.of_what")
    return True


async def said_stored(turn: Turn, slots: Mapping[str, str], place: Place) -> bool:
    """Portions that he has not heard of. Moving those that he knows is the same as moving any food."""
    portions = portions_in(turn, slots["what"])
    if not portions.is_marked or portions.among(turn.home.pantry):
        return False
    if understood := portions.names_a_dish or bool(not portions.dish and await _tonights(turn)):
        await record(turn, portions, place)
    return understood


@feature.phrase("leftovers_in_the_fridge")
async def said_in_the_fridge(turn: Turn, slots: Mapping[str, str]) -> bool:
    portions = portions_in(turn, slots["what"])
    if understood := portions.is_marked and (portions.names_a_dish or not portions.dish):
        await record(turn, portions, Place.FRIDGE)
    return understood


feature.phrase("leftovers_stored")(partial(said_stored, place=Place.FRIDGE))
feature.phrase("leftovers_frozen")(partial(said_stored, place=Place.FREEZER))


@feature.phrase("leftovers_named")
async def said_leftovers(turn: Turn, slots: Mapping[str, str]) -> bool:
    portions = replace(portions_in(turn, slots["what"]), is_marked=True)
    if portions.names_a_dish:
        await record(turn, portions)
    return portions.names_a_dish


@feature.phrase("leftovers_dish")
async def said_of_a_dish(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "È avanzata della pasta al forno". A bare food is a count, and what names no food may be no dish."""
    portions = portions_in(turn, slots["what"])
    foods = kinship.short_names(leftover(portions.dish, turn.language))
    is_a_dish = len(foods) == 1 and not portions.namesake and portions.count is None
    return is_a_dish and await said_leftovers(turn, slots)


@feature.hears(CardCooked)
async def ask_for_leftovers(turn: Turn, cooked: CardCooked) -> None:
    turn.session[EVENING] = turn.session[EVENING].but(cooked=cooked.proposal.id)
    cooked.buttons.append([Button(turn.words("leftovers.button.any"), "leftover_ask", cooked.proposal.id)])


@feature.button("leftover_ask")
async def ask_how_many(turn: Turn, card: str) -> None:
    if not (proposal := await turn.kept(Proposal, card)):
        raise Refusal("dinner.card_gone")
    words, counts = turn.words, range(1, min(proposal.recipe.servings, _MOST_PORTION_BUTTONS) + 1)
    turn.say(
        words("leftovers.any", title=proposal.recipe.title),
        [[Button(words("leftovers.button.left", count=n), "leftover", f"{card}:{n}") for n in counts]],
    )


@feature.hears(Signed)
async def go_with_the_dinner(turn: Turn, signed: Signed) -> None:
    """A dinner that was never cooked has left nothing over. What has been eaten of it since stays eaten."""
    if not signed.entry.undoes or not (left := await turn.kept(_PutBy, f"leftof{signed.entry.undoes}")):
        return
    if entry := await turn.home.unless_undone(left.entry):
        for lot in filter(None, [turn.home.pantry.lots.get(move.lot.id) for move in entry.moves]):
            turn.home.pantry.replace(lot, None)
        await turn.sign(Reason.UNDONE, note=entry.note, undoes=entry.id)


@feature.button("leftover")
async def portions_tapped(turn: Turn, argument: str) -> None:
    card, _, count = argument.partition(":")
    if not (proposal := await turn.kept(Proposal, card)):
        raise Refusal("dinner.card_gone")
    await _left_of(turn, proposal, Fraction(count))


def portions_in(turn: Turn, text: str) -> Portions:
    return read_portions(bare(text), turn.language, turn.today)


async def _tonights(turn: Turn) -> Proposal | None:
    card = turn.session[EVENING].cooked
    return await turn.kept(Proposal, card) if card else None


async def record(turn: Turn, portions: Portions, place: Place | None = None) -> None:
    """Portions that are said to be in the fridge are no count of those in the freezer."""
    tonights, pantry = await _tonights(turn), turn.home.pantry
    known, count = portions.among(pantry), _ONE if portions.count is None else portions.count
    lots = pantry.lots_of(known[0]) if len(known) == 1 else []
    there = sum(lot.quantity.amount or 0 for lot in lots if place in (None, lot.place))
    if tonights and portions.may_be(tonights.recipe.title):
        await _left_of(turn, tonights, count, place or Place.FRIDGE)
    elif portions.count and portions.count <= there:
        item = Item(food=known[0], quantity=Quantity.of(portions.count), place=place)
        await book_groceries(turn, Verb.LEFT, Groceries(items=(item,)))
    elif portions.names_a_dish:
        await _put_by(turn, leftover(portions.dish, turn.language), count, [], place or Place.FRIDGE)
    else:
        raise Refusal("leftovers.of_what")


async def _left_of(turn: Turn, proposal: Proposal, count: Fraction, place: Place = Place.FRIDGE) -> None:
    recipe, card = proposal.recipe, f"left{proposal.id}"
    earlier = await turn.kept(_PutBy, card)
    if earlier and (entry := await turn.home.unless_undone(earlier.entry)):
        if earlier.portions == count and turn.tapped:
            return
        await undo(turn, entry)
    food, made_of = leftover(recipe.title, recipe.language), [one.food for one in recipe.ingredients]
    await turn.keep(left := _PutBy(entry=await _put_by(turn, food, count, made_of, place), portions=count), card)
    if (dinner := dinner_log(turn.home).dinners.get(proposal.id)) and dinner.entry:
        await turn.keep(left, f"leftof{dinner.entry}")


async def _put_by(turn: Turn, food: FoodId, count: Fraction, made_of: list[FoodId], place: Place) -> str:
    home, evening = turn.home, turn.session[EVENING]
    home.drawer.shelf(LABELS)[food] = label_for(food, made_of, home.pantry, home.labels)
    lot = put_by(home.pantry, food, count, made_of, turn.today)
    if place is Place.FREEZER:
        lot = handle_lot(home.pantry, Handling.FREEZE, lot, turn.today)
    turn.session[EVENING] = evening.but(offered=evening.offered | {lot.id})
    entry = await turn.sign(Reason.COUNTED, note=dish_of(food))
    assert entry
    buttons = [undo_button(turn, entry), *([lot_button(turn, "freeze", lot)] if place is Place.FRIDGE else [])]
    turn.say(turn.words("leftovers.put_by", lot=described(turn, lot)), [buttons])
    return entry.id

"""Portions go into the pantry, with what their dish was made of."""

from fractions import Fraction

from bot.features.keeping.expiring import lot_button
from bot.features.pantry.booking import book_groceries
from bot.features.pantry.echo import undo_button
from bot.features.pantry.history import undo
from bot.turn import Turn
from bot.views.lots import described
from kitchen.food import FoodId, Place
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Portions, read_portions
from kitchen.grammar.shopping import bare
from kitchen.ledger import Reason
from kitchen.lot import Item
from kitchen.quantity import Quantity
from kitchen.recipes.proposal import Proposal
from kitchen.stock.keeping import Handling, handle_lot
from kitchen.stock.leftovers import dish_of, label_for, leftover, put_by
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.home import LABELS
from storage.records.dinners import dinner_log
from storage.redis.versioned_hash import Slot

MOST_SHOWN = 12
_ONE = Fraction(1)


class _Evening(Value):
    cooked: str = ""  # the last card
    offered: frozenset[str] = frozenset()  # lots


class _PutBy(Value):
    """What is left of a card, so that another number corrects it instead of adding to it."""

    entry: str
    portions: Fraction


PutBy = _PutBy  # a card is stored under the name of its class
EVENING = Slot("leftovers", _Evening())


def portions_in(turn: Turn, text: str) -> Portions:
    return read_portions(bare(text), turn.language, turn.today)


async def tonights_card(turn: Turn) -> Proposal | None:
    card = turn.session[EVENING].cooked
    return await turn.kept(Proposal, card) if card else None


async def record(turn: Turn, portions: Portions, place: Place | None = None) -> None:
    """Portions that are said to be in the fridge are no count of those in the freezer."""
    tonights, pantry = await tonights_card(turn), turn.home.pantry
    known, count = portions.among(pantry), _ONE if portions.count is None else portions.count
    lots = pantry.lots_of(known[0]) if len(known) == 1 else []
    there = sum(lot.quantity.amount or 0 for lot in lots if place in (None, lot.place))
    if tonights and portions.may_be(tonights.recipe.title):
        await left_of(turn, tonights, count, place or Place.FRIDGE)
    elif portions.count and portions.count <= there:
        item = Item(food=known[0], quantity=Quantity.of(portions.count), place=place)
        await book_groceries(turn, Verb.LEFT, Groceries(items=(item,)))
    elif portions.names_a_dish:
        await _put_by(turn, leftover(portions.dish, turn.language), count, [], place or Place.FRIDGE)
    else:
        raise Refusal("leftovers.of_what")


async def left_of(turn: Turn, proposal: Proposal, count: Fraction, place: Place = Place.FRIDGE) -> None:
    recipe, card = proposal.recipe, f"left{proposal.id}"
    earlier = await turn.kept(PutBy, card)
    if earlier and (entry := await turn.home.unless_undone(earlier.entry)):
        if earlier.portions == count and turn.tapped:
            return
        await undo(turn, entry)
    food, made_of = leftover(recipe.title, recipe.language), [one.food for one in recipe.ingredients]
    await turn.keep(left := PutBy(entry=await _put_by(turn, food, count, made_of, place), portions=count), card)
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

"""Portions put by after cooking, and offered before a new dish."""

from datetime import date, timedelta
from fractions import Fraction

from agent.dinner import DinnerWanted
from agent.second_audit import Cooked
from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.meals import CardCooked
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import label_button
from bot.views.expiring import listing, lot_button
from bot.views.lots import briefly, described
from kitchen.actions.conversation import Confirm
from kitchen.actions.keeping import (
    AskLeftovers,
    AskWhatToHandle,
    EatLeftovers,
    HandleFood,
    SaveLeftovers,
    ShowLeftovers,
)
from kitchen.actions.pantry import CountStock, UseStock
from kitchen.food import FoodId, Label, Place
from kitchen.grammar.in_stock import Portions
from kitchen.grammar.labelling import is_unknown
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.objections import ObjectionKind, objections
from kitchen.pantry import Pantry
from kitchen.people.sitting import AT_THE_TABLE, Sitting
from kitchen.quantity import Quantity
from kitchen.recipe import MealKind, Recipe
from kitchen.recipes.cooked import cooked_since
from kitchen.recipes.portions import portions_wished
from kitchen.recipes.proposal import Proposal
from kitchen.stock.keeping import Handling, handle_lot
from kitchen.stock.leftovers import (
    DAYS_IN_THE_FRIDGE,
    MOST_PORTIONS,
    dish_of,
    for_the_table,
    is_leftover,
    label_for,
    leftover,
    leftovers_in,
    put_by,
)
from kitchen.value import Refusal, Value
from storage.home import LABELS
from storage.records.dinners import dinner_log
from storage.records.recipes import cooked_recipes
from storage.records.table import order_for
from storage.redis.versioned_hash import ValueField
from storage.request_context import Signed

feature = Feature()

_MOST_SHOWN = 12
_MOST_OFFERED = 3
_MOST_PORTION_BUTTONS = 4


class _Evening(Value):
    cooked: str = ""  # the last card
    offered: frozenset[str] = frozenset()  # lots


_EVENING = ValueField("leftovers", _Evening(), journaled=False)


@feature.does(ShowLeftovers)
async def show_leftovers(turn: Turn, _: ShowLeftovers) -> None:
    if lots := leftovers_in(turn.home.pantry):
        turn.say(*listing(turn, turn.words("leftovers.title"), lots[:_MOST_SHOWN]))
    else:
        turn.say(turn.words("leftovers.none"))


@feature.does(AskLeftovers)
async def ask_how_many(turn: Turn, ask: AskLeftovers) -> None:
    if dinner := await _dinner(turn, ask.card):
        words, counts = turn.words, range(1, min(dinner.recipe.servings, _MOST_PORTION_BUTTONS) + 1)
        saving = {n: SaveLeftovers(portions=Quantity.of(n), card=dinner.id) for n in counts}
        buttons = [Button(words("leftovers.button.left", count=n), action) for n, action in saving.items()]
        turn.say(words("leftovers.any", title=dinner.recipe.title), [buttons])
    elif leftovers_in(turn.home.pantry):
        await do(turn, ShowLeftovers())
    else:
        raise Refusal("leftovers.of_what")


@feature.does(SaveLeftovers)
async def save_leftovers(turn: Turn, save: SaveLeftovers) -> None:
    """Known portions are moved or recounted. Another number for tonight's dinner corrects the first."""
    pantry, said, dinner = turn.home.pantry, Portions(dish=save.dish, is_marked=True), await _dinner(turn, save.card)
    recipe = dinner.recipe if dinner and said.may_be(dinner.recipe.title) else None
    known = [leftover(recipe.title, recipe.language)] if recipe else said.among(pantry)
    count = Fraction(recipe.servings, 2) if recipe and save.half else save.portions.amount
    lots = pantry.lots_of(known[0]) if len(known) == 1 else []
    is_its_name = not save.dish or known == [
        leftover(save.dish, turn.language)
    ]  # new chili is not the frozen bean chili
    # So many for the fridge and so many for the freezer are not the same ones.
    are_more = any(isinstance(one, SaveLeftovers) and one.place is Place.FRIDGE for one in turn.done)
    if save.place is Place.FREEZER and known and not are_more and (count or 1) <= _portions(lots, Place.FRIDGE):
        await do(turn, HandleFood(how=Handling.FREEZE, items=(Item(food=known[0], quantity=save.portions),)))
    elif save.place is Place.FREEZER and known[1:]:
        freezing = HandleFood(how=Handling.FREEZE, items=(Item(food=known[0], quantity=save.portions),))
        await do(turn, AskWhatToHandle(handling=freezing, choices=tuple(known)))
    elif dinner and recipe:
        place, cooked = save.place or Place.FRIDGE, dinner_log(turn.home).dinners[dinner.id].at.date()
        earlier = [lot for lot in _left_of(turn, recipe.title, cooked) if lot.place is place]
        if turn.tapped and count == _portions(earlier):
            raise Refusal("talk.settled")
        for lot in earlier:
            pantry.replace(lot, None)
        await _put_by(turn, known[0], count, recipe, place)
    elif count and count <= _portions(lots, save.place or (None if is_its_name else Place.FRIDGE)):
        await do(turn, CountStock(items=(Item(food=known[0], quantity=save.portions, place=save.place),)))
    elif save.dish:
        await _put_by(turn, leftover(save.dish, turn.language), count, await _cooked_lately(turn, said), save.place)
    else:
        raise Refusal("leftovers.of_what")


@feature.describes(SaveLeftovers)
async def describe_saving(turn: Turn, save: SaveLeftovers) -> Html:
    dinner = await _dinner(turn, save.card) if save.portions.amount else None
    if not (dish := save.dish or (dinner and dinner.recipe.title)):
        return turn.words("leftovers.action.save_tonights")
    return turn.words("leftovers.action.save", what=Item(food=leftover(dish, turn.language), quantity=save.portions))


@feature.does(EatLeftovers)
async def eat_leftovers(turn: Turn, eat: EatLeftovers) -> None:
    """What is yet to be eaten must suit the table, and is taken out only after a yes."""
    pantry, order = turn.home.pantry, await order_for(turn, Sitting(kind=eat.kind))
    if not is_leftover(eat.food):  # "the risotto" is in the catalogue too
        named = Portions(dish=turn.words.name(eat.food), is_marked=True).among(pantry)
        eat = eat.but(food=named[0]) if len(named) == 1 else eat
    if not (lots := pantry.lots_of(eat.food)):
        raise Refusal("leftovers.not_there")
    if eat.is_to_come and not (lots := [lot for lot in for_the_table(pantry, order) if lot in lots]):
        found = objections(eat.food, order.restrictions, order.labels)
        is_unknown = all(one.kind is ObjectionKind.UNKNOWN for one in found)
        why = "too_old" if not found else "unknown" if is_unknown else "unfit"
        text = turn.words(f"leftovers.not_tonight.{why}", dish=dish_of(eat.food))
        turn.refuse(text, [[label_button(turn, eat.food)]] if why == "unknown" else [])
        return
    helping = _helping(eat.food, eat.portions.amount or min(_portions(lots), Fraction(order.servings)))
    await do(turn, Confirm(actions=(helping,)) if eat.is_to_come else helping)


@feature.hears(CardCooked)
async def ask_for_leftovers(turn: Turn, cooked: CardCooked) -> None:
    """Nobody eats a batch when it is cooked, so all of it is left."""
    recipe, turn.session[_EVENING] = cooked.proposal.recipe, turn.session[_EVENING].but(cooked=cooked.proposal.id)
    if cooked.proposal.sitting.kind is MealKind.BATCH:
        food = leftover(recipe.title, recipe.language)
        await _put_by(turn, food, Fraction(min(recipe.servings, MOST_PORTIONS)), recipe, None, is_a_batch=True)
        return
    cooked.buttons.append([Button(turn.words("leftovers.button.any"), AskLeftovers(card=cooked.proposal.id))])


@feature.hears(Cooked)
async def label_what_was_put_by_first(turn: Turn, cooked: Cooked) -> None:
    """Leftovers are often told of before their card is confirmed."""
    card, pantry, labels = cooked.proposal, turn.home.pantry, turn.home.state.map(LABELS)
    for food in (food for food in pantry.foods() if is_leftover(food) and is_unknown(food, turn.home.labels)):
        is_since = all(lot.bought >= (card.evening or turn.today) for lot in pantry.lots_of(food))
        if is_since and Portions(dish=dish_of(food), is_marked=True).may_be(card.recipe.title):
            labels[food] = labels.get(food, Label()) | label_for(food, card.recipe, Pantry(), turn.home.labels)


@feature.hears(DinnerWanted)
async def offer_leftovers_first(turn: Turn, wanted: DinnerWanted) -> None:
    if (
        wanted.order.kind not in AT_THE_TABLE
        or wanted.asked.meal
        or portions_wished(turn.home.pantry, wanted.order, wanted.wish)
    ):
        return
    words, evening = turn.words, turn.session[_EVENING]
    lots = [lot for lot in for_the_table(turn.home.pantry, wanted.order) if lot.id not in evening.offered]
    is_lunch = wanted.order.kind is MealKind.LUNCH  # what a batch is frozen for
    if lots := [lot for lot in lots if is_lunch or lot.place is not Place.FREEZER][:_MOST_OFFERED]:
        turn.session[_EVENING] = evening.but(offered=evening.offered | {lot.id for lot in lots})
        turn.say(
            join([words("leftovers.first"), words.bullets(briefly(turn, lot) for lot in lots)]),
            [[_eat_button(turn, lot, wanted.order.servings)] for lot in lots],
        )


@feature.hears(Signed)
async def go_with_the_dinner(turn: Turn, signed: Signed) -> None:
    """A dinner that was never cooked has left nothing over. What has been eaten of it since stays eaten."""
    if not (signed.entry.undoes and signed.entry.note and leftovers_in(turn.home.pantry)):
        return
    for undone in (await turn.home.ledger(int(signed.entry.undoes)))[:1]:
        if undone.reason is Reason.COOKED:
            for lot in _left_of(turn, undone.note, undone.at.astimezone(turn.now.tzinfo).date()):
                turn.home.pantry.replace(lot, None)
            await turn.sign(Reason.UNDONE, note=undone.note)


async def _dinner(turn: Turn, card: str) -> Proposal | None:
    """The cooked card of that id, or else tonight's."""
    wanted = card or turn.session[_EVENING].cooked
    dinner = await turn.kept(Proposal, wanted) if wanted in dinner_log(turn.home).dinners else None
    if card and not dinner:
        raise Refusal("dinner.card_gone")
    return dinner


async def _cooked_lately(turn: Turn, said: Portions) -> Recipe | None:
    """The one recipe of that name that these can be left of."""
    lately = cooked_since(await cooked_recipes(turn), turn.today - timedelta(days=DAYS_IN_THE_FRIDGE))
    named = [recipe for recipe in lately if said.may_be(recipe.title)]
    return named[0] if len(named) == 1 else None


async def _put_by(
    turn: Turn,
    food: FoodId,
    count: Fraction | None,
    recipe: Recipe | None,
    place: Place | None,
    *,
    is_a_batch: bool = False,
) -> None:
    home, evening = turn.home, turn.session[_EVENING]
    made_of = [one.food for one in recipe.ingredients] if recipe else []
    home.state.map(LABELS)[food] = label_for(food, recipe, home.pantry, home.labels)
    lot = put_by(home.pantry, food, Fraction(1) if count is None else count, made_of, turn.today)
    if place is Place.FREEZER:
        lot = handle_lot(home.pantry, Handling.FREEZE, lot, turn.today)
    turn.session[_EVENING] = evening.but(offered=evening.offered | {lot.id})
    await turn.sign(Reason.COUNTED, note=dish_of(food))
    buttons = [] if place is Place.FREEZER else [lot_button(turn, Handling.FREEZE, lot)]
    if is_a_batch and count and count > 1:
        part = HandleFood(how=Handling.FREEZE, items=(Item(food=food, quantity=Quantity.of(count // 2)),))
        buttons.insert(
            0, Button(turn.words("leftovers.button.freeze_some", count=count // 2), part, anew=True, once=True)
        )
    turn.say(join([turn.words("leftovers.put_by", lot=described(turn, lot)), _each(turn, food)]), [buttons])


def _each(turn: Turn, food: FoodId) -> Html | None:
    portion = turn.home.labels.get(food, Label()).portion
    return turn.words("leftovers.each", kcal=round(portion.kcal, -1), protein=portion.protein) if portion else None


def _left_of(turn: Turn, title: str, cooked: date) -> list[Lot]:
    dish = dish_of(leftover(title, turn.language))
    return [lot for lot in leftovers_in(turn.home.pantry) if dish_of(lot.food) == dish and lot.bought >= cooked]


def _portions(lots: list[Lot], place: Place | None = None) -> Fraction:
    return sum((lot.quantity.amount or Fraction(1) for lot in lots if place in (None, lot.place)), Fraction())


def _helping(food: FoodId, portions: Fraction) -> UseStock:
    return UseStock(items=(Item(food=food, quantity=Quantity.of(portions)),))


def _eat_button(turn: Turn, lot: Lot, diners: int) -> Button:
    count = min(_portions([lot]), Fraction(diners))
    label = turn.words("leftovers.button.eat", count=count, dish=dish_of(lot.food))
    return Button(label, _helping(lot.food, count), style="success", once=True)

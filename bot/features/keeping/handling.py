"""Opening, freezing, thawing, moving and dating food that is named in words."""

from collections.abc import Sequence
from fractions import Fraction

from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import some_of
from bot.views.lots import described, doubt_the_dates, with_what_is_new
from bot.views.names import as_meant_here
from kitchen import catalogue
from kitchen.actions.keeping import AskWhatToHandle, HandleFood
from kitchen.actions.pantry import AddStock, HaveStock
from kitchen.actions.question import Choice
from kitchen.food import Place
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.quantity import SOME
from kitchen.stock.keeping import Handling, kept_as, treat, treat_some_of
from kitchen.value import Refusal

feature = Feature()

_STATES: dict[Handling | None, dict[str, object]] = {
    Handling.OPEN: {"opened": True},
    Handling.FREEZE: {"place": Place.FREEZER},
    Handling.CHILL: {"place": Place.FRIDGE},
    Handling.SHELVE: {"place": Place.CUPBOARD},
}
_MOST_CHOICES = 6
_MOST_ECHOED = 40


@feature.does(HandleFood)
async def handle_food(turn: Turn, asked: HandleFood) -> None:
    """A food that is unclear or cannot be treated holds up no other."""
    lots, new, refusals = list[Lot](), list[Item](), list[Refusal]()
    for item in [await as_meant_here(turn, item) for item in asked.items]:
        (foods, is_sure), food = kept_as(turn.home.pantry, item), catalogue.food(item.food)
        if is_sure:
            try:
                lots += _treated(turn, asked, item.but(food=foods[0]))
            except Refusal as refusal:
                refusals.append(refusal)
        elif foods or food.is_own:
            await do(turn, AskWhatToHandle(handling=asked.but(items=(item,)), choices=tuple(foods)))
        elif asked.how is Handling.THAW:
            refusals.append(Refusal("keeping.not_there", foods=[food]))
        else:  # whoever opens or freezes a food has it, whatever the pantry thought
            new.append(item.but(**_STATES.get(asked.how, {})))
    if refusals and len(asked.items) == 1:
        raise refusals[0]
    if lots:
        doubt_the_dates(turn, lots if any(item.expires for item in asked.items) else ())
        lots = [turn.home.pantry.lots.get(lot.id, lot) for lot in lots]
        await sign_and_tell(turn, lots)
    if new:
        await do(turn, (AddStock if all(item.quantity != SOME for item in new) else HaveStock)(items=tuple(new)))
    if refusals:
        turn.refuse(join(map(turn.words.refusal, refusals[:_MOST_ECHOED])))


@feature.describes(HandleFood)
async def describe_handling(turn: Turn, asked: HandleFood) -> Html:
    lines = [with_what_is_new(turn.words, item) for item in asked.items]
    what = some_of(turn.words, [turn.words("stock.half", item=line) if asked.half else line for line in lines])
    return turn.words(f"keeping.action.{asked.how or 'as_said'}", what=what)


@feature.does(AskWhatToHandle)
async def ask_what(turn: Turn, ask: AskWhatToHandle) -> None:
    words, handling = turn.words, ask.handling
    if not handling.items:
        turn.ask(words(f"keeping.what.{handling.how or 'as_said'}"), about=ask)
        return
    said = handling.items[0]
    items = [said.but(food=food) for food in ask.choices[:_MOST_CHOICES]]
    choices = [Choice.of(words.of(one), handling.but(items=(one,)), word=None if items[1:] else "yes") for one in items]
    key = "stock.did_you_mean" if items[1:] else "stock.is_it_this" if items else "keeping.which_food"
    text = words(key, text=catalogue.food(said.food))
    turn.ask(text, [*choices, Choice.of(words("stock.skip"), word="no")], about=ask)


async def sign_and_tell(turn: Turn, lots: Sequence[Lot]) -> None:
    words, entry = turn.words, await turn.sign(Reason.MOVED)
    lines = [
        words("keeping.done" if entry else "stock.unchanged"),
        words.bullets(some_of(words, [described(turn, lot) for lot in lots], _MOST_ECHOED)),
        words("keeping.refrozen") if any(lot.place is Place.FREEZER and lot.thawed for lot in lots) else None,
    ]
    turn.say(join(lines))


def _treated(turn: Turn, asked: HandleFood, item: Item) -> list[Lot]:
    pantry, day = turn.home.pantry, asked.day or turn.today
    if asked.half:
        item = item.but(quantity=pantry.held(item.food)[0].times(Fraction(1, 2)))
        if asked.how and item.quantity.amount is None:
            return [treat_some_of(pantry, asked.how, item.food, day)]
    return treat(pantry, asked.how, [item], day)

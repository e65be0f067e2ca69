"""What is asked, or pointed out, where words about the stock cannot be booked as they stand."""

from collections.abc import Sequence

from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.echo import MOST_LINES, held
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import some_of, unread_lines
from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.pantry import (
    AddStock,
    AskAllOrExtra,
    AskBoughtOrUsed,
    AskForFoods,
    AskWhichFood,
    StockChange,
    TellLeftOut,
    UseStock,
    all_gone,
    stock_change,
)
from kitchen.actions.question import Choice
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.verb import Verb
from kitchen.value import Refusal
from storage.records.table import order_for

feature = Feature()

_MOST_CHOICES = 6
_MOST_POINTED_OUT = 4


@feature.does(AskForFoods)
async def ask_for_foods(turn: Turn, ask: AskForFoods) -> None:
    turn.ask(turn.words(f"stock.what.{ask.verb}"), about=ask)


@feature.does(AskWhichFood)
async def ask_about_a_doubt(turn: Turn, ask: AskWhichFood) -> None:
    words, typed, items = turn.words, ask.doubt.item, ask.doubt.choices
    change, name = stock_change(ask.verb, ()), ask.doubt.text or catalogue.food(typed.food)
    is_of_its_name = all(item.food != typed.food for item in items)
    if is_of_its_name:
        as_typed = Choice.of(words("stock.as_typed", item=typed), change.but(items=(typed,)))
        choices = [*_choices(turn, change, items, named=False), as_typed if items else as_typed.but(word="yes")]
    else:
        choices = _choices(turn, change, items if typed in items else (typed, *items))
    if not any(isinstance(done, AskWhichFood) for done in turn.done):  # only the first question is shown at once
        has_to_wait = ask.doubt.text and (turn.reply.unconfirmed or turn.reply.questions)
        if later := (ask.doubt.text, *ask.then) if has_to_wait else ask.then:
            turn.say(words("stock.still_to_ask", things=later))
    _ask(
        turn,
        words("stock.did_you_mean" if items else "stock.is_it_food", text=name),
        choices,
        ask if is_of_its_name else None,
    )


@feature.does(AskAllOrExtra)
async def ask_all_or_extra(turn: Turn, ask: AskAllOrExtra) -> None:
    words = turn.words
    lines = [words("stock.line", item=item, notes=held(turn, item)) for item in ask.items]
    in_all = Choice.of(words("stock.in_all"), stock_change(ask.verb, ask.items))
    extra = Choice.of(words("stock.more"), AddStock(items=ask.items))
    _ask(turn, join([words("stock.all_or_more"), words.bullets(some_of(words, lines, MOST_LINES))]), [in_all, extra])


@feature.does(AskBoughtOrUsed)
async def ask_bought_or_used(turn: Turn, ask: AskBoughtOrUsed) -> None:
    bought = Choice.of(turn.words("stock.was_bought"), AddStock(items=ask.items))
    used = Choice.of(turn.words("stock.was_eaten"), UseStock(items=ask.items))
    _ask(turn, turn.words("stock.bought_or_eaten", item=ask.items), [bought, used])


@feature.does(TellLeftOut)
async def tell_left_out(turn: Turn, left_out: TellLeftOut) -> None:
    words, lines = turn.words, unread_lines(turn, left_out.unread)
    if left_out.stops_all:
        raise Refusal("stock.none_booked", lines=join(lines))
    if left_out.not_food:
        lines.append(words("stock.not_food", things=left_out.not_food))
    staples = (await order_for(turn)).staples if left_out.only_named else frozenset()
    if foods := [catalogue.food(food) for food in left_out.only_named if food not in staples][:_MOST_POINTED_OUT]:
        lines.append(words("stock.untouched", foods=foods))
    buttons = [[Button(words("stock.this_too", food=food), UseStock(items=(Item(food=food.id),)))] for food in foods]
    if kinds := [
        Item(food=food, name=turn.home.pantry.name_of(food)) for food in left_out.still_there[:_MOST_POINTED_OUT]
    ]:
        lines.append(words("stock.still_there", items=kinds))
        buttons += [[Button(_all_of(turn, Verb.FINISHED, one), all_gone(Verb.FINISHED, one))] for one in kinds]
    if lines:
        turn.say(join(lines), buttons)


def ask_which(turn: Turn, change: StockChange, said: Item, items: Sequence[Item]) -> None:
    question = "stock.did_you_mean" if items[1:] else "stock.is_it_this"
    _ask(turn, turn.words(question, text=catalogue.food(said.food)), _choices(turn, change, items))


def ask_how_much(turn: Turn, verb: Verb, item: Item, amounts: Sequence[Item]) -> None:
    """An amount that is not on a button may be typed."""
    words, name = turn.words, turn.words.name(item.food, item.name)
    choices = [
        Choice.of(_all_of(turn, verb, one), all_gone(verb, one))
        if one.quantity == SOME
        else Choice.of(words.of(one), stock_change(verb, [one]))
        for one in amounts
    ]
    text = words("stock.how_much_left" if verb is Verb.LEFT else "stock.how_much", text=name[:1].upper() + name[1:])
    _ask(turn, text, choices, about=stock_change(verb, [item]))


def _ask(turn: Turn, text: Html, choices: Sequence[Choice], about: Action | None = None) -> None:
    turn.ask(text, [*choices, Choice.of(turn.words("stock.skip"), word="no")], about=about)


def _choices(turn: Turn, change: StockChange, items: Sequence[Item], *, named: bool = True) -> list[Choice]:
    """The change, of each of these in turn. A yes picks the only one."""
    takes_all = change.verb in (Verb.FINISHED, Verb.WASTED)
    return [
        Choice.of(
            _all_of(turn, change.verb, shown) if takes_all and item.quantity == SOME else turn.words.of(shown),
            change.but(items=(item,), shares=()),
            word=None if items[1:] else "yes",
        )
        for item in items
        for shown in [item if named else item.but(name="")][:_MOST_CHOICES]
    ]


def _all_of(turn: Turn, verb: Verb, item: Item) -> Html:
    return turn.words("stock.all_binned" if verb is Verb.WASTED else "stock.all_of_it", item=item)

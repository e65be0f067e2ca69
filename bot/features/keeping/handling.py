"""`/open`, `/freeze`, `/thaw`, `/move` and `/date`, and the sentences that mean them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from agent.tools.shopping import Handled
from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.choosing import ask_which, chosen
from bot.features.keeping.lots import described
from bot.features.shopping.sheet import some_of
from bot.features.shopping.writing import unread_lines
from bot.features.stock.booking import book_groceries
from bot.features.stock.echo import undo_button
from bot.markup import Html, join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.food import Place
from kitchen.grammar.bookings import Verb
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Named, read_in_stock
from kitchen.keeping import Handling, treat
from kitchen.ledger import Reason
from kitchen.lot import Lot
from kitchen.quantity import SOME
from kitchen.value import Refusal

feature = Feature()

_AS_SAID = "as_said"  # the place or the date that is typed with the food
_STATES: dict[str, dict[str, object]] = {
    Handling.OPEN: {"opened": True},
    Handling.FREEZE: {"place": Place.FREEZER},
    Handling.CHILL: {"place": Place.FRIDGE},
    Handling.SHELVE: {"place": Place.CUPBOARD},
}
_MOST_CHOICES = 6
_MOST_ECHOED = 40
_LONGEST_SENTENCE = 400


async def command(how: str, turn: Turn, text: str) -> None:
    named, unread = read_in_stock(text, turn.home.pantry, turn.language, turn.today)
    if unread:
        turn.say(join([*unread_lines(turn, unread), turn.words("stock.nothing_booked")]))
    elif named:
        await _do(turn, how, named)
    else:
        turn.say(turn.words(f"keeping.what.{how}"))
        turn.expect("keeping_what", how)


@feature.answer("keeping_what")
async def said(turn: Turn, how: str, text: str) -> bool:
    named = _foods(turn, text)
    is_whole = how != _AS_SAID or all(one.item.place or one.item.expires or one.item.opened for one in named)
    return is_whole and await _do(turn, how, named)


async def phrase(how: str, turn: Turn, slots: Mapping[str, str]) -> bool:
    return await said(turn, how, slots["foods"])


for _how in (Handling.OPEN, Handling.FREEZE, Handling.THAW):
    feature.command(_how)(partial(command, _how))
for _name in ("move", "date"):
    feature.command(_name)(partial(command, _AS_SAID))
for _how in Handling:
    feature.phrase(f"keeping_{_how}")(partial(phrase, _how))


@feature.phrase("keeping_expires")
async def expires(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Before the groceries, which would take "2 yogurt scadono domani" for a count of all the yogurt."""
    named, day = _foods(turn, slots["foods"]), read_date(slots["when"], turn.language, turn.today)
    if day is None or not all(one.foods or one.item.quantity == SOME for one in named):
        return False
    return await _do(turn, _AS_SAID, [replace(one, item=one.item.but(expires=day)) for one in named])


@feature.sentence(55)
async def dated(turn: Turn, text: str) -> bool:
    """A food and a date in any other words: "pollo entro venerdì", "milk best before March"."""
    if len(text) > _LONGEST_SENTENCE or not may_name_a_day(text, turn.language, turn.today):
        return False
    named = _foods(turn, text)
    return all(one.item.expires and one.foods for one in named) and await _do(turn, _AS_SAID, named)


@feature.hears(Handled)
async def read_by_the_model(turn: Turn, handled: Handled) -> None:
    await _do(turn, handled.how or _AS_SAID, handled.named)


@feature.button("keeping_pick")
async def picked(turn: Turn, argument: str) -> None:
    if choice := await chosen(turn, argument):
        how, item = choice
        await _do(turn, how, [Named(item, (item.food,) if item.food in turn.home.pantry else ())])


async def sign_and_tell(turn: Turn, lots: Sequence[Lot]) -> tuple[Html, list[Button]]:
    """Sign what was done to these lots; what to say of it, and its Undo."""
    words, entry = turn.words, await turn.sign(Reason.MOVED)
    refrozen = any(lot.place is Place.FREEZER and lot.thawed for lot in lots)
    lines = [
        words("keeping.done" if entry else "stock.unchanged"),
        words.bullets(some_of(words, [described(turn, lot) for lot in lots], _MOST_ECHOED)),
        words("keeping.refrozen") if refrozen else None,
    ]
    return join(lines), [undo_button(turn, entry)] if entry else []


def _foods(turn: Turn, text: str) -> list[Named]:
    """Nothing unless a sentence names only foods: "ho aperto la finestra" is not ours."""
    named, unread = read_in_stock(text, turn.home.pantry, turn.language, turn.today)
    return [] if unread or "?" in text or not all(one.is_a_food for one in named) else named


async def _do(turn: Turn, how: str, named: Sequence[Named]) -> bool:
    words = turn.words
    unheard_of = [one for one in named if not one.foods]
    if absent := [catalogue.food(one.item.food) for one in unheard_of if how == Handling.THAW or not one.is_a_food]:
        raise Refusal("keeping.not_there", foods=absent[:_MOST_CHOICES])
    if sure := [one.items()[0] for one in named if one.is_sure]:
        lots = treat(turn.home.pantry, None if how == _AS_SAID else Handling(how), sure, turn.today)
        text, buttons = await sign_and_tell(turn, lots)
        turn.say(text, [buttons])
    if unheard_of:  # whoever opens or freezes a food has it, whatever the pantry thought
        items = tuple(one.item.but(**_STATES.get(how, {})) for one in unheard_of)
        is_shopping = all(item.quantity != SOME for item in items)
        await book_groceries(turn, Verb.BOUGHT if is_shopping else Verb.HAVE, Groceries(items=items))
    for one in [one for one in named if one.foods and not one.is_sure][:_MOST_CHOICES]:
        question = words("stock.did_you_mean", text=catalogue.food(one.item.food))
        await ask_which(turn, question, "keeping_pick", how, one.items())
    return bool(named)

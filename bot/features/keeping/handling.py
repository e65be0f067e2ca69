"""`/open`, `/freeze`, `/thaw`, `/move` and `/date`, and the sentences that mean them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from agent.tools.keeping import Handled
from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.choosing import ask_which, chosen
from bot.features.keeping.naming import foods_named
from bot.features.pantry.booking import book_groceries
from bot.features.pantry.echo import undo_button
from bot.features.shopping.sheet import some_of
from bot.features.shopping.writing import unread_lines
from bot.readers import Reader
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lots import described
from kitchen import catalogue
from kitchen.food import Place
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day, past_days
from kitchen.grammar.gist import paraphrases
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Named, read_in_stock
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import pattern
from kitchen.ledger import Reason
from kitchen.lexicon.text import fold
from kitchen.lot import Lot
from kitchen.quantity import SOME
from kitchen.stock.keeping import Handling, treat, treat_some_of
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.value import Refusal

feature = Feature()

_AS_SAID = "as_said"  # the place or the date that is typed with the food
_STATES: dict[str, dict[str, object]] = {
    Handling.OPEN: {"opened": True},
    Handling.FREEZE: {"place": Place.FREEZER},
    Handling.CHILL: {"place": Place.FRIDGE},
    Handling.SHELVE: {"place": Place.CUPBOARD},
}
_TOLD_LATE = {f"keeping_{how}": how for how in (Handling.OPEN, Handling.FREEZE, Handling.THAW)}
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
    named = foods_named(turn, text)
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


@feature.phrase("keeping_placed")
async def in_the_freezer_now(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Pane in freezer" moves the bread that is there. With an amount it is a count, and goes on to the groceries."""
    named = foods_named(turn, slots["foods"])
    is_there = all(one.is_sure and (one.item.quantity == SOME or is_leftover(one.foods[0])) for one in named)
    return is_there and await _do(turn, Handling.FREEZE, named)


async def expires(turn: Turn, slots: Mapping[str, str], use_by: bool | None = None) -> bool:
    """Before the groceries, which would take "2 yogurt scadono domani" for a count of all the yogurt."""
    named, day = foods_named(turn, slots["foods"]), read_date(slots["when"], turn.language, turn.today)
    if day is None or not all(one.foods or one.item.quantity == SOME for one in named):
        return False
    return await _do(turn, _AS_SAID, [replace(one, item=one.item.but(expires=day, use_by=use_by)) for one in named])


for _kind, _use_by in (("expires", None), ("use_by", True), ("best_before", False)):
    feature.phrase(f"keeping_{_kind}")(partial(expires, use_by=_use_by))


@feature.phrase("keeping_bought_to_freeze")
async def bought_and_frozen(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "Ho comprato 2 bistecche e le ho congelate"."""
    bookings = read_booking(slots["said"], turn.language, turn.today)
    if len(bookings) != 1 or bookings[0].verb is not Verb.BOUGHT or bookings[0].groceries.doubts:
        return False
    items = tuple(item.but(place=Place.FREEZER) for item in bookings[0].groceries.items)
    await book_groceries(turn, Verb.BOUGHT, Groceries(items=items))
    return True


@feature.sentence(Reader.TOLD_LATE)
async def told_late(turn: Turn, text: str) -> bool:
    """ "Ieri ho aperto il latte". Before the phrases, which would take the day for the date on the pack."""
    if len(text) > _LONGEST_SENTENCE or not pattern("handled").search(fold(text)):
        return False
    for day, rest in past_days(text, turn.language, turn.today):
        wordings = (rest, *paraphrases(rest, turn.language, today=turn.today))
        for found in (found for said in wordings for found in phrases(said, turn.language)):
            if how := _TOLD_LATE.get(found.intent):
                named = foods_named(turn, found.slots["foods"])
                if named and all(one.is_sure for one in named):
                    return await _do(turn, how, named, day)
    return False


@feature.sentence(Reader.DATES)
async def dated(turn: Turn, text: str) -> bool:
    """A food and a date in any other words: "pollo entro venerdì", "milk best before March"."""
    if len(text) > _LONGEST_SENTENCE or not may_name_a_day(text, turn.language, turn.today):
        return False
    named = foods_named(turn, text)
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


async def _do(turn: Turn, how: str, named: Sequence[Named], day: date | None = None) -> bool:
    words = turn.words
    unheard_of = [one for one in named if not one.foods]
    if absent := [catalogue.food(one.item.food) for one in unheard_of if how == Handling.THAW or not one.is_a_food]:
        raise Refusal("keeping.not_there", foods=absent[:_MOST_CHOICES])
    if sure := [one.items()[0] for one in named if one.is_sure]:
        pantry, way, day = turn.home.pantry, None if how == _AS_SAID else Handling(how), day or turn.today
        halves = [item for item in sure if way and item.quantity.amount is None and any(one.halves for one in named)]
        lots = treat(pantry, way, [item for item in sure if item not in halves], day)
        lots += [treat_some_of(pantry, way, item.food, day) for item in halves if way]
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

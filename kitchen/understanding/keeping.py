"""Reading dates and places: `/open`, `/freeze`, `/expiring` and their like, and the sentences that mean them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import partial

from kitchen import catalogue
from kitchen.actions.keeping import (
    AskFreezable,
    AskWhatToHandle,
    DateLot,
    DiscardStock,
    HandleFood,
    SetDailyNote,
    ShowDailyNote,
    ShowExpiring,
    ShowFreezer,
    ShowWasteReport,
    StartCheck,
)
from kitchen.actions.pantry import TellLeftOut, WasteStock
from kitchen.food import OWN, Place
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day, past_days
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.in_stock import Named, read_dating, read_in_stock, says_more_than_foods
from kitchen.grammar.phrases import phrases
from kitchen.grammar.shopping import bare, pattern, read_note_time
from kitchen.lexicon.text import fold
from kitchen.quantity import SOME, Quantity
from kitchen.stock.keeping import Handling
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.stock.watch import NoteTime
from kitchen.understanding.context import Context
from kitchen.understanding.pantry import waste
from kitchen.understanding.pantry_actions import actions_of_groceries
from kitchen.understanding.readers import Actions, Readers, Slots
from kitchen.value import Refusal

readers = Readers()

_TOLD_LATE = {f"keeping_{how}": how for how in (Handling.OPEN, Handling.FREEZE, Handling.THAW)}
_LONGEST_SENTENCE = 400

readers.command("check")(lambda *_: [StartCheck()])
readers.command("report")(lambda *_: [ShowWasteReport()])
readers.phrase("expiring_frozen")(lambda *_: [ShowFreezer()])
readers.phrase("expiring_bin_all")(lambda *_: [DiscardStock(scope="expired")])
readers.phrase("fridge_spoilt")(lambda *_: [DiscardStock(scope="fridge")])
readers.phrase("note_on")(lambda *_: [SetDailyNote()])
readers.phrase("note_off")(lambda *_: [SetDailyNote(is_on=False)])


def actions_of_named(how: Handling | None, named: Sequence[Named], day: date | None = None) -> Actions:
    """One change of the foods whose names are plain, and a question about each other."""
    handling = HandleFood(how=how, items=(), half=any(one.is_half for one in named), day=day)
    unsure = [one for one in named if one.foods and not one.is_sure]
    items = tuple(one.item.but(food=one.foods[0]) if one.foods else one.item for one in named if one not in unsure)
    asked: Actions = [AskWhatToHandle(handling=handling.but(items=(one.item,)), choices=one.foods) for one in unsure]
    return [handling.but(items=items), *asked] if items else asked


def handling_command(how: Handling | None, text: str, context: Context) -> Actions:
    named, unread = read_in_stock(text, context.pantry, context.language, context.today)
    actions = actions_of_named(how, named) + ([TellLeftOut(unread=unread, stops_all=not named)] if unread else [])
    return actions or [AskWhatToHandle(handling=HandleFood(how=how, items=()))]


def handling_phrase(how: Handling | None, slots: Slots, context: Context) -> Actions:
    said = slots["foods"]
    named = foods_in_stock(said, context) or foods_in_stock(said.removesuffix("'s"), context)  # "chicken's thawing"
    is_whole = how or all(one.item.place or one.item.expires or one.item.opened for one in named)
    return actions_of_named(how, named) if is_whole else []


def expires(use_by: bool | None, slots: Slots, context: Context) -> Actions:
    """Before the groceries, which would take "2 yogurt scadono domani" for a count of all the yogurt."""
    named, day = foods_in_stock(slots["foods"], context), read_date(slots["when"], context.language, context.today)
    if day is None or not all(one.foods or one.item.quantity == SOME for one in named):
        return []
    return actions_of_named(None, [replace(one, item=one.item.but(expires=day, use_by=use_by)) for one in named])


for _name, _way in {**{how.value: how for how in _TOLD_LATE.values()}, "move": None, "date": None}.items():
    readers.command(_name)(partial(handling_command, _way))
for _how in Handling:
    readers.phrase(f"keeping_{_how}")(partial(handling_phrase, _how))
for _kind, _use_by in (("expires", None), ("use_by", True), ("best_before", False)):
    readers.phrase(f"keeping_{_kind}")(partial(expires, _use_by))


@readers.answer(AskWhatToHandle)
def food_asked_for(text: str, asked: AskWhatToHandle, context: Context) -> Actions:
    return handling_phrase(asked.handling.how, {"foods": text}, context)


@readers.answer(DateLot)
def date_asked_for(text: str, asked: DateLot, context: Context) -> Actions:
    lot = context.pantry.lots.get(asked.lot)
    item = read_dating(text, lot.food, context.language, context.today) if lot else None
    return [asked.but(expires=item.expires, use_by=item.use_by)] if item else []


@readers.phrase("keeping_placed")
def in_the_freezer_now(slots: Slots, context: Context) -> Actions:
    """ "Pane in freezer" moves the bread that is there. With an amount it is a count, and goes on to the groceries."""
    named = foods_in_stock(slots["foods"], context)
    is_there = all(one.is_sure and (one.item.quantity == SOME or is_leftover(one.foods[0])) for one in named)
    return actions_of_named(Handling.FREEZE, named) if is_there else []


@readers.phrase("keeping_bought_to_freeze")
def bought_and_frozen(slots: Slots, context: Context) -> Actions:
    bookings = read_booking(slots["said"], context.language, context.today)
    if len(bookings) != 1 or bookings[0].verb is not Verb.BOUGHT or bookings[0].groceries.doubts:
        return []
    items = tuple(item.but(place=Place.FREEZER) for item in bookings[0].groceries.items)
    return actions_of_groceries(Verb.BOUGHT, Groceries(items=items), context.pantry)


def told_late(text: str, context: Context) -> Actions:
    """ "Ieri ho aperto il latte". Before the templates, which would take the day for the date on the pack."""
    if len(text) > _LONGEST_SENTENCE or not pattern("handled").search(fold(text)):
        return []
    for day, rest in past_days(text, context.language, context.today):
        for found in phrases(rest, context.language):
            named = foods_in_stock(found.slots["foods"], context) if found.intent in _TOLD_LATE else []
            if named and all(one.is_sure for one in named):
                return actions_of_named(_TOLD_LATE[found.intent], named, day)
    return []


def dated(text: str, context: Context) -> Actions:
    """A food and a date in any other words: "pollo entro venerdì", "milk best before March"."""
    if len(text) > _LONGEST_SENTENCE or not may_name_a_day(text, context.language, context.today):
        return []
    named = foods_in_stock(text, context)
    return actions_of_named(None, named) if all(one.item.expires and one.foods for one in named) else []


@readers.command("expiring")
def expiring(text: str, context: Context) -> Actions:
    return dates_of({"foods": text}, context) or [ShowExpiring()]


@readers.phrase("expiring_when")
def dates_of(slots: Slots, context: Context) -> Actions:
    foods = tuple(food for one in foods_in_stock(slots["foods"], context) for food in one.foods or (one.item.food,))
    return [ShowExpiring(foods=foods)] if foods else []


@readers.phrase("keeping_freezable")
def would_it_freeze(slots: Slots, context: Context) -> Actions:
    """Only a yes comes from the catalogue, which is silent on the rest."""
    foods = [one.item.food for one in foods_in_stock(slots["foods"], context)]
    return [AskFreezable(food=foods[0])] if len(foods) == 1 and Place.FREEZER in catalogue.food(foods[0]).keeps else []


@readers.phrase("waste_it")
def told_to_bin(slots: Slots, context: Context) -> Actions:
    named = foods_in_stock(slots["foods"], context)
    if shares := tuple(one.item.but(quantity=Quantity.of("1/2")) for one in named if one.is_half):
        return [WasteStock(items=(), shares=shares, extent="some")]
    return waste(bare(slots["foods"]), context) if named else []


@readers.command("note")
def note(text: str, context: Context) -> Actions:
    if not text:
        return [ShowDailyNote()]
    if not (actions := note_time({"wish": text}, context)):
        raise Refusal("keeping.note.which_hour")
    return actions


@readers.phrase("note_set")
def note_time(slots: Slots, context: Context) -> Actions:
    wanted = read_note_time(slots["wish"], NoteTime(), context.language, context.now)
    is_a_switch = any(pattern(key).fullmatch(fold(slots["wish"]).strip(" .!")) for key in ("on", "off"))
    return [SetDailyNote(is_on=wanted.is_on, at=None if is_a_switch else wanted.at)] if wanted else []


def foods_in_stock(text: str, context: Context) -> list[Named]:
    """Nothing unless it names only foods: "ho aperto la finestra" is not ours."""
    named, unread = read_in_stock(bare(text), context.pantry, context.language, context.today)
    if unread or "?" in text or not all(one.is_a_food for one in named) or pattern("offer").search(fold(text)):
        return []
    has_its_own_name = any(food.startswith(OWN) for one in named for food in one.foods)  # sugo alla Norma
    is_more = named and not has_its_own_name and says_more_than_foods(bare(text), context.language, context.today)
    return [] if is_more else named

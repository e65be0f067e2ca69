"""Reading dates and places: `/open`, `/freeze`, `/expiring` and their like, and the sentences that mean them."""

from dataclasses import replace
from functools import partial

from kitchen import catalogue
from kitchen.actions.conversation import Confirm
from kitchen.actions.facts import AskShelfLife
from kitchen.actions.keeping import (
    AskFreezable,
    AskWhatToHandle,
    DateLot,
    HandleFood,
    SetDailyNote,
    ShowDailyNote,
    ShowExpiring,
    ShowWasteReport,
    StartCheck,
)
from kitchen.actions.pantry import TellLeftOut
from kitchen.food import OWN, Place
from kitchen.grammar.clauses import gaps
from kitchen.grammar.dates import read_date
from kitchen.grammar.days import may_name_a_day
from kitchen.grammar.in_stock import Named, read_dating, read_in_stock
from kitchen.grammar.places import read_place
from kitchen.grammar.shopping import only_the_food, pattern
from kitchen.grammar.splitting import parts
from kitchen.grammar.things import read_things
from kitchen.grammar.when import read_hour
from kitchen.lexicon.text import fold, tidy
from kitchen.quantity import SOME
from kitchen.stock import watch
from kitchen.stock.keeping import TO_PLACE, Handling
from kitchen.understanding.context import Context
from kitchen.understanding.pantry_actions import actions_of_named
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.value import Refusal

_LONGEST_SENTENCE = 400

readers.always("check", StartCheck())
readers.always("report", ShowWasteReport())


def handling_command(how: Handling | None, text: str, context: Context) -> Actions:
    named, unread = read_in_stock(text, context.pantry, context.language, context.today)
    actions = actions_of_named(how, named) + ([TellLeftOut(unread=unread, stops_all=not named)] if unread else [])
    return actions or [AskWhatToHandle(handling=HandleFood(how=how, items=()))]


def expires(use_by: bool | None, slots: Slots, context: Context) -> Actions:
    """Before the groceries, which would take "2 yogurt scadono domani" for a count of all the yogurt."""
    language, today, when = context.language, context.today, slots["when"]
    first, *others = [when] if read_date(when, language, today) else parts(when, gaps(when, language))
    dated: list[Named] = []
    for readings in ([(slots["foods"], first)], *map(_in_two, others)):  # "milk expires 3/18 and the yogurt 3/22"
        days = ((foods, read_date(said, language, today)) for foods, said in readings)
        named, day = next(
            ((named, day) for foods, day in days if day and (named := foods_in_stock(foods, context))), ([], None)
        )
        if not named or not all(one.foods or one.item.quantity == SOME for one in named):
            return []
        dated += (replace(one, item=one.item.but(expires=day, use_by=use_by)) for one in named)
    return actions_of_named(None, dated)


def _in_two(text: str) -> list[tuple[str, str]]:
    return [(text[:at], text[at + 1 :]) for at, letter in enumerate(text) if letter == " "]


for _name in ("open", "freeze", "thaw"):
    readers.command(_name)(partial(handling_command, Handling(_name)))
for _name in ("move", "date"):
    readers.command(_name)(partial(handling_command, None))
for _kind, _use_by in (("expires", None), ("use_by", True), ("best_before", False)):
    readers.phrase(f"keeping_{_kind}")(partial(expires, _use_by))


@readers.answer(AskWhatToHandle)
def food_asked_for(text: str, asked: AskWhatToHandle, context: Context) -> Actions:
    how, named = asked.handling.how, foods_in_stock(text, context)
    is_whole = how or all(one.item.place or one.item.expires or one.item.opened for one in named)
    return actions_of_named(how, named) if is_whole else []


@readers.answer(DateLot)
def date_asked_for(text: str, asked: DateLot, context: Context) -> Actions:
    lot = context.pantry.lots.get(asked.lot)
    item = read_dating(text, lot.food, context.language, context.today) if lot else None
    return [asked.but(expires=item.expires, use_by=item.use_by)] if item else []


def dated(text: str, context: Context) -> Actions:
    """A food and a date in any other words: "pollo entro venerdì", "milk best before March"."""
    if len(text) > _LONGEST_SENTENCE or not may_name_a_day(text, context.language, context.today):
        return []
    named = foods_in_stock(text, context)
    return actions_of_named(None, named) if all(one.item.expires and one.foods for one in named) else []


@readers.command("expiring")
def expiring(text: str, context: Context) -> Actions:
    return dates_of({"foods": text}, context) or [ShowExpiring()]


@readers.phrase("expiring_past")
def expired(_: Slots, context: Context) -> Actions:
    """The list of what is due begins with what can still be saved, which is not what was asked."""
    return [
        ShowExpiring(foods=tuple(dict.fromkeys(lot.food for lot in watch.expiring(context.pantry, context.today, -1))))
    ]


@readers.phrase("expiring_when")
def dates_of(slots: Slots, context: Context) -> Actions:
    """Of a pack that is still shut, "the opened ricotta" asks how long it would keep."""
    named = foods_in_stock(slots["foods"], context)
    foods = tuple(food for one in named for food in one.foods or (one.item.food,))
    if len(foods) == 1 and named[0].item.opened and not any(lot.opened for lot in context.pantry.lots_of(foods[0])):
        return [AskShelfLife(food=foods[0])]
    return [ShowExpiring(foods=foods)] if foods else []


@readers.phrase("keeping_not_there")
def not_there(slots: Slots, context: Context) -> Actions:
    """It is likeliest to be where such food is kept. Where that is the place denied, its card has the buttons."""
    named, place = foods_in_stock(slots["foods"], context), read_place(slots["place"], context.language)
    if not place or len(named) != 1 or not named[0].is_sure:
        return []
    food = catalogue.food(named[0].foods[0])
    if food.place is place[0] or all(lot.place is not place[0] for lot in context.pantry.lots_of(food.id)):
        return [ShowExpiring(foods=(food.id,))]
    return [Confirm(actions=tuple(actions_of_named(TO_PLACE[food.place], named)))]


@readers.phrase("keeping_freezable")
def would_it_freeze(slots: Slots, context: Context) -> Actions:
    """Only a yes comes from the catalogue, which is silent on the rest."""
    foods = [one.item.food for one in foods_in_stock(slots["foods"], context)]
    return [AskFreezable(food=foods[0])] if len(foods) == 1 and Place.FREEZER in catalogue.food(foods[0]).keeps else []


@readers.command("note")
def note(text: str, context: Context) -> Actions:
    if not text:
        return [ShowDailyNote()]
    if not (actions := note_time({"wish": text}, context)):
        raise Refusal("keeping.note.which_hour")
    return actions


@readers.phrase("note_set")
def note_time(slots: Slots, context: Context) -> Actions:
    """An hour, or a word for on or off."""
    said = tidy(slots["wish"]).strip(" .!")
    if switch := next((key for key in ("on", "off") if pattern(key).fullmatch(fold(said))), None):
        return [SetDailyNote(is_on=switch == "on")]
    return [] if (hour := read_hour(said, context.language, context.now)) is None else [SetDailyNote(at=hour)]


def foods_in_stock(text: str, context: Context) -> list[Named]:
    """Nothing unless it names only foods: "ho aperto la finestra" is not ours."""
    named, unread = read_in_stock(only_the_food(text), context.pantry, context.language, context.today)
    if unread or "?" in text or not all(one.is_a_food for one in named) or pattern("offer").search(fold(text)):
        return []
    if not named or any(food.startswith(OWN) for one in named for food in one.foods):  # sugo alla Norma
        return named
    things = read_things(only_the_food(text), context.language, context.today)
    return named if isinstance(things, tuple) and not any(thing.is_a_phrase for thing in things) else []

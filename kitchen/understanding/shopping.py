"""Writing the shopping list."""

import re
from dataclasses import replace
from datetime import timedelta

from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.conversation import Choose, Confirm, Correct
from kitchen.actions.pantry import AddStock, FinishStock, UseStock, WasteStock
from kitchen.actions.plan import PinMeal
from kitchen.actions.shopping import (
    AddToList,
    ChangeList,
    ClearList,
    ListForCard,
    ListShortfall,
    RemoveFromList,
    ShowList,
    TickList,
    Unpack,
)
from kitchen.food import FoodId
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.days import read_day
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import LONGEST, could_be_sold, phrases
from kitchen.grammar.shopping import Wanted, only_the_food, pattern, read_wanted, without_purpose
from kitchen.grammar.shops import by_shop
from kitchen.lexicon.kinship import is_raw
from kitchen.lexicon.text import fold
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.region import stems
from kitchen.shopping.shopping_list import ListLine
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context, Earlier
from kitchen.understanding.pantry import everyday_sentence
from kitchen.understanding.readers import Actions, Slots, read_as, readers
from kitchen.value import Refusal

_SAME_BREATH = timedelta(minutes=10)
_STILL_IN_MIND = timedelta(minutes=15)
_JUST_HOME = timedelta(hours=12)
_MIDDLE = re.compile(r"[,\n].*[,\n]", re.DOTALL)
_SENTENCES = re.compile(r"[?!]|\w{4}\. ")
_CUT = ", §, "
_ASIDES = ("table.", "tasks.")  # changes that do not end the writing of a list


@readers.phrase("list_has")
def is_it_listed(slots: Slots, context: Context) -> Actions:
    return [ShowList()] if familiar(slots["things"], context) else []


@readers.phrase("list_if_needed")
def is_it_needed(slots: Slots, context: Context) -> Actions:
    """For what is not listed, the pantry has the answer."""
    return [ShowList()] if plainly_listed(slots["things"], context) else []


@readers.command("buy")
def buy(text: str, context: Context) -> Actions:
    read = (
        (read_wanted(part, context.language, context.today), shop) for part, shop in by_shop(text, context.language)
    )
    return [AddToList(things=tuple(wanted), unread=tuple(unread), shop=shop) for (wanted, unread), shop in read]


def long_list(text: str, context: Context) -> Actions:
    """Too long for the templates, so they are shown only its first and last thing."""
    if len(text) <= LONGEST or not (middle := _MIDDLE.search(text)) or _SENTENCES.search(middle[0]):
        return []
    for phrase in phrases(text.replace(middle[0], _CUT, 1), context.language):
        if phrase.intent in ("buy", "list_need") and any(_CUT in said for said in phrase.slots.values()):
            slots = {name: said.replace(_CUT, middle[0]) for name, said in phrase.slots.items()}
            return read_as(phrase.intent, slots, context)
    return []


@readers.answer(AddToList)
def things_asked_for(text: str, _: AddToList, context: Context) -> Actions:
    wanted, _unread = read_wanted(text, context.language, context.today)
    is_a_list = 2 * sum(one.is_familiar for one in wanted) >= len(wanted) > 0 and "?" not in text
    return buy(text, context) if is_a_list else []


@readers.phrase("list_need")
def needed(slots: Slots, context: Context) -> Actions:
    """ "Serve il latte" is for the list, "serve aiuto" is not, and "we need chili for Friday" may be for the plan."""
    if pattern("craving").fullmatch(said := fold(slots["things"])) or pattern("not_an_errand").search(said):
        return []
    parts = [_needed_at(shop, text, context) for text, shop in by_shop(slots["things"], context.language)]
    return [action for part in parts for action in part] if all(parts) else []


def _needed_at(shop: str, text: str, context: Context) -> Actions:
    (what, purpose), things = without_purpose(only_the_food(text)), familiar(only_the_food(text), context)
    is_in_the_name = things and all(
        could_be_sold(one.line.food, context.language) and not one.line.note for one in things
    )
    if purpose and not is_in_the_name:  # as it is in "lievito per dolci"
        things = tuple(one.but(line=one.line.but(note=one.line.note or purpose)) for one in familiar(what, context))
    listing, day = AddToList(things=things, shop=shop), read_day(purpose, context.language, context.today)
    if things and day and day > context.today and pattern("also_a_dish").fullmatch(fold(what)):
        return [Choose(readings=(listing, PinMeal(day=day, dish=what)))]
    return [listing] if things else []


@readers.phrase("list_out_of")
def out_of(slots: Slots, context: Context) -> Actions:
    """The pantry holds no soap, so to be out of it is to need it."""
    things = things_in(slots["things"], context)
    is_no_food = all(not one.line.is_food and one.line.food not in context.pantry for one in things)
    return needed(slots, context) if is_no_food else []


@readers.phrase("list_headed")
def headed(slots: Slots, context: Context) -> Actions:
    """ "List: eggs, ginger", where "list the eggs" asks what there is."""
    return needed(slots, context) if "," in slots["things"] else []


@readers.phrase("list_jot")
def jotted(slots: Slots, context: Context) -> Actions:
    """ "Segna il latte" is for the list, and "segna 6 uova" is for the pantry."""
    return needed(slots, context) if all(one.is_bare for one in things_in(slots["things"], context)) else []


@readers.phrase("list_wanted")
def wanted_in_other_words(slots: Slots, context: Context) -> Actions:
    """A word beside the things may be the one that matters: "ci vuole troppo sale"."""
    return needed(slots, context) if all(one.is_only_a_name for one in things_in(slots["things"], context)) else []


@readers.phrase("list_perhaps")
def perhaps_wanted(slots: Slots, context: Context) -> Actions:
    return [Confirm(actions=tuple(actions))] if (actions := wanted_in_other_words(slots, context)) else []


@readers.phrase("list_too")
def this_too(slots: Slots, context: Context) -> Actions:
    """Otherwise "add milk and eggs" is for the pantry, which is no place for soap."""
    lines, listing = [one.line for one in things_in(slots["things"], context)], needed(slots, context)
    if not listing or any(line.place for line in lines):
        return []
    is_reading, are_bare = _is_reading(context), all(line.amounts == (SOME,) for line in lines)
    if _is_writing(context) or (is_reading and are_bare) or not all(line.is_food for line in lines):
        return listing
    stocking = AddStock(items=read_items(slots["things"], context.language, context.today).items)
    return [Choose(readings=(*listing, stocking))] if is_reading and not _last_change(context, _SAME_BREATH) else []


@readers.phrase("list_again")
def run_out(slots: Slots, context: Context) -> Actions:
    """ "È finito il latte, mettilo in lista"."""
    for phrase in phrases(slots["said"], context.language, "list_need"):
        if actions := needed(phrase.slots, context):
            return actions
    bookings = read_booking(slots["said"], context.language, context.today)
    if not bookings or any(one.verb is Verb.BOUGHT or one.groceries.doubts for one in bookings):
        return []
    gone = everyday_sentence(slots["said"], context)
    return [_more_of([item for one in bookings for item in one.groceries.items]), *gone] if gone else []


@readers.phrase("list_it")
def list_it(_: Slots, context: Context) -> Actions:
    """What the card just shown lacks, or else what the speaker last used, finished or threw away."""
    if context.last_card and context.last_card.missing:
        return [ListForCard(card=context.last_card.id)]
    for _earlier, action in context.lately(Action, _STILL_IN_MIND):
        if isinstance(action, UseStock | FinishStock | WasteStock) and (items := [*action.items, *action.shares]):
            return [_more_of(items)]
    return [AddToList()]


@readers.phrase("list_meant")
def meant_for_the_list(_: Slots, context: Context) -> Actions:
    """ "No, in lista!" takes back what was just put in the pantry."""
    last = _last_change(context, _SAME_BREATH)
    items = [item for one in last.actions if isinstance(one, AddStock) for item in one.items] if last else []
    listing = AddToList(things=tuple(Wanted(line=ListLine.of(item)) for item in items))
    return [Correct(step=last.step, actions=(listing,))] if last and items else []


@readers.phrase("list_instead")
def this_many_instead(slots: Slots, context: Context) -> Actions:
    things = things_in(slots["things"], context) if _is_writing(context) else ()
    are_amounts = things and all(one.line.amounts != (SOME,) and not one.line.note for one in things)
    is_listed = all(context.shopping.meant(one.line.food) for one in things)
    return [ChangeList(things=things)] if are_amounts and is_listed else []


@readers.phrase("list_resize")
def another_amount(slots: Slots, context: Context) -> Actions:
    """Later on, "change the eggs to 6" is about the list only where the pantry has none."""
    foods, amount = plainly_listed(slots["old"], context), read_quantity(slots["amount"], context.language)
    if len(foods) != 1 or not amount or (context.pantry.kinds_of(foods[0]) and not _is_writing(context)):
        return []
    return [ChangeList(things=(Wanted(line=ListLine.of(Item(food=foods[0], quantity=amount))),))]


@readers.phrase("list_swap")
def one_for_another(slots: Slots, context: Context) -> Actions:
    old, new = plainly_listed(slots["old"], context, as_listed=True), familiar(slots["new"], context)
    return [RemoveFromList(foods=old), AddToList(things=new)] if old and new else []


@readers.command("drop")
def drop(text: str, context: Context) -> Actions:
    return [RemoveFromList(foods=foods_named(text, context))]


@readers.phrase("list_unneeded")
def unneeded(slots: Slots, context: Context) -> Actions:
    return [RemoveFromList(foods=foods)] if (foods := plainly_listed(slots["things"], context, as_listed=True)) else []


@readers.phrase("list_not_after_all")
def not_after_all(slots: Slots, context: Context) -> Actions:
    """Later on, "togli le noci" is about the list only where the pantry has none."""
    is_in_stock = any(map(context.pantry.kinds_of, plainly_listed(slots["things"], context, as_listed=True)))
    if _is_writing(context) or not is_in_stock:
        return unneeded(slots, context)
    return [Confirm(actions=tuple(unneeded(slots, context)))] if _is_reading(context) else []


@readers.phrase("list_off_and_on")
def off_and_on(slots: Slots, context: Context) -> Actions:
    return one_for_another(slots, context) if _is_writing(context) or _is_reading(context) else []


@readers.phrase("list_not_found")
def not_found(slots: Slots, context: Context) -> Actions:
    """With the list in hand, "there's no tofu" is said of the shop."""
    foods = plainly_listed(slots["things"], context) if context.is_shopping else ()
    return [TickList(foods=foods, ticked=False)] if foods and not any(map(context.pantry.kinds_of, foods)) else []


def things_in(text: str, context: Context) -> tuple[Wanted, ...]:
    """None unless all of it is read."""
    wanted, unread = read_wanted(text, context.language, context.today)
    return () if unread else tuple(wanted)


def familiar(text: str, context: Context) -> tuple[Wanted, ...]:
    """None unless all of it is known to be sold in a shop."""
    things = things_in(text, context)
    return things if all(one.is_familiar for one in things) else ()


def foods_named(text: str, context: Context) -> tuple[FoodId, ...]:
    """A misspelt or shortened name is the listed food that it may have meant."""
    if not (things := things_in(text, context)):
        raise Refusal("list.which")
    return tuple(_as_listed(one, context) for one in things)


def _as_listed(said: Wanted, context: Context) -> FoodId:
    """With "lievito per dolci" on the list, "lievito" is no yeast; and with ground beef there, "the beef" is that."""

    def words(line: ListLine) -> set[str]:
        return {*stems(line.name or catalogue.food(line.food).name(context.language)).split()}

    foods = [line.food for line in (said.line, *said.choices) if context.shopping.meant(line.food)]
    lines = (one for one in context.shopping.lines.values() if said.line.name or is_raw(one.food))
    longer = {line.food for line in lines if words(said.line) < words(line)}
    return foods[0] if foods else longer.pop() if len(longer) == 1 else said.line.food


def plainly_listed(text: str, context: Context, *, as_listed: bool = False) -> tuple[FoodId, ...]:
    """None unless each name is one food of the list, with no amount; or, `as_listed`, with the list's own."""
    things = things_in(text := only_the_food(text), context)
    listed = [(line.food, line.amounts) for line in context.shopping.lines.values()] if as_listed else []
    if not things or not all(one.is_bare or (one.line.food, one.line.amounts) in listed for one in things):
        return ()
    meant = [{line.food for line in context.shopping.meant(food)} for food in foods_named(text, context)]
    return tuple(foods.pop() for foods in meant) if all(len(foods) == 1 for foods in meant) else ()


def just_put_away(context: Context) -> tuple[str, Unpack] | None:
    """The speaker's last change and its step, where it brought the shopping home."""
    last = _last_change(context, _JUST_HOME)
    return next(((last.step, one) for one in last.actions[::-1] if isinstance(one, Unpack)), None) if last else None


def _last_change(context: Context, within: timedelta) -> Earlier | None:
    return next((one for one in context.recent if one.changed and context.now - one.at <= within), None)


def _is_reading(context: Context) -> bool:
    """Whether the list has been opened, and the shopping not begun."""
    return context.is_shopping and not (just_put_away(context) or context.shopping.ticked())


def _is_writing(context: Context) -> bool:
    """Whether the list is what the speaker or their group was changing a moment ago, or what they reply to."""
    writing = AddToList | ChangeList | RemoveFromList | ClearList
    on_topic = (one for one in context.recent if not all(it.name.startswith(_ASIDES) for it in one.actions))
    last = _last_change(replace(context, recent=[*on_topic]), _SAME_BREATH)
    has_written = last and any(isinstance(one, writing | ListShortfall | ListForCard) for one in last.actions)
    written = context.shopping.written
    has_the_group = not (last or context.in_private) and written and context.now - written <= _SAME_BREATH
    return bool(has_written or has_the_group) or (ShowList() in context.replied_to and not just_put_away(context))


def _more_of(items: list[Item]) -> AddToList:
    return AddToList(things=tuple(Wanted(line=ListLine(food=item.food, name=item.name)) for item in items))

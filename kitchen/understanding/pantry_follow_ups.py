"""What leans on the speaker's last message: "no, make that 8", "I used 2 of them", "and 3 pears"."""

from collections.abc import Sequence
from datetime import timedelta

from kitchen.actions.action import Risk
from kitchen.actions.conversation import Confirm, Correct
from kitchen.actions.pantry import CountStock, ShowPantry, StockChange
from kitchen.data import LANGUAGES
from kitchen.food import FoodId
from kitchen.grammar.amounts import read_quantity
from kitchen.grammar.asking import in_stock
from kitchen.grammar.bookings import read_sentence, said_of
from kitchen.grammar.clauses import BARE
from kitchen.grammar.correcting import really_booked, second_thought, with_amounts
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.statements import ASKED, COUNTING, Booking
from kitchen.grammar.things import Unnamed
from kitchen.lexicon.names import mentions
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.stock.booking import TAKING, meant
from kitchen.stock.verb import Verb
from kitchen.understanding.context import Context, Earlier
from kitchen.understanding.pantry_actions import actions_of_bookings, as_sure_as_it_is
from kitchen.understanding.readers import Actions, Slots, readers

_TO_CORRECT = timedelta(minutes=5)
_TO_FOLLOW = timedelta(minutes=15)
_STILL_IN_MIND = timedelta(hours=12)


@readers.phrase("correction")
def correction(slots: Slots, context: Context) -> Actions:
    """ "Actually 4" could be about anything; "actually 4 peppers" is about the peppers."""
    said, topic = slots.get("meant") or slots["named"], topic_of(context)
    return _put_right(topic, said, context) if topic and ("meant" in slots or _names(said, topic, context)) else []


@readers.phrase("it_was")
def it_was(slots: Slots, context: Context) -> Actions:
    """ "It was 6 bananas" puts the last message right, or else the stock, unless some were taken lately."""
    text, topic = slots.get("meant") or slots["named"], topic_of(context)
    said = context.items(text)
    taken = (one for _, one in context.lately(StockChange, _STILL_IN_MIND) if one.verb in TAKING)
    foods = _foods([item for one in taken for item in _items(one)], context)
    is_a_count = all(one.quantity.amount and one.food in context.pantry and one.food not in foods for one in said)
    if not (said and is_a_count):
        return correction(slots, context)
    is_of_the_last = topic and (_names(text, topic, context) or topic.groceries.items[0].quantity == said[0].quantity)
    return (correction(slots, context) if is_of_the_last else []) or [Confirm(actions=(CountStock(items=said),))]


def second_thoughts(text: str, context: Context) -> Actions:
    """ "No, sorry, 3", "not pears, apples". After a recipe card, a "no" would be about the card."""
    language = context.language
    if context.last_card or not (topic := topic_of(context)) or not (thought := second_thought(text, language)):
        return []
    said, denied = thought
    is_about_it = read_quantity(said, language) or _names(f"{said}, {denied}", topic, context)
    has_a_verb = any(booking.sense != BARE for booking in read_sentence(said, language, context.today))
    return _put_right(topic, said, context) if is_about_it and not has_a_verb else []


def in_place_of_the_last(bookings: Sequence[Booking], context: Context) -> Actions:
    """ "Actually I used 3 eggs" corrects the last change. None where it may correct an older one, or the food."""
    first, last = as_sure_as_it_is(bookings[0], context), _last_change(context)
    foods = _foods((*first.groceries.items, *first.shares), context)
    is_uncounted = all(item.quantity == SOME for item in first.groceries.items)
    if first.verb is Verb.HAVE and is_uncounted and last and last.verb in TAKING and not bookings[1:]:
        spared = [one for one in last.items if _foods([one], context) & foods]  # "wait, we still have the cucumber"
        if len(spared) == len(first.groceries.items):
            return _instead(last, [one for one in last.items if one not in spared], context)
    if first.verb not in (Verb.BOUGHT, Verb.USED, Verb.WASTED):
        return actions_of_bookings(bookings, context)
    if last and last.verb is first.verb:
        is_plain = not (first.is_unsure or first.groceries.doubts or first.shares)
        if not is_plain or not foods & _foods(_items(last), context):
            return []
        others = [one for one in last.items if not foods & _foods([one], context) or _is_among(one, first)]
        actions = _instead(last, with_amounts(others, first.groceries.items), context)
        return actions and actions + actions_of_bookings(bookings[1:], context)
    if any(
        change.verb is first.verb and foods & _foods(_items(change), context)
        for change in (one for earlier in _changes_in_mind(context) for one in earlier.actions)
        if isinstance(change, StockChange)
    ):
        return []
    actions = actions_of_bookings(bookings, context)
    may_be_of_a_dinner = first.verb is Verb.USED and any(
        not any(isinstance(one, StockChange) for one in earlier.actions) for earlier in _changes_in_mind(context)
    )
    return [Confirm(actions=tuple(actions))] if actions and may_be_of_a_dinner else actions


def topic_of(context: Context) -> Booking | None:
    """The foods of the last message, and what was done to them."""
    if not context.recent or context.now - context.recent[0].at > _TO_FOLLOW:
        return None
    for action in reversed(context.recent[0].actions):
        if isinstance(action, StockChange) and _items(action):
            # A question that is still open came after the change, and the words may be about either.
            is_asking = context.question and context.question[1].text
            return None if is_asking else Booking(action.verb, Groceries(tuple(_items(action))))
        if isinstance(action, ShowPantry) and action.foods:
            pantry = context.pantry
            foods = [kind for food in action.foods for kind in in_stock(pantry, food) or [food]]
            held = tuple(Item(food=food, quantity=(*pantry.held(food), SOME)[0]) for food in foods)
            return Booking(Verb.HAVE, Groceries(held), ASKED)
        if action.risk is not Risk.READS:
            break
    return None


def _put_right(topic: Booking, said: str, context: Context) -> Actions:
    """Another amount after a count or a question is a new count. Anything else replaces the last change."""
    if topic.verb in COUNTING and (quantity := read_quantity(said, context.language)):
        count = said_of(Booking(Verb.LEFT, Groceries(), unnamed=Unnamed(quantity)), topic)
        return actions_of_bookings([count], context) if count else []
    if not (last := _last_change(context)) or last.verb is Verb.FINISHED:
        return []
    items = really_booked(_items(last), said, context.language, context.today)
    return _instead(last, items, context) if items else []


def _last_change(context: Context) -> StockChange | None:
    """What the speaker's last message did to the stock, if that was a moment ago and it did nothing else."""
    if not context.recent or not context.recent[0].changed or context.now - context.recent[0].at > _TO_CORRECT:
        return None
    done = [action for action in context.recent[0].actions if action.risk is not Risk.READS]
    changes = [action for action in done if isinstance(action, StockChange)]
    return changes[-1] if changes and changes == done else None


def _instead(last: StockChange, items: Sequence[Item], context: Context) -> Actions:
    """The last message again, with these items in its last change. None where that could book something twice."""
    step = context.recent[0]
    *before, _ = (action for action in step.actions if isinstance(action, StockChange))
    alike = [change for change in before if change.verb is last.verb]
    only_asked_how_much = all(last.verb is Verb.USED and one.quantity == SOME for it in alike for one in it.items)
    if not only_asked_how_much or any(change.shares for change in alike) or (last.shares and _items(last)[1:]):
        return []
    again = [change for change in before if change not in alike]
    again += [last.but(items=tuple(items), shares=())] if items else []
    return [Correct(step=step.step, actions=tuple(again))]


def _changes_in_mind(context: Context) -> list[Earlier]:
    return [earlier for earlier in context.recent if earlier.changed and context.now - earlier.at < _STILL_IN_MIND]


def _items(change: StockChange) -> list[Item]:
    return [*change.items, *(share.but(quantity=SOME) for share in change.shares)]


def _is_among(item: Item, booking: Booking) -> bool:
    return any(item.food == said.food for said in booking.groceries.items)


def _foods(items: Sequence[Item], context: Context) -> set[FoodId]:
    """As they were named, and as the pantry has them."""
    return {food for item in items for food in (item.food, *meant(context.pantry, item.food))}


def _names(text: str, topic: Booking, context: Context) -> bool:
    foods = _foods(topic.groceries.items, context)
    return any(named.food in foods for language in LANGUAGES for named in mentions(text, language))

"""Reading what a food contains: `/label`, and the sentences that mean it."""

from kitchen import catalogue
from kitchen.actions.keeping import LabelFood, ShowLabel
from kitchen.food import FoodId, Label
from kitchen.grammar.bookings import read_sentence
from kitchen.grammar.clauses import BARE
from kitchen.grammar.groceries import read_items
from kitchen.grammar.labelling import read_label
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, readers
from kitchen.value import Refusal


@readers.command("label")
def label(text: str, context: Context) -> Actions:
    if not text:
        return [ShowLabel()]
    name, _, parts = text.partition(":")
    if not (food := _food(name, context)):
        raise Refusal("label.not_there", name=name[:60])
    return _holding(food, parts, context) if parts.strip() else [ShowLabel(food=food)]


@readers.phrase("label.holds")
def holds(slots: Slots, context: Context) -> Actions:
    """Of a food of the catalogue that is not in stock, "the pizza is made with ham" tells of one dinner."""
    food = _food(slots["food"], context)
    is_ours = food and (catalogue.food(food).is_own or food in context.pantry)
    return _holding(food, slots["parts"], context) if food and is_ours else []


@readers.phrase("label.free")
def holds_no_allergens(slots: Slots, context: Context) -> Actions:
    return [LabelFood(food=food, label=Label(allergens=frozenset()))] if (food := _food(slots["food"], context)) else []


@readers.phrase("label.ask")
def asks(slots: Slots, context: Context) -> Actions:
    return [ShowLabel(food=food)] if (food := _food(slots["food"], context)) else []


@readers.answer(LabelFood)
def parts_asked_for(text: str, asked: LabelFood, context: Context) -> Actions:
    """A bare list that cannot be read is still no news of the pantry."""
    if said := read_label(text, context.language, context.labels):
        return [asked.but(label=said)]
    is_a_list = any(one.sense == BARE for one in read_sentence(text, context.language, context.today))
    return _holding(asked.food, text, context) if is_a_list and not any(map(str.isdigit, text)) else []


def _holding(food: FoodId, parts: str, context: Context) -> Actions:
    if not (said := read_label(parts, context.language, context.labels)):
        raise Refusal("label.not_understood", food=catalogue.food(food))
    return [LabelFood(food=food, label=said)]


def _food(name: str, context: Context) -> FoodId | None:
    """A food of the catalogue, or one that the household has or has labelled."""
    groceries = read_items(name, context.language, context.today)
    foods = [item.food for item in (*groceries.items, *(doubt.item for doubt in groceries.doubts))]
    return foods[0] if len(foods) == 1 and not groceries.unread and context.knows(foods[0]) else None

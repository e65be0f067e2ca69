"""Reading the plainest questions about a food. Any other wording is the model's, or a guess."""

from collections.abc import Callable
from functools import partial

from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.facts import AskBoilingTime, AskDoneness, AskNutrients, AskShelfLife, AskSubstitute
from kitchen.actions.keeping import AskFreezable
from kitchen.grammar.groceries import read_items
from kitchen.lot import Item
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots

readers = Readers()

_QUESTIONS: dict[str, Callable[..., Action]] = {
    "food.keeps": lambda food: AskShelfLife(food=food.food),
    "food.freezes": lambda food: AskFreezable(food=food.food),
    "food.substitute": lambda **items: AskSubstitute(**{slot: item.food for slot, item in items.items()}),
    "food.nutrients": lambda food: AskNutrients(item=food),
    "food.done_at": lambda food: AskDoneness(food=food.food),
    "food.boil": lambda food: AskBoilingTime(food=food.food),
}


def _about_foods(ask: Callable[..., Action], slots: Slots, context: Context) -> Actions:
    items = {slot: _one_food(text, context) for slot, text in slots.items()}
    return [ask(**items)] if all(items.values()) else []


def _one_food(text: str, context: Context) -> Item | None:
    said = read_items(text, context.language, context.today)
    is_one = len(said.items) == 1 and not (said.doubts or said.unread) and said.items[0].food in catalogue.foods()
    return said.items[0] if is_one else None


for _intent, _ask in _QUESTIONS.items():
    readers.phrase(_intent)(partial(_about_foods, _ask))

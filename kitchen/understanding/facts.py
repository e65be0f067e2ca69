"""Reading the plainest questions about a food. Any other wording is the model's, or a guess."""

from collections.abc import Callable
from functools import partial

from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.facts import AskBoilingTime, AskNutrients, AskShelfLife, AskSubstitute
from kitchen.grammar.groceries import read_items
from kitchen.lot import Item
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Readers, Slots

readers = Readers()

QUESTIONS: dict[str, Callable[[Item], Action]] = {
    "food.keeps": lambda item: AskShelfLife(food=item.food),
    "food.substitute": lambda item: AskSubstitute(food=item.food),
    "food.nutrients": lambda item: AskNutrients(item=item),
    "food.boil": lambda item: AskBoilingTime(food=item.food),
}


def about_one_food(ask: Callable[[Item], Action], slots: Slots, context: Context) -> Actions:
    said = read_items(slots["food"], context.language, context.today)
    is_one = len(said.items) == 1 and not (said.doubts or said.unread) and said.items[0].food in catalogue.foods()
    return [ask(said.items[0])] if is_one else []


for _intent, _ask in QUESTIONS.items():
    readers.phrase(_intent)(partial(about_one_food, _ask))

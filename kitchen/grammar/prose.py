"""The guard on a model's free text, so that no recipe reaches the chat around the audit."""

import re
from collections.abc import Sequence

from kitchen import catalogue
from kitchen.audit.method import avoidable, is_small_talk
from kitchen.audit.timing import least_minutes
from kitchen.food import FoodId
from kitchen.lexicon import wording
from kitchen.lexicon.text import fold
from kitchen.recipe import STAPLES, Order, Recipe

_DECORATION = re.compile(r"[^\w\s.,;:!?'/()%°-]|_")
_A_LIST = 3


def is_a_new_recipe(answer: str, question: str, cards: Sequence[Recipe], language: str) -> bool:
    """Advice on the foods that were asked about, or that an open card holds, is no recipe however it reads."""
    known = {named.food for named in wording.read(question, language)} | STAPLES
    known.update(one.food for card in cards for one in card.ingredients)
    named = {one.food for one in wording.read(answer, language)}
    is_familiar = all(any(catalogue.is_a(one, food) or catalogue.is_a(food, one) for one in known) for food in named)
    return not (is_familiar and (cards or len(named - STAPLES) <= 1)) and looks_like_recipe(answer, language)


def looks_like_recipe(text: str, language: str) -> bool:
    """Whether it gives cooking instructions, or lists ingredients with amounts. Naming foods is not enough."""
    text = "; ".join(wording.visible(_DECORATION.sub(" ", wording.visible(line))) for line in text.splitlines())
    folded, foods = fold(text), wording.read(text, language)
    measured = len({named.food for named in foods if named.follows("amount") or named.precedes("amount_after")})
    cooking = {match[0].split()[-1] for match in wording.pattern("cooking_order", edge="").finditer(folded)}
    handling = {match[0].split()[-1] for match in wording.pattern("handling_order", edge="").finditer(folded)}
    if cooking and foods and (len(cooking | handling) > 1 or measured or least_minutes([text], 1)):
        return True
    if len(cooking) >= _A_LIST or (len(handling) >= _A_LIST and len(foods) >= _A_LIST):
        return True
    if wording.pattern("ingredients_heading").search(folded):
        return measured > 1
    return measured >= _A_LIST and not wording.pattern("stock_talk").search(folded)


def unsafe_foods(text: str, order: Order) -> tuple[FoodId, ...]:
    """The foods that it names and that someone at the table does not eat."""
    text = wording.visible(text)
    own = wording.own_in([text], avoidable(order))
    foods = dict.fromkeys(named.food for named in wording.read(text, order.language, own))
    return tuple(food for food in foods if not is_small_talk(food, order) and not order.allows(food))

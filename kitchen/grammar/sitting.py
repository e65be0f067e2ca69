"""Which meal is meant, for how many and in how long; and a kitchen's appliances."""

from dataclasses import dataclass

from kitchen.cookbook import dishes
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId
from kitchen.grammar.meal_words import Rest, after, found, says
from kitchen.lexicon.durations import read_minutes
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import whole_number
from kitchen.recipe import Appliance, MealKind

_CAKE = FoodId("cake")


@dataclass(frozen=True, slots=True)
class Details:
    rest: str  # the words that are none of these
    kind: MealKind | None
    diners: int | None
    minutes: int | None
    alone: bool
    also: bool


def read_details(text: str, language: str) -> Details:
    """ "Pasta for lunch, for two, in 20 minutes" is a lunch, two, twenty and "pasta"."""
    rest = Rest(tidy(text), language)
    kind = next((kind for kind in reversed(MealKind) if _takes(rest, kind)), None)  # a batch for lunch is a batch
    minutes, diners = rest.number("minutes", _minutes), rest.number("diners")
    alone, also = rest.take("alone"), rest.take("also")
    return Details(rest.text, kind, diners, minutes, alone, also)


def kind_wished(wish: str, language: str) -> MealKind | None:
    """Whoever asks for a cake is not asking for dinner."""
    wanted = Wish.read(wish, language).wanted
    if kind := next((kind for kind in MealKind if kind in wanted.tags), None):
        return kind
    meals = [dish.meals for dish in dishes().values() if wanted.names(dish)]
    are_bakes = meals and all(MealKind.BAKE in some and MealKind.DINNER not in some for some in meals)
    is_a_cake = "cakes" in wanted.tags or (_CAKE in wanted.foods and not any(wanted.others.values()))
    return MealKind.BAKE if is_a_cake or are_bakes else None


def wish_in(text: str, language: str) -> str:
    """Without the words that only ask: "what can I make" leaves nothing, and "make me some pasta" leaves "pasta"."""
    while (rest := after("asking", text, language)) is not None:
        text = rest
    return text.strip(" ,:;.!?")


def read_appliances(text: str, language: str) -> tuple[Appliance, ...]:
    """None unless the text names nothing else."""
    rest = Rest(text, language)
    named = [one for one in reversed(Appliance) if rest.take(one)]  # a microwave oven is no oven
    rest.take("between")
    return () if rest.text else tuple(reversed(named))


def _minutes(text: str, language: str) -> int | None:
    """Not of "siamo in 4"."""
    return read_minutes(text, language) if whole_number(text, language) is None else None


def _takes(rest: Rest, kind: MealKind) -> bool:
    """A pasta bake is no baking, and a lunch box no lunch."""
    if not (one := next(found(kind, rest.text, rest.language), None)):
        return False
    if kind is MealKind.BAKE and wish_in(one.before, rest.language):
        return False
    return not says("no_meal", rest.text, rest.language) and rest.take(kind)

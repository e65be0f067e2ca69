"""Which dinner to offer first."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import sqrt

from kitchen.audit import audit
from kitchen.cookbook.dish import Dish, dishes, everyday_foods
from kitchen.cookbook.fitting import Fitting, Worktop
from kitchen.cookbook.wish import Wish
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe

_FULL_KCAL, _FULL_PROTEIN = 500, 20  # a serving that is a dinner and not a snack

# What each thing is worth to a dinner's rank.
_FILLING, _PROTEIN, _USE, _RESCUE = 6, 2, 2, 5
_WISHED_WORD, _WISHED_FOOD, _WISHED_TAG = 10, 8, 8
_LIKED, _PLAIN, _SAME_KIND = 2, -3, -1
_A_MINUTE_IN_A_HURRY = -1
_PURCHASE, _DEAR_PURCHASE = -3, -2


def fit(dish: Dish, pantry: Pantry, order: Order) -> Recipe | None:
    """The dish written for this order from this pantry, or None if it cannot be."""
    fitting = Worktop(pantry, order, Wish.read("", order.language)).fit(dish)
    return fitting.recipe(order) if fitting else None


def dinners(
    pantry: Pantry, order: Order, *, avoid: Collection[str] = (), liked: Collection[str] = (), wish: str = ""
) -> Iterator[Recipe]:
    """Every dinner that passes the audit, the best first. `avoid` and `liked` hold dish ids or titles."""
    worktop = Worktop(pantry, order, Wish.read(wish, order.language))
    avoided, favourites = {name.casefold() for name in avoid}, {name.casefold() for name in liked}

    def is_among(fitting: Fitting, names: set[str]) -> bool:
        return bool(names) and (fitting.dish.id in names or fitting.title(order.language).casefold() in names)

    fittings = _fittings(worktop)
    last = {fitting.dish for fitting in fittings if is_among(fitting, avoided)}
    tired_of = {dish.kind for dish in last}

    def rank(fitting: Fitting) -> tuple[bool, float]:
        leaning = _LIKED * is_among(fitting, favourites) + _SAME_KIND * (fitting.dish.kind in tired_of)
        return fitting.dish in last, -(_merit(fitting) + _as_wished(fitting, worktop.wish) + leaning)

    for fitting in sorted(fittings, key=rank):
        verdict = audit(fitting.recipe(order), worktop.pantry, order)
        if verdict.passed:
            yield verdict.recipe


def nearest(pantry: Pantry, order: Order, most: int = 3) -> list[tuple[Recipe, tuple[Item, ...]]]:
    """The dinners that need the least shopping, each with a different thing to buy."""
    order = replace(order, will_shop=True)
    worktop = Worktop(pantry, order, Wish.read("", order.language))
    found: dict[frozenset[str], tuple[Recipe, tuple[Item, ...]]] = {}
    for fitting in sorted(_fittings(worktop), key=lambda fitting: (_purchases(fitting), -_merit(fitting))):
        if len(found) >= most:
            break
        verdict = audit(fitting.recipe(order), worktop.pantry, order)
        if verdict.passed:
            found.setdefault(frozenset(item.food for item in verdict.missing), (verdict.recipe, verdict.missing))
    return list(found.values())


def _fittings(worktop: Worktop) -> list[Fitting]:
    return [fitting for dish in dishes().values() if (fitting := worktop.fit(dish))]


def _purchases(fitting: Fitting) -> int:
    return sum(pick.lacking for pick in fitting.picks.values())


def _merit(fitting: Fitting) -> float:
    """The root keeps a dish that takes a bit of everything from winning every night."""
    picks = fitting.picks.values()
    return (
        _FILLING * min(1, sum(pick.kcal for pick in picks) / _FULL_KCAL)
        + _PROTEIN * min(1, sum(pick.protein for pick in picks) / _FULL_PROTEIN)
        + _USE * sqrt(sum(pick.heft for pick in picks))
        + _RESCUE * sqrt(sum(pick.heft * pick.urgency**2 for pick in picks))
        + _PLAIN * ("plain" in fitting.dish.tags)
        + _PURCHASE * _purchases(fitting)
        + _DEAR_PURCHASE * sum(pick.lacking and pick.food not in everyday_foods() for pick in picks)
    )


def _as_wished(fitting: Fitting, wish: Wish) -> float:
    wanted, unwanted, dish = wish.wanted, wish.unwanted, fitting.dish
    foods = sum(pick.wished for pick in fitting.picks.values())
    # "Courgettes" names a dish of courgettes, but not once carrots have taken their place.
    replaced = len(wanted.foods & dish.usual_foods()) if wanted.foods and not foods else 0
    words = max(0, wanted.words_of(dish) - replaced)
    return (
        _WISHED_FOOD * foods
        + _WISHED_WORD * (words - unwanted.words_of(dish))
        + _WISHED_TAG * (wanted.tags_of(dish) - unwanted.tags_of(dish))
        + _A_MINUTE_IN_A_HURRY * dish.minutes * ("quick" in wanted.tags)
    )

"""Which dinner to offer first."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, replace
from math import sqrt
from sys import maxsize

from kitchen.audit import Verdict, audit
from kitchen.cookbook.dish import Dish, dishes, everyday_foods
from kitchen.cookbook.fitting import Fitting, Worktop
from kitchen.cookbook.wish import Wish
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.recipe import Appliance, MealKind, Order, Recipe
from kitchen.restrictions import Restrictions

_FULL_KCAL, _FULL_PROTEIN = 500, 20  # a serving that is a dinner and not a snack

# What each thing is worth to a dinner's rank.
_FILLING, _PROTEIN, _USE, _RESCUE = 6, 2, 2, 5
_WISHED_WORD, _WISHED_FOOD, _WISHED_TAG = 10, 8, 8
_LIKED, _PLAIN, _SAME_KIND, _COLD_DINNER = 2, -3, -1, -2
_A_MINUTE_IN_A_HURRY = -1
_PURCHASE, _DEAR_PURCHASE = -3, -2


@dataclass(frozen=True, slots=True)
class Unmet:
    """Why a wish cannot be had: the nearest dish that meets it, and what that lacks."""

    nearest: Recipe | None = None  # None where the book has no such dish, or none that this table may eat
    forbidden: bool = False  # there are some, but someone at the table avoids what they need
    missing: tuple[Item, ...] = ()
    minutes: int | None = None  # what it takes, where that is more than there is
    pans: int | None = None
    appliances: frozenset[Appliance] = frozenset()


def fit(dish: Dish, pantry: Pantry, order: Order) -> Recipe | None:
    """The dish written for this order from this pantry, or None if it cannot be.

    Whoever names a dish has the say on the kind of meal and the appliances.
    """
    fitting = Worktop(pantry, order, Wish.read("", order.language)).fit(dish)
    return fitting.recipe(order) if fitting else None


def dinners(
    pantry: Pantry, order: Order, *, avoid: Collection[str] = (), liked: Collection[str] = (), wish: str = ""
) -> Iterator[Recipe]:
    """Every dish for the order's kind of meal that passes the audit: those that meet the wish, then the best.

    `avoid` and `liked` hold dish ids or titles. What is made in a tin serves more than the order says.
    """
    worktop = Worktop(pantry, order, Wish.read(wish, order.language))
    avoided, favourites = {name.casefold() for name in avoid}, {name.casefold() for name in liked}

    def is_among(fitting: Fitting, names: set[str]) -> bool:
        return bool(names) and (fitting.dish.id in names or fitting.title(order.language).casefold() in names)

    fittings = _fittings(worktop, _on_offer(worktop.wish, order))
    last = {fitting.dish for fitting in fittings if is_among(fitting, avoided)}
    tired_of = {dish.kind for dish in last}

    def rank(fitting: Fitting) -> tuple[bool, bool, float]:
        leaning = _LIKED * is_among(fitting, favourites) + _SAME_KIND * (fitting.dish.kind in tired_of)
        leaning += _COLD_DINNER * (order.kind is MealKind.DINNER and "cold" in fitting.dish.tags)
        score = _merit(fitting) + _as_wished(fitting, worktop.wish) + leaning
        return fitting.dish in last, not fitting.meets(worktop.wish), -score

    for fitting in sorted(fittings, key=rank):
        verdict = _audited(fitting, worktop)
        if verdict.passed:
            yield verdict.recipe


def nearest(pantry: Pantry, order: Order, most: int = 3) -> list[tuple[Recipe, tuple[Item, ...]]]:
    """The dinners that need the least shopping, each with a different thing to buy."""
    order = replace(order, will_shop=True)
    worktop = Worktop(pantry, order, Wish.read("", order.language))
    found: dict[frozenset[str], tuple[Recipe, tuple[Item, ...]]] = {}
    fittings = _fittings(worktop, _on_offer(worktop.wish, order))
    for fitting in sorted(fittings, key=lambda fitting: (_purchases(fitting), -_merit(fitting))):
        if len(found) >= most:
            break
        verdict = _audited(fitting, worktop)
        if verdict.passed:
            found.setdefault(frozenset(item.food for item in verdict.missing), (verdict.recipe, verdict.missing))
    return list(found.values())


def why_not(wish: str, pantry: Pantry, order: Order) -> Unmet | None:
    """None where `dinners` has a dish that meets the wish."""
    asked = Wish.read(wish, order.language)
    wished = [dish for dish in dishes().values() if asked.may_be(dish) and asked.allows_for(dish, order.kind)]
    appliances = order.appliances | asked.appliances()
    is_in_stock = any(map(asked.wanted.has_food, pantry.safe(order.today).foods()))

    def meeting(order: Order, among: Iterable[Dish]) -> Iterator[Verdict]:
        worktop = Worktop(pantry, order, asked)
        fittings = (fitting for fitting in _fittings(worktop, among) if fitting.meets(asked))
        return (verdict for one in sorted(fittings, key=effort) if (verdict := _audited(one, worktop)).passed)

    def effort(fitting: Fitting) -> tuple[float, float]:
        """A purchase weighs as much as an hour, and an appliance as much as three.

        So does buying what was asked for while another cut of it is in.
        """
        late = max(0, fitting.dish.minutes_for(order.servings) - order.minutes)
        twice = is_in_stock and any(pick.wished and pick.lacking for pick in fitting.picks.values())
        dear = twice + len(fitting.dish.appliances - appliances)
        return _purchases(fitting) + late / 60 + 3 * dear, -_merit(fitting)

    if not wish.strip() or any(meeting(order, (dish for dish in wished if dish.appliances <= appliances))):
        return None
    free = replace(order, minutes=maxsize, pans=maxsize, will_shop=True)
    if not (verdict := next(meeting(free, wished), None)):
        return Unmet(forbidden=any(meeting(replace(free, restrictions=Restrictions()), wished)))
    recipe = verdict.recipe
    return Unmet(
        recipe,
        missing=verdict.missing,
        minutes=recipe.minutes if recipe.minutes > order.minutes else None,
        pans=recipe.pans if recipe.pans > order.pans else None,
        appliances=dishes()[recipe.dish].appliances - appliances,
    )


def _on_offer(wish: Wish, order: Order) -> Iterator[Dish]:
    """Whoever asks for the air fryer has one."""
    appliances = order.appliances | wish.appliances()
    return (dish for dish in dishes().values() if dish.appliances <= appliances and wish.allows_for(dish, order.kind))


def _fittings(worktop: Worktop, among: Iterable[Dish]) -> list[Fitting]:
    return [fitting for dish in among if (fitting := worktop.fit(dish))]


def _audited(fitting: Fitting, worktop: Worktop) -> Verdict:
    recipe = fitting.recipe(worktop.order)
    return audit(recipe, worktop.pantry, replace(worktop.order, servings=recipe.servings))


def _purchases(fitting: Fitting) -> int:
    return sum(pick.lacking for pick in fitting.picks.values())


def _merit(fitting: Fitting) -> float:
    """The root keeps a dish that takes a bit of everything from winning every night."""
    picks = fitting.picks.values()
    return (
        _FILLING * min(1, sum(pick.kcal for pick in picks) / _FULL_KCAL)
        + _PROTEIN * min(1, fitting.protein() / _FULL_PROTEIN)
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
    words = max(0, wanted.words_of(dish) - replaced) + wanted.is_in_the_title(dish)
    return (
        _WISHED_FOOD * foods
        + _WISHED_WORD * (words - unwanted.words_of(dish))
        + _WISHED_TAG * (wanted.tags_of(dish) - unwanted.tags_of(dish))
        + _A_MINUTE_IN_A_HURRY * dish.minutes * ("quick" in wanted.tags)
    )

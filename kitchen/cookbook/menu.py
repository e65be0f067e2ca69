"""Which dinner to offer first."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from math import sqrt

from kitchen.audit import audit
from kitchen.cookbook.dish import Dish, dishes
from kitchen.cookbook.draft import Counter, Draft
from kitchen.cookbook.wish import Wish
from kitchen.lot import Item
from kitchen.pantry import Pantry
from kitchen.recipe import Order, Recipe

_FULL_KCAL, _FULL_PROTEIN = 500, 20  # a serving that is a dinner and not a snack

# What each thing is worth to a dinner's rank.
_FILLING, _PROTEIN, _USE, _RESCUE = 4, 1.5, 2, 5
_WISHED_WORD, _WISHED_FOOD, _WISHED_TAG = 6, 8, 6
_LIKED, _PLAIN, _SAME_KIND, _PURCHASE = 2, -1.5, -1, -3


def fit(dish: Dish, pantry: Pantry, order: Order) -> Recipe | None:
    """The dish written for this order from this pantry, or None if it cannot be."""
    draft = Counter(pantry, order, Wish.read("", order.language)).draft(dish)
    return draft.recipe(order) if draft else None


def dinners(
    pantry: Pantry, order: Order, *, avoid: Collection[str] = (), liked: Collection[str] = (), wish: str = ""
) -> Iterator[Recipe]:
    """Every dinner that passes the audit, the best first. `avoid` and `liked` hold dish ids or titles."""
    counter = Counter(pantry, order, Wish.read(wish, order.language))
    avoided, favourites = {name.casefold() for name in avoid}, {name.casefold() for name in liked}

    def is_among(draft: Draft, names: set[str]) -> bool:
        return bool(names) and (draft.dish.id in names or draft.title(order.language).casefold() in names)

    drafts = _drafts(counter)
    last = {draft.dish for draft in drafts if is_among(draft, avoided)}
    tired_of = {dish.kind for dish in last}

    def rank(draft: Draft) -> tuple[bool, float]:
        leaning = _LIKED * is_among(draft, favourites) + _SAME_KIND * (draft.dish.kind in tired_of)
        return draft.dish in last, -(_merit(draft) + _as_wished(draft, counter.wish) + leaning)

    for draft in sorted(drafts, key=rank):
        verdict = audit(draft.recipe(order), counter.pantry, order)
        if verdict.passed:
            yield verdict.recipe


def nearest(pantry: Pantry, order: Order, most: int = 3) -> list[tuple[Recipe, tuple[Item, ...]]]:
    """The dinners that need the least shopping, each with a different thing to buy."""
    order = replace(order, will_shop=True)
    counter = Counter(pantry, order, Wish.read("", order.language))
    found: dict[frozenset[str], tuple[Recipe, tuple[Item, ...]]] = {}
    for draft in sorted(_drafts(counter), key=lambda draft: (_purchases(draft), -_merit(draft))):
        if len(found) >= most:
            break
        verdict = audit(draft.recipe(order), counter.pantry, order)
        if verdict.passed:
            found.setdefault(frozenset(item.food for item in verdict.missing), (verdict.recipe, verdict.missing))
    return list(found.values())


def _drafts(counter: Counter) -> list[Draft]:
    return [draft for dish in dishes().values() if (draft := counter.draft(dish))]


def _purchases(draft: Draft) -> int:
    return sum(pick.lacking for pick in draft.picks.values())


def _merit(draft: Draft) -> float:
    """The root keeps a dish that takes a bit of everything from winning every night."""
    picks = draft.picks.values()
    return (
        _FILLING * min(1, sum(pick.kcal for pick in picks) / _FULL_KCAL)
        + _PROTEIN * min(1, sum(pick.protein for pick in picks) / _FULL_PROTEIN)
        + _USE * sqrt(sum(pick.heft for pick in picks))
        + _RESCUE * sqrt(sum(pick.heft * pick.urgency**2 for pick in picks))
        + _PLAIN * ("plain" in draft.dish.tags)
        + _PURCHASE * _purchases(draft)
    )


def _as_wished(draft: Draft, wish: Wish) -> float:
    wanted, unwanted, dish = wish.wanted, wish.unwanted, draft.dish
    return (
        _WISHED_FOOD * sum(pick.wished for pick in draft.picks.values())
        + _WISHED_WORD * (wanted.words_of(dish) - unwanted.words_of(dish))
        + _WISHED_TAG * (wanted.tags_of(dish) - unwanted.tags_of(dish))
    )

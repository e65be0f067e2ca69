"""Finding a recipe among the household's own and the cookbook's, and what it would take to cook it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache

from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.audit.pinning import is_staple
from kitchen.cookbook.wish import Wish
from kitchen.food import FoodId
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold
from kitchen.pantry import Pantry
from kitchen.quantity import Unit
from kitchen.recipe import Order, Recipe
from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook, scaled
from kitchen.value import Refusal

MOST_MISSING = 2
# A recipe for more people or more minutes is a cake, a roast or a batch, and is not cut down to tonight's diners.
_USUAL_TABLE, _LARGEST_TABLE, _LONGEST_DINNER = 4, 6, 60
_MOST_AUDITED = 30
_NO_LIMIT = 10**6
_LINK = re.compile(r"(?:https?://|\bwww\.)[^\s<>\"«»]*[^\s<>\"«».,;:!?)]", re.IGNORECASE)
_MOST_WORDS_WITH_A_LINK = 25  # a phone's "share" adds the page's title


@dataclass(frozen=True, slots=True)
class Substitute:
    usual: FoodId
    instead: FoodId


def unhurried(order: Order) -> Order:
    """Whoever asks for a dish by name has found the time and the pans, and wants to know what to buy."""
    return replace(order, minutes=_NO_LIMIT, pans=_NO_LIMIT, will_shop=True)


def shared_link(text: str) -> str | None:
    """The address in a message that is little more than a link."""
    link = _LINK.search(text) if len(text.split()) <= _MOST_WORDS_WITH_A_LINK else None
    return link and (link[0] if "://" in link[0][:8] else f"https://{link[0]}")


def dish_called(name: str, book: RecipeBook, language: str, *, own: bool = False) -> str:
    """The id of the dish that has this id or name; with `own`, among the household's. Raises a refusal for none."""
    if name.startswith("own-"):
        return book.page(name).id
    is_an_id = name in book.pages or name in cookbook.dishes()
    found = [dish for dish in ([name] if is_an_id else named(name, book, language)) if not own or dish in book.pages]
    if not found:
        raise Refusal("recipes.gone" if is_an_id else "recipes.not_found", query=name[:60])
    return found[0]


def title_of(dish: str, book: RecipeBook, language: str) -> str:
    known = cookbook.dishes().get(dish)
    return known.title(language) if known else book.page(dish).recipe.title


def search(query: str, book: RecipeBook, language: str) -> list[str]:
    """The dishes that the query names, then those made with its foods; of each, the household's own first."""
    wish = Wish.read(query, language)
    by_food = [recipe.dish for recipe in book.recipes() if wish.wanted.foods and _is_made_of(recipe, wish)]
    others = (dish.id for dish in cookbook.search(query, language))
    return list(dict.fromkeys([*named(query, book, language), *by_food, *others]))


def named(query: str, book: RecipeBook, language: str) -> list[str]:
    """The dishes that have every word of the query in their name; the household's own first, the shortest first."""
    wish = Wish.read(query, language)
    asked = wish.wanted
    if not (words := min(map(len, asked.stems.values()), default=0)):
        return []
    own = [page.recipe for page in book.pages.values() if asked.are_in(page.recipe.title)]
    own = [recipe for recipe in own if not any(wish.unwanted.has_food(one.food) for one in recipe.ingredients)]
    dishes = [dish.id for dish in cookbook.search(query, language) if asked.words_of(dish) >= words]
    return list(dict.fromkeys([*(recipe.dish for recipe in sorted(own, key=lambda one: len(one.title))), *dishes]))


def titled(text: str, book: RecipeBook) -> list[str]:
    """The household's own recipes that have just this title."""
    words = _letters(text)
    return [dish for dish, page in book.pages.items() if words and _letters(page.recipe.title) == words]


def servings_for(dish: str, book: RecipeBook, order: Order) -> int:
    return order.servings if dish in cookbook.dishes() else _servings(book.page(dish), order)


def written_out(dish: str, book: RecipeBook, pantry: Pantry, order: Order) -> Recipe | None:
    """For the order's servings. None for a dish of the cookbook that cannot be made to fit the order."""
    if known := cookbook.dishes().get(dish):
        return cookbook.fit(known, pantry, order)
    return scaled(book.page(dish).recipe, order.servings)


def within_reach(
    pages: Iterable[OwnRecipe], pantry: Pantry, order: Order, *, cakes_whole: bool = False
) -> Iterator[Verdict]:
    """The household's own recipes that pass with at most two things to buy, the likeliest first."""
    at_hand = {kind for food in pantry.foods() for kind in catalogue.lineage(food)}

    @cache
    def is_absent(food: FoodId) -> bool:
        return not is_staple(food, order) and at_hand.isdisjoint(catalogue.lineage(food))

    def absent(page: OwnRecipe) -> int:
        return len({one.food for one in page.recipe.ingredients if not one.optional and is_absent(one.food)})

    # Only the likeliest are audited, for a book may hold thousands.
    quick = (page for page in pages if page.recipe.ingredients and page.recipe.minutes <= order.minutes)
    own = (page for page in quick if page.id not in cookbook.dishes())
    near = [(lacking, page) for page in own if (lacking := absent(page)) <= MOST_MISSING * order.will_shop]
    for _, page in sorted(near, key=lambda entry: (entry[0], not entry[1].favourite, entry[1].id))[:_MOST_AUDITED]:
        servings = _servings(page, order) if cakes_whole else order.servings
        verdict = audit(scaled(page.recipe, servings), pantry, replace(order, servings=servings))
        if verdict.passed and len(verdict.missing) <= MOST_MISSING:
            yield verdict


def substitutes(verdict: Verdict, pantry: Pantry, order: Order) -> list[Substitute]:
    """What the cookbook has put in place of a dish's usual food, or what could stand in for one that is missing."""
    used = [one.food for one in verdict.recipe.ingredients]
    if not (dish := cookbook.dishes().get(verdict.recipe.dish)):
        safe = pantry.safe(order.today)
        found = ((item.food, _relative(item.food, safe, order)) for item in verdict.missing)
        return [Substitute(usual, instead) for usual, instead in found if instead and instead not in used]
    missing = {item.food for item in verdict.missing}
    swaps = []
    for part in (part for part in dish.parts if not part.optional):
        usual, chosen = next(iter(part.choices)), [food for food in used if food in part.choices]
        if chosen and chosen[0] not in missing and not any(catalogue.is_a(food, usual) for food in chosen):
            swaps.append(Substitute(usual, chosen[0]))
    return swaps


def substituted(recipe: Recipe, swaps: Iterable[Substitute]) -> Recipe:
    instead = {swap.usual: swap.instead for swap in swaps}
    return recipe.but(ingredients=tuple(one.but(food=instead.get(one.food, one.food)) for one in recipe.ingredients))


def _servings(page: OwnRecipe, order: Order) -> int:
    recipe = page.recipe
    is_a_pot = recipe.servings > min(_LARGEST_TABLE, max(_USUAL_TABLE, 2 * order.servings))
    opens_packs = recipe.servings > order.servings and any(
        one.quantity.unit is Unit.CONTAINER for one in recipe.ingredients
    )  # nobody cooks with two thirds of a can of soup
    is_kept_whole = page.servings_assumed or is_a_pot or opens_packs or recipe.minutes > _LONGEST_DINNER
    return recipe.servings if is_kept_whole else order.servings


def _relative(food: FoodId, pantry: Pantry, order: Order) -> FoodId | None:
    """Parmesan for pecorino, but not pork for chicken: "meat" is too wide a family."""
    family = catalogue.food(food).family or food
    if family in kinship.group("vague"):
        return None
    kin = (other for other in pantry.kinds_of(family) if other != food and other not in kinship.group("special"))
    return next((other for other in kin if order.allows(other)), None)


def _letters(title: str) -> str:
    """Nobody types the apostrophe of "Mom's"."""
    return re.sub(r"\W", "", fold(title))


def _is_made_of(recipe: Recipe, wish: Wish) -> bool:
    foods = {kind for one in recipe.ingredients for kind in catalogue.lineage(one.food)}
    return wish.wanted.foods <= foods and wish.unwanted.foods.isdisjoint(foods)

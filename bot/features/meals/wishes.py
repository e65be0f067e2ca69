"""Why a wish was not met, and what would make it possible."""

from collections.abc import Iterable
from dataclasses import replace

from agent.dinner import DinnerWanted, NothingToCook, offer, order_of, pantry_for
from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.meals.cards import again, close
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import label_button
from bot.views.card import faults
from kitchen import catalogue, cookbook
from kitchen.actions.meals import GoToTheTrouble
from kitchen.audit import FaultKind, audit
from kitchen.audit.pinning import is_staple
from kitchen.cookbook.menu import Unmet
from kitchen.cookbook.wish import Wish, goes_by
from kitchen.food import OWN, FoodId
from kitchen.lexicon import kinship
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import foods_named
from kitchen.nutrition import per_serving
from kitchen.objections import objections
from kitchen.people.diner import Diner
from kitchen.recipe import MealKind, Order, Recipe
from kitchen.recipes import browsing
from kitchen.recipes.dinner_log import is_named_in
from kitchen.recipes.proposal import Asked, Proposal
from kitchen.value import Refusal
from storage.records.proposals import unsettled
from storage.records.recipes import recipe_book
from storage.records.table import eaters, shown_here, unnamed

feature = Feature()

_MOST_COMPARED = 8


@feature.hears(DinnerWanted)
async def serve_what_is_named(turn: Turn, wanted: DinnerWanted) -> None:
    """Whoever names a recipe of their own has found the time for it, unless they have said how long they have."""
    if not (recipe := await _their_own(turn, wanted)):
        return
    has_little_time = wanted.asked.sitting.minutes or (turn.tonight.minutes and wanted.order.kind is MealKind.DINNER)
    minutes = wanted.order.minutes if has_little_time else browsing.unhurried(wanted.order).minutes
    order = replace(browsing.unhurried(wanted.order), servings=recipe.servings, minutes=minutes)
    if (verdict := audit(recipe, turn.home.pantry, order)).passed:
        wanted.order = replace(order, will_shop=bool(verdict.missing) or wanted.order.will_shop)
        wanted.chosen[:] = [verdict.recipe]
    else:
        unknown = [one.food for one in verdict.faults if one.food and one.kind is FaultKind.UNLABELLED]
        text = join([turn.words("dinner.wish.own", title=recipe.title), faults(turn.words, verdict.faults)])
        turn.say(text, [[label_button(turn, food)] for food in unknown])


@feature.hears(CardDrawn)
async def say_why_on_the_card(turn: Turn, drawn: CardDrawn) -> None:
    lines, buttons = await _explained(turn, drawn.proposal, drawn.proposal.recipe)
    drawn.lines.extend(lines)
    drawn.buttons.extend(buttons)


@feature.hears(NothingToCook)
async def say_why_there_is_no_card(turn: Turn, nothing: NothingToCook) -> None:
    lines, buttons = await _explained(turn, nothing.asked, None)
    if lines and turn.home.pantry.lots:
        turn.say(join(lines), rows(buttons, 2))


@feature.does(GoToTheTrouble)
async def go_to_the_trouble(turn: Turn, action: GoToTheTrouble) -> None:
    if action.card and (card := await unsettled(turn, action.card)):
        await close(turn, card, "dinner.settled.refused")
    order, dish = browsing.unhurried(await order_of(turn, action.asked)), cookbook.dishes().get(action.dish)
    pantry = await pantry_for(turn, action.asked)
    if not (dish and (recipe := cookbook.fit(dish, pantry, order))):
        raise Refusal("recipes.gone")
    order = replace(order, will_shop=bool(audit(recipe, pantry, order).missing))
    if not (await offer(turn, recipe, order, action.asked)).passed:
        raise Refusal("recipes.not_for_this_table", title=recipe.title)


async def why_not_with(turn: Turn, asked: Asked, change: str) -> list[Html]:
    return _out_of_reach(turn, Wish.read(change, turn.language).wanted.foods, await order_of(turn, asked))


async def _explained(turn: Turn, asked: Asked, served: Recipe | None) -> tuple[list[Html], list[Button]]:
    """Of the Chef's dish, or a household's own, code can tell only which foods it leaves out."""
    if not asked.wish or (served and fold(asked.wish) == fold(served.title)):
        return [], []
    words, order, wish = turn.words, await order_of(turn, asked), Wish.read(asked.wish, turn.language)
    dish = cookbook.dishes().get(served.dish) if served else None
    lacking = [food for food in sorted(wish.wanted.foods - asked.without) if not (served and _has(served, food))]
    if served and not dish:  # whether the Chef has made a pizza or a sauce is not told by its ingredients
        may_be_made = (food for food in lacking if kinship.is_dish(food) or food in kinship.group("from_dough"))
        made = {food for food in may_be_made if order.allows(food) or not turn.home.pantry.kinds_of(food)}
        lacking = [food for food in lacking if food not in made]
    if served and dish:
        foods = {one.food for one in served.ingredients} | (wish.wanted.foods - {*lacking})
        if wish.is_met_by(dish, foods, per_serving(served).protein):
            return [], []
    elif served and not lacking:
        return [], []
    unmet = cookbook.why_not(asked.wish, await pantry_for(turn, asked), order)
    is_kept_off = any(not order.allows(food) and turn.home.pantry.kinds_of(food) for food in lacking)
    if unmet and unmet.nearest and not is_kept_off:  # who has the sausages wants to know why not, and no others
        return _what_it_takes(turn, unmet.nearest, unmet, asked)
    lines = _out_of_reach(turn, lacking, order)
    if not all(map(order.allows, lacking)):
        left = _who_cannot(turn, asked, lacking, order)
        split = again(asked).but(not_for=tuple(one.id for one in left), diners=None)
        label = words("dinner.button.for_the_others", names=[one.name for one in left])
        return lines, [Button(label, split, style="primary", anew=True)] if left else []
    if unmet:
        return lines or [words("dinner.wish.forbidden_dish" if unmet.forbidden else "dinner.wish.none")], []
    return [words("dinner.wish.no_other")] if dish else lines, []


def _has(recipe: Recipe, food: FoodId) -> bool:
    """Lasagne are a food that shops sell, and also what a recipe makes of flour and mince."""
    own = (catalogue.food(one.food).name(recipe.language) for one in recipe.ingredients if one.food.startswith(OWN))
    is_in_it = any(food in goes_by(one.food) for one in recipe.ingredients)
    return is_in_it or any(food in foods_named(name, recipe.language) for name in (recipe.title, *own))


def _out_of_reach(turn: Turn, foods: Iterable[FoodId], order: Order) -> list[Html]:
    pantry, found = turn.home.pantry, dict[str, list[FoodId]]()
    for food in foods:
        if not order.allows(food):
            found.setdefault("forbidden", []).append(food)
        elif not (is_staple(food, order) or any(food in goes_by(one) for one in pantry.safe(order.today).foods())):
            found.setdefault("expired" if pantry.kinds_of(food) else "absent", []).append(food)
        else:
            found.setdefault("unused", []).append(food)
    return [turn.words(f"dinner.wish.{why}", foods=[*map(catalogue.food, these)]) for why, these in found.items()]


def _who_cannot(turn: Turn, asked: Asked, foods: list[FoodId], order: Order) -> list[Diner]:
    """Nobody where all of them, and nobody whose rule was told in private: a button must not say whose it is."""
    eating = eaters(turn, asked.sitting)
    left = [one for one in eating if any(objections(food, shown_here(turn, one), order.labels) for food in foods)]
    return left if len(left) < len(eating) + unnamed(turn) and not asked.sitting.is_split else []


def _what_it_takes(turn: Turn, dish: Recipe, unmet: Unmet, asked: Asked) -> tuple[list[Html], list[Button]]:
    words = turn.words
    needs = [
        *unmet.missing,
        *([words("dinner.wish.minutes", minutes=unmet.minutes)] if unmet.minutes else []),
        *([words("dinner.wish.pans", pans=unmet.pans)] if unmet.pans else []),
        *(words(f"dinner.appliance.{one}") for one in sorted(unmet.appliances)),
    ]
    label = "we_have_it" if unmet.appliances else "shop_for_it" if unmet.missing else "more_time"
    button = Button(
        words(f"dinner.button.{label}"),
        GoToTheTrouble(
            dish=dish.dish,
            asked=Asked(wish=asked.wish, sitting=asked.sitting, without=asked.without, meal=asked.meal),
            card=asked.id if isinstance(asked, Proposal) else "",
        ),
        style="primary",
        anew=True,
    )
    return [words("dinner.wish.would_take", title=dish.title, needs=needs)], [button]


async def _their_own(turn: Turn, wanted: DinnerWanted) -> Recipe | None:
    wish, order = wanted.wish, wanted.order
    if not wish:
        return None
    book, asked = await recipe_book(turn), Wish.read(wish, turn.language)
    named = (dish for dish in browsing.named(wish, book, turn.language)[:_MOST_COMPARED] if dish in book.pages)
    is_a_name = min(map(len, asked.wanted.stems.values()), default=0) > 1  # "king ranch", of a longer title
    meant = (
        *browsing.titled(wish, book),
        *(dish for dish in named if is_a_name or is_named_in(book.page(dish).recipe.title, asked)),
    )
    if not (dish := next((dish for dish in meant if dish not in cookbook.dishes()), None)):
        return None
    servings = wanted.asked.sitting.diners or browsing.servings_for(dish, book, order)
    return browsing.written_out(dish, book, turn.home.pantry, replace(order, servings=servings))

"""A meal of several dishes: who eats which, and what must be kept apart."""

from collections.abc import Collection, Iterable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace

from agent.dinner import offer, only_its_rules, order_of_card, pantry_for
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.cards import close
from bot.notices.meals import CardDrawn
from bot.turn import Turn
from kitchen import catalogue
from kitchen.actions.meals import ConfirmCooked, ProposeDinner
from kitchen.audit import Verdict, audit
from kitchen.food import FoodId
from kitchen.objections import ObjectionKind, objections
from kitchen.people.sitting import Sitting
from kitchen.recipe import Order
from kitchen.recipes.proposal import Proposal
from kitchen.recipes.recipe_book import scaled
from kitchen.recipes.revising import resized
from kitchen.restrictions import Diet, Restrictions
from storage.records import holds
from storage.records.proposals import beside
from storage.records.recipes import recipe_book
from storage.records.table import at_table, eaters, everyone, find, order_for, shown_here

feature = Feature()

_HARMED_BY_A_TRACE = frozenset({Diet.GLUTEN_FREE})


def ids_of(turn: Turn, names: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(find(turn, name).id for name in names))


def without_their_diets(turn: Turn, absent: Collection[str]) -> AbstractContextManager[None]:
    """In "steak for us, something vegan for Sofia" the diet is held off every dish, unless it is known to be hers."""
    held = holds.told_here(turn).get(holds.PROVISIONAL)
    theirs = Restrictions(
        diets=frozenset(diet for one in everyone(turn) if one.id in absent for diet in one.restrictions.diets)
    )
    is_theirs = absent and held and held.avoids.diets and held.avoids | theirs == theirs
    return holds.without_the_provisional(turn) if is_theirs else nullcontext()


async def make_room(turn: Turn, meal: str, sitting: Sitting, only: str = "") -> None:
    """Those who get a dish of their own leave the meal's other dishes, or `only` that one."""
    table = [diner.id for diner in at_table(turn, sitting.kind)]
    for other in (one for one in await beside(turn, meal) if only in ("", one.id)):
        rest = other.sitting.beside(sitting, table)
        if not rest or not await feeds_anyone(turn, rest):
            await close(turn, other, "dinner.settled.regrouped")
        elif rest != other.sitting:
            # Where some are left out of the new dish, it is that one which meets the wish.
            await reseat(turn, only_its_rules(other, turn.language) if sitting.not_for else other, rest)


async def feeds_anyone(turn: Turn, sitting: Sitting) -> bool:
    whole = await order_for(turn, Sitting(kind=sitting.kind))
    return bool(not sitting.not_for or sitting.diners or eaters(turn, sitting)) or whole.servings > len(
        at_table(turn, sitting.kind)
    )


async def reseat(turn: Turn, card: Proposal, sitting: Sitting) -> Verdict:
    """The same card, weighed out for other diners. It stays as it was where the verdict fails."""
    card = card.but(sitting=sitting, limits={})
    order = await order_of_card(turn, card)
    roomy = replace(order, minutes=order.minutes * order.servings)  # a second panful takes longer
    pantry, recipe = await pantry_for(turn, card), card.recipe
    if page := (await recipe_book(turn)).pages.get(recipe.dish):  # what was rounded once is not scaled again
        as_written = audit(scaled(page.recipe, recipe.servings), pantry, order).recipe
        recipe = page.recipe if as_written.ingredients == recipe.ingredients else recipe
    recipe = resized(recipe, pantry, roomy)
    return await offer(turn, recipe, roomy, card, in_place_of=card.id)


@feature.hears(CardDrawn)
async def say_who_eats_it(turn: Turn, drawn: CardDrawn) -> None:
    card, words = drawn.proposal, turn.words
    sitting, others = card.sitting, await beside(turn, card.meal, but=card.id)
    if sitting.is_split:
        names = [diner.name for diner in everyone(turn) if diner.id in (sitting.only_for or sitting.not_for)]
        drawn.lines.append(words("dinner.split.only_for" if sitting.only_for else "dinner.split.not_for", names=names))
        whole = await order_for(turn, Sitting(kind=sitting.kind))
        if foods := _harmful(card, whole):
            drawn.lines.append(words("dinner.split.keep_apart", foods=[*map(catalogue.food, foods)]))
        own = await order_for(turn, sitting)
        if foods := [food for other in others for food in _harmful(other, own)]:
            drawn.lines.append(words("dinner.split.keep_clear", foods=[*map(catalogue.food, foods)]))
        if sitting.not_for and not any(other.sitting.is_split for other in others):
            theirs = ProposeDinner(kind=sitting.kind, only_for=sitting.not_for)
            drawn.buttons.append(Button(words("dinner.button.something_for", names=names), theirs, anew=True))
    if others:
        drawn.lines.append(words("dinner.split.beside", titles=[words.dish(other.recipe.title) for other in others]))
        everything = ConfirmCooked(card=card.id, whole_meal=True)
        drawn.buttons.append(Button(words("dinner.button.cooked_all"), everything, style="primary"))


@feature.hears(CardDrawn)
async def say_which_plate_goes_without(turn: Turn, drawn: CardDrawn) -> None:
    """A dislike that was told in private is nobody's in the group."""
    card, words = drawn.proposal, turn.words
    for child in (diner for diner in eaters(turn, card.sitting) if diner.is_child):
        if foods := _disliked(turn, card, child.restrictions):
            is_known = foods == _disliked(turn, card, shown_here(turn, child))
            key = "dinner.split.dislikes" if is_known else "dinner.split.some_dislike"
            drawn.lines.append(words(key, name=child.name, foods=[*map(catalogue.food, foods)]))
            if is_known:
                theirs = ProposeDinner(kind=card.sitting.kind, only_for=(child.id,))
                label = words("dinner.button.something_for", names=child.name)
                drawn.buttons.append(Button(label, theirs, style="primary", anew=True))


def _disliked(turn: Turn, card: Proposal, restrictions: Restrictions) -> list[FoodId]:
    dislikes = Restrictions(dislikes=restrictions.dislikes)
    return [one.food for one in card.recipe.ingredients if objections(one.food, dislikes, turn.home.labels)]


def _harmful(card: Proposal, order: Order) -> list[FoodId]:
    """The foods of which a trace is too much. A vegetarian can share a spoon, and a coeliac cannot."""
    rules = order.restrictions.but(diets=order.restrictions.diets & _HARMED_BY_A_TRACE)
    return [
        one.food
        for one in card.recipe.ingredients
        if any(found.kind is not ObjectionKind.DISLIKE for found in objections(one.food, rules, order.labels))
    ]

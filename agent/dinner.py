"""From "what's for dinner?" to a card: the team's recipe, or else the cookbook's. Nothing here lowers the stock."""

from dataclasses import dataclass, field, replace
from itertools import chain

from agent.model.budget import NoAnswer, Trouble, current_budget
from agent.ticket import Ticket
from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.food import FoodId
from kitchen.grammar.mention import kept_off
from kitchen.lot import Item
from kitchen.recipe import Order, Recipe
from kitchen.recipes.proposal import Proposal
from kitchen.restrictions import Restrictions
from storage.records.holds import unanswered
from storage.records.proposals import open_proposal, turned_down, waiting
from storage.records.table import order_for
from storage.request_context import RequestContext


@dataclass(slots=True)
class DinnerWanted:
    """Notice: a dinner is about to be chosen, and listeners may steer it."""

    order: Order
    wish: str = ""
    avoid: list[str] = field(default_factory=list)  # by id or title
    banned: list[str] = field(default_factory=list)  # not even for want of anything else
    liked: list[str] = field(default_factory=list)
    chosen: list[Recipe] = field(default_factory=list)  # asked for by name: the team is not troubled
    spare: list[Recipe] = field(default_factory=list)  # before the cookbook, where the team gives nothing


@dataclass(frozen=True, slots=True)
class Proposed:
    """Notice: a card is to be shown. `trouble` is why the cookbook answered instead of the team."""

    proposal: Proposal
    trouble: Trouble | None = None


@dataclass(frozen=True, slots=True)
class NothingToCook:
    """Notice: no dinner can be made. `nearest` are the dishes that need the least shopping."""

    order: Order
    nearest: list[tuple[Recipe, tuple[Item, ...]]]
    left_out: list[FoodId]  # in the pantry, but past its date or not for this table


@dataclass(frozen=True, slots=True)
class CardWaits:
    """Notice: no card is shown, since someone has spoken of a restriction and not yet said which food."""

    hold_id: str


async def propose(
    request: RequestContext, wish: str = "", *, will_shop: bool = False, without: FoodId | None = None
) -> Recipe | None:
    """Show a card, or what is lacking for one."""
    if await _must_wait(request):
        return None
    order = await order_for(request, will_shop=will_shop)
    order = replace(order, restrictions=order.restrictions | kept_off(wish, request.language))
    wanted = DinnerWanted(order, wish or request.tonight.wish, turned_down(request))
    if not wish:  # asking again is asking for something else
        wanted.avoid += [card.title for card in waiting(request).values()]
    await request.announce(wanted)
    order, pantry = wanted.order, request.home.pantry
    if without:
        order = replace(order, restrictions=order.restrictions | Restrictions(dislikes=frozenset({without})))
    ticket = Ticket(pantry, order, wanted.wish, request.tonight.diets, (*wanted.banned, *wanted.avoid))
    edible, recipes, trouble = ticket.edible(), wanted.chosen, None
    has_food = any("seasoning" not in catalogue.food(food).tags and food not in order.staples for food in edible)
    if not recipes and (will_shop or has_food):
        try:
            recipes = [await (await current_budget.get().runners()).cook(request, ticket)]
        except NoAnswer as silence:
            trouble = silence.trouble
    from_the_book = cookbook.dinners(pantry, order, avoid=wanted.avoid, liked=wanted.liked, wish=wanted.wish)
    banned = {dish.casefold() for dish in wanted.banned}
    for recipe in chain(recipes, wanted.spare, from_the_book):
        is_banned = recipe not in wanted.chosen and not banned.isdisjoint((recipe.dish, recipe.title.casefold()))
        if not is_banned and (await offer(request, recipe, order, wish=wish, trouble=trouble)).passed:
            return recipe
    left_out = [food for food in pantry.foods() if food not in edible]
    await request.announce(NothingToCook(order, cookbook.nearest(pantry, replace(order, will_shop=False)), left_out))
    return None


async def offer(
    request: RequestContext, recipe: Recipe, order: Order, *, wish: str = "", trouble: Trouble | None = None
) -> Verdict:
    """The one way for a recipe to reach the chat: as a card, and only where its verdict has passed."""
    pantry = request.home.pantry
    verdict = audit(recipe, pantry, order)
    if verdict.passed and not await _must_wait(request):
        unmeasured = tuple(
            need.food
            for need in verdict.needs
            if pantry.is_unmeasured(need.food) and "seasoning" not in catalogue.food(need.food).tags
        )
        proposal = Proposal(
            recipe=verdict.recipe,
            missing=verdict.missing,
            unmeasured=unmeasured,
            wish=wish,
            will_shop=order.will_shop,
            limits=limits_of(await order_for(request)),
        )
        await request.announce(Proposed(await open_proposal(request, proposal), trouble))
    return verdict


def limits_of(order: Order) -> dict[str, int]:
    return {"servings": order.servings, "minutes": order.minutes, "pans": order.pans}


async def _must_wait(request: RequestContext) -> bool:
    if hold_id := next(iter(await unanswered(request)), None):
        await request.announce(CardWaits(hold_id))
    return hold_id is not None

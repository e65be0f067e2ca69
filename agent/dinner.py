"""From "what's for dinner?" to a card: the team's recipe, or else the cookbook's. Nothing here lowers the stock."""

from dataclasses import dataclass, field, replace

from agent.line import NoAnswer, Trouble, current_line
from agent.ticket import Ticket
from kitchen import catalogue, cookbook
from kitchen.audit import Verdict, audit
from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.recipe import Order, Recipe
from storage.proposals import Proposal, open_proposal, turned_down
from storage.table import order_for
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class DinnerWanted:
    """Notice: a dinner is about to be chosen. Listeners add dishes, by id or title, to steer it."""

    order: Order
    avoid: list[str] = field(default_factory=list)
    liked: list[str] = field(default_factory=list)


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


async def propose(visit: Visit, wish: str = "", *, will_shop: bool = False) -> Recipe | None:
    """Show a card, or what is lacking for one."""
    order, pantry = await order_for(visit, will_shop=will_shop), visit.home.pantry
    wanted = DinnerWanted(order, turned_down(visit))
    await visit.announce(wanted)
    ticket = Ticket(pantry, order, wish or visit.tonight.wish, visit.tonight.diets, tuple(wanted.avoid))
    edible, recipe, trouble = ticket.edible(), None, None
    if will_shop or any("seasoning" not in catalogue.food(food).tags and food not in order.staples for food in edible):
        try:
            recipe = await (await current_line.get().brigade()).cook(visit, ticket)
        except NoAnswer as silence:
            trouble = silence.trouble
    recipe = recipe or next(
        cookbook.dinners(pantry, order, avoid=wanted.avoid, liked=wanted.liked, wish=ticket.wish), None
    )
    if recipe and (await offer(visit, recipe, order, wish=wish, trouble=trouble)).passed:
        return recipe
    left_out = [food for food in pantry.foods() if food not in edible]
    await visit.announce(NothingToCook(order, cookbook.nearest(pantry, replace(order, will_shop=False)), left_out))
    return None


async def offer(
    visit: Visit, recipe: Recipe, order: Order, *, wish: str = "", trouble: Trouble | None = None
) -> Verdict:
    """The one way for a recipe to reach the chat: as a card, and only where its verdict has passed."""
    pantry = visit.home.pantry
    verdict = audit(recipe, pantry, order)
    if verdict.passed:
        unmeasured = tuple(
            one.food for one in verdict.recipe.ingredients if pantry.is_unmeasured(one.food) and one.quantity.amount
        )
        proposal = Proposal(
            recipe=verdict.recipe, missing=verdict.missing, unmeasured=unmeasured, wish=wish, will_shop=order.will_shop
        )
        await visit.announce(Proposed(await open_proposal(visit, proposal), trouble))
    return verdict

"""Proposing a dinner, asking to confirm it, and the second audit of its card."""

from dataclasses import dataclass, replace

from agent.tools import SHOWN, Answer, ask_for, fact, tool
from kitchen.actions.meals import ConfirmCooked, ProposeDinner
from kitchen.audit import Fault, Verdict, audit
from kitchen.ledger import Entry
from kitchen.lot import Item
from kitchen.recipes.proposal import Proposal
from storage.records.proposals import waiting
from storage.records.table import order_for
from storage.request_context import RequestContext


@dataclass(frozen=True, slots=True)
class NoLongerFits:
    """Notice: a card was confirmed, and failed its second audit."""

    proposal: Proposal
    faults: tuple[Fault, ...]


@dataclass(frozen=True, slots=True)
class Cooked:
    """Notice: a card was confirmed and taken. There is no entry where nothing in it was measured."""

    proposal: Proposal
    taken: tuple[Item, ...]
    entry: Entry | None


@tool
async def propose_dinner(request: RequestContext, wish: str = "", will_shop: bool = False) -> Answer:
    """Have your team cook from the pantry and show the recipe. `wish`: what they fancy. `will_shop`: only if they
    offer to buy things."""
    await ask_for(request, ProposeDinner(wish=wish, will_shop=will_shop))
    return {SHOWN: (await open_cards(request))[-1:] or "nothing can be cooked"}


@tool
async def consume_recipe(request: RequestContext) -> Answer:
    """They say that they have cooked the dinner in `open_cards`."""
    return await ask_for(request, ConfirmCooked())


async def audit_again(request: RequestContext, proposal: Proposal) -> Verdict:
    """Against the stock and the diets of this moment. Time, pans and servings do not matter to a finished dish."""
    recipe = proposal.recipe
    order = replace(await order_for(request), servings=recipe.servings, minutes=recipe.minutes, pans=recipe.pans + 2)
    return audit(recipe, request.home.pantry, order)


@fact
async def open_cards(request: RequestContext) -> list[str]:
    return [card.title for card in waiting(request).values()][-3:]

"""The second audit of a card, and what comes of it."""

from dataclasses import dataclass, replace

from kitchen.audit import Fault, FaultKind, Verdict, audit
from kitchen.ledger import Entry
from kitchen.lot import Item
from kitchen.recipe import Appliance
from kitchen.recipes.proposal import Proposal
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


async def audit_again(request: RequestContext, proposal: Proposal) -> Verdict:
    """Against the stock and the diets of this moment. Time, tools and servings do not matter to a finished dish."""
    recipe = proposal.recipe
    order = await order_for(request, proposal.sitting)
    order = replace(order, servings=recipe.servings, minutes=recipe.minutes, pans=recipe.pans + 2)
    verdict = audit(recipe, request.home.pantry, replace(order, appliances=frozenset(Appliance)))
    # The steps have passed once, and may still name an optional food that has gone since.
    return replace(verdict, faults=tuple(one for one in verdict.faults if one.kind is not FaultKind.UNLISTED))

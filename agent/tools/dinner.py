"""Proposing a dinner, and the guarded way to take it from the pantry."""

from dataclasses import dataclass, replace

from agent.dinner import propose
from agent.tools import SHOWN, Answer, fact, tool
from kitchen.audit import Fault, Verdict, audit
from kitchen.ledger import Entry, Reason
from kitchen.lot import Item
from kitchen.recipes.proposal import Proposal
from kitchen.stock.keeping import open_what_was_begun
from kitchen.value import Refusal
from storage.records.proposals import settle, unsettled, waiting
from storage.records.table import order_for
from storage.visit import Visit


@dataclass(frozen=True, slots=True)
class ConfirmationWanted:
    """Notice: the model thinks that a card was cooked, and a person has to say so."""

    proposal: Proposal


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
async def propose_dinner(visit: Visit, wish: str = "", will_shop: bool = False) -> Answer:
    """Have your team cook from the pantry and show the recipe. `wish`: what they fancy. `will_shop`: only if they
    offer to buy things."""
    recipe = await propose(visit, wish[:200], will_shop=will_shop)
    return {SHOWN: recipe.title if recipe else "nothing can be cooked"}


@tool
async def consume_recipe(visit: Visit) -> Answer:
    """They say that they have cooked the dinner in `open_cards`."""
    card_id = visit.confirmed or next(reversed(waiting(visit)), "")
    proposal = await unsettled(visit, card_id)
    if not proposal:
        raise Refusal("dinner.no_card")
    if not visit.confirmed:
        await visit.announce(ConfirmationWanted(proposal))
        return {SHOWN: "a request to confirm; nothing was taken"}
    verdict = await audit_again(visit, proposal)
    if not verdict.passed:
        await visit.announce(NoLongerFits(proposal, verdict.faults))
        return {SHOWN: "it no longer fits; nothing was taken"}
    visit.home.pantry.take(verdict.needs, visit.today)
    await mark_cooked(visit, proposal, verdict.needs)
    return {SHOWN: "taken from the pantry"}


async def mark_cooked(visit: Visit, proposal: Proposal, taken: tuple[Item, ...]) -> None:
    open_what_was_begun(visit.home.pantry, visit.today)
    await settle(visit, proposal)
    await visit.announce(Cooked(proposal, taken, await visit.sign(Reason.COOKED, note=proposal.recipe.title)))


async def audit_again(visit: Visit, proposal: Proposal) -> Verdict:
    """Against the stock and the diets of this moment. Time, pans and servings do not matter to a finished dish."""
    recipe = proposal.recipe
    order = replace(await order_for(visit), servings=recipe.servings, minutes=recipe.minutes, pans=recipe.pans + 2)
    return audit(recipe, visit.home.pantry, order)


@fact
async def open_cards(visit: Visit) -> list[str]:
    return [card.title for card in waiting(visit).values()][-3:]

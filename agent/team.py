"""Chef -> Nutritionist -> Accountant. The order is fixed by code, and each leaves its result in state for the next."""

from contextvars import ContextVar
from dataclasses import asdict

from google.adk.agents import Context, LlmAgent
from google.adk.models import BaseLlm
from google.adk.workflow import DEFAULT_ROUTE, RetryConfig, Workflow
from pydantic import BaseModel, Field

from agent.model.budget import current_budget
from agent.model.connection import Metered
from agent.prompts import as_data, prompt
from agent.ticket import Audited, Ticket, reason, too_rich, unlisted, unreadable
from kitchen.audit import audit
from kitchen.audit.method import brought_in
from kitchen.grammar.draft import Draft, to_recipe
from kitchen.nutrition import per_serving
from kitchen.recipe import Recipe
from kitchen.value import Refusal
from storage.request_context import current_request

_LONGEST_NOTE = 240
_MOST_DRAFTS = 3
_MOST_KCAL = 1600  # a serving; beyond it the Chef has cooked the whole packet

current_ticket: ContextVar[Ticket] = ContextVar("ticket")


class Review(BaseModel):
    note: str = Field(description="One short sentence on portion and balance.")
    revised: Draft | None = Field(default=None, description="The whole recipe with better amounts, or null.")
    brought_in: list[str] = Field(default=[], description="Foods that a step uses and the recipe does not have.")


def team(model: BaseLlm) -> Workflow:
    chef = _specialist(model, "chef", Draft, "draft")
    nutritionist = _specialist(model, "nutritionist", Review, "review")
    return Workflow(
        name="team",
        edges=[
            ("START", prepare, chef, check),
            (check, {"sound": nutritionist, "again": prepare, "hopeless": hand_over}),
            (nutritionist, accountant),
            (accountant, {"again": prepare, DEFAULT_ROUTE: hand_over}),
        ],
    )


def prepare(ctx: Context) -> str:
    """The specialists do not see the chat: this is all that they know."""
    ctx.state["temp:order"] = brief = current_ticket.get().brief()
    refused = ctx.state.get("temp:refused")
    return as_data(brief | {"refused": refused} if refused else brief)


async def check(ctx: Context) -> str | None:
    """The Accountant's first look, so that no call is spent on the portions of a dish that cannot be cooked."""
    recipe, reasons = _judged(ctx.state["draft"], "", current_ticket.get())
    await current_request.get().announce(Audited(recipe is not None, tuple(reasons)))
    _give_the_verdict(ctx, recipe, reasons)
    return weigh(ctx) if recipe else None


def weigh(ctx: Context) -> str:
    """The Nutritionist changes amounts, and so is shown no more of the pantry than the dish uses."""
    recipe = Recipe.model_validate(ctx.state["audit"]["recipe"])
    order = current_ticket.get().brief_for(recipe)
    return as_data({"recipe": ctx.state["draft"], "serving": asdict(per_serving(recipe)), "order": order})


async def accountant(ctx: Context) -> None:
    """Audits the recipe as the Nutritionist left it. A sound draft is not lost to a bad revision or note."""
    review, ticket = ctx.state["review"], current_ticket.get()
    draft = Recipe.model_validate(ctx.state["audit"]["recipe"])
    if extra := brought_in(review.get("brought_in", ()), draft, ticket.order):
        _give_the_verdict(ctx, None, [*map(unlisted, extra)])
        return
    note, revised = " ".join(review["note"].split()), review.get("revised")
    note = note if len(note) <= _LONGEST_NOTE else ""
    _give_the_verdict(ctx, _judged(revised or ctx.state["draft"], note, ticket)[0] or draft, [])


def hand_over(ctx: Context) -> object:
    return ctx.state["audit"]


def _give_the_verdict(ctx: Context, recipe: Recipe | None, reasons: list[str]) -> None:
    """A draft that is refused goes back to the Chef, while he has tries left."""
    ctx.state["audit"] = {"recipe": recipe and recipe.model_dump(mode="json"), "reasons": reasons}
    if recipe:
        ctx.route = "sound"
        return
    ctx.state["temp:refused"] = {"draft": ctx.state["draft"], "reasons": reasons}
    ctx.state["temp:drafts"] = drafts = ctx.state.get("temp:drafts", 0) + 1
    ctx.route = "again" if drafts < _MOST_DRAFTS and current_budget.get().calls_left else "hopeless"


def _specialist(model: BaseLlm, role: str, schema: type[BaseModel], output_key: str) -> LlmAgent:
    return LlmAgent(
        name=role,
        model=Metered.of(model, role),
        static_instruction=prompt(role),
        output_schema=schema,
        output_key=output_key,
        retry_config=RetryConfig(max_attempts=2, initial_delay=0, jitter=0, exceptions=["ValidationError"]),
    )


def _judged(draft: object, note: str, ticket: Ticket) -> tuple[Recipe | None, list[str]]:
    try:
        recipe = to_recipe(Draft.model_validate(draft), ticket.pantry, ticket.order.language)
        verdict = audit(recipe.but(note=note), ticket.pantry, ticket.order)
    except Refusal as refusal:
        return None, [unreadable(refusal.reason)]
    reasons = [reason(fault, ticket.order.language) for fault in verdict.faults]
    if not reasons and (kcal := per_serving(verdict.recipe).kcal) > _MOST_KCAL:
        reasons = [too_rich(kcal)]
    return None if reasons else verdict.recipe, reasons

"""Chef -> Nutritionist -> Accountant. The order is fixed by code, and each leaves its result in state for the next."""

from contextvars import ContextVar
from dataclasses import asdict

from google.adk.agents import Context, LlmAgent
from google.adk.models import BaseLlm
from google.adk.workflow import RetryConfig, Workflow
from pydantic import BaseModel, Field

from agent.line import current_line
from agent.models import Metered
from agent.prompts import as_data, prompt
from agent.ticket import Audited, Ticket, reason, unreadable
from kitchen.audit import audit
from kitchen.draft import Draft, to_recipe
from kitchen.nutrition import per_serving
from kitchen.recipe import Recipe
from kitchen.value import Refusal
from storage.visit import current_visit

_LONGEST_NOTE = 240

current_ticket: ContextVar[Ticket] = ContextVar("ticket")


class Review(BaseModel):
    note: str = Field(description="One short sentence on portion and balance.")
    revised: Draft | None = Field(default=None, description="The whole recipe with better amounts, or null.")


def team(model: BaseLlm) -> Workflow:
    chef = _specialist(model, "chef", Draft, "draft")
    nutritionist = _specialist(model, "nutritionist", Review, "review")
    return Workflow(
        name="team",
        edges=[
            ("START", prepare, chef, weigh, nutritionist, accountant),
            (accountant, {"again": prepare, "done": hand_over}),
        ],
    )


def prepare(ctx: Context) -> str:
    """The specialists do not see the chat: this is all that they know."""
    ctx.state["temp:order"] = brief = current_ticket.get().brief()
    refused = ctx.state.get("temp:refused")
    return as_data(brief | {"refused": refused} if refused else brief)


def weigh(ctx: Context) -> str:
    ticket = current_ticket.get()
    try:
        serving = asdict(per_serving(_recipe(ctx.state["draft"], ticket)))
    except Refusal:
        serving = None
    return as_data({"order": ctx.state["temp:order"], "recipe": ctx.state["draft"], "serving": serving})


async def accountant(ctx: Context) -> None:
    """Audits the recipe as the Nutritionist left it. A sound draft is not lost to a bad revision or note."""
    ticket, draft, review = current_ticket.get(), ctx.state["draft"], ctx.state["review"]
    note = " ".join(review["note"].split())
    note = note if len(note) <= _LONGEST_NOTE else ""
    revised = review.get("revised")
    for candidate, line in ((revised or draft, note), (revised or draft, ""), (draft, "")):
        recipe, reasons = _judged(candidate, line, ticket)
        if recipe:
            break
    await current_visit.get().announce(Audited(recipe is not None, tuple(reasons)))
    ctx.state["audit"] = {"recipe": recipe and recipe.model_dump(mode="json"), "reasons": reasons}
    ctx.state["temp:refused"] = {"draft": draft, "reasons": reasons}
    ctx.route = "done" if recipe or current_line.get().calls_left < 2 else "again"


def hand_over(ctx: Context) -> object:
    return ctx.state["audit"]


def _specialist(model: BaseLlm, role: str, schema: type[BaseModel], output_key: str) -> LlmAgent:
    return LlmAgent(
        name=role,
        model=Metered.of(model, role),
        static_instruction=prompt(role),
        output_schema=schema,
        output_key=output_key,
        retry_config=RetryConfig(max_attempts=2, initial_delay=0, jitter=0, exceptions=["ValidationError"]),
    )


def _recipe(draft: object, ticket: Ticket) -> Recipe:
    return to_recipe(Draft.model_validate(draft), ticket.pantry, ticket.order.language)


def _judged(draft: object, note: str, ticket: Ticket) -> tuple[Recipe | None, list[str]]:
    try:
        verdict = audit(_recipe(draft, ticket).but(note=note), ticket.pantry, ticket.order)
    except Refusal as refusal:
        return None, [unreadable(refusal.reason)]
    return verdict.recipe if verdict.passed else None, [
        reason(fault, ticket.order.language) for fault in verdict.faults
    ]

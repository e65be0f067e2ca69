"""Ubaldo, who talks, and asks for what the person wants."""

from typing import Any

from google.adk.agents import Context, LlmAgent
from google.adk.models import BaseLlm
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from agent.checked_tool import CheckedTool, Toolbox
from agent.model.connection import Metered
from agent.past import PreloadPast, memorise, preface
from agent.prompts import as_data, prompt
from agent.tools import current_calls
from agent.tools.facts import facts
from kitchen.grammar.prose import is_a_new_recipe
from storage.request_context import current_request

_FACTS = "temp:facts"
_LONGEST_WISH = 200


def ubaldo(model: BaseLlm) -> LlmAgent:
    return LlmAgent(
        name="ubaldo",
        description="A gruff chef who knows what the household has.",
        model=Metered.of(model, "ubaldo"),
        static_instruction=f"{prompt('ubaldo')}\n{prompt('memory')}",
        tools=[Toolbox(PreloadPast())],
        before_model_callback=_tell_the_facts,
        after_model_callback=_send_recipes_to_the_team,
        after_agent_callback=memorise,
        on_tool_error_callback=_no_such_tool,
    )


async def _tell_the_facts(callback_context: Context, llm_request: LlmRequest) -> None:
    """As they were when the message came: tools tell what has changed since, and the prompt stays cached."""
    state = callback_context.session.state
    if _FACTS not in state:
        state[_FACTS] = f"<FACTS>{as_data(await facts(current_request.get()))}</FACTS>"
    preface(llm_request, state[_FACTS])


def _send_recipes_to_the_team(callback_context: Context, llm_response: LlmResponse) -> None:
    """A recipe reaches the chat through the audit or not at all, and what is withheld does not enter the history."""
    context, asked = current_calls.get().context, callback_context.user_content
    parts, said = (llm_response.content and llm_response.content.parts) or [], asked and asked.parts and asked.parts[-1]
    text, cards = (said and said.text) or "", [card.recipe for card in context.cards]
    spoken = [part for part in parts if part.text and not part.thought]
    if is_a_new_recipe("".join(part.text or "" for part in spoken), text, cards, context.language):
        parts[:] = [part for part in parts if part not in spoken]
        if not any(part.function_call for part in parts):
            parts.append(types.Part.from_function_call(name="propose_dinner", args={"wish": text[:_LONGEST_WISH]}))


def _no_such_tool(tool: Any, args: dict[str, Any], tool_context: Any, error: Exception) -> dict[str, Any] | None:
    """A name that the model made up is its mistake to correct; an error in a real tool is ours."""
    if isinstance(tool, CheckedTool):
        return None
    current_calls.get().failed.append(args)
    return {"error": "no_such_tool"}

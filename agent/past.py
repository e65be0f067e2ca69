"""Ubaldo's past: what goes into memory after a turn, and what comes back before the next."""

import logging

from google.adk.agents import Context
from google.adk.models.llm_request import LlmRequest
from google.adk.tools.preload_memory_tool import PreloadMemoryTool
from google.genai import types
from redis.exceptions import ResponseError

from agent.prompts import as_data
from agent.tools.reading import recollections
from storage.adk.memory_service import exchanges, memory_of
from storage.records.memories import MOST_RECALLED, THREAD
from storage.request_context import current_request

log = logging.getLogger(__name__)

_CACHE = "temp:past"


async def memorise(callback_context: Context) -> None:
    """This turn's events alone. They are written with the reply, in the turn's one commit."""
    request, session = current_request.get(), callback_context.session
    events = [event for event in session.events if event.invocation_id == callback_context.invocation_id]
    await callback_context.add_events_to_memory(events=events)
    for memory in exchanges(events, session.user_id):
        request.session[THREAD] = request.session[THREAD].after(memory)


class PreloadPast(PreloadMemoryTool):
    """ADK's own searches again for each call, repeats what the model can see, and lets a text close its tag."""

    async def process_llm_request(self, *, tool_context: Context, llm_request: LlmRequest) -> None:
        state = tool_context.session.state
        if _CACHE not in state:
            state[_CACHE] = await _past(tool_context)
        if past := state[_CACHE]:
            preface(llm_request, past)


def preface(request: LlmRequest, text: str) -> None:
    """Put text at the head of the person's message, for this call only.

    Instructions, tools and history then stay a prefix that a provider can cache, and the roles still alternate.
    """
    contents = request.contents
    place = max((at for at, content in enumerate(contents) if _is_a_message(content)), default=0)
    parts = [types.Part(text=f"{text}\n"), *(contents[place].parts or ())]
    contents[place] = contents[place].model_copy(update={"parts": parts})


async def _past(context: Context) -> str:
    request, parts = current_request.get(), context.user_content and context.user_content.parts
    question = (parts[-1].text or "") if parts else ""
    in_sight = {event.custom_metadata.get("memory", "") for event in context.session.events if event.custom_metadata}
    try:
        found = (await context.search_memory(question)).memories
    except ResponseError:  # a damaged index should not cost the answer; a lost connection redoes the turn
        log.exception("The memory could not be searched")
        found = []
    recalled = [entry for entry in found if entry.id not in in_sight][:MOST_RECALLED]
    thread, blocks = request.session[THREAD], []
    if earlier := thread.summary(in_sight | {entry.id or "" for entry in recalled}):
        summary = {"topic": thread.topic(), "said": [f"{remark.name}: {remark.text}" for remark in earlier]}
        blocks.append(f"<EARLIER_IN_THIS_CONVERSATION>\n{as_data(summary)}\n</EARLIER_IN_THIS_CONVERSATION>")
    if recalled:
        lines = "\n".join(map(as_data, recollections(request, [*map(memory_of, recalled)], question)))
        blocks.append(f"<PAST_CONVERSATIONS>\n{lines}\n</PAST_CONVERSATIONS>")
    return "\n".join(blocks)


def _is_a_message(content: types.Content) -> bool:
    return content.role == "user" and not any(part.function_response for part in content.parts or ())

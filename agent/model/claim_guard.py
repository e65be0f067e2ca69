"""Only code reports a change. A small model says "noted" with no call, or writes a call out instead of making it."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import cache

from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types
from pydantic import BaseModel, JsonValue, ValidationError

from agent.prompts import prompt
from agent.tools import current_calls
from agent.tools.generated import verb_of
from kitchen.actions.action import all_actions
from kitchen.grammar.claims import claims_a_change, without_claims
from kitchen.value import new_id
from storage.request_context import current_request

# A call in some server's notation, JSON, or a tag copied from the prompt.
_NOT_SPEECH = re.compile(r'</?(?:tool|function=|[A-Z_]{5,}>)|\[TOOL_CALLS]|\{\s*"\w+"\s*:')
_WRAPPED = re.compile(r"(?:<\w+>|```\w*)?\s*(\{.*\})\s*(?:</\w+>|```)?", re.DOTALL)


class _Call(BaseModel):
    name: str
    arguments: dict[str, JsonValue]


@dataclass(frozen=True, slots=True)
class Pretended:
    """Notice: the model gave words in place of a call, and is asked again."""

    words: str


async def without_false_claims(
    call: Callable[[LlmRequest], Awaitable[LlmResponse]], request: LlmRequest
) -> LlmResponse:
    """The model's answer, before it enters the history, where a false claim would be believed and copied.

    Beside a tool's own report a claim is cut out. With none, the model has one more chance to act.
    """
    calls = current_calls.get()
    has_acted = calls.has_shown

    async def answer(request: LlmRequest) -> LlmResponse:
        response = await call(request)
        for part in () if has_acted else _spoken(response):  # after a call, a written one is only its echo
            if meant := _written_call(part.text or "", request):
                part.text, part.function_call = None, meant
        return response

    response = await answer(request)
    if not (response.content and (false := _false_parts(response, request))):
        return response
    if not has_acted and not any(part.function_call for part in response.content.parts or ()):
        await current_request.get().announce(Pretended(" ".join(part.text or "" for part in false)))
        calls.pretended = True
        response = await answer(_asked_again(request, response.content))
    is_acting = any(part.function_call for part in (response.content and response.content.parts) or ())
    for part in _false_parts(response, request):
        words = part.text or ""
        part.text = without_claims(words) if (has_acted or is_acting) and _is_speech(words, request) else ""
    return response


def _asked_again(request: LlmRequest, answer: types.Content) -> LlmRequest:
    """The person's words come last, or a small model answers the rebuke instead."""
    said = [part for content in request.contents if content.role == "user" for part in content.parts or () if part.text]
    again = types.Content(role="user", parts=[types.Part(text=prompt("false_claim")), *said[-1:]])
    return request.model_copy(update={"contents": [*request.contents, answer, again]})


def _false_parts(response: LlmResponse, request: LlmRequest) -> list[types.Part]:
    return [
        part
        for part in _spoken(response)
        if claims_a_change(part.text or "") or not _is_speech(part.text or "", request)
    ]


def _spoken(response: LlmResponse) -> list[types.Part]:
    return [part for part in (response.content and response.content.parts) or () if part.text and not part.thought]


def _written_call(words: str, request: LlmRequest) -> types.FunctionCall | None:
    """A whole call and nothing else, in tags that the server did not know. It meets the same guards as any other."""
    if not (wrapped := _WRAPPED.fullmatch(words.strip())):
        return None
    try:
        written = _Call.model_validate_json(wrapped[1])
    except ValidationError:
        return None
    if written.name not in request.tools_dict:
        return None
    return types.FunctionCall(id=f"call_{new_id()}", name=written.name, args=written.arguments)


def _is_speech(words: str, request: LlmRequest) -> bool:
    # `plan` is a word too, but `plan(` is not.
    names = (name if "_" in name else f"{name}(" for name in (*request.tools_dict, *_verbs()))
    return not (_NOT_SPEECH.search(words) or any(name in words for name in names))


@cache
def _verbs() -> list[str]:
    return [*map(verb_of, all_actions().values())]

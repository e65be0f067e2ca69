"""Gemini, with a second model for when the first one is out of quota or overloaded."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncGenerator
from typing import Any, Self

from google.adk.models import Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.adk.utils.content_utils import SKIP_THOUGHT_SIGNATURE_VALIDATOR
from google.genai import errors, types
from pydantic import BaseModel

log = logging.getLogger(__name__)

_LONGEST_WAIT_SECONDS = 10
_SPENT_SECONDS = 3600  # asking again costs no quota, and saves knowing when Google's day begins
_OVERLOADED_SECONDS = 60
_GEMINI_3_OR_LATER = re.compile(r"(?:^|/)gemini-(?![12]\.)")  # aliases such as gemini-flash-latest too
_ADK_CALLS_THE_TOOLS = types.AutomaticFunctionCallingConfig(disable=True)
_DECLARED: dict[str | None, dict[str, Any]] = {}  # by name: a tool's declaration never changes
_REPLACED = types.Content(role="user", parts=[])  # the client wants some contents, and `extra_body` overwrites them


class GeminiWithFallback(Gemini):
    """Quotas and capacity are for each model, so `fallback` answers while `model` is out of either.

    ADK's `FallbackModel` would ask the spent model before every call, and cannot tell a day's quota from a minute's.
    """

    fallback: str | None = None
    _spent_until: float = 0

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        if self.fallback and time.monotonic() < self._spent_until:
            yield await self._ask(self.fallback, llm_request)
            return
        try:
            response = await self._ask(self.model, llm_request)
        except errors.APIError as error:
            if error.code not in (429, 503) or not self.fallback:
                raise
            log.warning("%s is out of quota or overloaded (%s), so %s is asked", self.model, error.code, self.fallback)
            self._spent_until = time.monotonic() + _retry_after(error)
            response = await self._ask(self.fallback, llm_request)
        yield response

    async def _ask(self, model: str, request: LlmRequest) -> LlmResponse:
        """A quota that is about to come back is waited for, once."""
        request = _fitted(request, model)
        try:
            return await self._send(request)
        except errors.ClientError as error:
            if error.code != 429 or not 0 < (seconds := _retry_after(error)) <= _LONGEST_WAIT_SECONDS:
                raise
        await asyncio.sleep(seconds)
        return await self._send(request)

    async def _send(self, request: LlmRequest) -> LlmResponse:
        responses = super().generate_content_async(_written_out(request))
        return [response async for response in responses][-1]


def _retry_after(error: errors.APIError) -> float:
    """Seconds, or 0 where a 429 names none. A day's quota may name a few too, and does not come back after them."""
    if error.code == 503:
        return _OVERLOADED_SECONDS
    details = str(error.details)
    if "PerDay" in details:
        return _SPENT_SECONDS
    delay = re.search(r"retryDelay\W+(\d+(?:\.\d+)?)s", details)
    return float(delay[1]) if delay else 0


def _fitted(request: LlmRequest, model: str) -> LlmRequest:
    """A copy for this model. Left to itself, Gemini 3 thinks for longer than a dinner needs."""
    request = request.model_copy(update={"model": model})
    if _GEMINI_3_OR_LATER.search(model):
        thinking = types.ThinkingConfig(thinking_level=types.ThinkingLevel.LOW)
        request.config = request.config.model_copy(update={"thinking_config": thinking})
        request.contents = [*map(_signed, request.contents)]
    return request


class _Shared(list[Any]):
    """Never changed, so the client's deep copy of its options may pass it by."""

    def __deepcopy__(self, _: object) -> Self:
        return self


def _written_out(request: LlmRequest) -> LlmRequest:
    """The same request, with its history and tools already as JSON in `extra_body`.

    The client would check and convert them part by part in Python, which takes a quarter of a turn. Files are left to
    it, and so is a history that ADK must still end with a user's message.
    """
    contents, tools = request.contents, request.config.tools
    has_files = any(part.inline_data or part.file_data for content in contents for part in content.parts or ())
    if not tools or not contents or contents[-1].role != "user" or has_files:
        return request
    body = {"contents": [*map(_as_json, contents)], "tools": _Shared(map(_declared, tools))}
    options = (request.config.http_options or types.HttpOptions()).model_copy(update={"extra_body": body})
    config = {"tools": None, "http_options": options, "automatic_function_calling": _ADK_CALLS_THE_TOOLS}
    return request.model_copy(update={"contents": [_REPLACED], "config": request.config.model_copy(update=config)})


def _declared(tool: object) -> dict[str, Any]:
    assert isinstance(tool, types.Tool), "ADK hands the client declarations, never functions"
    functions = tool.function_declarations or ()
    _DECLARED.update({one.name: _as_json(one) for one in functions if one.name not in _DECLARED})
    return {"functionDeclarations": [_DECLARED[one.name] for one in functions]}


def _as_json(value: BaseModel) -> dict[str, Any]:
    return value.model_dump(mode="json", by_alias=True, exclude_none=True)


def _signed(content: types.Content) -> types.Content:
    """Gemini 3 refuses a step whose first call has no thought signature, as when code or an older model made it."""
    parts = list(content.parts or ())
    at = next((at for at, part in enumerate(parts) if part.function_call), None)
    if at is None or parts[at].thought_signature:
        return content
    parts[at] = parts[at].model_copy(update={"thought_signature": SKIP_THOUGHT_SIGNATURE_VALIDATOR})
    return content.model_copy(update={"parts": parts})

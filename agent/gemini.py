"""Gemini, at half the CPU a call."""

from collections.abc import AsyncGenerator, Iterable
from typing import Any, Self
from urllib.request import getproxies

import aiohttp
from google.adk.models import Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

_PLACEHOLDER = types.Content(role="user")
_BY_ADK = types.AutomaticFunctionCallingConfig(disable=True)


class QuickGemini(Gemini):
    """The SDK walks every possible field of every part in Python, which takes longer than the rest of a turn.

    History and tools already have the shape of the wire, so they go in the SDK's `extra_body`, which it sends as it is.
    """

    _session: aiohttp.ClientSession | None = None

    async def close(self) -> None:
        await self.api_client.aio.aclose()
        if self._session:
            await self._session.close()

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        if not (self.client or "http_options" in (given := self.client_kwargs or {})):
            # The SDK's own session looks for a proxy and a .netrc on two threads, at every call.
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=0), trust_env=bool(getproxies().keys() & {"http", "https"})
            )
            self.client_kwargs = given | {"http_options": types.HttpOptions(aiohttp_client=self._session)}
        async for response in super().generate_content_async(_packed(llm_request), stream):
            yield response


class _Wire(list[dict[str, Any]]):
    """Nobody changes it, so the SDK's copies of its settings may share it."""

    def __init__(self, models: Iterable[Any]) -> None:
        super().__init__(model.model_dump(mode="json", by_alias=True, exclude_none=True) for model in models)

    def __deepcopy__(self, _: object) -> Self:
        return self


def _packed(request: LlmRequest) -> LlmRequest:
    contents, config = request.contents, request.config
    has_media = any(part.inline_data or part.file_data for content in contents for part in content.parts or ())
    if has_media or not contents or contents[-1].role != "user":  # ADK has things to mend in these
        return request
    body: dict[str, Any] = {"contents": _Wire(contents)}
    if config.tools:
        body["tools"] = _Wire(config.tools)
    if isinstance(config.system_instruction, str):
        body["systemInstruction"] = {"parts": [{"text": config.system_instruction}], "role": "user"}
        config = config.model_copy(update={"system_instruction": None})
    options = (config.http_options or types.HttpOptions()).model_copy(update={"extra_body": body})
    rest = {"tools": None, "http_options": options, "automatic_function_calling": _BY_ADK}
    return request.model_copy(update={"contents": [_PLACEHOLDER], "config": config.model_copy(update=rest)})

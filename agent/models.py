"""The connection to a model, and the meter that every call goes through."""

import asyncio
import logging
import time
from collections.abc import AsyncGenerator
from functools import partial
from typing import Any

from google.adk.models import BaseLlm, Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import types

from agent.choice import OPENAI, ModelChoice
from agent.line import ModelUsed, Trouble, current_line

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_TROUBLES = {401: Trouble.KEY, 403: Trouble.KEY, 404: Trouble.RETIRED, 408: Trouble.SLOW, 429: Trouble.QUOTA}


def connect(choice: ModelChoice) -> BaseLlm:
    if choice.is_gemini:
        # A 429 is not retried: a quota comes back in a minute or a day, and the cookbook answers now.
        retries = types.HttpRetryOptions(
            attempts=_ATTEMPTS, initial_delay=0.5, http_status_codes=[408, 500, 502, 503, 504]
        )
        return Gemini(
            model=choice.name, base_url=choice.url, retry_options=retries, client_kwargs={"api_key": choice.key}
        )
    from google.adk.integrations.openai import OpenAILlm
    from openai import AsyncOpenAI

    client = AsyncOpenAI(base_url=choice.url, api_key=choice.key or "none", max_retries=_ATTEMPTS - 1)
    return OpenAILlm(model=choice.name.removeprefix(OPENAI), client=client)


async def disconnect(model: BaseLlm) -> None:
    if isinstance(model, Gemini):
        await model.api_client.aio.aclose()
    elif client := getattr(model, "client", None):
        await client.close()


async def probe(choice: ModelChoice) -> ModelUsed:
    """One small call, to see that the model answers."""
    model = connect(choice)
    request = LlmRequest(model=model.model, contents=[types.Content(role="user", parts=[types.Part(text="Say: ok")])])
    try:
        return (await ask(model, request, "doctor", choice.seconds))[0]
    finally:
        await disconnect(model)


class Metered(BaseLlm):
    """A model as one member of the brigade uses it, on the current update's line."""

    inner: BaseLlm
    role: str

    @classmethod
    def of(cls, inner: BaseLlm, role: str) -> "Metered":
        return cls(model=inner.model, inner=inner, role=role)

    @property
    def capabilities(self) -> Any:
        return self.inner.capabilities

    async def generate_content_async(
        self, llm_request: LlmRequest, stream: bool = False
    ) -> AsyncGenerator[LlmResponse, None]:
        response = await current_line.get().call(self.role, partial(ask, self.inner, llm_request, self.role))
        yield response.model_copy(deep=True)  # ADK writes ids into it, and it may be replayed


async def ask(model: BaseLlm, request: LlmRequest, role: str, seconds: float) -> tuple[ModelUsed, LlmResponse]:
    """One call. Whatever goes wrong comes back as the trouble of its `ModelUsed`."""
    began, response = time.monotonic(), LlmResponse()
    try:
        async with asyncio.timeout(seconds):
            response = [answer async for answer in model.generate_content_async(request)][-1]
        trouble = None if _is_whole(response) else Trouble.EMPTY
    except Exception as error:  # each provider's client has errors of its own, and none may cost the dinner
        trouble = _trouble(error)
        log.warning("The model gave no answer: %s (%s)", trouble, type(error).__name__)
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    written = (usage.candidates_token_count or 0) + (usage.thoughts_token_count or 0)
    return ModelUsed(role, time.monotonic() - began, usage.prompt_token_count or 0, written, trouble), response


def _is_whole(response: LlmResponse) -> bool:
    parts = (response.content and response.content.parts) or []
    said = any(part.function_call or ((part.text or "").strip() and not part.thought) for part in parts)
    return said and not response.error_code and response.finish_reason in (None, types.FinishReason.STOP)


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, TimeoutError):
        return Trouble.SLOW
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    if not isinstance(status, int):
        return Trouble.DOWN
    if status == 400 and "API_KEY" in str(error).upper().replace(" ", "_"):  # Gemini's answer to a wrong key
        return Trouble.KEY
    return _TROUBLES.get(status, Trouble.REJECTED if 400 <= status < 500 else Trouble.DOWN)

"""The connection to a model, and the meter that every call goes through."""

import asyncio
import logging
import re
import time
from collections.abc import AsyncGenerator
from functools import partial
from typing import Any

from google.adk.models import BaseLlm, Gemini
from google.adk.models.llm_request import LlmRequest
from google.adk.models.llm_response import LlmResponse
from google.genai import errors, types

from agent.model.budget import ModelUsed, Trouble, current_budget
from agent.model.choice import ModelChoice
from agent.model.claim_guard import without_false_claims
from agent.model.gemini import GeminiWithFallback

log = logging.getLogger(__name__)

_ATTEMPTS = 3
_LONGEST_REASON = 500
_THINKING = re.compile(r"^\s*<think>.*?</think>", re.DOTALL)  # as some local servers leave it in the answer
_TROUBLES = {
    401: Trouble.KEY,
    402: Trouble.QUOTA,
    403: Trouble.KEY,
    404: Trouble.RETIRED,
    408: Trouble.SLOW,
    429: Trouble.QUOTA,
}


def connect(choice: ModelChoice) -> BaseLlm:
    if choice.is_gemini:
        # A 429 is not among them: `GeminiWithFallback` reads from it whether waiting can help.
        retries = types.HttpRetryOptions(
            attempts=_ATTEMPTS, initial_delay=0.5, http_status_codes=[408, 500, 502, 503, 504]
        )
        return GeminiWithFallback(
            model=choice.name,
            fallback=choice.falls_back_to,
            base_url=choice.url,
            retry_options=retries,
            client_kwargs={"api_key": choice.key},
        )
    from agent.model.compatible import connect_openai

    return connect_openai(choice, retries=_ATTEMPTS - 1)


async def disconnect(model: BaseLlm) -> None:
    if isinstance(model, Gemini):
        await model.api_client.aio.aclose()
    elif client := getattr(model, "client", None):
        await client.close()


class Metered(BaseLlm):
    """A model as one agent uses it, within the current update's budget."""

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
        has_tools = bool(llm_request.tools_dict)
        yield await (without_false_claims(self._call, llm_request) if has_tools else self._call(llm_request))

    async def _call(self, request: LlmRequest) -> LlmResponse:
        response = await current_budget.get().call(self.role, partial(ask, self.inner, request, self.role))
        return response.model_copy(deep=True)  # ADK writes ids into it, and it may be replayed


async def ask(model: BaseLlm, request: LlmRequest, role: str, seconds: float) -> tuple[ModelUsed, LlmResponse]:
    """One call. Whatever goes wrong comes back as the trouble of its `ModelUsed`."""
    began, response = time.monotonic(), LlmResponse()
    try:
        async with asyncio.timeout(seconds):
            response = await _answer(model, request)
        trouble = None if _is_whole(response) else Trouble.EMPTY
        reason = (response.error_message or response.error_code or "") if trouble else ""
    except Exception as error:  # each provider's client has errors of its own, and none may cost the dinner
        trouble, reason = _trouble(error), _reason(error)
        log.warning("The model gave no answer: %s (%s)", trouble, _status(error) or type(error).__name__)
    usage = response.usage_metadata or types.GenerateContentResponseUsageMetadata()
    written = usage.candidates_token_count or 0
    if isinstance(model, Gemini):  # other providers count thoughts among what was written
        written += usage.thoughts_token_count or 0
    read = usage.prompt_token_count or 0
    return ModelUsed(role, time.monotonic() - began, read, written, trouble, reason=reason), response


async def _answer(model: BaseLlm, request: LlmRequest) -> LlmResponse:
    answers = [answer async for answer in model.generate_content_async(request)]
    for part in _parts(answers[-1].content):
        if part.text:
            part.text = _THINKING.sub("", part.text)
    return answers[-1]


def _is_whole(response: LlmResponse) -> bool:
    if response.error_code or response.finish_reason not in (None, types.FinishReason.STOP):
        return False
    return any(
        part.function_call or ((part.text or "").strip() and not part.thought) for part in _parts(response.content)
    )


def _parts(content: types.Content | None) -> list[types.Part]:
    return (content and content.parts) or []


def _trouble(error: Exception) -> Trouble:
    if isinstance(error, TimeoutError):
        return Trouble.SLOW
    if not (status := _status(error)):
        return Trouble.DOWN
    # Gemini's answers to a wrong key, and to one that it will not serve in this country or without billing.
    if status == 400 and re.search("API.KEY|FAILED_PRECONDITION", str(error), re.IGNORECASE):
        return Trouble.KEY
    return _TROUBLES.get(status, Trouble.REJECTED if 400 <= status < 500 else Trouble.DOWN)


def _status(error: Exception) -> int | None:
    status = getattr(error, "status_code", None) or getattr(error, "code", None)
    return status if isinstance(status, int) else None


def _reason(error: Exception) -> str:
    """The provider's own words, or the network's, on one line."""
    match error, getattr(error, "body", None):
        case errors.APIError(code=code, message=str(message)), _:
            said = f"{code} {message}"
        case _, {"metadata": {"raw": raw}}:  # OpenRouter, quoting the provider behind it
            said = f"{error}: {raw}"
        case _:
            said = str(error if _status(error) else error.__cause__ or error)
    return " ".join(said.split())[:_LONGEST_REASON]

"""OpenAI, and the servers that speak its Chat Completions."""

from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache
from google.adk.integrations.openai import OpenAILlm, OpenAIResponsesLlm
from google.adk.models import BaseLlm
from openai import AsyncOpenAI, BadRequestError
from openai.types.chat import ChatCompletionMessage
from yarl import URL

from agent.model.choice import OPENAI, ModelChoice
from kitchen.value import new_id

Json = dict[str, Any]

_MOST_SIGNED_CALLS = 2000  # a signature is checked only within its own turn
# ADK sends a cap of 4,096 tokens, which reasoning alone can use up. The turn's deadline ends an answer that runs on.
_CAPS = ("max_tokens", "max_completion_tokens")


def connect_openai(choice: ModelChoice, retries: int) -> BaseLlm:
    """OpenAI's own models get the Responses API, the only one on which the newer ones both reason and call tools."""
    name, key = choice.name.removeprefix(OPENAI), choice.key or "none"
    if not choice.url or URL(choice.url).host == "api.openai.com":
        client = AsyncOpenAI(base_url=choice.url, api_key=key, max_retries=retries)
        return OpenAIResponsesLlm(model=name, client=client, store=False, include_response_metadata=False)
    return OpenAILlm(model=name, client=_CompatibleClient(base_url=choice.url, api_key=key, max_retries=retries))


@dataclass(frozen=True, slots=True)
class _Signature:
    """What came with a tool call and has to go back with it."""

    call_id: str
    of_call: Json  # Google's endpoint: `extra_content`
    of_message: Json  # OpenRouter: `reasoning_details`


class _CompatibleClient(AsyncOpenAI):
    """Mends the requests of ADK's `OpenAILlm`, which has no setting for any of this."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._signatures: LRUCache[str, _Signature] = LRUCache(_MOST_SIGNED_CALLS)
        self._with_tools: Json = {}

    async def post(self, path: str, *, body: Any = None, **options: Any) -> Any:
        # Groq refuses a null, such as the `tool_choice` of a request with no tools.
        body = {name: value for name, value in body.items() if value is not None and name not in _CAPS}
        body["messages"] = [self._signed(message) for message in body["messages"]]
        extra = self._with_tools if "tools" in body else {}
        try:
            completion = await super().post(path, body=body | extra, **options)
        except BadRequestError as error:
            if extra or "tools" not in body or "reasoning_effort" not in error.message:
                raise
            extra = {"reasoning_effort": "none"}  # as gpt-5.6 asks, behind Azure or a proxy
            completion = await super().post(path, body=body | extra, **options)
            self._with_tools = extra
        for choice in completion.choices or ():
            self._keep_signatures(choice.message)
        return completion

    def _keep_signatures(self, message: ChatCompletionMessage) -> None:
        """ADK keeps only a call's id. A server may give two chats the same one, so a signed call gets one of ours."""
        of_message = _only("reasoning_details", message.model_extra)
        for call in message.tool_calls or ():
            signature = _Signature(call.id, _only("extra_content", call.model_extra), of_message)
            if signature.of_call or signature.of_message:
                call.id = f"call_{new_id()}"
                self._signatures[call.id] = signature

    def _signed(self, message: Json) -> Json:
        """The message with the ids and signatures that the server gave."""
        if signature := self._signatures.get(message.get("tool_call_id", "")):
            return message | {"tool_call_id": signature.call_id}
        calls = []
        for call in message.get("tool_calls", ()):
            if signature := self._signatures.get(call["id"]):
                call, message = call | {"id": signature.call_id} | signature.of_call, message | signature.of_message
            calls.append(call)
        return message | {"tool_calls": calls} if calls else message


def _only(name: str, fields: Json | None) -> Json:
    return {name: fields[name]} if fields and fields.get(name) else {}

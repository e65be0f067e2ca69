"""The quick way sends Gemini what the SDK's own way does."""

import json

import httpx
import pytest
from google.adk.models import Gemini
from google.adk.models.llm_request import LlmRequest
from google.genai import types

from agent.checked_tool import CheckedTool
from agent.gemini import QuickGemini
from agent.team import Review
from agent.tools import all_tools


def said(role, *parts):
    return types.Content(role=role, parts=[types.Part(text=one) if isinstance(one, str) else one for one in parts])


def conversation():
    call = types.FunctionCall(name="read_pantry", args={"snake_case": "è", "none": None})
    response = types.Part.from_function_response(name="read_pantry", response={"not_shown": 0, "pantry": [None]})
    signed = types.Part(function_call=call, thought_signature=b"\xfb\xff\x00signed")
    request = LlmRequest(contents=[said("user", "Anna", "Ciao"), said("model", signed), said("user", response)])
    request.append_instructions(["You are Ubaldo."])
    request.append_tools([*map(CheckedTool, all_tools())])
    return request


def review():
    request = LlmRequest(contents=[said("user", "Frittata")])
    request.set_output_schema(Review)
    return request


def photo():
    return LlmRequest(contents=[said("user", types.Part.from_bytes(data=b"\xff\xd8\xff", mime_type="image/jpeg"))])


async def sent(kind, request):
    bodies = []

    def answer(asked):
        bodies.append(asked.content.decode())
        return httpx.Response(200, json={"candidates": [{"content": {"role": "model", "parts": [{"text": "Mah."}]}}]})

    request.model = "gemini-3.5-flash"
    async with httpx.AsyncClient(transport=httpx.MockTransport(answer)) as client:
        options = types.HttpOptions(httpx_async_client=client)
        model = kind(model=request.model, client_kwargs={"api_key": "key", "http_options": options})
        assert [response.content.parts[0].text async for response in model.generate_content_async(request)] == ["Mah."]
    # The API takes a field under either spelling.
    return json.loads(bodies[0].replace("parameters_json_schema", "parametersJsonSchema"))


@pytest.mark.parametrize("request_", [conversation, review, photo])
async def test_the_request_on_the_wire_is_the_same(request_):
    assert await sent(QuickGemini, request_()) == await sent(Gemini, request_())

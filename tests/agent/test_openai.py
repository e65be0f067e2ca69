"""OpenAI and the servers that imitate it, through the real client, to a stand-in on loopback."""

import json

import pytest

from agent.model.choice import ModelChoice
from tests.rig.model import draft
from tests.rig.provider import KEY, completed, failed, tool_call

LOOSE = "mah, una storia lunga quella del mercato"
DINNER = [json.dumps(draft("Frittata mia", ("uova", 2, "piece"))), '{"note": "Bene."}']
NO_TOOLS = failed(400, "Function tools with reasoning_effort are not supported for gpt-5.6 in /v1/chat/completions.")


def responded(output):
    text = [{"type": "output_text", "text": output, "annotations": []}]
    item = output if isinstance(output, dict) else {"type": "message", "role": "assistant", "content": text}
    return {"id": "resp_1", "object": "response", "model": "gpt-5.6", "status": "completed", "output": [item]}


@pytest.mark.parametrize("name", ["openai/llama-4", "openai/gpt-5.6"])
async def test_a_request_holds_no_null_and_no_cap_on_the_answer(provider, use, anna, name):
    use(provider.choice(name))
    provider.answers = [*map(completed, DINNER)]
    await anna.say("/add 2 uova")
    assert "Frittata mia" in (await anna.say("/cook")).card.text
    assert [request.keys() for request in provider.asked] == [{"model", "messages", "response_format"}] * 2


async def test_a_server_that_takes_tools_only_without_reasoning_refuses_once(provider, use, anna):
    use(provider.choice("openai/gpt-5.6"))
    provider.answers = [NO_TOOLS, completed("Mah."), completed("Boh."), *map(completed, DINNER)]
    assert [(await anna.say(LOOSE)).text for _ in range(2)] == ["Mah.", "Boh."]
    await anna.say("/add 2 uova")
    await anna.say("/cook")
    assert [request.get("reasoning_effort") for request in provider.asked] == [None, "none", "none", None, None]


def by_google(signature):
    return {"tool_calls": [tool_call("read_pantry", extra_content={"google": {"thought_signature": signature}})]}


def by_openrouter(signature):
    details = [{"type": "reasoning.encrypted", "data": signature, "id": "call_0", "index": 0}]
    return {"tool_calls": [tool_call("read_pantry")], "reasoning_details": details}


@pytest.mark.parametrize("signed", [by_google, by_openrouter])
async def test_a_thought_signature_goes_back_as_it_came_and_only_to_its_own_chat(
    provider, use, trattoria, anna, signed
):
    use(provider.choice("openai/gemini-3.5-flash"))
    for person, signature in [(anna, "QW5uYQ=="), (trattoria.person("Marco"), "TWFyY28=")]:
        provider.answers = [completed(None, **signed(signature)), completed("Vuota.")]
        assert (await person.say(LOOSE)).text == "Vuota."
        made, result = provider.asked[-1]["messages"][-2:]
        assert (made, result["tool_call_id"]) == ({"role": "assistant"} | signed(signature), "call_0")
    provider.answers = [completed("Mah.")]
    await anna.say(LOOSE)
    assert {"role": "assistant"} | signed("QW5uYQ==") in provider.asked[-1]["messages"]


async def test_openai_itself_is_asked_through_responses_and_told_to_store_nothing(provider, use, anna, monkeypatch):
    monkeypatch.setenv("OPENAI_BASE_URL", provider.url)  # the client's own setting, in place of api.openai.com
    use(ModelChoice("openai/gpt-5.6", key=KEY))
    call = {"type": "function_call", "call_id": "call_7", "name": "read_pantry", "arguments": "{}"}
    provider.answers = [*map(responded, [call, "Due uova.", *DINNER])]
    await anna.say("/add 2 uova")
    assert (await anna.say(LOOSE)).text == "Due uova."
    assert "Frittata mia" in (await anna.say("/cook")).card.text
    assert provider.paths == ["/responses"] * 4
    assert provider.asked[1]["input"][-1]["call_id"] == "call_7"
    assert {(request["store"], request.get("max_output_tokens")) for request in provider.asked} == {(False, None)}

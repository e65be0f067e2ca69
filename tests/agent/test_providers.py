"""What goes to Gemini and to an OpenAI-compatible server, through their real clients, to a stand-in on loopback."""

import json
import re
from base64 import b64decode, b64encode, urlsafe_b64decode
from io import BytesIO

import pytest
from google.genai import types
from PIL import Image

from agent.model.budget import Trouble
from tests.rig.model import draft
from tests.rig.provider import called, completed, failed, out_of_quota, said

# What google-genai documents for JSON schemas, under `GenerateContentConfig.response_json_schema`.
KEYWORDS = {"type", "format", "description", "enum", "items", "minItems", "maxItems", "minimum", "maximum", "anyOf"}
KEYWORDS |= {"properties", "additionalProperties", "required"}
SIGNATURE = b"\xfb\xff\x00 not text"
LOOSE = "mah, una storia lunga quella del mercato"


def nodes(schema):
    yield schema
    inside = [*schema.get("properties", {}).values(), *schema.get("anyOf", ()), schema.get("items")]
    for inner in filter(None, inside):
        yield from nodes(inner)


async def test_tools_are_declared_within_what_gemini_documents(gemini, anna):
    gemini.answers = [said("Mah.")]
    await anna.say(LOOSE)
    [tool] = gemini.asked[0]["tools"]
    for declared in map(types.FunctionDeclaration.model_validate, tool["functionDeclarations"]):
        assert re.fullmatch("[a-z_]{1,64}", declared.name)
        assert declared.description
        assert declared.parameters_json_schema["type"] == "object"
        for node in nodes(declared.parameters_json_schema):
            assert node.keys() <= KEYWORDS, declared.name
            assert node.get("type") != "array" or node["items"]


async def test_the_team_asks_for_json_with_no_tools_and_little_thinking(gemini, anna):
    gemini.answers = [said(json.dumps(draft("Frittata", ("uova", 2, "piece")))), said('{"note": "Bene."}')]
    await anna.say("/add 2 uova")
    assert "Bene." in (await anna.say("/cook")).card.text
    for request in gemini.asked:
        config = types.GenerationConfig.model_validate(request["generationConfig"])
        assert (config.response_mime_type, config.temperature, request.get("tools")) == ("application/json", None, None)
        assert config.thinking_config.thinking_level == "LOW"
        assert not re.search(r"\$ref|additional_?[pP]roperties", json.dumps(request["generationConfig"]))


@pytest.mark.parametrize(
    ("name", "level"),
    [
        ("gemini-flash-latest", "LOW"),
        ("models/gemini-3.8-flash", "LOW"),
        ("gemini-2.5-pro", None),
        ("gemma-4-31b", None),
    ],
)
async def test_a_thinking_level_goes_to_the_models_that_take_one(provider, name, level):
    provider.answers = [said("ok")]
    assert (await provider.ask(name)).tokens_out == 10
    config = types.GenerationConfig.model_validate(provider.asked[0].get("generationConfig", {}))
    assert (config.thinking_config and config.thinking_config.thinking_level) == level


async def test_a_thought_signature_goes_back_as_it_came_in_the_turn_and_after_it(gemini, anna):
    signed = called("read_pantry") | {"thoughtSignature": b64encode(SIGNATURE).decode()}
    gemini.answers = [said(signed, called("load_memory", query="mercato")), said("Vuota."), said("Mah.")]
    await anna.say(LOOSE)
    await anna.say(LOOSE + ", davvero")
    for request in gemini.asked[1:]:
        contents = request["contents"]
        at = next(at for at, content in enumerate(contents) if content["role"] == "model")
        assert urlsafe_b64decode(contents[at]["parts"][0]["thoughtSignature"]) == SIGNATURE
        assert [part["functionResponse"]["name"] for part in contents[at + 1]["parts"]] == [
            "read_pantry",
            "load_memory",
        ]
    assert "functionResponse" in gemini.asked[1]["contents"][-1]["parts"][0], "text after it would begin a new turn"


async def test_thoughts_never_reach_the_chat(gemini, anna):
    gemini.answers = [said({"text": "Let me think.", "thought": True}, "Mah.")]
    assert (await anna.say(LOOSE)).text == "Mah."


async def test_a_photo_goes_inline_as_a_jpeg(gemini, anna):
    Image.new("RGB", (64, 64)).save(picture := BytesIO(), "PNG")
    gemini.answers = [said(json.dumps({"kind": "other", "rows": [], "foods": [], "text": ""}))]
    await anna.say(photo=[anna.upload(picture.getvalue(), width=64, height=64)])
    blob = gemini.asked[0]["contents"][0]["parts"][0]["inlineData"]
    assert types.Blob.model_validate(blob).mime_type == "image/jpeg"
    assert b64decode(blob["data"], altchars="-_").startswith(b"\xff\xd8")


async def test_a_call_that_is_repeated_in_one_turn_books_once(gemini, anna):
    bought = said(called("record_stock", what="bought", foods=["6 uova"]))
    gemini.answers = [bought, bought, bought, said("Bene.")]
    await anna.say(f"{LOOSE}, con 6 uova")
    assert await anna.stock() == {"egg": 6}
    await anna.say(f"{LOOSE}, con altre 6 uova")
    assert await anna.stock() == {"egg": 12}


@pytest.mark.parametrize(
    ("answer", "trouble"),
    [
        ({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, Trouble.EMPTY),
        ({"candidates": [{"finishReason": "SAFETY"}]}, Trouble.EMPTY),
        ({"candidates": [{"finishReason": "MALFORMED_FUNCTION_CALL"}]}, Trouble.EMPTY),
        (said("Half a sent", finish="MAX_TOKENS"), Trouble.EMPTY),
        (said("Somebody's recipe", finish="RECITATION"), Trouble.EMPTY),
        (said(), Trouble.EMPTY),
        ({}, Trouble.EMPTY),
        (failed(400, "API key not valid. Please pass a valid API key."), Trouble.KEY),
        (failed(400, "User location is not supported.", status="FAILED_PRECONDITION"), Trouble.KEY),
        (failed(400, "Unknown name.", status="INVALID_ARGUMENT"), Trouble.REJECTED),
        (failed(402, "Your prepayment credits are depleted."), Trouble.QUOTA),
        (failed(403), Trouble.KEY),
        (failed(404), Trouble.RETIRED),
        (failed(429), Trouble.QUOTA),
        (out_of_quota("PerMinute", "41s"), Trouble.QUOTA),
        (out_of_quota("PerDay", "0.01s"), Trouble.QUOTA),
    ],
)
async def test_each_way_for_gemini_to_fail_is_named_after_one_request(provider, answer, trouble):
    provider.answers = [answer]
    assert ((await provider.ask(fallback=None)).trouble, len(provider.asked)) == (trouble, 1)


async def test_a_quota_that_is_about_to_come_back_is_waited_for_once(provider):
    soon = out_of_quota("PerMinute", "0.01s")
    provider.answers = [soon, said("ok"), soon, soon]
    assert [(await provider.ask(fallback=None)).trouble for _ in range(2)] == [None, Trouble.QUOTA]


async def test_a_local_servers_thinking_and_unparsed_calls_stay_out_of_the_chat(provider, use, anna):
    use(provider.choice("openai/local"))
    provider.answers = [completed("<think>\nHm.\n</think>\nMah."), completed('<tool_call>{"name": "x"}</tool_call>')]
    provider.answers += [completed("Boh.")]
    assert [(await anna.say(LOOSE)).text.splitlines()[0] for _ in range(2)] == ["Mah.", "Boh."]


async def test_a_whole_call_in_tags_that_the_server_missed_is_made_once(provider, use, anna):
    use(provider.choice("openai/local"))
    written = '<tools>\n{"name": "record_stock", "arguments": {"what": "bought", "foods": ["6 uova"]}}\n</tools>'
    provider.answers = [completed(written), completed("Mah.")]
    assert len(await anna.say(LOOSE)) == 1
    assert await anna.stock() == {"egg": 6}
    await anna.say(LOOSE)
    made, result = provider.asked[1]["messages"][-4:-2]
    assert made["tool_calls"][0]["id"] == result["tool_call_id"] != ""


async def test_a_call_that_is_written_out_instead_of_made_is_not_shown(gemini, anna):
    gemini.answers = [said(called("update_dinner", minutes=20)), *[said("complete_task 1")] * 2]
    assert len(await anna.say(LOOSE)) == 1
    assert "complete_task" not in (await anna.say(LOOSE)).text
    assert all(content["parts"] for content in gemini.asked[-1]["contents"])

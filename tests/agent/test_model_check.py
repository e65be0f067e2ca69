"""What `doctor` asks of the model, and what it says of the answers."""

import json

import pytest

from bot.monitoring.model_check import check_model
from bot.rendering.markup import plain
from bot.rendering.words import Words
from kitchen.value import Refusal
from tests.rig.model import draft
from tests.rig.provider import KEY, called, completed, failed, out_of_quota, said, tool_call

RECIPE, NOTE = json.dumps(draft("Frittata", ("uova", 2, "piece"))), '{"note": "Bene."}'
SOUND = [said(called("read_pantry")), said("Due."), said(RECIPE), said(NOTE)]


async def report(choice, language="en"):
    words = Words(language)
    try:
        line, warnings = await check_model(choice, words)
    except Refusal as refusal:
        return ["FAIL " + plain(words.refusal(refusal))]
    return [plain(one) for one in (line, *warnings)]


async def test_it_sends_the_tools_and_schemas_that_the_product_does(gemini, anna):
    gemini.answers = SOUND * 2
    [line] = await report(gemini.choice())
    assert line.startswith("Model: gemini-3.5-flash took the tools")
    await anna.say("/add 2 uova")
    await anna.say("mah, una storia lunga quella del mercato")
    await anna.say("/cook")
    shapes = [(request.get("tools"), request["generationConfig"]) for request in gemini.asked]
    assert shapes[:4] == shapes[4:]
    assert "functionResponse" in gemini.asked[1]["contents"][-1]["parts"][0]


@pytest.mark.parametrize(
    ("answers", "words"),
    [
        ([failed(402, "Your credits are depleted.")] * 2, ["credit is spent", "402 Your credits are depleted."]),
        ([failed(400, "Location <x> is not supported.", status="FAILED_PRECONDITION")], ["billing", "Location <x>"]),
        ([failed(404, "No such model.")], ["UBALDO_MODEL", "No such model."]),
        ([failed(403, f"Consumer {KEY} is suspended.")], ["GOOGLE_API_KEY", "Consumer *** is suspended."]),
        ([out_of_quota("PerDay", "3s")] * 2, ["gemini-3.5-flash failed", "exceeded your current quota"]),
        ([SOUND[0], failed(400, "A signature is missing.")], ["a tool's result", "A signature is missing."]),
        ([*SOUND[:2], said("Fry two eggs.")], ["the Chef's recipe", "not in the form", "Fry two eggs."]),
        ([*SOUND[:3], failed(400, "No nullable here.")], ["the Nutritionist's note", "No nullable here."]),
        ([{"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}], ["with tools", "PROHIBITED_CONTENT"]),
    ],
)
async def test_a_failure_names_the_request_the_remedy_and_the_providers_reason(provider, answers, words):
    provider.answers = list(answers)
    [line] = await report(provider.choice())
    assert [word for word in ("FAIL", *words) if word not in line] == [], line


async def test_a_gateways_account_of_the_real_provider_is_shown_in_italian_too(provider):
    refusal = failed(400, "Provider returned error", metadata={"raw": "JSON mode is not enabled"})
    provider.answers = [completed(None, tool_calls=[tool_call("read_pantry")]), completed("Due."), refusal]
    [line] = await report(provider.choice("openai/some"), "it")
    assert "alla ricetta dello Chef" in line
    assert "JSON mode is not enabled" in line


async def test_a_spent_day_is_a_warning_while_flash_lite_works(provider):
    provider.answers = [out_of_quota("PerDay", "3s"), *SOUND]
    line, warning = await report(provider.choice())
    assert "gemini-3.5-flash-lite took the tools" in line
    assert "exceeded your current quota" in warning


async def test_a_model_that_calls_no_tool_is_warned_of(provider):
    provider.answers = [*map(completed, ["Six, I think.", RECIPE, NOTE])]
    _, warning = await report(provider.choice("openai/local"))
    assert "did not call a tool" in warning

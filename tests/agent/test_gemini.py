"""When Gemini's quota or credit runs out."""

import json
from base64 import urlsafe_b64decode
from types import SimpleNamespace

import pytest
from google.genai import types

from agent.model import gemini as connection
from agent.model.budget import Trouble
from bot.access import owners_code
from tests.rig.model import draft
from tests.rig.provider import called, failed, out_of_quota, said

FLASH, LITE = "gemini-3.5-flash", "gemini-3.5-flash-lite"
LOOSE = "mah, una storia lunga quella del mercato"
SPENT = out_of_quota("PerDay", "3s")


@pytest.mark.parametrize(("refusal", "seconds"), [(SPENT, 3600), (out_of_quota("PerMinute", "41s"), 41)])
async def test_flash_lite_answers_until_the_chosen_model_is_worth_asking_again(
    gemini, anna, monkeypatch, refusal, seconds
):
    gemini.answers = [refusal, said("Mah."), said("Boh."), said("Eh.")]
    for now, answer in [(0, "Mah."), (seconds - 1, "Boh."), (seconds, "Eh.")]:
        monkeypatch.setattr(connection, "time", SimpleNamespace(monotonic=lambda now=now: now))
        assert (await anna.say(LOOSE)).text == answer
    assert gemini.models == [FLASH, LITE, LITE, FLASH]
    assert gemini.asked[1] == gemini.asked[0]


async def test_flash_lite_stands_in_for_a_model_that_stays_overloaded(gemini, anna):
    gemini.answers = [*[failed(503, "The model is overloaded.")] * 3, said("Mah."), said("Boh.")]
    assert [(await anna.say(LOOSE)).text for _ in range(2)] == ["Mah.", "Boh."]
    assert gemini.models == [FLASH] * 3 + [LITE] * 2


async def test_flash_lite_cooks_before_the_cookbook_does(gemini, anna):
    gemini.answers = [SPENT, said(json.dumps(draft("Frittata mia", ("uova", 2, "piece")))), said('{"note": "Bene."}')]
    await anna.say("/add 2 uova")
    assert "Frittata mia" in (await anna.say("/cook")).card.text
    assert gemini.models == [FLASH, LITE, LITE]


async def test_with_both_spent_the_cookbook_cooks(gemini, anna):
    gemini.answers = [SPENT, SPENT]
    await anna.say("/add 2 uova")
    assert "uova" in (await anna.say("/cook")).card.text
    assert gemini.models == [FLASH, LITE]


@pytest.mark.parametrize(("name", "refusal"), [(LITE, SPENT), (f"models/{LITE}", SPENT), (FLASH, failed(402))])
async def test_no_second_model_is_asked_where_it_would_be_refused_too(provider, name, refusal):
    provider.answers = [refusal]
    assert ((await provider.ask(name)).trouble, len(provider.asked)) == (Trouble.QUOTA, 1)


async def test_a_call_of_an_older_model_is_marked_so_that_flash_lite_takes_it(provider, use, anna):
    use(provider.choice("gemini-2.5-pro"))
    provider.answers = [said(called("read_pantry")), SPENT, said("Vuota.")]
    assert (await anna.say(LOOSE)).text == "Vuota."
    to_the_older, to_lite = (request["contents"][-2]["parts"][0] for request in provider.asked[1:])
    assert "thoughtSignature" not in to_the_older
    assert urlsafe_b64decode(to_lite["thoughtSignature"]) == b"skip_thought_signature_validator"


async def test_a_request_that_is_written_out_says_what_the_clients_own_would(gemini, anna, monkeypatch):
    send = connection.GeminiWithFallback._send

    async def both_ways(model, request):
        with monkeypatch.context() as patch:
            patch.setattr(connection, "_written_out", lambda request: request)
            await send(model, request)
        return await send(model, request)

    monkeypatch.setattr(connection.GeminiWithFallback, "_send", both_ways)
    gemini.answers = [said(called("read_pantry"))] * 2 + [said("Vuota.")] * 2
    assert (await anna.say(LOOSE)).text == "Vuota."
    theirs, ours = gemini.asked[2:]
    theirs["tools"], ours["tools"] = ([*map(types.Tool.model_validate, one["tools"])] for one in (theirs, ours))
    assert ours == theirs


@pytest.mark.parametrize(
    ("refusal", "word"), [(failed(402), "quota"), (failed(400, status="FAILED_PRECONDITION"), "chiave")]
)
async def test_the_owner_hears_of_spent_credit_and_of_a_refused_country(gemini, trattoria, anna, refusal, word):
    await anna.say(f"/start {await owners_code(trattoria.store)}")
    gemini.answers = [refusal]
    await anna.say(LOOSE)
    await trattoria.app.alarms.find_owner()
    since = len(anna.shown)
    await trattoria.app.alarms.deliver()
    assert [word in alarm.text for alarm in anna.shown[since:]] == [True]

"""Barcodes in the chat, against a stand-in for Open Food Facts on a loopback port."""

import json

import pytest
from aiohttp import web as server
from aiohttp.test_utils import TestServer

from bot.web.open_food_facts import READS_A_MINUTE
from kitchen.importers.products import barcode
from tests.rig.packs import photo

PASTA, UNKNOWN = "8001234567897", "96385074"
SPAGHETTI = {
    "product_name_it": "Spaghetti",
    "brands": "Rossi & Figli",
    "product_quantity": "500",
    "product_quantity_unit": "g",
    "allergens_tags": ["en:gluten"],
    "traces_tags": ["en:soybeans"],
}


class Facts:
    def __init__(self):
        self.requests, self.trouble = [], None

    async def answer(self, request):
        self.requests.append(request)
        if self.trouble:
            return server.Response(**self.trouble)
        if request.match_info["code"] == PASTA:
            return server.json_response({"status": 1, "product": SPAGHETTI})
        return server.json_response({"status": 0}, status=404)


@pytest.fixture
async def facts(web, monkeypatch):
    facts, app = Facts(), server.Application()
    app.router.add_get("/api/v2/product/{code}", facts.answer)
    async with TestServer(app, host="127.0.0.1") as running:
        monkeypatch.setenv("UBALDO_OFF_URL", str(running.make_url("")))
        monkeypatch.setenv("UBALDO_OFF_CONTACT", "anna@example.org")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield facts


async def test_a_photographed_barcode_brings_name_pack_and_allergens_and_waits_for_a_tap(anna, facts):
    seen = await anna.say(photo=[anna.upload(photo(PASTA, tilt=15), width=900, height=700)])
    assert "Spaghetti Rossi & Figli" in seen.text
    assert "soia" in seen.card.text
    assert not await anna.stock()
    await anna.tap(seen.card)
    assert await anna.stock() == {"spaghetti": 500}
    assert "soy" in (await anna.export())["labels"]["spaghetti"]["allergens"]
    [request] = facts.requests
    assert request.headers["User-Agent"].startswith("Ubaldo/")
    assert request.headers["User-Agent"].endswith("(anna@example.org)")
    assert "allergens_tags" in request.query["fields"].split(",")


async def test_a_product_is_looked_up_once_a_month_for_all_households(trattoria, anna, facts):
    assert (await anna.say(PASTA)).card
    assert (await trattoria.person("Marco").say(PASTA)).card
    assert len(facts.requests) == 1
    await trattoria.wait(days=31)
    await anna.say(PASTA)
    assert len(facts.requests) == 2


async def test_an_unknown_code_is_asked_about_once_and_only_that_household_learns_it(trattoria, anna, facts):
    assert "non lo conosco" in (await anna.say(UNKNOWN)).text
    await anna.tap((await anna.say("350 g di marmellata")).card)
    await anna.tap((await anna.say(UNKNOWN)).card)
    assert await anna.stock() == {"jam": 700}
    assert "non lo conosco" in (await trattoria.person("Marco").say(UNKNOWN)).text
    assert len(facts.requests) == 1


async def test_undo_takes_back_what_a_code_was_said_to_be(anna):
    learned, _ = await anna.say(f"{UNKNOWN} 350 g di marmellata")
    assert (await anna.export())["products"][UNKNOWN]["food"] == "jam"
    await anna.tap(learned, "Annulla")
    assert (await anna.export())["products"] == {}


@pytest.mark.parametrize("words", ["non lo so", "cosa cucino?", "ho comprato 6 uova"])
async def test_another_sentence_is_not_the_name_of_the_product(anna, words):
    await anna.say(UNKNOWN)
    await anna.say(words)
    assert (await anna.export())["products"] == {}


async def test_what_the_household_says_of_a_code_comes_before_the_database_and_moves_with_its_export(
    trattoria, anna, facts
):
    await anna.say(f"{PASTA} 1 kg di penne")
    marco, export = trattoria.person("Marco"), json.dumps(await anna.export()).encode()
    await marco.tap((await marco.say(document=marco.upload(export, file_name="ubaldo.json"))).card)
    await marco.tap((await marco.say(PASTA)).card)
    assert (await marco.stock(), facts.requests) == ({"penne": 1000}, [])


@pytest.mark.parametrize("trouble", [{"status": 503}, {"status": 429}, {"text": "<html>"}, {"body": bytes(2**21)}])
async def test_a_failure_is_said_not_cached_and_not_retried_for_a_minute(trattoria, anna, facts, trouble):
    facts.trouble = trouble
    assert "Riprova tra un minuto" in (await anna.say(PASTA)).text
    facts.trouble = None
    assert not (await anna.say(PASTA)).card
    await trattoria.wait(seconds=61)
    assert (await anna.say(PASTA)).card
    assert len(facts.requests) == 2


async def test_the_installation_keeps_within_the_rate_limit(trattoria, facts):
    codes = filter(None, (barcode(str(number)) for number in range(8_001_000_000_000, 8_001_000_000_170)))
    for code in codes:
        seen = await trattoria.person().say(code)
    assert len(facts.requests) == READS_A_MINUTE
    assert "non posso chiedere" in seen.text


async def test_codes_are_typed_as_they_are_printed_or_several_at_once(anna):
    await anna.say(f"{PASTA} 500 g di spaghetti")
    assert "500 g di spaghetti" in (await anna.say("8 001234 567897")).card.text
    assert "1 kg di spaghetti" in (await anna.say(f"{PASTA}\n{PASTA}")).card.text
    assert "cifra sbagliata" in (await anna.say("8001234567890")).text

"""Nobody is left believing in a change that did not happen."""

import pytest

from tests.rig.model import call

LOOSE = "mah, una storia lunga quella del mercato"
NOTHING = "Non ho segnato niente"


async def test_plain_chat_costs_one_call_and_is_shown_as_it_is(anna, model):
    model.will("ubaldo", "Il sale va aggiunto alla fine.")
    assert (await anna.say(LOOSE)).text == "Il sale va aggiunto alla fine."
    assert model.roles == ["ubaldo"]


async def test_a_model_that_only_says_so_gets_one_chance_to_do_it(anna, model):
    model.will("ubaldo", "Ho aggiunto le uova.", call("record_stock", what="bought", foods=["6 uova"]))
    seen = await anna.say(LOOSE)
    assert await anna.stock() == {"egg": 6}
    assert "Ho aggiunto" not in seen.text
    assert NOTHING not in seen.text


async def test_a_claim_that_is_repeated_is_neither_shown_nor_remembered(anna, model):
    model.will("ubaldo", "Te lo ricordo domani.", "Tranquilla. Te lo ricordo domani.")
    seen = await anna.say(LOOSE)
    assert (NOTHING in seen.text, "domani" in seen.text, "Tranquilla" in seen.text) == (True, False, False)
    await anna.say(LOOSE)
    assert "Te lo ricordo" not in model.asked[-1][1]


async def test_a_claim_that_comes_back_in_other_words_is_contradicted(anna, model):
    model.will("ubaldo", "Segnato.", "Dormi tranquilla.")
    assert NOTHING in (await anna.say(LOOSE)).text
    assert model.asked[-1][1].rpartition("</CHECK>")[2].count(LOOSE) == 1


@pytest.mark.parametrize("first", [call("read_pantry"), call("add_task", text="polpo", due="boh")])
async def test_a_tool_that_only_read_or_failed_backs_no_claim(anna, model, first):
    model.will("ubaldo", first, "Segnato.", "Segnato.")
    assert NOTHING in (await anna.say(LOOSE)).text


@pytest.mark.parametrize(
    "garbled",
    [
        '<tool_call name="record_stock" arguments={}>',
        '<tools>\n{"name": "remember"}\n</tools>',
        "<FACTS>Anna</FACTS> Ecco.",
        '{ "about": "Anna" }',
        'plan(action="show_plan")',
    ],
)
async def test_what_is_not_speech_is_never_shown(anna, model, garbled):
    model.will("ubaldo", garbled, call("record_stock", what="bought", foods=["6 uova"]))
    assert len(await anna.say(LOOSE)) == 1
    assert await anna.stock() == {"egg": 6}


async def test_a_note_about_food_does_not_pass_for_a_rule(anna, model):
    model.will("ubaldo", call("remember", key="stasera", value="niente carne né pesce"))
    assert "solo un appunto" in (await anna.say(LOOSE)).text


async def test_one_change_does_not_back_a_claim_of_another(anna, model):
    bought = call("record_stock", what="bought", foods=["6 uova"])
    model.will("ubaldo", ["Ho messo il caffè in lista. Tienile al fresco.", bought])
    seen = await anna.say(LOOSE)
    assert ("Tienile al fresco." in seen.text, "caffè" in seen.text, len(model.roles)) == (True, False, 1)


async def test_a_request_that_no_tool_met_is_flagged_whatever_the_answer(anna, model):
    model.will("ubaldo", "Contaci.")
    seen = await anna.say(f"{LOOSE}; quella cosa lì, poi, segnatela")
    assert (len(seen), "Contaci." in seen.text, NOTHING in seen.text) == (1, True, True)


async def test_an_allergy_that_no_tool_took_is_flagged(anna, model):
    told = f"{LOOSE}, e salta fuori una specie di allergia"
    model.will("ubaldo", call("record_stock", what="bought", foods=["6 uova"]))
    assert "Quale cibo?" in (await anna.say(told)).text
    model.will("ubaldo", call("remember", key="allergy", value="kiwi"))
    assert "segnato niente" not in (await anna.say(told)).text
    assert (await anna.say("secondo te da dove vengono le allergie?")).text == "Mah."


async def test_a_note_a_language_and_a_finished_task_are_said_back_by_code(anna, model):
    await anna.say("/remind chiamare Gino")
    model.will(
        "ubaldo", [call("remember", key="città", value="Viareggio"), call("tasks", action="complete_task", number=1)]
    )
    seen = await anna.say(LOOSE)
    assert ("Viareggio" in seen.text, "chiamare Gino" in seen.text) == (True, True)
    model.will("ubaldo", call("remember", key="language", value="english"))
    assert "English" in (await anna.say(LOOSE)).text

"""One message gets one answer, one question and one Undo, whatever it touches."""

import re

import pytest

from bot.feature import all_features
from bot.rendering.words import messages
from kitchen.actions.action import Risk, Source, all_actions
from kitchen.data import LANGUAGES
from tests.rig.model import call

LOOSE = "mah, una storia lunga quella del mercato"
KEPT = ("pantry", "shopping", "plan", "guests", "recipes", "minimums", "rules")


async def kept(person):
    export = await person.export()
    return {name: export[name] for name in KEPT} | {"tasks": export["person"]["tasks"]}


def test_every_action_has_one_handler():
    assert set(all_actions().values()) == set(all_features().handlers)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_change_can_be_described(language):
    changes = {name: kind for name, kind in all_actions().items() if kind.risk is not Risk.READS}
    plain = [name for name, kind in changes.items() if kind not in all_features().describers]
    assert [name for name in plain if name.replace(".", ".action.", 1) not in messages(language)] == []


def test_nothing_that_a_model_asks_for_takes_away_unconfirmed():
    losses = [kind for kind in all_actions().values() if kind.risk in (Risk.TAKES_AWAY, Risk.GRAVE)]
    assert len(losses) > 20
    assert all(kind.model_construct().needs_a_yes(Source.MODEL) for kind in losses)


async def test_one_undo_takes_back_stock_list_plan_people_and_reminders(trattoria, anna, model):
    await anna.say("/add 6 uova")
    before = await kept(anna)
    model.will(
        "ubaldo",
        [
            call("record_stock", what="bought", foods=["2 limoni"]),
            call("add_to_list", things=["sapone"]),
            call("plan", action="pin_meal", day="2026-03-13", dish="pizza da Gino"),
            call("table", action="add_diners", people=[{"name": "Pia"}]),
            call("add_task", text="chiamare Gino", due="2026-03-10T19:00"),
        ],
    )
    seen = await anna.say(LOOSE)
    after = await kept(anna)
    assert len(seen) == 1
    assert [name for name in before if before[name] != after[name]] == ["pantry", "shopping", "plan", "guests", "tasks"]
    await anna.say("/undo")
    assert await kept(anna) == before
    assert "Gino" not in (await anna.answers(hours=2)).text


async def test_undo_means_the_last_change_whatever_it_touched(anna):
    await anna.say("/add 6 uova")
    await anna.say("/buy latte")
    await anna.say("/pantry")
    await anna.say("/undo")
    assert (await anna.stock(), (await anna.export())["shopping"]) == ({"egg": 6}, [])


async def test_a_part_that_cannot_be_done_is_named_and_the_rest_is_done(anna):
    await anna.say("/add 2 uova")
    seen = await anna.say("ho usato 5 uova e metti il pane in lista")
    assert (len(seen), "uova" in seen.text, await anna.stock()) == (1, True, {"egg": 2})
    assert [line["food"] for line in (await anna.export())["shopping"]] == ["bread"]


async def test_a_question_survives_a_look_at_something_else(anna, model):
    await anna.say("/add 6 uova")
    model.will("ubaldo", call("record_stock", what="used", foods=["2 uova"]))
    await anna.say(LOOSE)
    await anna.say("/list")
    await anna.say("sì")
    assert await anna.stock() == {"egg": 4}


async def test_a_change_that_still_waits_is_brought_up_before_the_next_card(anna, model):
    await anna.say("/add 6 uova, 1 l di latte")
    model.will("ubaldo", call("record_stock", what="finished", foods=["latte"]))
    await anna.say(LOOSE)
    *_, question, card = await anna.say("/cook")
    assert ("latte" in question.text, "🍳" in card.text) == (True, True)
    await anna.tap(question)
    assert await anna.stock() == {"egg": 6}


async def test_a_word_after_the_card_means_the_card_and_not_the_question_above_it(anna, model):
    await anna.say("/add 6 uova, 1 l di latte")
    model.will("ubaldo", call("record_stock", what="finished", foods=["latte"]))
    await anna.say(LOOSE)
    await anna.say("/cook")
    await anna.say("fatto")
    assert await anna.stock() == {"egg": 4, "milk": 1000}


async def test_an_empty_list_in_private_offers_the_groups(trattoria, anna):
    here, _ = await trattoria.group(anna, trattoria.person("Marco"))
    await here.say("/buy pane")
    await anna.tap((await anna.say("/list"))[0], "Casa")
    assert "pane" in (await anna.say("/list")).text


async def test_a_guess_that_was_ignored_is_not_brought_up_again(anna):
    await anna.say("/add 6 uova")
    assert (await anna.say("boh quelle zucchine là"))[0].buttons
    assert ["🍳" in message.text for message in await anna.say("/cook")] == [True]


async def test_a_question_whose_food_has_been_told_of_since_is_not_brought_up(trattoria, anna, stocked):
    assert (await anna.say("ho usato del pollo"))[-1].keyboard
    await trattoria.wait(minutes=1)
    await anna.say("il pollo è finito")
    assert "in sospeso" not in (await anna.say("/cook")).text


async def test_a_command_may_follow_his_name(anna, stocked):
    assert "riso" in (await anna.say("ubaldo /dispensa")).text


async def test_of_two_changes_the_refused_one_is_named_with_its_reason(anna):
    await anna.say("/add 2 uova")
    text = (await anna.say("ho usato 9 uova e metti il pane in lista")).text
    assert re.search(r"togliere 9 uova\. I conti non tornano.*solo 2", text, re.DOTALL), text


async def test_what_is_undone_is_told_by_the_names_of_its_foods_and_people(anna):
    for text in ("/buy pane, latte", "/drop pane, latte"):
        await anna.say(text)
    assert "pane e latte" in (await anna.say("/undo")).text
    for text in ("/guest Luca", "/guest Sara", "stasera solo Luca e Sara"):
        await anna.say(text)
    assert "Luca e Sara" in (await anna.say("/undo")).text


async def test_a_diner_whom_a_reminder_names_is_not_offered_a_place(anna):
    await anna.say("/guest Luca")
    await anna.say("Luca stasera non c'è")
    (answer,) = await anna.say("ricordami stasera alle 21 di chiamare Luca")
    assert ("chiamare Luca" in answer.text, "Faccio così?" in answer.text) == (True, False)

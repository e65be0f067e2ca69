"""Several things in one message. Today is Tuesday 10 March 2026."""

import pytest

from tests.rig.groups import edit


@pytest.fixture
async def anna(anna):
    await anna.say("/add 6 uova, 4 zucchine, 1 l di latte")
    return anna


@pytest.mark.parametrize(
    "message",
    [
        "ho usato 2 uova, metti il pane in lista e ricordami tra 10 minuti di spegnere il forno",
        "I used 2 eggs. Put bread on the list, and remind me in 10 minutes to turn the oven off",
    ],
)
async def test_each_clause_is_done_once_with_no_model_call(anna, model, message):
    await anna.say(message)
    export = await anna.export()
    assert ((await anna.stock())["egg"], len(export["shopping"]), len(export["person"]["tasks"])) == (4, 1, 1)
    assert model.roles == []


async def test_a_clause_that_reads_like_a_described_food_stands_by_itself(anna):
    await anna.say("I bought 3 apples. I opened the milk.")
    assert {row["food"] for row in (await anna.export())["pantry"] if row["opened"]} == {"milk"}


async def test_a_dinner_among_the_clauses_costs_its_two_calls(anna, model):
    assert (await anna.say("metti il pane in lista, poi proponi una cena")).card
    assert model.roles == ["chef", "nutritionist"]


async def test_one_strange_clause_sends_all_of_it_to_the_model(anna, model):
    await anna.say("ho usato 2 uova, però era solo un sogno")
    assert (await anna.stock())["egg"] == 6
    assert model.roles == ["ubaldo"]


async def test_with_no_model_what_was_understood_waits_for_a_tap(anna):
    (offer,) = await anna.say("ho usato 2 uova, poi domani vediamo per la faccenda del 730")
    assert (await anna.stock())["egg"] == 6
    button = offer.button("success")
    assert "730" in offer.text
    await anna.tap(offer, button)
    await anna.tap(offer, button)
    assert (await anna.stock())["egg"] == 4


async def test_a_clause_that_is_refused_leaves_the_others_done(anna):
    assert "non tornano" in (await anna.say("metti il pane in lista. Ho usato 20 uova")).text
    assert (await anna.stock("shopping"), (await anna.stock())["egg"]) == ({"bread": None}, 6)


@pytest.mark.parametrize(
    "message", ["siamo in 3, cosa cucino?", "stasera siamo in 3 e cosa cucino", "ho 6 uova cosa cucino"]
)
async def test_a_request_for_dinner_may_follow_other_news(anna, model, message):
    assert (await anna.say(message)).card
    assert "ubaldo" not in model.roles


@pytest.mark.parametrize(
    "message",
    [
        "non ho comprato il pane, latte e 2 mele",
        "sabato siamo in 6, ho 20 minuti",
        "metti il pane in lista per i ragazzi, sono celiaci",
        "ho usato 2 uova, no",
    ],
)
async def test_a_clause_that_leans_on_another_is_not_read_alone(anna, model, message):
    await anna.say("/buy pane")
    await anna.say(message)
    assert model.roles == ["ubaldo"]


async def test_an_edit_does_not_book_a_clause_twice(anna):
    message = anna.message("metti 2 limoni in lista, ho usato 2 uova")
    await anna.place.push(message=message)
    await anna.answers()
    await edit(anna, message, "metti 2 limoni in lista, ho usato 3 uova")
    assert (await anna.stock())["egg"] == 3
    assert await anna.stock("shopping") == {"lemon": 2}


async def test_talk_in_between_ends_the_topic_that_a_correction_would_lean_on(anna):
    await anna.say("ho usato 2 uova")
    await anna.say("che traffico oggi in tangenziale")
    await anna.say("anzi 3")
    assert (await anna.stock())["egg"] == 4


async def test_foods_after_another_verb_are_not_taken_with_those_before_it(anna):
    await anna.say("ho usato 2 uova. compra latte e 2 zucchine")
    assert ((await anna.stock())["egg"], (await anna.stock())["courgette"]) == (4, 4)
    assert set(await anna.stock("shopping")) == {"milk", "courgette"}

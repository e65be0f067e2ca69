"""Writing the list a thought at a time, and coming home with most of it."""

import pytest

LIST = {"egg": 6, "milk": None, "bread": None}


@pytest.fixture
async def anna(anna):
    await anna.say("/buy 6 uova, latte, pane")
    return anna


async def test_a_weeks_shopping_is_put_away_in_two(anna):
    sheet = (await anna.say("/list"))[-1]
    await anna.press(sheet, button := sheet.button("Preso tutto"))
    await anna.tap(sheet, button)
    assert (await anna.stock())["egg"] == 6
    assert await anna.stock("shopping") == {}


async def test_nobody_bought_what_was_listed_after_they_looked(trattoria, anna):
    sheet = (await anna.say("/list"))[-1]
    await trattoria.wait(hours=4)
    await anna.say("/buy riso")
    answer = (await anna.tap(sheet, "Preso tutto")).text
    assert ("è cambiata" in answer, "riso" in answer) == (True, True)
    assert await anna.stock() == {}


@pytest.mark.parametrize(
    "sentences",
    [
        ["ho comprato tutto tranne le uova"],
        ["got everything except the eggs"],
        ["/tick uova", "preso tutto a parte le uova"],
        ["got the lot", "they didn't have eggs"],
        ["/tick uova, latte, pane", "le uova non c'erano", "spesa fatta"],
        ["/list", "got the milk", "ho preso il pane", "spesa fatta"],
        ["/list", "/tick latte, pane", "that's everything"],
    ],
)
async def test_what_was_not_found_stays_on_the_list(anna, sentences):
    for sentence in sentences:
        await anna.say(sentence)
    assert (await anna.stock()).keys() == {"milk", "bread"}
    assert await anna.stock("shopping") == {"egg": 6}


@pytest.mark.parametrize(
    "sentence", ["got everything except 2 eggs", "ho preso tutto tranne il riso", "that's everything", "done shopping"]
)
async def test_nothing_is_put_away_on_a_guess(anna, sentence):
    await anna.say(sentence)
    assert await anna.stock() == {}
    assert await anna.stock("shopping") == LIST


@pytest.mark.parametrize(
    ("sentence", "listed"),
    [
        ("oh and rice", LIST | {"rice": None}),
        ("add rice and coffee", LIST | {"rice": None, "coffee": None}),
        ("anche il riso", LIST | {"rice": None}),
        ("make that 12 eggs", LIST | {"egg": 12}),
        ("change the eggs to 12", LIST | {"egg": 12}),
        ("porta il latte a 2 litri", LIST | {"milk": 2000}),
        ("anzi 4 uova", LIST | {"egg": 4}),
        ("actually scrap the eggs", {"milk": None, "bread": None}),
        ("anzi niente pane", {"egg": 6, "milk": None}),
        ("running low on coffee, add it to the list", LIST | {"coffee": None}),
    ],
)
async def test_an_afterthought_changes_the_list_and_is_undone(anna, sentence, listed):
    await anna.say(sentence)
    assert await anna.stock("shopping") == listed
    assert await anna.stock() == {}
    await anna.say("/undo")
    assert await anna.stock("shopping") == LIST


async def test_later_on_adding_is_for_the_pantry_unless_it_is_not_food(trattoria, anna):
    await trattoria.wait(hours=1)
    await anna.say("aggiungi 1 kg di riso")
    await anna.say("segna carta igienica e detersivo")
    assert await anna.stock() == {"rice": 1000}
    assert len(await anna.stock("shopping")) == len(LIST) + 2


async def test_what_has_run_out_is_listed_by_a_tap_or_a_pronoun(trattoria, anna):
    await anna.tap((await anna.say("è finito il riso"))[-1], "in lista")
    await anna.say("I'm out of coffee")
    await anna.say("add it to the list")
    await trattoria.wait(hours=1)
    assert "?" in (await anna.say("mettilo in lista")).text
    assert await anna.stock("shopping") == LIST | {"rice": None, "coffee": None}


@pytest.mark.parametrize("sentence", ["no, in lista", "no in lista! non in dispensa"])
async def test_what_was_meant_for_the_list_leaves_the_pantry(anna, sentence):
    await anna.say("/add 1 kg di riso")
    await anna.say(sentence)
    assert (await anna.stock(), await anna.stock("shopping")) == ({}, LIST | {"rice": 1000})


@pytest.mark.parametrize(
    "sentences",
    [
        ["got everything except the milk, plus 2 lemons, $84 at kroger"],
        ["tornata dalla coop! 84 euro, preso tutto e 2 limoni, il latte non c'era"],
        ["back from the store", "yes but no milk, also got 2 lemons. total was 84"],
        ["spesa fatta, niente latte, in più 2 limoni, speso 84 euro", "sì"],
    ],
)
async def test_a_trip_is_told_in_any_order_in_two_steps_at_most(anna, sentences):
    for sentence in sentences:
        answer = await anna.say(sentence)
    assert await anna.stock() == {"egg": 6, "bread": 500, "lemon": 2}
    assert await anna.stock("shopping") == {"milk": None}
    assert any("84" in message.text for message in answer)


async def test_an_amount_that_was_bought_takes_the_place_of_the_lists(anna):
    await anna.say("got it all, and I got 12 eggs")
    assert ((await anna.stock())["egg"], await anna.stock("shopping")) == (12, {})


async def test_everything_at_one_shop_leaves_the_lines_of_another(anna):
    await anna.say("/buy caffè alla Lidl")
    await anna.say("preso tutto alla coop")
    assert await anna.stock("shopping") == {"coffee": None}


async def test_a_place_that_may_be_no_shop_waits_for_a_yes(anna):
    await anna.say("went to the pharmacy and got everything")
    assert await anna.stock() == {}
    await anna.say("yes")
    assert await anna.stock("shopping") == {}


async def test_the_sum_after_a_shops_things_is_the_trips(anna):
    (answer,) = await anna.say("spesa alla coop: 12 uova, 2 zucchine. 23,50 €")
    assert ("23,50" in answer.text, "Coop" in answer.text) == (True, True)
    assert await anna.stock() == {"egg": 12, "courgette": 2}


async def test_amounts_after_got_it_all_correct_the_list_and_the_rest_is_put_away(anna):
    await anna.say("/compra latte, yogurt, 1 kg di patate")
    await anna.say("spesa fatta, preso tutto. latte 3 litri, yogurt 8, e anche 400g di stracchino")
    assert (await anna.stock()).items() >= {"milk": 3000, "yogurt": 8, "potato": 1000, "stracchino": 400}.items()

"""From the list to the pantry, and correcting what was put away."""

import pytest


async def test_putting_away_books_packs_and_dates_once_and_leaves_out_what_is_not_food(anna):
    await anna.say("/buy latte, 4 uova, sapone, pane")
    sheet = (await anna.say("/list"))[-1]
    for thing in ("latte", "uova", "sapone"):
        await anna.tap(sheet, thing)
    put_away = sheet.button("success")
    await anna.tap(sheet, put_away)
    assert "Nel carrello non c'è niente" in (await anna.tap(sheet, put_away)).text
    assert (await anna.stock(), await anna.stock("shopping")) == ({"milk": 1000, "egg": 4}, {"bread": None})
    assert [bool(row["expires"] and row["estimated"]) for row in (await anna.export())["pantry"]] == [True, True]


async def test_undoing_a_put_away_restores_the_list(anna):
    await anna.say("/buy 6 uova, sapone")
    echo = (await anna.say("ho comprato tutto"))[-1]
    await anna.tap(echo, "danger")
    assert (await anna.stock(), await anna.stock("shopping")) == ({}, {"egg": 6, "own:sapone": None})


async def test_a_put_away_is_corrected_in_one_line(anna):
    await anna.say("/buy 6 uova, latte, pane")
    await anna.tap((await anna.say("ho comprato tutto"))[-1], "Correggi")
    echo = (await anna.say("4 uova 1,60 €, latte scade il 3/4, niente pane"))[-1]
    rows = {row["food"]: (row["amount"], row["expires"], row["price"]) for row in (await anna.export())["pantry"]}
    assert rows == {"egg": (4, "2026-04-07", 1.6), "milk": (1000, "2026-04-03", None)}
    assert await anna.stock("shopping") == {"egg": 2, "bread": None}
    await anna.tap(echo, "Correggi")
    await anna.say("niente uova")
    assert [row.get("ticked") for row in (await anna.export())["shopping"]] == [None, None]
    assert await anna.stock("shopping") == {"egg": 6, "bread": None}


async def test_whatever_is_bought_comes_off_the_list_until_it_is_undone(anna):
    await anna.say("/buy pasta, 12 uova, 500 g di carote")
    assert "Via dalla lista" in (await anna.say("ho comprato 500 g di spaghetti, 6 uova e 450 g di carote")).text
    assert await anna.stock("shopping") == {"egg": 6}
    await anna.say("/undo")
    assert await anna.stock("shopping") == {"pasta": None, "egg": 12, "carrot": 500}


async def test_what_is_listed_again_while_it_is_in_the_trolley_is_still_to_buy(anna):
    for line in ("/buy 1 sapone", "/tick sapone", "/buy 2 sapone", "/putaway"):
        await anna.say(line)
    assert await anna.stock("shopping") == {"own:sapone": 2}


async def test_back_from_the_shop_with_no_list_he_asks_what_was_bought(anna):
    await anna.say("spesa fatta")
    await anna.say("6 uova")
    assert await anna.stock() == {"egg": 6}


async def test_a_yes_says_that_the_whole_list_was_bought(anna):
    for line in ("/buy 6 uova", "spesa fatta", "sì"):
        await anna.say(line)
    assert (await anna.stock(), await anna.stock("shopping")) == ({"egg": 6}, {})


async def test_a_trips_total_keeps_its_currency(anna):
    assert "$" in (await anna.say("spent $84 at Kroger"))[-1].text


@pytest.mark.parametrize(("said", "sign"), [("R$", "R$"), ("BRL", "R$"), ("cad", "CA$")])
async def test_a_dollar_sign_does_not_replace_a_currency_that_has_one(anna, said, sign):
    await anna.say(f"set the currency to {said}")
    await anna.say("spent $84 at Kroger")
    assert (await anna.export())["currency"] == sign


async def test_what_is_bought_has_the_amount_that_the_list_had(anna):
    await anna.say("/buy latte, yogurt, 6 uova")
    await anna.say("preso latte yogurt e uova")
    stock = await anna.stock()
    assert (stock["egg"], {"milk", "yogurt"} <= set(stock), await anna.stock("shopping")) == (6, True, {})


@pytest.mark.parametrize(
    ("sentence", "left"),
    [("le melanzane non c'erano, il resto ho preso tutto", ["aubergine"]), ("fatta la spesa, preso tutto", [])],
)
async def test_a_shop_is_put_away_in_one_sentence(anna, sentence, left):
    await anna.say("lista spesa: latte, melanzane, carta igenica")
    await anna.say(sentence)
    assert list(await anna.stock("shopping")) == left
    assert [food for food in await anna.stock() if "milk" in food or "carta" in food] == ["milk"]


async def test_the_shopping_can_be_corrected_after_some_of_it_is_used(anna):
    await anna.say("/buy latte, lenticchie")
    (put_away,) = (message for message in await anna.say("preso tutto") if message.button("Correggi"))
    await anna.say("/use 400 ml di latte")
    await anna.tap(put_away, "Correggi")
    await anna.say("2 litri di latte, 500 g di lenticchie secche")
    stock = await anna.stock()
    assert (stock, await anna.stock("shopping")) == ({"milk": 1600, "dried_lentil": 500}, {})

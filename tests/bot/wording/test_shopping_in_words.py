"""The shopping list, as people put it. Today is Tuesday 10 March 2026."""

import pytest


async def test_what_is_bought_has_the_amount_that_the_list_had(anna):
    await anna.say("/buy latte, yogurt, 6 uova")
    await anna.say("preso latte yogurt e uova")
    stock = await anna.stock()
    assert (stock["egg"], {"milk", "yogurt"} <= set(stock), await anna.stock("shopping")) == (16, True, {})


@pytest.mark.parametrize(
    ("sentence", "left"),
    [("le melanzane non c'erano, il resto ho preso tutto", ["aubergine"]), ("fatta la spesa, preso tutto", [])],
)
async def test_a_shop_is_put_away_in_one_sentence(anna, sentence, left):
    await anna.say("lista spesa: latte, melanzane, carta igenica")
    await anna.say(sentence)
    assert list(await anna.stock("shopping")) == left
    assert [food for food in await anna.stock() if "milk" in food or "carta" in food] == ["milk"]


async def test_what_is_added_while_reading_the_list_goes_on_it(anna):
    await anna.say("/list")
    await anna.say("aggiungi latte e zucchine")
    assert set(await anna.stock("shopping")) == {"milk", "courgette"}


async def test_what_is_only_on_the_list_is_taken_off_it_at_any_time(anna, trattoria):
    await anna.say("/buy noci, radicchio, pane")
    await trattoria.wait(days=1)
    await anna.say("leva noci e radicchio")
    assert list(await anna.stock("shopping")) == ["bread"]


async def test_the_shopping_can_be_corrected_after_some_of_it_is_used(anna):
    await anna.say("/buy latte, lenticchie")
    (put_away,) = (message for message in await anna.say("preso tutto") if message.button("Correggi"))
    await anna.say("/use 400 ml di latte")
    await anna.tap(put_away, "Correggi")
    await anna.say("2 litri di latte, 500 g di lenticchie secche")
    stock = await anna.stock()
    assert (stock["milk"], stock["dried_lentil"], "lentil" in stock) == (1600, 500, False)


async def test_what_went_into_the_pantry_by_mistake_goes_on_the_list(anna):
    await anna.say("aggiungi pecorino e 6 birre")
    await anna.say("no in lista! non in dispensa")
    assert (len(await anna.stock()), await anna.stock("shopping")) == (4, {"pecorino": None, "beer": 6})


async def test_one_may_add_to_the_list_that_another_is_writing(trattoria, anna):
    first, second = await trattoria.group(anna, trattoria.person("Marco"))
    await first.say("/buy pane")
    await second.say("Ubaldo, aggiungi pure 6 birre")
    assert set(await second.stock("shopping")) == {"bread", "beer"}


async def test_a_list_that_changed_under_the_thumb_says_so(anna):
    await anna.say("/buy pane")
    (sheet,) = await anna.say("/list")
    stale = sheet.button("Preso tutto")
    await anna.say("/buy latte")
    assert "è cambiata" in (await anna.tap(sheet, stale)).text


async def test_a_list_may_open_with_the_word(bob):
    await bob.say("list: greek yoghurt, ginger")
    assert len(await bob.stock("shopping")) == 2


async def test_a_food_that_is_also_a_dinner_is_asked_about(bob):
    (question,) = await bob.say("we need chili for friday")
    assert await bob.stock("shopping") == {}
    await bob.tap(question, "plan")
    assert "chili" in (await bob.say("/plan"))[-1].text.lower()


async def test_what_a_thing_is_for_is_a_note_that_stays_out_of_the_pantry(bob):
    assert "(for friday)" in (await bob.say("we need lemons for friday"))[-1].text
    await bob.say("got everything")
    assert "friday" not in (await bob.say("/pantry"))[-1].text


async def test_one_thing_takes_the_place_of_another(bob):
    await bob.say("/buy apples, milk")
    await bob.say("swap the apples for pears on the list")
    assert set(await bob.stock("shopping")) == {"pear", "milk"}

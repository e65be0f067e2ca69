"""Writing the shopping list, ticking it, and what is suggested for it."""

import json

import pytest

from tests.rig.model import call, draft


@pytest.fixture
def bob(trattoria):
    return trattoria.person("Bob", "en")


async def listed(person):
    return await person.stock("shopping")


async def sheet_of(person):
    return (await person.say("/list"))[-1]


async def test_what_two_people_write_is_summed_and_shown_by_aisle(trattoria, anna):
    anna, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await anna.say("/buy detersivo, 500 g di farina, 1 cipolla")
    await marco.say("/buy 2 cipolle, 1 kg farina, latte Granarolo")
    lines = [line for line in (await sheet_of(anna)).text.splitlines() if line.startswith("☐")]
    assert lines == ["☐ 3 cipolle", "☐ latte Granarolo", "☐ 1,5 kg di farina", "☐ detersivo"]


@pytest.mark.parametrize(
    "sentence",
    ["compra 6 uova", "aggiungi 6 uova alla lista", "ci servono sei uova", "we need 6 eggs", "put 6 eggs on the list"],
)
async def test_plain_words_write_the_list_and_not_the_pantry(anna, sentence):
    await anna.say(sentence)
    assert (await listed(anna), await anna.stock()) == ({"egg": 6}, {})


async def test_the_list_keeps_a_name_that_says_more_than_the_catalogues(anna):
    assert "pan di spagna" in (await anna.say("/buy pan di spagna")).text


async def test_a_new_amount_keeps_the_lines_brand(anna):
    await anna.say("/buy latte Granarolo")
    assert "• 2 l di latte Granarolo" in (await anna.say("anzi 2 litri di latte")).text


@pytest.mark.parametrize("sentence", ["è finito il latte, mettilo in lista", "we're out of milk, add it to the list"])
async def test_one_sentence_finishes_a_food_and_lists_it(anna, sentence):
    await anna.say("/add 1 l di latte")
    await anna.say(sentence)
    assert (await listed(anna), await anna.stock()) == ({"milk": None}, {})


async def test_a_need_that_is_not_shopping_lists_nothing(anna):
    for sentence in ("serve aiuto", "mi manca la mamma", "I need a holiday", "/buy -2 uova"):
        assert (await anna.say(sentence)).text
    assert await listed(anna) == {}


async def test_two_people_ticking_the_same_thing_leave_it_ticked(trattoria, anna):
    anna, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await anna.say("/buy 6 uova, pane")
    sheet = await sheet_of(anna)
    eggs = sheet.button("uova")
    await anna.press(sheet, eggs)
    assert await marco.tap(sheet, eggs) == [sheet]
    assert sheet.labels[:2] == ["☐ pane", "✅ uova"]


async def test_what_is_added_at_home_shows_on_the_list_in_the_shop(anna):
    await anna.say("/buy pane")
    sheet = await sheet_of(anna)
    await anna.say("/buy burro")
    assert sheet.button("burro")


async def test_a_tick_keeps_its_page(anna):
    await anna.say("/buy " + "\n".join(f"conserva della zia {one}{two}x" for one in "bcdfg" for two in "aeiouy"))
    sheet = await sheet_of(anna)
    await anna.tap(sheet, "2/3")
    await anna.tap(sheet, sheet.buttons[0])
    assert sheet.labels[0].startswith("✅")
    assert sheet.button("3/3")
    assert len(sheet.buttons) < 20


async def test_undo_takes_back_the_speakers_latest_change_whether_to_list_or_pantry(trattoria, anna):
    anna, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await anna.say("/add 1 l di latte")
    await anna.say("/buy 6 uova")
    await marco.say("/buy 2 uova")
    await anna.say("/undo")
    assert (await listed(anna), await anna.stock()) == ({"egg": 2}, {"milk": 1000})
    await anna.say("/undo")
    assert await anna.stock() == {}


async def test_things_come_off_by_name_and_a_cleared_list_comes_back(anna):
    await anna.say("/buy spaghetti, latte, pane, riso")
    await anna.say("togli la pasta dalla lista")
    assert "non c'è" in (await anna.say("togli il riso e il burro dalla lista")).text
    cleared = (await anna.say("svuota la lista"))[-1]
    assert await listed(anna) == {}
    await anna.tap(cleared, "danger")
    assert await listed(anna) == {"milk": None, "bread": None}


async def test_a_misspelling_is_listed_as_typed_until_a_tap_says_what_was_meant(anna):
    echo = (await anna.say("/buy 2 mozarele"))[-1]
    await anna.tap(echo, "Intendevo")
    await anna.tap(echo, "Intendevo")
    assert await listed(anna) == {"mozzarella": 2}


async def test_the_text_to_forward_has_no_buttons_and_nothing_that_is_ticked(anna):
    await anna.say("/buy pane, latte, <b>sapone</b>")
    await anna.say("spunta il latte")
    text = (await anna.say("mandami la lista come testo"))[-1]
    assert not text.buttons
    assert "- pane" in text.text
    assert "<b>sapone</b>" in text.text
    assert "latte" not in text.text


async def test_a_card_lists_what_it_lacks_less_what_is_in_stock_or_listed(anna, model):
    model.will("chef", draft("Frittata", ("uova", 4, "piece"), ("zucchine", 1, "piece")))
    await anna.say("/add 1 uovo")
    await anna.say("/buy 1 uovo")
    card = (await anna.say("posso fare la spesa")).card
    await anna.say("/add 1 zucchina")
    await anna.tap(card, "Metti in lista")
    assert "Niente da aggiungere" in (await anna.tap(card, "Metti in lista")).text
    assert await listed(anna) == {"egg": 3}
    await anna.say("ho comprato tutto")
    assert (await anna.stock())["egg"] == 1 + 6


async def test_falling_under_a_minimum_suggests_the_food_and_lists_nothing_unasked(anna):
    await anna.say("/add 500 g di spaghetti, 600 g di penne")
    await anna.say("tieni sempre almeno 1 kg di pasta")
    assert not (await anna.say("/use 100 g di penne"))[-1].button("in lista")
    echo = (await anna.say("/use 200 g di penne"))[-1]
    assert await listed(anna) == {}
    assert (await sheet_of(anna)).button("in lista")
    await anna.tap(echo, "in lista")
    assert await listed(anna) == {"pasta": 200}
    await anna.tap((await anna.say("/minimum"))[-1], "danger")
    assert (await anna.export())["minimums"] == []


async def test_running_out_suggests_only_what_is_bought_regularly(trattoria, anna):
    for _ in range(3):
        await anna.say("/add 250 g di caffè")
        await trattoria.wait(days=6)
    await anna.say("/add 1 kg di riso")
    assert "Di solito" not in (await anna.say("è finito il riso")).text
    echo = (await anna.say("è finito il caffè"))[-1]
    assert "Di solito" in echo.text
    await anna.tap(echo, "in lista")
    assert await listed(anna) == {"coffee": None}


async def test_an_export_brings_the_list_to_another_household_without_doubling_it(trattoria, anna):
    for line in (
        "/buy 6 uova, 1/3 di cipolla, sapone, piselli surgelati",
        "/minimum 2 l di latte",
        "/note 8:30",
    ):
        await anna.say(line)
    exported, bea = await anna.export(), trattoria.person("Bea")
    await bea.say("/buy 6 uova")
    document = bea.upload(json.dumps(exported).encode(), file_name="ubaldo.json")
    await bea.tap((await bea.say(document=document)).card)
    theirs = await bea.export()
    assert all(theirs[part] == exported[part] for part in ("shopping", "minimums", "daily_note"))
    assert (len(theirs["shopping"]), len(theirs["minimums"])) == (4, 1)


async def test_the_model_can_list_freeze_and_show(anna, model):
    await anna.say("/add 400 g di pollo")
    model.will(
        "ubaldo",
        [
            call("add_to_list", things=["6 uova"]),
            call("keeping", action="handle_food", how="freeze", items=["pollo"]),
            call("shopping", action="show_list"),
        ],
    )
    seen = await anna.say("boh, segnati le solite uova e quel pollo l'ho ficcato al gelo")
    assert seen[-1].button("uova")
    assert (await anna.export())["pantry"][0]["place"] == "freezer"


@pytest.mark.parametrize(
    "change",
    [
        "/buy 2 uova, riso",
        "/drop pane",
        "/tick pane",
        "anzi 4 uova",
        "svuota la lista",
        "/putaway",
        "ho preso tutto tranne il pane",
        "/minimum 3 l di latte",
        "niente scorta minima di latte",
    ],
)
async def test_undo_restores_the_list_the_minimums_and_the_pantry(anna, change):
    async def kept():
        export = await anna.export()
        return [export[part] for part in ("shopping", "minimums", "pantry")]

    for line in ("/minimum 1 l di latte", "/buy sapone, burro", "/tick sapone, burro", "/buy 6 uova, pane"):
        await anna.say(line)
    before = await kept()
    await anna.say(change)
    assert await kept() != before
    await anna.say("/undo")
    assert await kept() == before


async def test_a_line_that_comes_back_joins_the_one_listed_since_and_shows_in_the_shop(trattoria, anna):
    anna, marco = await trattoria.group(anna, trattoria.person("Marco"))
    await anna.say("/buy 6 uova")
    sheet = await sheet_of(anna)
    await anna.say("/drop uova")
    await marco.say("/buy 2 uova")
    await anna.say("/undo")
    assert [line for line in sheet.text.splitlines() if line.startswith("☐")] == ["☐ 8 uova"]


async def test_the_question_of_what_to_list_survives_a_look_at_the_pantry(anna):
    for line in ("/buy", "/pantry", "latte, pane"):
        await anna.say(line)
    assert (await listed(anna), await anna.stock()) == ({"milk": None, "bread": None}, {})


@pytest.mark.parametrize(
    "sentence", ["we'll want bread tomorrow", "on Friday we will want some bread", "domani ci vorrà il pane"]
)
async def test_what_is_wanted_on_a_day_is_offered_to_the_list(anna, sentence):
    await anna.tap((await anna.say(sentence))[-1], "success")
    assert await listed(anna) == {"bread": None}
    assert not (await anna.export())["plan"]


@pytest.mark.parametrize(
    "sentence", ["wipe the shopping list and start again", "svuota la lista e ricominciamo da capo"]
)
async def test_starting_the_list_again_leaves_the_evening_alone(anna, sentence):
    await anna.say("stasera siamo in 7")
    await anna.say("/buy pane")
    await anna.say(sentence)
    assert await listed(anna) == {}
    assert "7" in (await anna.say("/dinner")).text


async def test_what_is_added_while_reading_the_list_goes_on_it(anna):
    await anna.say("/list")
    await anna.say("aggiungi latte e zucchine")
    assert set(await anna.stock("shopping")) == {"milk", "courgette"}


async def test_what_is_only_on_the_list_is_taken_off_it_at_any_time(anna, trattoria):
    await anna.say("/buy noci, radicchio, pane")
    await trattoria.wait(days=1)
    await anna.say("leva noci e radicchio")
    assert list(await anna.stock("shopping")) == ["bread"]


async def test_one_may_add_to_the_list_that_another_is_writing(trattoria, anna):
    first, second = await trattoria.group(anna, trattoria.person("Marco"))
    await first.say("/buy pane")
    await second.say("Ubaldo, aggiungi pure 6 birre")
    assert set(await second.stock("shopping")) == {"bread", "beer"}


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
    assert "lemon" in await bob.stock()


async def test_one_thing_takes_the_place_of_another(bob):
    await bob.say("/buy apples, milk")
    await bob.say("swap the apples for pears on the list")
    assert set(await bob.stock("shopping")) == {"pear", "milk"}

"""What a model-played family of four ran into. Today is Tuesday 10 March 2026."""

import pytest


@pytest.fixture
async def anna(anna):
    await anna.say("/add 10 uova, 2 kg di patate, 1 kg di pasta, 1 kg di mele")
    return anna


async def test_other_amounts_may_follow_the_yes(anna):
    await anna.say("facciamo la frittata di patate")
    await anna.say("fatta, con 6 uova però")
    stock = await anna.stock()
    assert stock["egg"] == 4
    assert stock["potato"] < 2000


async def test_a_dish_whose_name_is_two_foods_is_that_dish(anna):
    assert "e patate" in (await anna.say("stasera faccio pasta e patate")).card.text


async def test_a_card_says_that_it_lacks_one_of_the_foods_asked_for(anna):
    assert "mele" in (await anna.say("/cook pasta e mele")).card.text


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


async def test_a_count_is_kept_in_the_unit_that_was_counted(anna):
    await anna.say("sono rimaste 2 mele")
    assert [(lot["amount"], lot["unit"]) for lot in (await anna.export())["pantry"] if lot["food"] == "apple"] == [
        (2, "piece")
    ]


@pytest.mark.parametrize("sentence", ["togli carta da pacchi", "la carta da pacchi non è cibo"])
async def test_what_is_no_food_leaves_the_pantry_by_its_name(anna, sentence):
    await anna.say("/add carta da pacchi")
    assert len(await anna.stock()) == 5
    await anna.say(sentence)
    assert len(await anna.stock()) == 4


async def test_the_label_of_what_is_no_food_offers_to_take_it_out(anna):
    await anna.say("/add 1 barattolo di zibbolo")
    await anna.tap((await anna.say("cosa contiene zibbolo?"))[-1], "Non è cibo")
    assert len(await anna.stock()) == 4


async def test_a_guests_allergy_and_husband_are_not_the_familys(anna, trattoria):
    await anna.say("vivo con mio marito Paolo")
    await anna.say("sabato vengono a cena mia sorella Rita e il marito, Rita è allergica alle noci")
    await trattoria.wait(days=4)
    assert "per 4" in (await anna.say("/cook")).card.text
    assert "non per Rita" in (await anna.say("Rita può mangiare le noci?")).text
    assert "non per Paolo" not in (await anna.say("Paolo può mangiare le noci?")).text


async def test_how_a_guest_is_known_is_passed_over(anna):
    await anna.say("stasera c'è a cena Marco, un amico di Leo, è intollerante al lattosio")
    assert "not for Marco" in (await anna.say("can Marco have milk?")).text
    assert "yes, as far" in (await anna.say("can Marco have eggs?")).text


async def test_the_group_is_not_told_whose_allergy_it_is(trattoria, anna):
    marco = trattoria.person("Marco")
    await marco.say("sono allergico al sesamo")
    in_group, _ = await trattoria.group(anna, marco)
    answer = (await in_group.say("Ubaldo, Marco può mangiare il sesamo?")).text
    assert "non va bene per tutti" in answer
    assert "Marco" not in answer


@pytest.mark.parametrize("sentence", ["sabato vengono 3 amici a cena", "we have 3 guests on Saturday"])
async def test_guests_on_a_later_day_are_added_to_its_table_once(anna, sentence):
    await anna.say(sentence)
    await anna.say(sentence)
    assert (await anna.export())["plan"]["tables"] == {"2026-03-14": 4}


@pytest.mark.parametrize(
    ("sentence", "is_away"),
    [
        ("da giovedì a domenica siamo a Roccaraso", True),
        ("we're in Cornwall from Thursday to Sunday", True),
        ("da giovedì a domenica siamo a dieta", False),
    ],
)
async def test_a_holiday_may_be_told_by_its_place(anna, sentence, is_away):
    await anna.say(sentence)
    away = (await anna.export())["plan"].get("away")
    assert away == ({"first": "2026-03-12", "last": "2026-03-15"} if is_away else None)


@pytest.mark.parametrize(("avoided", "food"), [("carne rossa", "agnello"), ("pollo", "ali di pollo")])
async def test_a_meat_that_is_avoided_is_avoided_in_every_cut(anna, avoided, food):
    await anna.say(f"non mangio {avoided}")
    assert "non per Anna" in (await anna.say(f"Anna può mangiare {food}?")).text
    assert "sì" in (await anna.say("Anna può mangiare il tacchino?")).text


async def test_a_food_that_is_named_and_not_taken_is_pointed_out(anna):
    note = (await anna.say("ho fatto la pasta al forno, usate 2 uova"))[-1]
    (question,) = await anna.tap(note, "pasta")
    await anna.tap(question, "Finito")
    assert "pasta" not in await anna.stock()


@pytest.mark.parametrize("sentence", ["ho usato 2 uova", "ho fatto una frittata con 2 uova", "ho finito le mele"])
async def test_nothing_is_pointed_out_where_all_was_taken(anna, sentence):
    assert len(await anna.say(sentence)) == 1


@pytest.mark.parametrize("opening", ["ho comprato", "/aggiungi"])
async def test_soap_in_the_shopping_is_left_out_and_the_rest_is_booked(anna, opening):
    seen = await anna.say(f"{opening} 2 zucchine, detersivo, carta igienica, 1 cavolfiore")
    assert "detersivo e carta igienica" in seen.text
    assert len(await anna.stock()) == 6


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


async def test_a_day_is_no_part_of_a_guests_name(anna):
    assert "giovedì 12/03/2026 anche Francesca" in (await anna.say("/ospite giovedì Francesca, celiaca")).text
    assert "per una persona" in (await anna.say("/cook")).card.text
    assert "Domenica: a tavola" in (await anna.say("/ospite Domenica, celiaca")).text


async def test_a_relation_after_a_name_is_no_second_person(anna):
    await anna.say("Marta, nostra figlia, è vegetariana")
    assert [guest["name"] for guest in (await anna.export())["guests"]] == ["Marta"]


async def test_a_reminder_does_not_swallow_the_news_before_it(anna):
    await anna.say("ho usato 2 uova e ricordami tra 10 minuti di spegnere il forno")
    assert (await anna.stock())["egg"] == 8


async def test_a_slow_dish_can_be_pinned_on_an_evening_with_guests(anna):
    await anna.say("giovedì viene Luca")
    assert "Risotto ai funghi" in (await anna.say("giovedì risotto ai funghi")).text
    assert [meal["day"] for meal in (await anna.export())["plan"]["meals"]] == ["2026-03-12"]


async def test_a_long_shop_with_one_strange_line_is_one_tap_from_the_pantry(anna):
    shop = "ho comprato 2 zucchine, 3 pere, 2 limoni, 2 pacchi pasta s/g, 1 l di latte, 2 porri, 4 kiwi, 1 melone, pane"
    seen = await anna.tap((await anna.say(shop))[-1])
    assert {"courgette", "kiwi", "bread"} <= set(await anna.stock())
    assert "s/g" in seen.text

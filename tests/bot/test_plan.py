"""The week's plan, as a household uses it. The clock stands at Tuesday 10 March, 18:00."""

import json
import threading
from collections import Counter

import pytest

from bot.features.plan import editor
from kitchen import cookbook
from tests.rig.model import call

STOCK = (
    "/add 6 uova, 500 g di spaghetti, 3 zucchine, 200 g di parmigiano, 1 scatola di ceci, 2 cipolle, 500 g di pane, "
    "400 g di pelati, 160 g di tonno, 200 g di petto di pollo"
)


async def meals(seat):
    """By day of the month."""
    return {int(meal["day"][-2:]): meal for meal in (await seat.export())["plan"].get("meals", [])}


async def dishes(seat):
    return {
        day: meal["recipe"]["dish"] if "recipe" in meal else meal.get("note")
        for day, meal in (await meals(seat)).items()
    }


def foods(meal):
    return {one["food"] for one in meal["recipe"]["ingredients"] if not one.get("optional")}


@pytest.fixture
async def week(anna):
    await anna.say(STOCK)
    return (await anna.say("/piano"))[-1]


async def test_a_plan_is_seven_different_dinners_and_asking_again_changes_nothing(anna, week):
    planned, stock = await dishes(anna), await anna.stock()
    assert list(planned) == list(range(10, 17))
    assert len(set(planned.values())) == 7
    assert (await anna.say("cosa mangiamo questa settimana?")).text == week.text
    assert stock["egg"] == 6


@pytest.mark.parametrize(
    ("language", "sentence", "days"),
    [
        ("it", "/piano 2", [10, 11]),
        ("it", "pianifica i prossimi tre giorni", [10, 11, 12]),
        ("it", "fammi il menù per il fine settimana", [14, 15]),
        ("en", "plan the next 2 days for four people", [10, 11]),
        ("en", "can you make a meal plan for next weekend?", [14, 15]),
        ("en", "plan next week", list(range(16, 23))),
    ],
)
async def test_the_days_are_those_asked_for(trattoria, language, sentence, days):
    cook = trattoria.person(language=language)
    await cook.say(sentence)
    assert list(await meals(cook)) == days


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [("/piano 9", "da 1 a 7"), ("/piano -1", "da 1 a 7"), ("/piano per 99", "da 1 a 30"),
     ("/piano boh", "Non ho capito"), ("/piano ieri pizza", "già passato"), ("/piano 30 aprile pizza", "14 giorni"),
     ("/piano domani " + "a" * 99, "Più corto")],
)  # fmt: skip
async def test_what_cannot_be_planned_is_refused_with_the_reason(anna, sentence, answer):
    assert answer in (await anna.say(sentence)).text
    assert await meals(anna) == {}


async def test_a_plan_made_after_dinner_starts_tomorrow(trattoria, anna):
    await trattoria.wait(hours=4)
    await anna.say("/piano 1")
    assert list(await meals(anna)) == [11]


async def test_a_day_is_swapped_moved_and_dropped_by_button(anna, week):
    before = await dishes(anna)
    day = (await anna.tap(week, "Gio 12"))[-1]
    swap = day.button("Cambia")
    await anna.tap(day, swap)
    swapped = await dishes(anna)
    assert [when for when in before if before[when] != swapped[when]] == [12]
    week = (await anna.tap(day, swap))[-1]
    assert await dishes(anna) == swapped

    where = (await anna.tap((await anna.tap(week, "Gio 12"))[-1], "Sposta"))[-1]
    week = (await anna.tap(where, "Sab 14"))[-1]
    assert await dishes(anna) == swapped | {12: swapped[14], 14: swapped[12]}

    await anna.tap((await anna.tap(week, "Ven 13"))[-1], "danger")
    assert 13 not in await dishes(anna)


@pytest.mark.parametrize(
    ("swap", "move", "drop", "pin"),
    [
        ("cambia la cena di giovedì", "sposta mercoledì a sabato sera", "salta domenica", "venerdì pizza da Gino"),
        (
            "change Thursday's dinner",
            "swap Wednesday and Saturday",
            "drop Sunday",
            "on Friday we're having pizza da Gino",
        ),
    ],
)
async def test_a_day_is_changed_in_words(anna, week, swap, move, drop, pin):
    before = await dishes(anna)
    for sentence in (swap, move, drop, pin):
        await anna.say(sentence)
    after = await dishes(anna)
    assert after.pop(12) != before[12]
    assert after == {10: before[10], 11: before[14], 13: "pizza da Gino", 14: before[11], 16: before[16]}


async def test_other_talk_of_days_leaves_the_plan_alone(anna, week):
    before = await meals(anna)
    for sentence in ("domani compro il pane", "pizza entro venerdì", "pianifica il mio matrimonio", "togli le uova"):
        await anna.say(sentence)
    assert await meals(anna) == before


async def test_another_week_keeps_what_was_pinned(anna, week):
    await anna.tap((await anna.tap(week, "Ven 13"))[-1], "piatto mio")
    assert "<da> Gino & figli" in (await anna.say("pizza <da> Gino & figli")).text
    await anna.say("metti la carbonara sabato")
    before = await dishes(anna)
    await anna.say("rifai il piano")
    after = await dishes(anna)
    assert (after[13], after[14]) == ("pizza <da> Gino & figli", "carbonara")
    assert after != before


async def test_a_dinner_is_pinned_as_on_a_calendar_and_moved_by_its_name(anna):
    for sentence in ("domenica lasagne", "sposta le lasagne a venerdì", "sabato sera cena dai nonni", "domani il pane"):
        await anna.say(sentence)
    assert await dishes(anna) == {13: "lasagne", 14: "cena dai nonni"}


async def test_a_name_that_fits_several_dishes_gets_the_one_that_suits_the_pantry(anna):
    await anna.say("/add 500 g di riso, 250 g di funghi, 100 g di parmigiano, 100 g di burro, 1 cipolla")
    await anna.say("domani risotto")
    assert await dishes(anna) == {11: "risotto_ai_funghi"}


async def test_the_day_may_come_last(trattoria):
    cook = trattoria.person(language="en")
    for sentence in ("takeaway on monday", "sushi friday", "we're eating out on sunday", "I bought pizza yesterday"):
        await cook.say(sentence)
    assert await dishes(cook) == {13: "sushi", 15: "out", 16: "takeaway"}


async def test_one_day_may_have_its_own_number_of_diners_or_none(anna, week):
    await anna.say("domani non ci sono")
    assert "(per 6)" in (await anna.say("sabato siamo in sei")).text
    await anna.say("there will be 3 of us on Sunday")
    await anna.say("cambia sabato")
    servings = {day: meal["recipe"]["servings"] for day, meal in (await meals(anna)).items()}
    assert servings == {10: 1, 12: 1, 13: 1, 14: 6, 15: 3, 16: 1}


async def test_a_name_that_was_taken_for_a_recipe_can_be_just_a_note(anna):
    await anna.tap((await anna.say("/piano sabato risotto"))[-1], "appunto")
    await anna.say("/piano venerdì pizza")
    assert await dishes(anna) == {13: "pizza", 14: "risotto"}


async def test_two_omelettes_do_not_count_the_same_eggs_and_one_tap_lists_the_rest(anna):
    await anna.say("/add 2 uova, 500 g di pane, 250 g di burro")
    await anna.say("/piano mercoledì uova strapazzate")
    week = (await anna.tap((await anna.say("/piano venerdì uova strapazzate"))[-1], "settimana"))[-1]
    assert week.text.count("🛒 2 uova") == 1
    assert week.text.index("🛒 2 uova") > week.text.index("Ven 13")
    shop = week.button("success")
    for _ in range(2):
        await anna.tap(week, shop)
        assert await anna.stock("shopping") == {"egg": 2}
    await anna.say("ho comprato 6 uova")
    assert "Niente da comprare" in (await anna.say("/piano mercoledì")).text + (await anna.tap(week, shop)).text


async def test_using_what_a_meal_counted_on_is_said_at_once(anna):
    await anna.say("/add 3 uova, 500 g di pane, 250 g di burro")
    await anna.say("/piano venerdì uova strapazzate")
    assert "Ven 13" not in (await anna.say("/use 1 uovo")).text
    assert "Ven 13, Uova strapazzate" in (await anna.say("/use 1 uovo")).text


async def test_cook_offers_tonights_meal_without_a_model_and_only_a_tap_takes_it(anna, model):
    await anna.say(STOCK)
    await anna.say("/piano 3")
    tonight, stock = (await meals(anna))[10], await anna.stock()
    card = (await anna.say("/cucina")).card
    assert tonight["recipe"]["title"] in card.text
    assert (model.asked, await anna.stock()) == ([], stock)
    await anna.tap(card)
    assert await anna.stock() != stock
    assert (await meals(anna))[10]["cooked"]
    await anna.say("/undo")
    assert "cooked" not in (await meals(anna))[10]


async def test_a_plan_for_four_is_cooked_for_four(anna):
    await anna.say("/add 12 uova, 1 kg di pane, 1 kg di spaghetti, 800 g di pelati")
    await anna.say("/piano 1 giorno per 4")
    assert "per 4" in (await anna.say("/cucina")).card.text


async def test_a_meal_cooked_early_trades_places_with_tonights(anna):
    await anna.say(STOCK)
    await anna.say("/piano 1")
    tonight = (await dishes(anna))[10]
    await anna.say("/piano venerdì frittata di ceci")
    await anna.tap((await anna.say("cucina la cena di venerdì")).card)
    assert await dishes(anna) == {10: "frittata_di_ceci", 13: tonight}


async def test_a_planned_meal_that_lacks_something_cannot_be_taken(anna):
    await anna.say("/add 1 kg di spaghetti")
    card = (await anna.tap((await anna.say("/piano domani carbonara"))[-1], "Cucina")).card
    assert "Da comprare" in card.text
    await anna.tap(card)
    assert await anna.stock() == {"spaghetti": 1000}


async def test_cook_spares_what_is_reserved_and_warns_where_it_cannot(anna):
    await anna.say("/add 2 uova, 250 g di burro, 500 g di pane, 500 g di spaghetti, 400 g di pelati")
    await anna.say("/piano venerdì uova strapazzate")
    assert "uova" not in (await anna.say("/cucina")).card.text
    assert "da parte per Ven 13" in (await anna.say("/cucina uova al tegamino")).card.text


async def test_a_new_allergy_changes_what_was_proposed_and_flags_what_was_pinned(anna, week):
    await anna.say("/piano sabato carbonara")
    assert "Sab 14" in (await anna.say("/allergy glutine")).text
    planned = await meals(anna)
    assert planned.pop(14)["recipe"]["dish"] == "carbonara"
    assert len(planned) == 6
    assert not any(foods(meal) & {"spaghetti", "bread", "pasta"} for meal in planned.values())


async def test_a_diet_told_in_private_reaches_the_groups_plan(trattoria, anna):
    bruno = trattoria.person("Bruno")
    at_home, _ = await trattoria.group(anna, bruno)
    await at_home.say(STOCK)
    await at_home.say("/plan 4")
    await bruno.say("/diet vegano")
    assert "vegan" not in (await at_home.say("/plan")).text.lower().replace("formaggio vegan", "")
    eaten = Counter(food for meal in (await meals(at_home)).values() for food in foods(meal))
    assert eaten
    assert not eaten.keys() & {"egg", "tuna", "chicken_breast", "parmesan"}


async def test_a_dish_that_breaks_a_diet_is_not_pinned(anna):
    await anna.say("/diet vegano")
    assert "non va bene" in (await anna.say("/piano sabato bistecca")).text
    assert await meals(anna) == {}


async def test_leftovers_are_planned_first_and_eaten_with_a_tap(anna):
    await anna.say("/leftovers 1 porzione di lasagne")
    week = (await anna.say("/piano 2"))[-1]
    assert "Stasera · Avanzi: lasagne" in week.text
    await anna.tap((await anna.tap(week, "Stasera"))[-1], "Fatto")
    assert await anna.stock() == {}
    assert (await meals(anna))[10]["cooked"]


async def test_an_export_brings_the_plan_and_a_damaged_one_nothing(trattoria, anna, week):
    async def bring(seat, export):
        file = seat.upload(json.dumps(export).encode(), file_name="ubaldo.json")
        await seat.tap((await seat.say(document=file)).card)

    export, bruno = await anna.export(), trattoria.person("Bruno")
    damaged = json.loads(json.dumps(export))
    damaged["plan"]["meals"][0]["recipe"]["servings"] = 0
    await bring(bruno, damaged)
    assert await meals(bruno) == {}
    await bring(bruno, export)
    assert await dishes(bruno) == await dishes(anna)


async def test_the_model_may_pin_a_free_day_and_a_person_confirms_replacing_a_pin(anna, model):
    for dish in ("grigliata da Leo", "brodino"):
        model.will("ubaldo", [call("plan", action="pin_meal", day="2026-03-14", dish=dish)])
        seen = await anna.say("senti, pensavo a una cosa per quel giorno lì")
    assert await dishes(anna) == {14: "grigliata da Leo"}
    assert "brodino al posto di grigliata da Leo" in seen.text
    await anna.say("sì")
    assert (await meals(anna))[14]["note"] == "brodino"


async def test_planning_leaves_the_event_loop_to_other_chats(anna, monkeypatch):
    threads = []
    monkeypatch.setattr(editor, "propose", lambda *_, **__: threads.append(threading.current_thread()) or [])
    await anna.say("/piano")
    assert len(threads) == 1
    assert threading.current_thread() not in threads


async def test_a_week_planned_after_dinner_starts_tomorrow(anna):
    await anna.say("/add 6 uova")
    await anna.tap((await anna.say("/cook")).card)
    await anna.say("/plan")
    assert list(await dishes(anna)) == list(range(11, 18))


async def foods_planned(person):
    return {one["food"] for meal in (await meals(person)).values() for one in meal["recipe"]["ingredients"]}


@pytest.mark.parametrize("sentence", ["niente uova questa settimana", "no eggs this week please"])
async def test_a_food_is_left_out_of_one_week(anna, sentence):
    await anna.say("/add 12 uova")
    await anna.say("/plan")
    assert "egg" in await foods_planned(anna)
    await anna.say(sentence)
    assert "egg" not in await foods_planned(anna)
    assert len(await dishes(anna)) == 7


async def test_a_day_takes_a_wish_and_keeps_it(anna):
    await anna.say("/plan 4")
    await anna.say("venerdì vorrei del pesce")
    wished = (await dishes(anna))[13]
    await anna.say("rifai il piano")
    assert (cookbook.dishes()[wished].kind, (await dishes(anna))[13]) == ("fish", wished)


async def test_one_diner_has_a_dish_of_her_own_on_a_planned_day(anna):
    await anna.say("mia figlia Sofia è vegetariana")
    await anna.say("/plan")
    await anna.say("venerdì pollo e per Sofia frittata")
    friday = (await anna.say("/plan venerdì")).text
    assert ("pollo" in friday, "(per Sofia)" in friday, "⚠️" in friday) == (True, True, False)


async def test_a_long_week_only_marks_what_needs_shopping(anna):
    await anna.say("/plan")
    week = (await anna.say("pianifica pranzo e cena")).text
    assert ("🛒\n" in week, "\n      🛒" in week, week.count("pranzo:") >= 6) == (True, False, True)


async def test_a_first_week_is_home_cooking_and_uses_the_freezer(anna):
    await anna.say("/add 800 g di merluzzo in freezer, 500 g di macinato")
    await anna.say("/piano per 4")
    week = await meals(anna)
    assert {"cod", "minced_meat"} <= await foods_planned(anna)
    shopped_for = (dish for day, dish in (await dishes(anna)).items() if "minced_meat" not in foods(week[day]))
    assert {cookbook.dishes()[dish].cuisine for dish in shopped_for} <= {"italian", ""}
    await anna.say("niente carne questa settimana")
    assert "minced_meat" not in await foods_planned(anna)


async def test_what_came_home_after_the_plan_is_worked_in_with_a_tap(anna):
    await anna.say("/plan")
    await anna.say("/add 300 g di petto di pollo, 300 g di cosce di pollo")
    week = await anna.tap((await anna.say("/plan"))[-1], "quel che scade")
    assert "chicken_breast" in await foods_planned(anna)
    assert "cosce di pollo. Si può congelare" in week.text


async def test_a_guest_who_is_expected_shapes_that_day_alone(anna):
    await anna.say("/add 24 uova, 1 kg di pancetta, 1 kg di salsiccia")
    await anna.say("/plan")
    await anna.say("sabato viene Marco, è vegano")
    await anna.say("/plan")
    week = await meals(anna)
    assert {day: meal["recipe"]["servings"] for day, meal in week.items()} == dict.fromkeys(range(10, 17), 1) | {14: 2}
    needed = {one["food"] for one in week[14]["recipe"]["ingredients"] if not one.get("optional")}
    assert needed.isdisjoint({"egg", "pancetta", "sausage"})


async def test_a_plan_on_its_last_day_goes_on_into_the_next_week(trattoria, anna):
    await anna.say("/plan")
    last = (await dishes(anna))[16]
    await trattoria.wait(days=6)
    await anna.say("new week, make me a meal plan")
    week = await dishes(anna)
    assert (week[16], max(week)) == (last, 22)


@pytest.mark.parametrize(
    "sentence",
    ["cancella il piano", "rifai il piano", "salta giovedì", "cambia giovedì", "sposta giovedì a sabato",
     "venerdì pizza da Gino", "blocca giovedì", "sabato siamo in sei", "siamo via da domani al 20", "/piano 2"],
)  # fmt: skip
async def test_undo_brings_the_plan_back(anna, week, sentence):
    before = (await anna.export())["plan"]
    await anna.say(sentence)
    assert (await anna.export())["plan"] != before
    await anna.say("/undo")
    assert (await anna.export())["plan"] == before


async def test_undo_leaves_a_day_that_was_changed_since(anna, week):
    before, cleared = await dishes(anna), (await anna.say("cancella il piano"))[-1]
    await anna.say("venerdì pizza da Gino")
    await anna.tap(cleared, "Annulla")
    assert await dishes(anna) == before | {13: "pizza da Gino"}


async def test_undoing_a_move_loses_no_dinner_to_a_day_that_was_filled_since(anna):
    await anna.say("giovedì sushi")
    moved = (await anna.say("sposta giovedì a sabato"))[-1]
    await anna.say("giovedì pizza da Gino")
    await anna.tap(moved, "Annulla")
    assert await dishes(anna) == {12: "pizza da Gino", 14: "sushi"}


@pytest.mark.parametrize(
    "sentence", ["we'll want bread tomorrow", "I want some rice on Friday", "domani voglio il pane"]
)
async def test_a_wish_for_a_food_pins_no_dish(trattoria, sentence):
    cook = trattoria.person(language="en")
    await cook.say("sushi on Sunday")
    await cook.say(sentence)
    assert await dishes(cook) == {15: "sushi"}


@pytest.mark.parametrize(
    "sentence",
    [
        "mercoledì pasta e ceci, giovedì bistecca e venerdì pizza da Gino",
        "/piano mercoledì pasta e ceci, giovedì bistecca, venerdì pizza da Gino",
        "metti pasta e ceci mercoledì, bistecca giovedì e pizza da Gino venerdì",
    ],
)
async def test_several_days_are_pinned_at_once_and_the_one_that_cannot_be_says_why(anna, sentence):
    await anna.say("/diet vegetariano")
    (answer,) = await anna.say(sentence)
    assert await dishes(anna) == {11: "pasta_e_ceci", 13: "pizza da Gino"}
    assert "bistecca (Gio 12)" in answer.text
    assert "che non va bene per tutti" in answer.text


async def test_a_dish_is_found_by_its_title_before_another_by_its_alias(trattoria):
    cook = trattoria.person(language="en")
    await cook.say("/add 500 g chickpea flour")
    await cook.say("frittata for dinner on Saturday")
    assert (await dishes(cook))[14].startswith("frittata")


async def test_another_dinner_settles_tonight_until_it_is_undone(anna):
    await anna.say("/add 6 uova, 250 g di burro, 500 g di pane")
    await anna.say("/piano stasera carbonara")
    assert "tolgo dal piano" in (await anna.tap((await anna.say("/cucina uova al tegamino")).card)).text
    await anna.say("fai la spesa del piano")
    assert ((await meals(anna))[10]["cooked"], await anna.stock("shopping")) == (True, {})
    await anna.say("/undo")
    assert await dishes(anna) == {10: "carbonara"}


@pytest.mark.parametrize(
    "sentence", ["metti anche la spesa della settimana in lista", "add this week's shopping to the list too"]
)
async def test_the_weeks_shopping_is_its_ingredients(anna, sentence):
    await anna.say("/add 500 g di pane, 250 g di burro")
    await anna.say("/piano venerdì uova strapazzate")
    await anna.say(sentence)
    assert await anna.stock("shopping") == {"egg": 2}


async def test_a_staple_with_no_safe_kind_in_the_house_is_shopped_for(anna):
    await anna.say("/allergy arachidi")
    await anna.say("/add 1 l di olio di arachidi")
    await anna.say("/piano venerdì pasta e ceci")
    await anna.say("fai la spesa del piano")
    assert any("oil" in food and "peanut" not in food for food in await anna.stock("shopping"))


@pytest.mark.parametrize(
    "sentence",
    [
        "venerdì pizza con i colleghi",
        "venerdì cena da Gino",
        "Friday dinner at Sam's",
        "Friday pizza at 8",
        "Friday takeaway curry",
        "venerdì pizza margherita",
    ],
)
async def test_an_evening_out_may_say_where_and_with_whom(anna, stocked, sentence):
    await anna.say(sentence)
    assert [(meal["day"], meal.get("recipe")) for meal in (await anna.export())["plan"]["meals"]] == [
        ("2026-03-13", None)
    ]


@pytest.mark.parametrize("sentence", ["plan 5 dinners, nothing fancy", "pianifica 5 cene, niente di speciale"])
async def test_everyday_dinners_are_what_a_plan_has(anna, stocked, sentence):
    await anna.say(sentence)
    assert len((await anna.export())["plan"]["meals"]) == 5


async def test_the_list_follows_a_plan_that_it_was_written_for(anna):
    for text in ("/piano domani carbonara", "metti in lista quello che manca per il menu", "/compra sapone"):
        await anna.say(text)
    changed = await anna.say("/piano domani pasta e ceci")
    assert {"chickpea", "egg"} <= (await anna.stock("shopping")).keys()
    await anna.tap(changed[-1], "Togli dalla lista")
    listed = (await anna.stock("shopping")).keys()
    assert ({"chickpea", "own:sapone"} <= listed, "egg" in listed) == (True, False)


async def test_a_night_off_takes_the_planned_dinner_off_and_its_recipe_comes_before_the_books(anna):
    await anna.say("/piano oggi pasta e ceci")
    assert "Dal piano" in (await anna.say("dammi la ricetta della pasta")).card.text
    await anna.say("stasera pizza da asporto")
    assert (await anna.export())["plan"].get("meals", []) == []

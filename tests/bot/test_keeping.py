"""Dates, places, the daily note, the weekly check and leftovers. Today is Tuesday 10 March 2026, 18:00."""

import pytest

from tests.rig.groups import link
from tests.rig.model import call


async def lots(person):
    return sorted((row["amount"] or 0, row["place"], row["expires"]) for row in (await person.export())["pantry"])


async def timers(trattoria):
    return sum("daily_note" in timer for timer in await trattoria.store.redis.zrange(trattoria.app.inbox.timers, 0, -1))


async def days_of_notes(person, days):
    """What comes unasked at 17:00 on each of the next days."""
    return [(await person.answers(hours=24 if day else 23)).text for day in range(days)]


@pytest.mark.parametrize(
    ("stock", "sentence", "after"),
    [
        ("3 l di latte", "ho aperto il latte", [(1000, "fridge", "2026-03-14"), (2000, "fridge", "2026-03-17")]),
        ("1 l di latte scade domani", "/open latte", [(1000, "fridge", "2026-03-11")]),
        ("1 scatola di tonno", "I opened the tuna", [(1, "fridge", "2026-03-12")]),
        (
            "600 g di pollo",
            "ho congelato metà del pollo",
            [(300, "freezer", "2026-12-05"), (300, "fridge", "2026-03-12")],
        ),
        ("600 g di pollo entro venerdì", "I put the chicken in the freezer", [(600, "freezer", "2026-03-13")]),
        ("400 g di pollo surgelato scade il 1/2/2027", "ho scongelato il pollo", [(400, "fridge", "2026-03-12")]),
        ("600 g di pollo", "pollo in freezer", [(600, "freezer", "2026-12-05")]),
        ("2 cipolle", "/move cipolle in frigo", [(2, "fridge", "2026-05-09")]),
        (
            "4 yogurt scade il 20/3",
            "2 yogurt scadono domani",
            [(2, "fridge", "2026-03-11"), (2, "fridge", "2026-03-20")],
        ),
        ("1 l di latte", "il latte scade il 3/4", [(1000, "fridge", "2026-04-03")]),
        ("1 kg di farina", "flour best before March", [(1000, "cupboard", "2026-03-31")]),
    ],
)
async def test_a_sentence_changes_the_date_by_the_rules_and_is_undone(anna, stock, sentence, after):
    await anna.say(f"/add {stock}")
    before = await lots(anna)
    echo = (await anna.say(sentence))[-1]
    assert await lots(anna) == after
    await anna.tap(echo, "danger")
    assert await lots(anna) == before


async def test_the_freezer_stops_a_typed_date_until_the_food_is_thawed(trattoria, anna):
    await anna.say("/add 400 g di pollo entro venerdì")
    await anna.say("/freeze pollo")
    await trattoria.wait(days=20)
    assert "pollo" not in (await anna.say("/expiring")).text
    await anna.say("/thaw pollo")
    assert await lots(anna) == [(400, "fridge", "2026-04-01")]
    assert "ricongela" in (await anna.say("/freeze pollo")).text


async def test_what_is_past_its_use_by_or_short_is_not_frozen_and_holds_up_no_other(anna):
    await anna.say("/add 400 g di pollo entro ieri, 500 g di pane")
    assert "500 g" in (await anna.say("/freeze 2 kg di pane")).text
    assert "miracoli" in (await anna.say("/freeze pane, pollo")).text
    assert [lot[:2] for lot in await lots(anna)] == [(400, "fridge"), (500, "freezer")]


async def test_a_misnamed_food_is_asked_about_and_the_others_are_frozen(anna):
    await anna.say("/add 400 g di pollo, 500 g di pane, 200 g di burro")
    assert "sbrinzolo" in (await anna.say("/freeze pollo, sbrinzolo, pane")).text
    assert [place for _, place, _ in await lots(anna)] == ["fridge", "freezer", "freezer"]
    await anna.say("il burro")
    assert {place for _, place, _ in await lots(anna)} == {"freezer"}


async def test_a_pack_is_the_whole_pack_and_not_the_loose_remainder(anna):
    await anna.say("/add 227 g chicken thighs expires tomorrow")
    await anna.say("/add 1 pack chicken thighs")
    await anna.say("/freeze 1 pack chicken thighs")
    assert [lot[:2] for lot in await lots(anna)] == [(1, "freezer"), (227, "fridge")]


async def test_a_spoilt_fridge_is_binned_on_a_yes_and_comes_back_on_undo(anna):
    await anna.say("/add 1 l di latte, 1 kg di farina")
    assert "milk" in (await anna.say("everything in the fridge has gone off")).text
    assert len(await anna.stock()) == 2
    await anna.say("yes")
    assert await anna.stock() == {"flour": 1000}
    await anna.say("/undo")
    assert len(await anna.stock()) == 2


async def test_a_food_bought_earlier_in_the_message_is_the_one_opened(anna):
    await anna.say("Ho comprato 1 l di latte. Ho aperto il latte.")
    assert await lots(anna) == [(1000, "fridge", "2026-03-14")]


async def test_undo_restores_the_hour_of_the_note(anna):
    await anna.say("/add 400 g di pollo")
    await anna.say("/note off")
    await anna.say("/undo")
    assert "pollo" in (await anna.answers(hours=23)).text


async def test_a_label_that_lets_a_food_be_served_or_drops_an_allergen_waits_for_a_yes(anna):
    async def labelled():
        return set((await anna.export())["labels"])

    for line in ("/add 1 vasetto di bagnetto della nonna, 500 g di spaghetti", "/allergy sesamo"):
        await anna.say(line)
    await anna.say("/label bagnetto della nonna: acciughe, prezzemolo")
    assert await labelled() == set()
    await anna.say("sì")
    assert await labelled() == {"own:bagnetto della nonna"}
    await anna.say("/undo")
    await anna.tap((await anna.say("/label spaghetti: sesamo"))[-1], "sbagliato")
    assert await labelled() == {"spaghetti"}
    await anna.say("sì")
    assert await labelled() == set()


async def test_only_food_is_opened_and_a_family_is_asked_about(anna):
    await anna.say("/add 500 g di spaghetti, 500 g di penne")
    await anna.say("ho aperto la finestra")
    await anna.tap((await anna.say("ho aperto la pasta"))[-1], "penne")
    assert {row["food"]: row["opened"] for row in (await anna.export())["pantry"]} == {
        "penne": "2026-03-10",
        "spaghetti": None,
    }


async def test_food_that_is_frozen_was_evidently_in_the_house(anna):
    await anna.say("ho congelato il pane")
    assert await lots(anna) == [(0, "freezer", "2026-06-08")]


async def test_expiring_tells_use_by_from_best_before_and_a_date_from_an_estimate(anna):
    await anna.say("/add pollo entro ieri, yogurt preferibilmente entro ieri, 1 l di latte, 1 kg di farina")
    milk, chicken, yogurt = (await anna.say("cosa scade?")).text.splitlines()[1:]
    assert "entro ~17 mar" in milk
    assert "da non mangiare" in chicken
    assert "annusa" in yogurt
    assert "~" not in yogurt


async def test_a_lot_is_opened_and_dated_by_button_and_a_second_tap_does_nothing(anna):
    await anna.say("/add 3 l di latte")
    card = (await anna.say("quando scade il latte?"))[-1]
    await anna.tap(card, "Aperto")
    assert await anna.tap(card, "Aperto") == []
    await anna.tap(card, "Data")
    await anna.say("entro il 25/3")
    assert await lots(anna) == [(1000, "fridge", "2026-03-14"), (2000, "fridge", "2026-03-25")]


async def test_the_note_comes_two_days_before_and_not_again(anna):
    await anna.say("/add 400 g di pollo entro il 15/3")
    assert ["pollo" in note for note in await days_of_notes(anna, 6)] == [False, False, True, False, False, False]


async def test_a_note_takes_in_the_next_days_food_and_leaves_out_what_is_planned(anna):
    await anna.say("/add 400 g di pollo entro il 13/3, 300 g di salmone entro il 14/3, 2 uova entro il 13/3")
    await anna.say("/piano domani frittata")
    named = [[food for food in ("pollo", "salmone", "uova") if food in note] for note in await days_of_notes(anna, 4)]
    assert named == [["pollo", "salmone"], ["uova"], [], []]  # the frittata was never cooked


@pytest.mark.parametrize(("button", "after"), [("Congela", [(400, "freezer", "2026-12-06")]), ("danger", [])])
async def test_the_note_offers_the_freezer_and_the_bin(anna, button, after):
    await anna.say("/add 400 g di pollo")
    await anna.tap((await anna.answers(hours=23))[-1], button)
    assert await lots(anna) == after


async def test_the_notes_dinner_uses_what_is_about_to_go(anna):
    await anna.say("/add 500 g di pasta, 6 uova, 1 scatola di tonno, 2 zucchine scadono giovedì")
    assert "zucchin" in (await anna.tap((await anna.answers(hours=23))[-1], "cena")).card.text


async def test_the_note_keeps_the_households_hour_zone_and_language(anna):
    await anna.say("I bought 400 g of chicken")
    await anna.say("/note 8:30")
    await anna.say("set the time zone to Europe/London")
    assert await anna.answers(hours=15) == []
    assert "chicken" in (await anna.answers(minutes=30)).text


async def test_the_note_is_switched_off_from_the_settings(trattoria, anna):
    await anna.say("/add 400 g di pollo")
    picker = (await anna.tap((await anna.say("/settings"))[-1], "Avviso"))[-1]
    await anna.tap(picker, "danger")
    await anna.say("/add 1 l di latte")
    assert await timers(trattoria) == 0
    assert not any(await days_of_notes(anna, 9))


async def test_a_note_that_an_outage_delayed_does_not_come_at_night(anna):
    await anna.say("/add 400 g di pollo")
    assert await anna.answers(hours=23 + 9) == []
    assert "pollo" in (await anna.answers(hours=15)).text


async def test_a_household_has_one_timer_and_none_once_there_is_nothing_to_watch(trattoria, anna):
    for food in ("6 uova", "1 l di latte", "pane"):
        await anna.say(f"/add {food}")
    assert await timers(trattoria) == 1
    await anna.say("sono finite le uova, il latte e il pane")
    await days_of_notes(anna, 1)
    assert await timers(trattoria) == 0


async def test_the_check_comes_after_a_week_and_not_again_to_a_silent_household(anna):
    await anna.say("/add 2 zucchine scadenza 1/5, 1 kg di farina")
    notes = await days_of_notes(anna, 20)
    assert [day for day, note in enumerate(notes, 1) if note] == [7]
    assert "zucchine" in notes[6]
    assert "farina" not in notes[6]


async def test_a_check_asks_about_five_lots_and_takes_one_tap_each(trattoria, anna):
    await anna.say("/add 1 kg di farina, 1 kg di sale, 1 kg di mele, 6 uova, 1 l di latte, 500 g di pane, 4 zucchine")
    await trattoria.wait(days=3)
    check = (await anna.say("/check"))[-1]
    assert len(check.keyboard) == 5
    assert "farina" not in check.text
    rows = {
        food: next(row for row in check.keyboard if food in row[0]["text"]) for food in ("pane", "latte", "zucchine")
    }
    for button in (rows["pane"][0], rows["latte"][1], rows["latte"][1], rows["zucchine"][2]):
        await anna.tap(check, button)
    stock = await anna.stock()
    assert (stock["bread"], stock["milk"], len(stock), len(check.keyboard)) == (500, 500, 6, 2)


async def cook_eggs(person):
    await person.say("/add 6 uova")
    return (await person.tap((await person.say("/cook")).card))[-1]


async def how_many_left(person):
    return (await person.tap(await cook_eggs(person), "Avanzi"))[-1]


async def portions(person):
    return [row["amount"] for row in (await person.export())["pantry"] if row["food"].endswith("(avanzi)")]


async def test_leftovers_are_put_by_once_and_another_number_corrects_them(anna):
    asked = await how_many_left(anna)
    await anna.tap(asked, "1 porzione")
    assert await anna.tap(asked, "1 porzione") == []
    assert "entro venerdì" in (await anna.say("sono avanzate 2 porzioni")).text
    assert await portions(anna) == [2]


async def test_leftovers_are_offered_before_a_new_dish_until_their_date(trattoria, anna):
    await anna.say("/add 6 uova")
    await anna.say("sono avanzate 3 porzioni di lasagne")
    await trattoria.wait(days=1)
    offer, card = await anna.say("/cook")
    assert "lasagne" in offer.text
    assert "lasagne" not in card.text + (await anna.say("/cook")).text
    await anna.tap(offer)
    await anna.tap(offer)
    assert await portions(anna) == [2]
    await trattoria.wait(days=3)
    assert "lasagne" not in (await anna.say("/cook")).text


@pytest.mark.parametrize(("allergy", "is_offered"), [("uova", False), ("sedano", True)])
async def test_leftovers_obey_the_table_and_unknown_ones_are_not_safe(trattoria, anna, allergy, is_offered):
    await anna.tap(await how_many_left(anna), "1 porzione")
    await anna.say("/leftovers 2 porzioni di pasticcio")
    await anna.say(f"/allergy {allergy}")
    await trattoria.wait(days=1)
    offers = [message.text for message in await anna.say("/cook") if "ci sono gli avanzi" in message.text]
    assert bool(offers) == is_offered
    assert "pasticcio" not in "".join(offers)


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("ho mangiato gli avanzi", []),
        ("/use 1 porzione di pasta e ceci", [1]),
        ("/use 1 portion of pasta e ceci", [1]),
        ("/waste avanzi di pasta e ceci", []),
        ("resta una porzione di pasta e ceci", [1]),
    ],
)
async def test_leftovers_are_never_taken_for_their_ingredients(anna, sentence, left):
    await anna.say("/add 500 g di pasta, 400 g di ceci")
    await anna.say("/avanzi 2 porzioni di pasta e ceci")
    await anna.say(sentence)
    stock = await anna.stock()
    assert (await portions(anna), stock["pasta"], stock["chickpea"]) == (left, 500, 400)


async def test_of_several_leftovers_a_tap_says_which_were_eaten(anna):
    await anna.say("/avanzi 2 porzioni di lasagne")
    await anna.say("/avanzi 3 porzioni di minestrone")
    await anna.tap((await anna.say("ho mangiato gli avanzi"))[-1], "lasagne")
    assert await portions(anna) == [3]


async def test_leftover_rice_keeps_a_day_and_is_not_the_dry_rice(anna):
    await anna.say("/add 1 kg di riso")
    assert "entro domani" in (await anna.say("ho avanzi di riso")).text
    await anna.say("il riso è finito")
    assert await anna.stock() == {"own:riso (avanzi)": 1}


async def test_the_list_and_the_note_follow_someone_who_moves_in_with_a_group(trattoria, anna):
    await anna.say("/add 400 g di pollo")
    await anna.say("/buy pane")
    (in_group,) = await trattoria.group(anna)
    await anna.tap((await link(anna, in_group)).card)
    assert (await in_group.stock("shopping"), await timers(trattoria)) == ({"bread": None}, 1)
    assert "pollo" in (await in_group.answers(hours=23)).text


async def test_the_timer_does_not_outlive_the_household(trattoria, anna):
    await anna.say("/add 400 g di pollo")
    question = (await anna.tap((await anna.say("/home"))[-1], "danger"))[-1]
    await anna.tap(question, "danger")
    assert await timers(trattoria) == 0


@pytest.mark.parametrize(
    ("sentence", "expires"),
    [
        ("ieri ho aperto il latte", "2026-03-13"),
        ("ho aperto il latte domenica", "2026-03-12"),
        ("il latte è aperto da 3 giorni", "2026-03-11"),
        ("opened the milk last night", "2026-03-13"),
        ("the milk's been open since Monday", "2026-03-13"),
        ("I opened the milk a couple of days ago", "2026-03-12"),
        ("latte aperto, scade giovedì", "2026-03-12"),
        ("milk's use by is mar 15", "2026-03-15"),
    ],
)
async def test_what_is_told_late_counts_from_its_own_day(anna, sentence, expires):
    await anna.say("/add 1 l di latte")
    await anna.say(sentence)
    assert await lots(anna) == [(1000, "fridge", expires)]


async def test_what_was_frozen_in_time_may_be_told_after_its_date(trattoria, anna):
    await anna.say("/add 500 g di pollo")
    await trattoria.wait(days=3)
    assert "miracoli" in (await anna.say("ho congelato il pollo")).text
    await anna.say("ho congelato il pollo mercoledì")
    assert await lots(anna) == [(500, "freezer", "2026-12-06")]


@pytest.mark.parametrize(
    "sentence", ["freeze the chicken on Friday", "congelo il pollo venerdì", "can I freeze chicken?"]
)
async def test_what_is_yet_to_be_done_moves_nothing(anna, sentence):
    await anna.say("/add 500 g di pollo")
    await anna.say(sentence)
    assert await lots(anna) == [(500, "fridge", "2026-03-12")]


@pytest.mark.parametrize("sentence", ["ho comprato 2 bistecche e le ho congelate", "bought 2 steaks and froze them"])
async def test_what_is_bought_and_frozen_leaves_the_older_ones_where_they_are(anna, sentence):
    await anna.say("/add 1 bistecca")
    await anna.say(sentence)
    assert [lot[:2] for lot in await lots(anna)] == [(1, "fridge"), (2, "freezer")]


async def test_all_that_is_overdue_is_binned_at_once_and_a_button_bins_only_what_it_showed(trattoria, anna):
    await anna.say("/add pollo entro ieri, pane entro ieri, 1 l di latte entro domani, piselli surgelati entro ieri")
    old = (await anna.say("/expiring"))[-1]
    await trattoria.wait(days=2)
    binned = (await anna.tap(old, "2 cose scadute"))[-1]
    assert set(await anna.stock()) >= {"milk"}
    assert len(await anna.stock()) == 2
    await anna.tap(binned, "Annulla")
    assert len(await anna.stock()) == 4
    await anna.say("chuck everything that's out of date")
    assert [place for _, place, _ in await lots(anna)] == ["freezer"]


@pytest.mark.parametrize("sentence", ["è avanzata metà", "there's half left"])
async def test_half_of_tonights_dinner_is_half_its_servings(anna, sentence):
    await cook_eggs(anna)
    await anna.say(sentence)
    assert await portions(anna) == [0.5]


async def test_undoing_a_dinner_takes_its_leftovers_too(anna):
    cooked = await cook_eggs(anna)
    await anna.say("è avanzata una porzione")
    assert await portions(anna) == [1]
    await anna.tap(cooked, "Annulla")
    assert await portions(anna) == []


@pytest.mark.parametrize(
    ("sentence", "food", "place"),
    [
        ("I made a big chilli, 2 portions left", "chilli", "fridge"),
        ("2 portions of chilli in the freezer", "chilli", "freezer"),
        ("ho fatto le lasagne, ne sono avanzate 2 porzioni", "lasagne", "fridge"),
        ("ho congelato 2 porzioni di ragù", "ragù", "freezer"),
        ("/leftovers 2 portions of carnitas in the freezer", "carnitas", "freezer"),
        ("/avanzi 2 porzioni di ragù in frigo", "ragù", "fridge"),
    ],
)
async def test_portions_of_a_dish_go_where_they_were_put(anna, sentence, food, place):
    await anna.say(sentence)
    (row,) = (await anna.export())["pantry"]
    assert (row["name"].partition(" (")[0], row["amount"], row["place"]) == (food, 2, place)


async def test_half_of_what_was_never_weighed_leaves_some_in_each_place(anna):
    await anna.say("/add pane")
    await anna.say("ho messo metà del pane in freezer")
    assert [place for _, place, _ in await lots(anna)] == ["cupboard", "freezer"]


async def test_a_food_by_its_short_name_is_asked_about_and_not_invented(anna):
    await anna.say("/add 200 g di salmone affumicato")
    await anna.tap((await anna.say("ho congelato il salmone"))[-1], "affumicato")
    assert [lot[:2] for lot in await lots(anna)] == [(200, "freezer")]


@pytest.mark.parametrize(
    ("sentence", "after"),
    [
        ("2 portions of chilli in the freezer", [(1, "fridge"), (2, "freezer")]),
        ("2 portions of chilli in the fridge", [(2, "fridge")]),
    ],
)
async def test_portions_that_he_knows_are_never_taken_for_the_food_of_that_name(anna, sentence, after):
    await anna.say("I made chilli, 3 portions left")
    await anna.say(sentence)
    assert [lot[:2] for lot in await lots(anna)] == after


@pytest.mark.parametrize(
    ("sentence", "left"),
    [
        ("had the leftovers for lunch", [2]),
        ("a cena ho mangiato le lasagne avanzate", [2]),
        ("had the rest of the lasagne for lunch", []),
        ("finished off the lasagne", []),
        ("ci sono 2 porzioni di lasagne avanzate", [2]),
    ],
)
async def test_a_meal_of_leftovers_is_a_helping_each(anna, sentence, left):
    await anna.say("sono avanzate 3 porzioni di lasagne")
    await anna.say(sentence)
    assert await portions(anna) == left


@pytest.mark.parametrize("dish", ["lasagne", "lasagne al forno"])
async def test_freezing_a_dish_by_its_food_freezes_the_leftovers(model, anna, dish):
    await anna.say(f"/avanzi 3 porzioni di {dish}")
    model.will("ubaldo", [call("keeping", action="handle_food", how="freeze", items=["lasagne"])], "Fatto.")
    await anna.say("quella teglia lì, sai, è finita tra i ghiacci")
    assert [lot[:2] for lot in await lots(anna)] == [(3, "freezer")]


@pytest.mark.parametrize("sentence", ["fatto, ho congelato tutte e 8 le porzioni", "done, I froze all 8 portions"])
async def test_portions_frozen_in_the_same_breath_are_of_the_dinner_just_cooked(anna, sentence):
    await anna.say("/avanzi 2 porzioni di minestrone")
    await anna.say("/add 6 uova")
    await anna.say("/cook")
    await anna.say(sentence)
    assert (await anna.stock())["egg"] < 6
    assert [lot[:2] for lot in await lots(anna) if lot[1] == "freezer"] == [(8, "freezer")]


async def test_freezing_some_of_tonights_leftovers_leaves_the_rest(anna):
    await cook_eggs(anna)
    await anna.say("sono avanzate 3 porzioni")
    await anna.say("ho congelato 2 porzioni")
    assert sorted(await portions(anna)) == [1, 2]


@pytest.mark.parametrize(
    "sentence", ["everything in the fridge has gone off", "è andato a male tutto quello che c'è in frigo"]
)
async def test_a_spoilt_fridge_is_binned_as_it_was_shown(anna, stocked, sentence):
    card = (await anna.say(sentence)).card
    await anna.say("/add 250 g di burro")
    assert "chicken" in await anna.stock()
    await anna.tap(card)
    stock = await anna.stock()
    assert {"rice", "butter"} <= set(stock)
    assert not {"chicken", "milk", "egg"} & set(stock)


async def test_a_spoilt_fridge_stays_after_a_no(anna, stocked):
    before = await anna.kitchen()
    card = (await anna.say("everything in the fridge has gone off")).card
    yes = card.button("success")
    await anna.tap(card, "danger")
    await anna.tap(card, yes)
    assert await anna.kitchen() == before


async def test_one_of_a_dish_is_a_portion(anna, stocked):
    await anna.say("/leftovers 3 portions of chilli")
    await anna.say("ate one of the chillis")
    assert [amount for food, amount in (await anna.stock()).items() if "chilli" in food] == [2]


async def test_an_opening_can_be_put_back_to_an_earlier_day(anna, stocked):
    await anna.say("ho aperto il latte")
    await anna.say("ho aperto il latte ieri")
    (milk,) = (lot for lot in (await anna.export())["pantry"] if lot["food"] == "milk")
    assert (milk["opened"], milk["expires"]) == ("2026-03-09", "2026-03-13")

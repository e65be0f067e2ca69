"""The meals that a plan covers, whose dishes it prefers, and what a day comes to. It is Tuesday 10 March, 18:00."""

import re

import pytest

from tests.rig.model import call, draft

STOCK = "/add 12 eggs, 1 kg spaghetti, 800 g tinned tomatoes, 4 courgettes, 200 g parmesan, 3 tins tuna, 500 g rice"
BAKE = """Gran's lentil bake
Serves {serves}
Time: {minutes} minutes
Ingredients:
400 g lentils
600 g potatoes
2 carrots
100 g cheddar
Method:
Layer the lentils, potatoes and carrots, cover with the cheddar and bake."""
MOUSSAKA = draft("Moussaka", ("aubergines", 300, "g"), ("minced lamb", 150, "g"), minutes=70, pans=2)


@pytest.fixture
def ann(trattoria):
    return trattoria.person("Ann", "en")


async def planned(seat, kind="dinner"):
    """By day of the month."""
    meals = (await seat.export())["plan"].get("meals", [])
    return {int(one["day"][-2:]): one for one in meals if one.get("sitting", {}).get("kind", "dinner") == kind}


def kcal(seen):
    return int(re.search(r"(\d+) kcal ·", seen.text)[1])


@pytest.mark.parametrize(
    ("language", "sentence", "kinds"),
    [
        ("en", "plan lunch and dinner for 2 days", {"lunch", "dinner"}),
        ("en", "/plan 2 days, lunches too", {"lunch", "dinner"}),
        ("en", "plan only breakfasts for 2 days", {"breakfast"}),
        ("en", "plan 2 dinners", {"dinner"}),
        ("it", "pianifica tutti i pasti per 2 giorni", {"breakfast", "lunch", "dinner"}),
    ],
)
async def test_the_plan_covers_the_meals_asked_for_but_not_those_that_are_over(trattoria, language, sentence, kinds):
    cook = trattoria.person(language=language)
    await cook.say(sentence)
    days = {kind: list(await planned(cook, kind)) for kind in ("breakfast", "lunch", "dinner")}
    assert days == {kind: [] if kind not in kinds else [10, 11] if kind == "dinner" else [11] for kind in days}


async def test_the_meals_are_remembered_and_a_lunch_changes_like_a_dinner(ann):
    await ann.say("/plan lunch and dinner, 2 days")
    await ann.say("/plan 3 days")
    lunches, dinners = await planned(ann, "lunch"), await planned(ann)
    assert len({one["recipe"]["dish"] for one in (*lunches.values(), *dinners.values())}) == 5
    await ann.say("change lunch on Thursday")
    assert (await planned(ann, "lunch"))[12]["recipe"]["dish"] != lunches[12]["recipe"]["dish"]
    await ann.say("stop planning lunches")
    assert (await planned(ann, "lunch"), await planned(ann)) == ({}, dinners)
    assert "at least one" in (await ann.say("stop planning dinner")).text


async def test_a_frozen_batch_is_lunch_while_it_lasts(ann):
    await ann.say("I froze 3 portions of chilli")
    await ann.say("/plan only lunch, 6 days")
    assert ["leftover" in one for one in (await planned(ann, "lunch")).values()] == [True] * 3 + [False] * 2


async def test_their_own_slow_recipe_gets_the_weekend(ann):
    await ann.say(STOCK)
    await ann.tap((await ann.say(BAKE.format(serves=4, minutes=45)))[-1])
    await ann.say("/plan")
    assert [day for day, one in (await planned(ann)).items() if "Gran" in one["recipe"]["title"]] in ([14], [15])


async def test_a_recipe_for_eight_that_is_pinned_stays_whole(ann):
    await ann.tap((await ann.say(BAKE.format(serves=8, minutes=45)))[-1])
    await ann.say("/plan Sunday Gran's lentil bake")
    assert "serves 8" in (await ann.say("/plan Sunday")).text
    assert "400 g of lentils" in (await ann.say("cook Sunday")).text


async def test_the_chef_writes_a_dish_that_is_in_no_book_and_its_shopping_is_listed(ann, model):
    model.will("chef", MOUSSAKA)
    note = (await ann.say("/plan Friday yiayia's moussaka"))[-1]
    assert model.roles == []
    await ann.tap(note, "Chef")
    assert (await planned(ann))[13]["recipe"]["title"] == "Moussaka"
    assert (await ann.stock("shopping"))["aubergine"] == 300


async def test_the_chefs_dish_is_audited_and_stays_a_note_where_it_fails(ann, model):
    await ann.say("I'm vegetarian")
    model.will("chef", *[MOUSSAKA] * 6)
    assert "stays a note" in (await ann.say("write a recipe for moussaka on Friday")).text
    assert ("recipe" in (await planned(ann))[13], await ann.stock("shopping")) == (False, {})


async def test_the_model_cannot_have_a_dish_written_over_a_pinned_one(ann, model):
    await ann.say("/plan Friday pizza at Gino's")
    model.will("ubaldo", call("plan", action="write_meal", day="2026-03-13", dish="moussaka"))
    await ann.say("surprise me with something Greek at the end of the week")
    assert ("chef" in model.roles, (await planned(ann))[13]["note"]) == (False, "pizza at Gino's")


async def test_a_day_adds_up_what_was_cooked_and_what_is_planned(ann):
    await ann.say(STOCK)
    await ann.say("/plan 1 day")
    dinner = kcal(await ann.say("/plan today"))
    await ann.tap((await ann.say("/cook breakfast")).card)
    both = kcal(await ann.say("how many calories today?"))
    await ann.tap((await ann.say("/cook")).card)
    assert 300 < dinner < both - 100
    assert kcal(await ann.say("/plan today")) == pytest.approx(both, abs=10)


async def test_a_target_is_set_against_the_day_and_stays_out_of_the_group(trattoria, ann):
    await ann.say("my target is 2,000 kcal and 90 g of protein a day")
    assert "from 800" in (await ann.say("my target is 20 kcal")).text
    (in_the_group,) = await trattoria.group(ann)
    for seat in (ann, in_the_group):
        await seat.say("/plan 1 day")
    day = await ann.say("/plan today")
    assert f"{round(kcal(day) / 20)}% of 2000 kcal" in day.text
    shared = await in_the_group.say("/plan today")
    assert kcal(shared)
    assert "2000" not in shared.text
    await ann.say("remove my target")
    assert "%" not in (await ann.say("/plan today")).text


async def test_asked_every_night_he_repeats_no_dish_while_there_is_another(trattoria, ann):
    await ann.say("/add 60 eggs, 3 kg spaghetti, 12 tins tuna, 12 tins chickpeas, 1 kg parmesan, 12 tins tomatoes")
    titles = []
    for _ in range(8):
        card = (await ann.say("/cook")).card
        titles.append(next(line for line in card.text.splitlines() if "🍳" in line))
        await ann.tap(card)
        await trattoria.wait(days=1)
    assert len(set(titles)) == 8


async def test_planned_leftovers_are_checked_against_the_table_before_they_are_served(ann):
    for text in ("I froze 3 portions of chilli", "/plan Friday leftover chilli", "/guest Pia, allergic to nuts"):
        await ann.say(text)
    assert "chilli" in (await ann.say("cook Friday")).text
    assert [*(await ann.stock()).values()] == [3]

"""Guests and what they cannot eat, as people put it. Today is Tuesday 10 March 2026."""

import pytest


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


async def test_a_day_is_no_part_of_a_guests_name(anna):
    assert "giovedì 12/03/2026 anche Francesca" in (await anna.say("/ospite giovedì Francesca, celiaca")).text
    assert "per una persona" in (await anna.say("/cook")).card.text
    assert "Domenica: a tavola" in (await anna.say("/ospite Domenica, celiaca")).text


async def test_a_relation_after_a_name_is_no_second_person(anna):
    await anna.say("Marta, nostra figlia, è vegetariana")
    assert [guest["name"] for guest in (await anna.export())["guests"]] == ["Marta"]


async def test_a_slow_dish_can_be_pinned_on_an_evening_with_guests(anna):
    await anna.say("giovedì viene Luca")
    assert "Risotto ai funghi" in (await anna.say("giovedì risotto ai funghi")).text
    assert [meal["day"] for meal in (await anna.export())["plan"]["meals"]] == ["2026-03-12"]


async def test_a_no_gives_its_reason(anna):
    await anna.say("Leo è allergico alla frutta secca e al sedano")
    assert (await anna.say("Leo può mangiare il pesto?")).text.endswith("non per Leo.\nAllergie: frutta a guscio")


async def test_a_dish_in_the_freezer_is_not_the_food_of_that_name(trattoria):
    jess = trattoria.person("Jess", "en")
    await jess.say("6 servings of chili in the freezer")
    await jess.say("Katie is vegetarian")
    assert "no, not for Katie" in (await jess.say("can Katie eat the chili?")).text


async def test_a_member_sees_and_can_deny_what_was_told_of_them(trattoria):
    mike = trattoria.person("Mike", "en")
    await mike.say("Mike is allergic to sesame and celery")
    assert "Allergies: celery and sesame" in (await mike.say("/me")).text
    assert "no, not for Mike" in (await mike.say("can I eat celery?")).text
    await mike.tap((await mike.say("I'm not allergic to celery"))[-1], "Yes")
    assert "Allergies: sesame" in (await mike.say("/me")).text


async def test_who_has_an_allergy_hears_yes_or_no_of_what_is_in_the_house(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("I'm allergic to tree nuts")
    await dana.say("my son Leo is vegan")
    await dana.say("we have butter pecan ice cream and milk")
    answer = (await dana.say("can i have the butter pecan")).text
    assert "butter pecan ice cream: no, not for Dana" in answer
    assert "tree nuts" in answer
    assert "milk: yes" in (await dana.say("can i have the milk")).text


async def test_in_the_group_ones_own_reason_is_kept_for_private(trattoria):
    dana = trattoria.person("Dana", "en")
    await dana.say("I'm allergic to tree nuts")
    in_group, _ = await trattoria.group(dana, trattoria.person("Marcus", "en"))
    answer = (await in_group.say("Ubaldo, can i eat the pesto?")).text
    assert "pesto: no, it's out at this table. Ask me in private" in answer
    assert "nuts" not in answer


@pytest.mark.parametrize("party", ["the millers are coming tonight, 2 adults 2 kids", "4 guests tonight"])
async def test_tonights_party_is_counted_once_and_its_diet_leaves_with_it(trattoria, party):
    dana = trattoria.person("Dana", "en")
    await dana.say(f"{party}, one is gluten free")
    assert "I cook for 5" in (await dana.say("/table")).text
    assert "not for Guest" in (await dana.say("can everyone eat spaghetti?")).text
    await trattoria.wait(days=1)
    assert "yes, as far" in (await dana.say("can everyone eat spaghetti?")).text


async def test_a_couple_gives_its_names_and_its_town_in_small_letters(trattoria):
    dana = trattoria.person("Dana", "en")
    answer = (await dana.say("hi! we're dana and marcus, in dayton ohio")).text
    assert "At the table: Dana and Marcus" in answer
    assert "set the time zone to dayton ohio" in answer
    assert "America/Chicago" in (await dana.say("we're on central time")).text


async def test_two_foods_told_apart_are_two_and_neither_is_banned(trattoria):
    dana = trattoria.person("Dana", "en")
    apart = "canola oil and pam are two different things"
    assert (await dana.say(apart)).text == "So they are: I keep “canola oil” and “pam” apart."
    await dana.say("/add canola oil pam")
    assert "at this table" not in (await dana.say(apart)).text
    pantry = (await dana.say("/pantry")).text
    assert "canola oil" in pantry
    assert "pam" in pantry
    assert "canola oil pam" not in pantry


async def test_a_couples_house_is_nobody_at_the_table(anna):
    assert await anna.say("we're at my parents' for dinner tonight")
    assert (await anna.export())["guests"] == []


async def test_an_age_is_no_day_on_which_a_guest_comes(anna, trattoria):
    await anna.say("stasera viene Dario")
    await trattoria.wait(days=2)
    answers = await anna.say("Dario ha sei anni e gioca a calcio, non sopporta il sesamo credo")
    assert "contare Dario a tavola oggi" in answers.text


async def test_a_first_name_is_no_mistyped_food(anna):
    assert "pepe" not in (await anna.say("stasera viene il mio collega Peppe, è intollerante al lattosio")).text


async def test_lunch_guests_are_not_counted_at_dinner(anna, trattoria):
    assert "A pranzo" in (await anna.say("domani a pranzo vengono mia madre e mio fratello Gennaro")).text
    await trattoria.wait(days=1)
    assert "per una persona" in (await anna.say("/cook")).card.text


async def test_whoever_is_away_until_a_day_is_counted_on_that_day(bob, trattoria):
    await bob.say("I live with my wife Sue")
    await bob.say("Sue is out of town till thursday")
    await trattoria.wait(days=1)
    assert "serves one" in (await bob.say("/cook")).card.text
    await trattoria.wait(days=1)
    assert "serves 2" in (await bob.say("/cook")).card.text

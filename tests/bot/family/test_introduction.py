"""A household sets itself up in one message, with no model."""

import pytest

OPENING = "Siamo in quattro, Sofia è vegetariana, Leo ha sei anni ed è allergico alle uova, di solito abbiamo 40 minuti"


async def guests(seat):
    return {
        one["name"]: (one["is_child"], *sorted(name for held in one["restrictions"].values() for name in held))
        for one in (await seat.export())["guests"]
    }


@pytest.mark.parametrize(
    ("text", "told", "count"),
    [
        (OPENING, {"Sofia": (False, "vegetarian"), "Leo": (True, "eggs")}, 4),
        (
            "We're four, Sofia is vegetarian, Leo is six and allergic to nuts, we usually have 40 minutes and an oven",
            {"Sofia": (False, "vegetarian"), "Leo": (True, "nuts", "peanuts")},
            4,
        ),
        ("We're four, Sofia and Leo are vegan", {"Sofia": (False, "vegan"), "Leo": (False, "vegan")}, 4),
        ("Just me and my wife Sara, we're both vegan, no oven", {"Sara": (False, "vegan")}, 2),
        ("It's me, Tom and Lily, aged 4 and 7, no allergies", {"Tom": (True,), "Lily": (True,)}, 3),
        ("me, Ben and our 5-year-old son Eli, egg allergy. No oven", {"Ben": (False,), "Eli": (True, "eggs")}, 3),
        ("Siamo io e mia moglie Carla. Lei è incinta", {"Carla": (False, "pregnancy")}, 2),
        ("I have two kids, Tim and Sue, they're both dairy-free", {"Tim": (True, "milk"), "Sue": (True, "milk")}, 3),
        ("Family of 3. Kids are Lily, 6, and Tom, 10. Lily is vegan", {"Lily": (True, "vegan"), "Tom": (True,)}, 3),
        ("2 adults 2 kids (Mia 8, Jack 5), no allergies", {"Mia": (True,), "Jack": (True,)}, 4),
        ("Siamo 2 adulti e 2 bambini, nessuna allergia", {}, 4),
    ],
)
async def test_it_is_one_answer_that_asks_nothing_that_was_told(anna, text, told, count):
    (answer,) = await anna.say(text)
    assert "?" not in answer.text
    assert await guests(anna) == told
    assert f" {count}." in (await anna.say("/table")).text


async def test_dinner_follows_in_the_third_message(anna):
    await anna.say(OPENING)
    await anna.say("ho 500 g di pasta, 6 pomodori e 6 uova")
    card = (await anna.say("cosa cucino?")).text
    assert ("🍳" in card, "per 4" in card, "uova" in card) == (True, True, False)


async def test_the_house_is_noted_and_one_undo_takes_all_back(anna):
    answer = await anna.say(f"{OPENING} e solo il microonde")
    settings = (await anna.say("/settings")).text
    assert ("40 min" in settings, "fornelli: microonde" in settings) == (True, True)
    await anna.tap(answer[-1], "Annulla")
    assert await guests(anna) == {}
    assert "15 min" in (await anna.say("/settings")).text


async def test_what_was_not_read_is_quoted_and_its_allergy_held(anna):
    seen = await anna.say("Famiglia di tre, di solito ho 30 minuti, Leo gioca a calcio ed è allergico al sesamo")
    assert "«Leo gioca a calcio ed è allergico al sesamo»" in seen.text
    assert "niente sesamo" in seen.text


async def test_tonights_number_is_not_the_familys(anna):
    await anna.say("stasera siamo in 5, Sofia è vegetariana, abbiamo il forno")
    assert "altre" not in (await anna.say("/table")).text
    assert await guests(anna) == {"Sofia": (False, "vegetarian")}


async def test_a_guest_of_a_later_day_changes_that_day_alone(anna):
    await anna.say("ho 1 kg di pasta, 12 uova, pane, 1 kg di riso, 4 zucchine, pomodori, parmigiano")
    await anna.say("/piano")
    await anna.say("giovedì carbonara")
    seen = await anna.say("giovedì viene a cena mia suocera Rosa, è celiaca")
    assert "carbonara è un piatto fissato" in seen.text
    assert "🔄" not in seen.text


async def test_a_date_is_no_dinner(anna):
    await anna.say("I have a date tomorrow")
    assert not (await anna.export())["plan"].get("meals")


async def test_a_couple_is_not_one_person(trattoria):
    jess = trattoria.person("Jess", "en")
    await jess.say("we're Jess and Mike, just the 2 of us in Chicago. Mike's allergic to sesame and I hate olives")
    assert await guests(jess) == {"Mike": (False, "sesame")}
    assert "Out tonight: Mike" in (await jess.say("Mike's not home tonight")).text


async def test_a_pronoun_that_could_be_either_is_asked_about(anna):
    seen = await anna.say("We're a family of three: me, Tom and Ann, she's allergic to eggs")
    assert await guests(anna) == {"Tom": (False,), "Ann": (False,)}
    assert "no eggs. Whose is it?" in " ".join(seen.text.split())


async def test_a_speaker_who_goes_by_another_name_has_one_place(anna):
    await anna.tap((await anna.say("We're a family of three: Mark, Lucy and Amy (7)"))[0], "Lucy")
    assert "I cook for 3." in (await anna.say("/table")).text

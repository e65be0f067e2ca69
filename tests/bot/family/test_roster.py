"""A family says who it is, and then speaks of its people as families do."""

import pytest

from tests.rig import groups

FAMILY = "ciao! siamo in quattro: io, mio marito Paolo e i bambini Sofia e Tommaso"


async def needs(seat):
    guests = (await seat.export())["guests"]
    return {one["name"]: sorted(name for held in one["restrictions"].values() for name in held) for one in guests}


async def table(seat):
    return (await seat.say("/table"))[-1].text


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        (FAMILY, "Anna, Paolo, Sofia e Tommaso", 4),
        ("siamo in 4, io Paolo e i due bimbi", "Anna, Paolo e altre 2 persone", 4),
        ("abbiamo due figli, Sofia di 9 anni e Tommaso di 5", "Anna, Sofia e Tommaso", 3),
        ("vivo con mio marito, Sofia e Leo", "Anna, Leo, Sofia e un'altra persona", 4),
        ("in casa siamo in 3", "Anna e altre 2 persone", 3),
        ("Tommaso è mio figlio", "Anna e Tommaso", 2),
        ("i miei figli si chiamano Mia e Leo", "Anna, Leo e Mia", 3),
        ("we're a family of five", "Anna and 4 more", 5),
        ("I live with my wife Sarah and our son Ben (7)", "Anna, Ben and Sarah", 3),
    ],
)
async def test_a_family_told_in_one_breath_is_cooked_for_every_night(trattoria, anna, text, names, count):
    await anna.say(text)
    await trattoria.wait(days=1)
    first, second, *_ = (await table(anna)).splitlines()
    assert first.endswith(f": {names}")
    assert second.endswith(f" {count}.")


@pytest.mark.parametrize(
    "text",
    [
        "siamo in 3, io, Marco e Sara",
        "ho due figli, sono celiaci",
        "mio marito è Juventino da sempre",
        "mia figlia è stanca",
        "ho i bambini",
        "siamo in 2: io, mio marito Paolo, Sofia e Leo",
        "Sofia è celiaca e Tommaso ha la febbre",
        "I have two kids in bed",
    ],
)
async def test_what_is_understood_in_part_changes_nobody(anna, model, text):
    await anna.say(text)
    assert model.roles == ["ubaldo"]
    assert await needs(anna) == {}
    assert "Dieta:" not in (await anna.say("/me")).text


async def test_the_first_number_of_diners_may_be_made_the_usual_one_and_taken_back(trattoria, anna):
    await anna.tap((await anna.say("siamo in 3"))[-1], "Sempre in 3")
    await trattoria.wait(days=1)
    panel = (await anna.say("/table"))[-1]
    assert "Cucino per 3" in panel.text
    await anna.tap(panel, "in meno")
    assert "Cucino per 2" in panel.text


async def test_each_clause_is_said_of_its_own_person(anna):
    await anna.say(FAMILY)
    await anna.say("io sono vegana, Sofia è celiaca e Tommaso non mangia i funghi")
    await anna.say("mio marito è vegetariano")
    await anna.say("ai bambini non piacciono le cipolle")
    assert await needs(anna) == {
        "Paolo": ["vegetarian"],
        "Sofia": ["gluten_free", "onion"],
        "Tommaso": ["mushroom", "onion"],
    }
    assert "vegano" in (await anna.say("/me")).text


async def test_the_children_are_asked_for_by_name_once(anna):
    assert "Chi sono" in (await anna.say("i bambini sono vegetariani")).text
    await anna.say("Leo e Mia")
    assert await needs(anna) == {"Leo": ["vegetarian"], "Mia": ["vegetarian"]}
    assert "Fuori stasera: Leo e Mia" in (await anna.say("stasera i bambini dormono dai nonni")).text


async def test_only_those_named_eat_and_the_question_may_follow(anna):
    await anna.say("/add 12 uova")
    await anna.say(FAMILY)
    assert "per 2" in (await anna.say("stasera siamo solo io e Paolo, cosa cucino?")).card.text


async def test_the_grandparents_are_two_guests(trattoria, anna):
    assert "Anna, Nonna e Nonno" in (await anna.say("stasera vengono i nonni a cena")).text
    await anna.say("la nonna vive con noi")
    await trattoria.wait(days=1)
    assert "Anna e Nonna\n" in await table(anna)


async def test_a_guest_and_an_absence_told_ahead_count_on_their_evening_alone(trattoria, anna):
    await anna.say("Paolo è mio marito")
    await anna.say("giovedì viene Marco a cena, è vegano")
    await anna.say("domani Paolo non c'è")
    tables = []
    for _ in range(4):
        tables.append((await table(anna)).splitlines()[0].removeprefix("A tavola: "))
        await trattoria.wait(days=1)
    assert tables == ["Anna e Paolo", "Anna", "Anna, Marco e Paolo", "Anna e Paolo"]
    assert (await needs(anna))["Marco"] == ["vegan"]


async def test_a_members_diet_is_not_told_to_whoever_asks(casa):
    await casa.marco_alone.say("/allergy latte")
    assert "chiedilo a Marco" in (await casa.anna.say("Ubaldo, a cosa è allergico Marco?")).text


async def test_my_husband_may_be_a_member_and_is_known_as_such_from_then_on(casa):
    await casa.anna.tap((await casa.anna.say("Ubaldo, mio marito è vegetariano"))[0], "È Marco")
    assert "Cucino per 2" in await table(casa.anna)
    assert "Fuori stasera: Marco" in (await casa.anna.say("Ubaldo, mio marito non c'è stasera")).text


async def test_a_table_laid_in_private_reaches_the_group_in_one_tap_and_is_not_named_there(trattoria, anna):
    await anna.say(FAMILY)
    await anna.say("Sofia è celiaca e Paolo è vegetariano")
    await anna.say("/add 1 kg di spaghetti, 1 kg di riso, 8 uova")
    together, _ = await trattoria.group(anna, trattoria.person("Paolo"))
    said = "\n".join(message.text for message in together.shown)
    assert "qui non vale ancora" in said
    assert "Sofia" not in said
    assert "Avevo Paolo a tavola due volte" in (await anna.tap(anna.shown[-1])).text
    card = (await together.say("/cook spaghetti")).card.text
    assert "per 4" in card
    assert "niente spaghetti" in card.lower()
    assert card.lower().count("spaghetti") == 1


async def test_an_adult_who_was_named_before_they_wrote_has_one_place_and_keeps_their_diet(trattoria, anna):
    (together,) = await trattoria.group(anna)
    await together.say(f"Ubaldo, {FAMILY}")
    await together.say("Ubaldo, Paolo è vegetariano")
    paolo = groups.Seat(trattoria, trattoria.person("Paolo Rossi").user, together.chat)
    await paolo.say("/add 500 g di pollo")
    assert "Cucino per 4" in await table(together)
    await groups.link(alone := groups.Seat(trattoria, paolo.user, {"id": paolo.user["id"], "type": "private"}), paolo)
    assert (await alone.export())["said_of_me"]["diets"] == ["vegetarian"]


async def test_a_child_and_a_member_of_one_name_are_one_person_only_if_someone_says_so(trattoria, anna):
    (together,) = await trattoria.group(anna)
    await together.say("Ubaldo, mio figlio Luca è allergico al sesamo")
    luca = groups.Seat(trattoria, trattoria.person("Luca").user, together.chat)
    question = (await luca.say("/pantry"))[0]
    assert "Cucino per 3" in await table(together)
    await luca.tap(question, "stessa persona")
    assert "Cucino per 2" in await table(together)
    await groups.link(alone := groups.Seat(trattoria, luca.user, {"id": luca.user["id"], "type": "private"}), luca)
    assert (await alone.export())["said_of_me"]["allergens"] == ["sesame"]


async def test_whoever_is_forgotten_leaves_no_name_in_the_history(casa):
    await casa.marco.say("/add 6 uova")
    await casa.anna.say("/add 1 kg di riso")
    await casa.marco_alone.tap((await casa.marco_alone.say("/forget"))[-1], "danger")
    history = (await casa.anna.say("/history")).text
    assert ("Anna" in history, "Marco" in history, "uova" in history) == (True, False, True)


async def test_my_daughter_may_be_a_child_who_is_known_by_name(anna):
    await anna.say(FAMILY)
    await anna.tap((await anna.say("mia figlia è celiaca"))[0], "È Sofia")
    await anna.say("mia figlia odia i funghi")
    assert await needs(anna) == {"Paolo": [], "Sofia": ["gluten_free", "mushroom"], "Tommaso": []}


async def test_a_diet_of_the_whole_table_holds_tonight_and_for_good_at_a_tap(anna):
    await anna.say("Paolo è mio marito")
    said = (await anna.say("siamo tutti vegetariani"))[-1]
    assert "Stasera: 2 persone · 15 min · vegetariano" in said.text
    assert await needs(anna) == {"Paolo": []}
    await anna.tap(said)
    assert await needs(anna) == {"Paolo": ["vegetarian"]}
    assert "vegetariano" in (await anna.say("/me")).text


async def test_past_guests_wait_behind_one_button(trattoria, anna):
    await anna.say(FAMILY)
    await anna.say("stasera vengono i nonni")
    await trattoria.wait(days=1)
    panel = (await anna.say("/table"))[-1]
    assert len(panel.buttons) == 6
    await anna.tap(panel, "Ospiti e diete")
    await anna.tap(panel, "✖️ Nonna")
    assert "Cucino per 5" in panel.text


async def test_a_name_that_two_people_have_is_asked_about(trattoria, anna):
    (together,) = await trattoria.group(anna)
    await together.say("/guest Luca")
    guess = await groups.Seat(trattoria, trattoria.person("Luca").user, together.chat).say("/pantry")
    await together.tap(guess[0], "due persone")
    assert "più d'uno" in (await together.say("Ubaldo, stasera Luca non c'è")).text


async def test_undo_takes_back_only_what_was_new_and_brings_back_whoever_was_removed(anna):
    await anna.say("Sofia è celiaca")
    await anna.tap((await anna.say("Sofia è vegana e celiaca"))[-1], "Annulla")
    assert await needs(anna) == {"Sofia": ["gluten_free"]}
    card = (await anna.tap((await anna.say("togli Sofia"))[-1], "danger"))[-1]
    assert await needs(anna) == {}
    await anna.tap(card, "Annulla")
    assert await needs(anna) == {"Sofia": ["gluten_free"]}


async def test_an_allergy_of_sundays_guest_does_not_seat_her_tonight(trattoria, anna):
    await anna.say("domenica vengono i miei genitori")
    await anna.say("mia mamma è allergica alle noci")
    assert "per una persona" in await table(anna)
    await trattoria.wait(days=5)
    assert "Anna, Mamma e Papà" in await table(anna)
    assert (await needs(anna))["Mamma"] == ["nuts"]


async def test_a_childs_friend_brings_her_own_allergy(anna):
    await anna.say("Sofia è mia figlia")
    await anna.say("stasera viene l'amichetta di Sofia, è allergica alle uova")
    assert await needs(anna) == {"Ospite": ["eggs"], "Sofia": []}

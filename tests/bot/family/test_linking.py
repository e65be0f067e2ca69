import re

from tests.rig import groups


async def test_one_tap_links_a_private_chat_and_the_group_hears_nothing_of_it(casa):
    start = groups.link_in(casa.anna.shown[0])
    before = len(casa.anna.shown)
    assert not (await casa.marco_alone.say(start)).card
    await casa.marco_alone.say("ho comprato 6 uova")
    assert len(casa.anna.shown) == before
    assert await casa.anna.stock() == {"egg": 6}


async def test_someone_who_has_talked_to_him_is_asked_only_about_what_they_have(casa):
    await casa.marco_alone.say("/start")
    await casa.marco_alone.say("/allergy sesamo")
    assert not (await groups.link(casa.marco_alone, casa.marco)).card
    await casa.marco_alone.tap((await casa.marco_alone.say("/home"))[-1], "Passa alla mia")
    await casa.marco_alone.say("/buy latte")
    assert "Qui avevi una lista della spesa." in (await groups.link(casa.marco_alone, casa.marco)).card.text


async def test_the_link_opens_nothing_to_someone_outside_the_group(trattoria, casa):
    await casa.anna.say("/add 6 uova")
    eve = trattoria.person("Eve")
    assert "non ti trovo" in (await groups.link(eve, casa.anna)).text
    assert await eve.stock() == {}


async def test_what_someone_had_alone_is_merged_once_at_their_tap(casa):
    await casa.anna.say("/add 6 uova")
    await casa.marco_alone.say("/add 2 uova, 1 l di latte")
    await casa.marco_alone.say("/guest Luca, allergico al sesamo")
    card = (await groups.link(casa.marco_alone, casa.marco)).card
    merge = card.button("success")
    await casa.marco_alone.tap(card, merge)
    await casa.marco_alone.tap(card, merge)
    assert await casa.anna.stock() == {"egg": 8, "milk": 1000}
    assert "Luca" in (await casa.anna.say("/table")).text
    await casa.marco_alone.tap((await casa.marco_alone.say("/home"))[-1], "mia dispensa")
    assert await casa.marco_alone.stock() == {}


async def test_a_person_switches_between_two_households_and_the_kitchen_they_kept(trattoria, casa):
    alone = casa.marco_alone
    await alone.say("/add 1 mela")
    await casa.anna.say("/add 6 uova")
    flat = groups.new_group(alone, title="Via Po")
    await flat.say("/add 1 l di latte")
    await alone.tap((await groups.link(alone, casa.marco)).card, "Tieni")
    for label, stock in [("Via Po", {"milk": 1000}), ("Passa alla mia", {"apple": 1}), ("Casa", {"egg": 6})]:
        await alone.tap((await alone.say("/home"))[-1], label)
        assert await alone.stock() == stock


async def test_a_button_made_for_one_household_does_nothing_in_another(casa):
    await casa.anna.say("/add 6 uova")
    echo = await casa.marco_alone.say("/add 1 mela")
    await groups.link(casa.marco_alone, casa.marco)
    assert "non vale più" in (await casa.marco_alone.tap(echo[-1], "danger")).text
    assert await casa.anna.stock() == {"egg": 6}


async def test_whoever_has_left_loses_the_pantry_though_telegram_did_not_say(casa):
    await casa.anna.say("/add 6 uova")
    await groups.link(casa.marco_alone, casa.marco)
    groups.slip_away(casa.marco)
    seen = await casa.marco_alone.say("/pantry")
    assert "Non sei più nel gruppo «Casa»" in seen.text
    assert "6 uova" not in seen.text
    assert "Marco" not in (await casa.anna.say("/home")).text


async def test_when_telegram_does_not_answer_nothing_is_done_and_the_link_is_kept(trattoria, casa):
    await groups.link(casa.marco_alone, casa.marco)
    trattoria.telegram.errors.append(("getChatMember", 502, "Bad Gateway", None))
    assert "riprova" in (await casa.marco_alone.say("/add 6 uova")).text
    await casa.marco_alone.say("/add 2 uova")
    assert await casa.anna.stock() == {"egg": 2}


async def test_a_group_that_he_was_removed_from_is_shut_until_he_is_back(trattoria, casa):
    await casa.anna.say("/add 6 uova")
    await groups.link(casa.marco_alone, casa.marco)
    trattoria.telegram.errors.append(("getChatMember", 403, "Forbidden: bot was kicked from the group chat", None))
    assert "Non sono più nel gruppo" in (await casa.marco_alone.say("/pantry")).text
    await casa.marco_alone.tap((await casa.marco_alone.say("/home"))[-1], "Casa")
    assert await casa.marco_alone.stock() == {"egg": 6}


async def test_what_is_said_in_private_reaches_neither_the_group_nor_its_prompts(model, casa):
    await groups.link(casa.marco_alone, casa.marco)
    await casa.marco_alone.say("che ne dici di una festa a sorpresa per Anna?")
    await casa.marco_alone.say("/allergy sesamo")
    await casa.marco_alone.say("/guest Luca, allergico alla senape")
    await casa.marco.say("/add 6 uova")
    model.asked.clear()
    for text in ("Ubaldo, ti ricordi della festa?", "/cook", "/dinner", "/me", "/table"):
        seen = await casa.marco.say(text)
    await casa.anna.tap(seen[-1], "✏️ Luca")
    assert "sorpresa" not in str(model.asked)
    assert not re.search(r"(Marco|Luca)[^{}]*(sesam|mustard)", str(model.asked))  # a food is out, and not for whom
    public = str([[message.text for message in casa.anna.shown], await casa.marco.export()]).lower()
    assert [word for word in ("sorpresa", "sesam", "senape", "mustard") if word in public] == []


async def test_a_merge_keeps_tonights_allergic_guest_at_the_table(casa):
    await casa.marco_alone.say("/add 2 uova")
    await casa.marco_alone.say("stasera viene la mia amica Sara, allergica alle uova")
    await casa.marco_alone.tap((await groups.link(casa.marco_alone, casa.marco)).card)
    assert "A tavola: Anna, Marco e Sara" in (await casa.anna.say("/table")).text

"""Hello, thanks, help and settings, in the words that people use."""

import pytest

from bot.rendering.words import messages
from tests.rig.telegram import visible

SENTENCES = {
    "greeting.welcome": {"en": ["thanks so much", "thx", "great, thanks 🙏"], "it": ["ti ringrazio", "grazieee"]},
    "greeting.bye": {"en": ["night", "gotta go"], "it": ["ci sentiamo", "a presto"]},
    "greeting.likewise": {"en": ["Merry Christmas!"], "it": ["buona serata"]},
    "greeting.praised": {"en": ["you're the best"], "it": ["sei un grande"]},
    "greeting.who": {"en": ["are you a bot?"], "it": ["chi sei?"]},
    "greeting.at_hand": {"en": ["okay cool", "👍"], "it": ["d'accordo"]},
    "greeting.as_you_like": {"en": ["never mind", "not now"], "it": ["lascia stare"]},
    "greeting.put_it_right": {"en": ["that's wrong"], "it": ["hai sbagliato"]},
    "greeting.simply": {"en": ["I'm lost"], "it": ["e adesso?"]},
    "greeting.to_what": {"en": ["yes"], "it": ["sì"]},
    "help.overview": {"en": ["can you help me?", "what can I say?"], "it": ["mi aiuti?", "cosa puoi fare?"]},
    "recipes.how_to_add": {"en": ["how do I add a recipe?"], "it": ["aggiungi una ricetta"]},
}


@pytest.mark.parametrize("key", SENTENCES)
async def test_small_talk_is_answered_in_kind(trattoria, key):
    for language, sentences in SENTENCES[key].items():
        message = messages(language)[key]
        expected = [visible(text, "HTML") for text in (message if isinstance(message, list) else [message])]
        for sentence in sentences:
            assert (await trattoria.person(language=language).say(sentence)).text in expected, sentence


async def test_an_ok_may_answer_the_model_so_the_model_gets_it(anna, model):
    model.will("ubaldo", "Allora si fa.")
    assert (await anna.say("va bene")).text == "Allora si fa."


@pytest.mark.parametrize("words", ["hi, I used 2 eggs, thanks", "Hello there. I used 2 eggs. See you later"])
async def test_greetings_around_a_sentence_need_no_model(trattoria, model, words):
    bob = trattoria.person("Bob", "en")
    await bob.say("/add 6 eggs")
    assert len(await bob.say(words)) == 1
    assert (await bob.stock(), model.roles) == ({"egg": 4}, [])


async def test_a_hello_offers_dinner_only_where_there_is_food(anna):
    assert not (await anna.say("ciaooo"))[-1].button("cucino")
    await anna.say("/add 6 uova")
    assert (await anna.say("ci sei?"))[-1].button("cucino")


@pytest.mark.parametrize("asked", ["/aiuto spesa", "come funziona la lista della spesa?", "aiuto con le scadenze"])
async def test_help_opens_at_what_was_asked_about(anna, asked):
    assert "/lista" in (await anna.say(asked)).text


async def test_help_lists_the_everyday_commands_first(anna):
    [help_] = await anna.say("/aiuto")
    await anna.tap(help_, "Dispensa")
    assert help_.text.index("/dispensa") < help_.text.index("/aggiungi") < help_.text.index("/importa")


async def test_staples_are_tapped_on_and_off_in_one_message(anna):
    [panel] = await anna.say("quali sono gli ingredienti base?")
    for label in ("Ingredienti base", "burro", "pepe", "Indietro"):
        assert await anna.tap(panel, label) == [panel]
    assert "acqua, burro, olio e sale" in panel.text


@pytest.mark.parametrize(
    ("sentence", "shown"),
    [
        ("assume we have butter and garlic", "Staples: black pepper, butter, garlic"),
        ("I always have 45 minutes to cook", "45 min"),
        ("/settings London", "Europe/London"),
        ("switch to Italian", "parlo italiano"),
    ],
)
async def test_a_setting_in_plain_words(trattoria, sentence, shown):
    assert shown in (await trattoria.person(language="en").say(sentence)).text


@pytest.mark.parametrize("typed", ["GMT+1", "EST", "Wigan"])
async def test_a_zone_that_is_no_known_place_is_asked_for_by_its_clock(trattoria, typed):
    bob = trattoria.person("Bob", "en")
    await bob.tap((await bob.say("/settings"))[-1], "Time zone")
    [clocks] = await bob.say(typed)
    await bob.tap(clocks, "17:00")
    assert "Europe/London (it's 17:00)" in clocks.text

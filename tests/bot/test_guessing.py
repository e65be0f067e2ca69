"""With no model, a sentence that no template fits is guessed at. Today is Tuesday 10 March 2026."""

from dataclasses import replace

import pytest

from kitchen.data import LANGUAGES
from kitchen.grammar import likely
from kitchen.lexicon import classifier
from kitchen.understanding.guessing import ASK
from kitchen.understanding.slots import UNSAYABLE
from kitchen.understanding.understand import understand


@pytest.fixture
async def anna(trattoria, anna):
    await anna.say("/add 1 l di latte, 500 g di macinato, 6 uova, 1 kg di riso")
    await anna.say("/buy burro")
    await trattoria.wait(hours=1)
    return anna


async def kitchen_of(person):
    export = await person.export()
    lots = {row["food"]: (row["place"], row["expires"]) for row in export["pantry"]}
    return lots, {row["food"] for row in export["shopping"]}, export["plan"]


@pytest.mark.parametrize(
    ("sentence", "listed"),
    [
        ("I should probably fetch some lemons", {"butter", "lemon"}),
        ("not much coffee left", {"butter", "coffee"}),
        ("domani devo comprare il caffè", {"butter", "coffee"}),
        ("mi segni l'aglio?", {"butter", "garlic"}),
        ("il burro toglilo dalla lista", set()),
        ("butter is not wanted on the list any more", set()),
        ("we're going to want some drawing pins on the shopping list too", {"butter", "own:drawing pins"}),
        ("get butter taken off my list and add leeks", {"leek"}),
    ],
)
async def test_a_change_to_the_list_is_offered_filled_in(anna, sentence, listed):
    lots, before, plan = await kitchen_of(anna)
    offer = (await anna.say(sentence)).card
    assert (await kitchen_of(anna))[1] == before
    await anna.tap(offer)
    assert await kitchen_of(anna) == (lots, listed, plan)


@pytest.mark.parametrize(
    ("sentence", "milk"),
    [
        ("bunged the milk in the freezer", ("freezer", "2026-06-08")),
        ("the milk is dated 20 March", ("fridge", "2026-03-20")),
    ],
)
async def test_a_change_to_a_lot_is_offered_filled_in(anna, sentence, milk):
    await anna.tap((await anna.say(sentence)).card)
    assert (await kitchen_of(anna))[0]["milk"] == milk


@pytest.mark.parametrize(
    ("sentence", "answer"),
    [
        ("do I need anything from the shop?", "☐"),
        ("il burro è in lista?", "☐"),
        ("che roba scade prima?", "Da usare presto"),
        ("quando mi scade il latte?", "17/03"),
    ],
)
async def test_a_question_gets_its_screen(anna, sentence, answer):
    assert answer in (await anna.say(sentence)).text


@pytest.mark.parametrize(
    "sentence",
    [
        "don't put milk on the list",
        "never buy garlic",
        "should I buy milk",
        "maybe get some lemons",
        "Dave needs eggs",
        "did I open the milk",
        "I didn't freeze the mince",
        "I need to freeze the mince",
        "keep the eggs for Friday",
        "take the butter out",
        "I should get some sleep",
        "I have a plan",
        "ci vuole troppo sale",
        "cena veloce per 3",
        "devo congelare il macinato",
        "devo comprare il latte?",
        "non comprare mai l'aglio",
        "ci vuole pazienza",
        "puoi aggiungere il sale?",
        "è avanzato del tempo",
        "is a toothbrush on my shopping list",
        "can you tell me if I have paper towels on the list",
        "did we use 2 eggs",
        "make a new list",
        "add the eggs and stir",
        "add this item to the list",
    ],
)
async def test_a_denial_a_doubt_or_an_intention_changes_nothing(anna, sentence):
    before = await kitchen_of(anna)
    await anna.say(sentence)
    assert await kitchen_of(anna) == before


@pytest.mark.parametrize(
    ("sentence", "food", "amount"),
    [
        ("my sister came over and left us 10 eggs", "egg", 16),
        ("bought 3 avocados, they were cheap", "avocado", 3),
        ("ho fatto un salto al super, preso 2 limoni", "lemon", 2),
        ("we ate 4 eggs last night with friends", "egg", 2),
        ("ho buttato 3 uova che erano marce", "egg", 3),
    ],
)
async def test_news_of_the_stock_among_other_talk_is_one_tap_away(anna, sentence, food, amount):
    await anna.tap((await anna.say(sentence)).card)
    assert (await anna.stock())[food] == amount


@pytest.mark.parametrize("text", ["cosa cucnio stasera?", "cosa cuccino?", "ke cosa cucino x cena?"])
async def test_a_hasty_request_gets_its_dinner(anna, text):
    assert (await anna.say(text)).card


@pytest.mark.parametrize(
    ("request_", "question", "answer", "done"),
    [
        ("I'd like to add something to my shopping list", "What shall I put", "leeks", "leeks"),
        (
            "please set up a reminder for tomorrow at 7",
            "Remind you of what?",
            "call Bob",
            "call Bob · tomorrow at 07:00",
        ),
        ("could you start a timer", "For how long?", "12 minutes", "12 min"),
    ],
)
async def test_a_missing_value_is_asked_for(trattoria, request_, question, answer, done):
    bob = trattoria.person("Bob", "en")
    assert question in (await bob.say(request_)).text
    assert done in (await bob.say(answer)).text


async def test_another_sentence_is_not_taken_for_the_missing_value(anna):
    await anna.say("creami un promemoria per favore")
    await anna.say("ho usato 2 uova")
    assert ((await anna.export())["person"]["tasks"], (await anna.stock())["egg"]) == ([], 4)


async def test_loose_news_is_not_taken_for_the_missing_value(anna):
    await anna.say("I'd like to add something to my shopping list")
    await anna.say("cracked open the milk")
    assert await anna.stock("shopping") == {"butter": None}


async def test_a_guessed_reminder_shows_its_time(trattoria):
    bob = trattoria.person("Bob", "en")
    offer = (await bob.say("I want a reminder to call the vet on Friday at 5 pm")).card
    assert "“call the vet”, Friday 13 Mar" in offer.text
    assert "17:00" in offer.text


async def test_two_readings_of_one_sentence_are_a_question(anna):
    [asked] = await anna.say("ricordami di comprare il caffè")
    await anna.tap(asked, "lista")
    assert (await anna.export())["person"]["tasks"] == []
    assert "coffee" in await anna.stock("shopping")


@pytest.mark.parametrize("text", ["¿qué hay para cenar hoy?", "Was kann ich heute kochen?", "что приготовить на ужин"])
async def test_to_another_language_he_says_which_he_speaks(anna, text):
    assert "italiano e inglese" in (await anna.say(text)).text


async def test_with_a_model_nothing_is_guessed(anna, model):
    model.will("ubaldo", "Può darsi.")
    assert (await anna.say("bisognerebbe prendere dei limoni")).text.startswith("Può darsi.")


@pytest.mark.parametrize("name", [likely.TASK, likely.TAGGER])
def test_the_weights_were_learned_from_the_examples_as_they_are(name):
    assert classifier.trained(name).fingerprint == classifier.fingerprint(likely.TASK), "run kitchen.training"


def labels_of(language):
    return sorted({label for label, spoken, _ in classifier.examples(likely.TASK) if spoken == language})


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_label_leads_somewhere(language):
    silent = {label for label in labels_of(language) if not likely.plain_ways(label, language)} - UNSAYABLE.keys()
    assert {label for label in silent if not label.startswith("greeting.")} <= {likely.IDLE, likely.FOREIGN}


SLOTS = {
    **dict.fromkeys(("things", "foods", "stocked"), ("eggs", "uova")),
    "food": ("milk", "latte"),
    **dict.fromkeys(("day", "later"), ("friday", "venerdì")),
    **dict.fromkeys(("card", "named", "nothing", "shopping", "today"), ("", "")),
    **dict.fromkeys(("number", "minutes", "seconds", "money"), ("3", "3")),
    "other": ("eggs", "uova"),
    "counted": ("2 eggs", "2 uova"),
    "listed": ("butter", "burro"),
    "subject": ("risotto", "risotto"),
    "who": ("Leo", "Leo"),
}


@pytest.mark.parametrize("language", ["en", "it"])
async def test_every_plain_sentence_is_read_by_the_exact_readers(anna, monkeypatch, language):
    contexts = []
    monkeypatch.setattr("bot.inputs.sentences.understand", lambda *args: contexts.append(args[1]) or understand(*args))
    for text in ("Leo ha 6 anni", "ricordami di fare il risotto", "sono vegano", "/buy uova", "/list", "ciao"):
        await anna.say(text)
    for text in ("/diet none", "sì", "/cook riso e uova", "ciao", "l'ho fatta", "/plan", "sì", "ciao"):
        await anna.say(text)
    contexts = [replace(context, language=language) for context in contexts]
    slots = {slot: words[language == "it"] for slot, words in SLOTS.items()}
    ways = {way for label in labels_of(language) for way in likely.plain_ways(label, language)} - {ASK}
    plain = sorted(way.format(**slots).strip() for way in ways)
    assert [text for text in plain if not any(understand(text, context).is_whole for context in contexts)] == []


async def test_a_lone_unknown_purchase_is_offered_and_an_empty_list_is_not_put_away(dana):
    await dana.tap((await dana.say("bought some chip dip")).card)
    assert await dana.stock() == {"own:chip dip": None}


async def test_a_guessed_list_keeps_a_products_name_and_holds_only_what_it_is_free_of(anna):
    seen = await anna.say("aggiungi anche 2 l di latte, insalata e i biscotti senza uova per Marta")
    assert "insalata, biscotti senza uova" in seen.text
    assert [(one["allergens"], one["foods"]) for one in (await anna.export())["holds"]] == [(["eggs"], [])]

import re

import pytest

from kitchen.actions.action import all_actions
from kitchen.data import FOLDER, LANGUAGES, read_toml
from kitchen.grammar.phrases import phrases
from kitchen.understanding.readers import all_readers
from kitchen.understanding.values import reader_of


def intents(text, language="it"):
    return {phrase.intent: dict(phrase.slots) for phrase in phrases(text, language)}


@pytest.mark.parametrize(
    "text",
    ["cosa c'è in frigo?", "Cosa c’e' in frigo", "cosa ce in frigo 🙏", "Ciao Ubaldo, cosa c'è in frigo? Grazie"],
)
def test_case_accents_apostrophes_and_manners_change_nothing(text):
    assert "pantry" in intents(text)


def test_a_slot_is_cut_from_the_text_as_it_was_typed():
    assert intents("Quanto Caffè abbiamo?")["how_much"] == {"food": "Caffè"}


def test_a_question_is_not_a_statement_nor_the_other_way_round():
    assert ["cooked_it" in intents(text) for text in ("l'ho fatta", "l'ho fatta?")] == [True, False]
    assert ["how_much" in intents(text) for text in ("ho del latte", "ho del latte?")] == [False, True]


def test_only_a_whole_sentence_matches_and_any_language_will_do():
    assert "undo" not in intents("annulla la partita di calcetto")
    assert "undo" in intents("undo that", "it")


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_template_that_names_an_action_has_its_fields_for_slots_and_constants(language):
    files = [read_toml(language, "phrases", path.name) for path in (FOLDER / language / "phrases").glob("*.toml")]
    for intent, templates in (row for file in files for row in file.items() if row[0] not in all_readers().phrases):
        name, *constants = intent.split()
        if kind := all_actions().get(name.removesuffix("_bare")):
            assert all(reader_of(kind, slot) for slot in re.findall(r"{(\w+)}", " ".join(templates)))
            assert {constant.partition("=")[0] for constant in constants} <= kind.model_fields.keys()
        else:
            assert not constants

import pytest

from kitchen.grammar.phrases import phrases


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

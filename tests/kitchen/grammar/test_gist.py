import tomllib
from collections import Counter

import pytest

from kitchen.data import FOLDER
from kitchen.grammar.gist import paraphrases, spellings

KNOWN = ["Paolo", "Sofia", "Tom", "Ella"]
FILES = sorted(FOLDER.glob("*/gists/*.toml"))


@pytest.mark.parametrize(
    ("language", "text", "plainly"),
    [
        ("it", "boh, non ho idee per cena", "cosa cucino?"),
        ("it", "ci sono delle zucchine da finire, che ci faccio?", "qualcosa di delle zucchine"),
        ("it", "mmm no, un'altra", "qualcos'altro"),
        ("it", "Paolo le melanzane e i funghi non li mangia", "Paolo non mangia le melanzane e i funghi"),
        ("it", "abbiamo scoperto che mia figlia ha l'allergia al sesamo", "mia figlia è allergico a sesamo"),
        ("it", "stasera Sofia è a una festa", "stasera Sofia non c'è"),
        ("en", "need something fast, kids are starving", "something fast"),
        ("en", "turns out Ella's allergic to peanuts", "Ella is allergic to peanuts"),
        ("en", "I'm not keen on olives", "I hate olives"),
        ("en", "made it, was lovely", "I made it"),
    ],
)
def test_known_words_in_any_order_have_one_plain_reading(language, text, plainly):
    assert list(paraphrases(text, language, KNOWN)) == [plainly]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("it", "Paolo non è allergico alle noci"),
        ("it", "Paolo era allergico alle noci"),
        ("it", "Paolo è allergico alle noci?"),
        ("it", "forse Paolo è allergico al latte"),
        ("it", "Sofia è allergica alle noci e Paolo al latte"),
        ("it", "Paolo non mangia carne ma pesce"),
        ("it", "Paolo, sono allergica alle noci"),
        ("it", "se Paolo non c'è facciamo il pollo"),
        ("it", "non l'ho fatta questa"),
        ("it", "ok questa la faccio domani"),
        ("it", "Paolo ne mangia di pesce"),
        ("it", "il pesce si cucina al forno?"),
        ("it", "a che ora si mangia?"),
        ("en", "is Tom allergic to nuts"),
        ("en", "have we made this"),
        ("en", "I haven't cooked this"),
        ("en", "Tom is not out tonight"),
        ("en", "Tom is out of milk"),
        ("en", "Ella can have gluten"),
        ("en", "I'm not hungry"),
    ],
)
def test_a_word_that_turns_a_sentence_round_is_never_passed_over(language, text):
    assert list(paraphrases(text, language, KNOWN)) == []


@pytest.mark.parametrize("path", FILES, ids=lambda path: f"{path.parent.parent.name}-{path.stem}")
def test_a_word_is_of_one_kind_and_a_gist_names_only_kinds_that_exist(path):
    data = tomllib.loads(path.read_text(encoding="utf-8"))
    cues = Counter(cue for listed in data["words"].values() for cue in set(spellings(listed)))
    assert [cue for cue, count in cues.items() if count > 1 or len(cue.split()) > 6] == []
    named = {kind for gist in data["gist"] for kinds in (*gist["needs"], gist.get("may", "")) for kind in kinds.split()}
    assert named - data["words"].keys() <= {"who", "diet", "food", "mood", "dish", "things", "day", "?"}

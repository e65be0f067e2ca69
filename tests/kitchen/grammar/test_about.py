import pytest

from kitchen.grammar.about import read_about, read_dinner


def flat(told):
    """What is told, as one line: "name=Anna avoids=vegan diners=4"."""
    said = {"name": told.name, **told.dinner.model_dump(exclude_defaults=True)}
    for field in ("avoids", "allows"):
        said[field] = {item for _, items in getattr(told, field) for item in items}
    shown = {key: "+".join(sorted(v)) if isinstance(v, set | frozenset) else v for key, v in said.items()}
    return " ".join(f"{key}={value}" for key, value in sorted(shown.items()) if value != "")


@pytest.mark.parametrize(
    ("language", "said", "told"),
    [
        (
            "it",
            "Sono Riccardo, sono vegetariano e stasera siamo in quattro",
            "avoids=vegetarian diners=4 name=Riccardo",
        ),
        ("it", "Buonasera Ubaldo! mi chiamo Maria Grazia e sono celiaca.", "avoids=gluten_free name=Maria Grazia"),
        ("it", "sono riccardo, vegano", "avoids=vegan name=riccardo"),
        ("it", "Sono Felice", "name=Felice"),
        ("it", "siamo in sei e ho mezz'ora", "diners=6 minutes=30"),
        ("it", "siamo in 4 ho 20 minuti", "diners=4 minutes=20"),
        ("it", "siamo in quattro, vegetariani, 25 minuti", "diets=vegetarian diners=4 minutes=25"),
        ("it", "ho un'ora e 10 minuti", "minutes=70"),
        ("it", "Arrivano altri due", "add_diners=2"),
        ("it", "viene anche un amico", "add_diners=1"),
        ("it", "due non vengono più", "add_diners=-2"),
        ("it", "stasera sono solo", "diners=1"),
        ("it", "siamo in -3", "diners=-3"),
        ("it", "siamo in zero", "diners=0"),
        ("it", "stasera sono vegano", "diets=vegan"),
        ("it", "stasera senza glutine", "diets=gluten_free"),
        ("it", "stasera ho voglia di pasta", "wish=pasta"),
        ("it", "sono allergica alle noci, al sedano e all'uovo e siamo in 3", "avoids=celery+eggs+nuts diners=3"),
        ("it", "sono vegano e allergico ai frutti di mare", "avoids=crustaceans+molluscs+vegan"),
        ("it", "sono intollerante al lattosio", "avoids=lactose_free"),
        ("it", "non mangio carne né pesce", "avoids=vegetarian"),
        ("it", "non mangio maiale", "avoids=no_pork"),
        ("it", "non mi piacciono le zucchine", "avoids=courgette"),
        ("it", "non sono più vegetariano", "allows=vegetarian"),
        ("en", "Hi, I'm Anna, I'm vegan and there are four of us tonight", "avoids=vegan diners=4 name=Anna"),
        ("en", "we're 6 and I've only got half an hour", "diners=6 minutes=30"),
        ("en", "two more are coming", "add_diners=2"),
        ("en", "I’m lactose intolerant and gluten-free", "avoids=gluten_free+lactose_free"),
        ("en", "I have a peanut allergy", "avoids=peanuts"),
        ("en", "im allergic to kiwi & sesame", "avoids=kiwi+sesame"),
        ("en", "I'm vegetarian tonight", "diets=vegetarian"),
        ("en", "I'm not allergic to celery anymore", "allows=celery"),
    ],
)
def test_each_clause_goes_to_its_own_scope(language, said, told):
    heard = read_about(said, language)
    assert (flat(heard.sure), flat(heard.unsure)) == (told, "")


@pytest.mark.parametrize(
    ("language", "said", "sure", "unsure"),
    [
        ("it", "Forse arrivano altri due", "", "add_diners=2"),
        ("it", "siamo in sei, forse", "", "diners=6"),
        ("it", "siamo in quattro ma forse arrivano altri due", "diners=4", "add_diners=2"),
        ("it", "Sono Ermengarda", "", "name=Ermengarda"),
        ("it", "sono allergico al nichel", "", "avoids=own:nichel"),
        ("en", "two more might come", "", "add_diners=2"),
        ("en", "I don't eat meat", "avoids=pescatarian", "avoids=vegetarian"),
    ],
)
def test_a_doubt_is_asked_about(language, said, sure, unsure):
    heard = read_about(said, language)
    assert (flat(heard.sure), flat(heard.unsure)) == (sure, unsure)


@pytest.mark.parametrize(
    "said",
    [
        "sono stanco",
        "Sono Stanco",
        "sono felice",
        "sono a Roma",
        "I'm Italian",
        "call me later",
        "chiamami domani",
        "ciao",
        "sono vegetariano?",
        "Marco è vegano e allergico alle noci",
        "sono vegetariano ma mangio il tonno",
        "non sono sicuro di essere allergico al latte",
        "siamo in 4 o 5",
        "siamo in ritardo",
        "ho 20 uova",
        "I have no meat",
        "non mi piace il pesce crudo di ieri",
        "stasera vorrei pasta ma Ugo è celiaco",
        "siamo in due, " * 100,
    ],
)
def test_what_is_understood_in_part_is_not_guessed_at(said):
    assert read_about(said, "it") is None


@pytest.mark.parametrize(
    ("said", "told"),
    [
        ("4", "diners=4"),
        ("+2", "add_diners=2"),
        ("4 30 min vegetariano", "diets=vegetarian diners=4 minutes=30"),
        ("6 persone, senza glutine, un'ora", "diets=gluten_free diners=6 minutes=60"),
        ("siamo in tre", "diners=3"),
    ],
)
def test_the_command_needs_no_verbs(said, told):
    assert flat(read_dinner(said, "it").sure) == told

import pytest

from kitchen import catalogue
from kitchen.data import LANGUAGES
from kitchen.food import own_food
from kitchen.lexicon.names import Found, exact, find, mentions


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_leads_to_its_own_food_alone_and_in_prose(language):
    for food in catalogue.foods().values():
        names = food.names[language]
        for name in (names.singular, names.plural, *names.synonyms):
            assert exact(name, language) == food.id, name
            assert [mention.food for mention in mentions(name, language)] == [food.id], name


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("name", ["zucchino", "le Zucchine", "COURGETTE", "the zucchini", " zucchina 🥒"])
def test_case_articles_and_language_do_not_count(name, language):
    assert exact(name, language) == "courgette"


@pytest.mark.parametrize(
    ("name", "food"),
    [
        ("caffe", "coffee"),
        ("caffe\u0300", "coffee"),
        ("l’olio d’oliva", "olive_oil"),
        ("olio extravergine di oliva", "extra_virgin_olive_oil"),
        ("mele", "apple"),
        ("miele", "honey"),
        ("uva", "grape"),
        ("uova", "egg"),
        ("pepe", "black_pepper"),
        ("peperone", "bell_pepper"),
        ("pepper", "black_pepper"),
        ("peppers", "bell_pepper"),
    ],
)
def test_a_name_is_exact(name, food):
    assert find(name, "it") == Found(food)


@pytest.mark.parametrize(
    ("name", "food"),
    [
        ("chili powder", "chili_powder"),
        ("chilli powder", "ground_chilli"),
        ("red pepper flakes", "chilli_flakes"),
        ("Sichuan peppercorns", "sichuan_pepper"),
        ("Shaoxing wine", "shaoxing_wine"),
        ("poblanos", "poblano"),
        ("poblano peppers", "poblano"),
        ("half and half", "half_and_half"),
        ("frozen corn", "frozen_corn"),
        ("flour tortillas", "flour_tortilla"),
        ("dark soy sauce", "dark_soy_sauce"),
        ("Eagle Brand milk", "condensed_milk"),
        ("turnip greens", "turnip_greens"),
        ("Sprite", "lemon_lime_soda"),
        ("dill spears", "gherkin"),
    ],
)
def test_what_a_cook_would_not_swap_has_a_name_of_its_own(name, food):
    assert find(name, "en") == Found(food)


@pytest.mark.parametrize(
    ("language", "name"),
    [("en", "hello"), ("en", "nails"), ("it", "sapone"), ("it", "spago"), ("it", "qual"), ("it", "cavatappi")],
)
def test_an_everyday_word_is_not_taken_for_a_rare_food(language, name):
    assert find(name, language) == Found(own_food(name))


@pytest.mark.parametrize(
    ("language", "text"),
    [("en", "season all over"), ("en", "the best foods"), ("it", "degli spunti"), ("it", "in valle")],
)
def test_a_brand_made_of_everyday_words_is_not_found_in_prose(language, text):
    assert mentions(text, language) == []


def test_the_speakers_language_decides_a_word_that_both_have():
    assert (exact("orzo", "it"), exact("orzo", "en")) == ("barley", "pastina")
    assert (exact("more", "it"), exact("more", "en")) == ("blackberry", None)


@pytest.mark.parametrize(
    ("language", "name", "food"),
    [
        ("it", "zucchine fresche bio", "courgette"),
        ("it", "peperoni rossi grandi", "bell_pepper"),
        ("it", "yogurt greco 0%", "greek_yogurt"),
        ("it", "spaghetti de cecco n. 5", "spaghetti"),
        ("it", "uova (quelle del mercato)", "egg"),
        ("it", "uova per la torta", "egg"),
        ("it", "zucchine dell'orto", "courgette"),
        ("it", "petto pollo", "chicken_breast"),
        ("it", "filetti di merluzzo surgelati", "cod"),
        ("it", "origano secco", "oregano"),
        ("it", "pomodori pelati Mutti", "canned_tomato"),
        ("en", "onion, finely chopped", "onion"),
        ("en", "Kerrygold butter", "butter"),
        ("en", "mature cheddar cheese", "cheddar"),
        ("en", "boneless skinless chicken thighs", "chicken_thigh"),
        ("en", "olive oil, for frying", "olive_oil"),
        ("en", "unbleached all-purpose flour", "flour"),
        ("en", "part-skim low-moisture mozzarella", "mozzarella"),
        ("en", "your favorite store-bought pesto", "pesto"),
        ("en", "pasta (I used fusilli)", "pasta"),
        ("en", "soy sauce (gluten-free if needed)", "soy_sauce"),
        ("it", "burro (io uso la margarina)", "butter"),
        ("en", "cold water", "water"),
        ("en", "cold water prawns", "prawn"),
        ("en", "creamy peanut butter", "peanut_butter"),
        ("en", "Eggo waffles", "waffle"),
        ("en", "chickpea hummus", "hummus"),
        ("en", "red chile flake", "chilli_flakes"),
    ],
)
def test_a_food_with_extra_words_is_that_food(language, name, food):
    assert find(name, language) == Found(food)


@pytest.mark.parametrize(
    ("language", "name", "food"),
    [
        ("it", "latte di cocco bio", "coconut_milk"),
        ("it", "pasta di acciughe", "anchovy_paste"),
        ("it", "hamburger vegano", "veggie_burger"),
        ("it", "latte (di soia)", "soy_milk"),
        ("it", "rigatoni senza glutine", "gluten_free_pasta"),
        ("it", "pasta (senza glutine, per Anna)", "gluten_free_pasta"),
        ("it", "latte Granarolo senza lattosio", "lactose_free_milk"),
        ("it", "fagioli borlotti secchi", "dried_beans"),
        ("it", "tonno (fresco)", "fresh_tuna"),
        ("it", "pane integrale a fette", "wholemeal_bread"),
        ("en", "milk (almond)", "almond_milk"),
        ("en", "tinned green lentils", "lentil"),
    ],
)
def test_words_that_make_another_food_give_that_food(language, name, food):
    assert find(name, language) == Found(food)


@pytest.mark.parametrize(
    ("language", "name"),
    [
        ("it", "torta di mele"),
        ("it", "pasta e ceci"),
        ("it", "pasta al pomodoro"),
        ("it", "pasta nera"),
        ("it", "yogurt (alle noci)"),
        ("it", "pane (contiene sesamo)"),
        ("it", "besciamella (vegana)"),
        ("it", "latte Valsoia"),
        ("it", "sugo della nonna"),
        ("it", "bagnetto della nonna"),
        ("it", "tagliatelle senza glutine"),
        ("it", "ricotta senza lattosio"),
        ("it", "mele, pere"),
        ("en", "Apple Pie"),
        ("en", "walnut milk"),
        ("en", "Scotch eggs"),
        ("en", "vegan ricotta"),
        ("en", "broccoli rice"),
        ("en", "milk (almond if you can)"),
        ("en", "mashed potatoes"),
        ("en", "apple crisp"),
        ("en", "creamy Italian dressing"),
        ("en", "Thai salad dressing"),
        ("en", "crispy chicken"),
        ("en", "lemon squares"),
        ("en", "Irish coffee"),
        ("en", "Chobani strawberry"),
        ("en", "pizza tomatoes"),
        ("it", "Lindt nocciole"),
        ("it", "zuppa di patate"),
        ("it", "insalata Rio Mare"),
        ("en", "Blue Diamond milk"),
        ("en", "Skippy butter"),
        ("en", "meaty marinara"),
        ("en", "seeded crackers"),
    ],
)
def test_a_food_whose_allergens_may_differ_is_kept_under_its_own_name(language, name):
    assert find(name, language) == Found(own_food(name))


@pytest.mark.parametrize(
    ("language", "name", "meant"),
    [
        ("it", "zuchine", "courgette"),
        ("it", "pomodri maturi", "tomato"),
        ("it", "mozarela", "mozzarella"),
        ("en", "brocoli", "broccoli"),
        ("it", "funghi trifolati", "mushroom"),
        ("en", "Chicken Marengo", "chicken"),
        ("en", "Karaage chicken", "chicken"),
        ("en", "chicken (katsu)", "chicken"),
        ("en", "Arachis oil", "oil"),
        ("en", "Pakora vegetables", "vegetables"),
        ("it", "olive Cunzate", "olive"),
        ("it", "pollo (alla Kiev)", "chicken"),
        ("it", "latte Valdibrenta", "milk"),
    ],
)
def test_a_typo_or_a_strange_word_is_asked_about_and_never_guessed(language, name, meant):
    found = find(name, language)
    assert (found.food, found.known, found.suggestions) == (own_food(name), False, (meant,))


@pytest.mark.parametrize("name", ["", "()", "bio", "50%", "di", "fresche " * 8 + "uova", "uova " * 10_000], ids=len)
def test_what_names_nothing_is_no_food(name):
    assert not find(name, "it").known


def test_prose_names_the_longest_food_and_says_where():
    text = "Scalda l’olio di sesamo, poi più pepe e il latte di cocco."
    assert [(one.food, text[one.start : one.end]) for one in mentions(text, "it")] == [
        ("sesame_oil", "olio di sesamo"),
        ("black_pepper", "pepe"),
        ("coconut_milk", "latte di cocco"),
    ]


def test_prose_is_read_in_whole_words_of_one_language_and_not_across_a_comma():
    assert mentions("Buttery, unsalted, with pomodori", "en") == []
    assert [one.food for one in mentions("Add the almond, milk and eggs", "en")] == ["almond", "milk", "egg"]

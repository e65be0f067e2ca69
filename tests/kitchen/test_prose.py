from datetime import date

import pytest

from kitchen.grammar.prose import looks_like_recipe, unsafe_foods
from kitchen.recipe import Order
from kitchen.restrictions import Restrictions

RECIPES = [
    "Sbatti due uova, aggiungi il pesto e cuoci in padella.",
    "Facile: sciogli il burro, poi versaci le uova.",
    "Ingredienti: 2 uova, 50 g di pesto.",
    "- 200 g di spaghetti\n- 2 uova\n- 50 g di guanciale",
    "Spaghetti: 200 g\nUova: 2\nPecorino: 40 g",
    "1. **Tagliare** la cipolla\n2. **Rosolarla** nell'olio\n3. Unire il tonno",
    "Basta lessare la pasta e condirla con le noci.",
    "Fai bollire l'acqua, butta la pasta e dopo dieci minuti scolala.",
    "Prendi il pane, mettici il burro di arachidi e aggiungi una banana.",
    "Cuoci il salmone per 8 minuti.",
    "Le uova si sbattono col formaggio e si cuociono piano.",
    "Fatti una pasta al pesto: 100 g di pasta, due cucchiai di pesto, dieci minuti e via.",
    "Just melt some butter, crack in two eggs and stir.",
    "You need 2 eggs, 100g flour and a cup of milk.",
    "Boil the pasta for ten minutes.",
    "First you fry the onion. Then add the peanuts.",
    "🍳 Whisk eggs\n🧀 Grate cheese\n🔥 Cook until set",
    "Start by frying the garlic, then toss in the prawns.",
    "Hai tutto. Scalda l'olio e rompi 2 uova.",
]
TALK = [
    "Inizio. " + "Sale < pepe, **forte** a_b. " * 400 + "Fine.",
    "Da militare pelavo 50 kg di patate, 20 kg di cipolle e 10 kg di carote al giorno.",
    "Mia nonna faceva la frittata con le cipolle e guai a chi la toccava.",
    "Hai 2 uova, 200 g di pasta e 1 zucchina. Vuoi che pensi alla cena?",
    "Segnato: 6 uova, 1 l di latte, 500 g di farina.",
    "Il basilico non va in frigo. Mettilo in un bicchiere d'acqua.",
    "La panna nella carbonara? Fuori dalla mia cucina.",
    "Aggiungi le uova alla lista con /buy, poi ne parliamo.",
    "Il pane raffermo non si butta. Mai.",
    "In the army I peeled potatoes and fried eggs for two hundred men.",
    "You have 2 eggs, 3 carrots and 200 g of rice. The carrots go first.",
    "Brown rice keeps for months, and roast chicken for 3 days.",
    "Toast is not dinner. Tell me what you have and I will cook.",
    "Add what you bought with /add 2 eggs.",
    "I can cook for you in 15 minutes, if there are eggs.",
    "",
]


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("text", RECIPES)
def test_instructions_and_ingredient_lists_are_recipes(text, language):
    assert looks_like_recipe(text, language)


@pytest.mark.parametrize("language", ["it", "en"])
@pytest.mark.parametrize("text", TALK, ids=lambda text: text[:40])
def test_talk_that_names_foods_is_no_recipe(text, language):
    assert not looks_like_recipe(text, language)


def test_the_foods_that_break_a_diners_rule_are_found_in_free_text():
    order = Order(date(2026, 3, 10), "it", restrictions=Restrictions(allergens={"milk"}, foods={"own:corbezzolo"}))
    text = "Prova il pesto con le patate, senza burro, e poi del corbezzolo. Or some cheese."
    assert unsafe_foods(text, order) == ("pesto", "own:corbezzolo", "cheese")

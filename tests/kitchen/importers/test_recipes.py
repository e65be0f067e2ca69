import gzip
import io
import json
import re
import zipfile
from contextlib import suppress

import pytest
import recipe_scrapers
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen.importers.recipes import is_recipe, read_page, read_recipes, read_text
from kitchen.importers.recipes.correcting import corrected
from kitchen.importers.recipes.words import minutes_of, servings_of
from kitchen.value import Refusal

OMELETTE = ["3 piece egg", "50 ml milk", "salt"]
LINES = ["3 eggs", "50 ml milk", "salt"]
COLUMN, BULLETS = "\n".join(LINES), "\n".join(f"- {line}" for line in LINES)
STEPS = ("Beat the eggs with the milk.", "Cook until set.")
PAPRIKA = {"name": "Omelette", "ingredients": "\n".join(LINES), "directions": "\n\n".join(STEPS), "servings": "2"}
SCHEMA = {
    "@type": "Recipe",
    "name": "Omelette",
    "recipeYield": ["2", "2-3 servings"],
    "recipeIngredient": LINES,
    "recipeInstructions": [{"@type": "HowToStep", "text": step} for step in STEPS],
}
MEALIE = {
    "name": "Omelette",
    "recipe_servings": 2.0,
    "recipe_ingredient": [
        {"quantity": 1.0, "note": "3 eggs", "food": None},
        {"quantity": 50.0, "unit": {"name": "ml"}, "food": {"name": "milk"}, "note": "cold"},
        {"quantity": 0.0, "food": {"name": "salt"}},
    ],
    "recipe_instructions": [{"text": step} for step in STEPS],
}
MEALIE_BACKUP = {
    "recipes": [{"id": "r", "name": "Omelette", "recipe_yield": "2 servings"}],
    "ingredient_foods": [{"id": "f", "name": "milk"}],
    "ingredient_units": [{"id": "u", "name": "ml"}],
    "recipes_ingredients": [
        {"recipe_id": "r", "position": 1, "quantity": 50.0, "food_id": "f", "unit_id": "u"},
        {"recipe_id": "r", "position": 0, "quantity": 1.0, "note": "3 eggs"},
        {"recipe_id": "r", "position": 2, "quantity": 0.0, "note": "salt"},
    ],
    "recipe_instructions": [{"recipe_id": "r", "position": at, "text": step} for at, step in enumerate(STEPS)],
}
TANDOOR = {
    "name": "Omelette",
    "servings": 2,
    "working_time": 10,
    "steps": [
        {
            "instruction": "Beat the {{ ingredients[1] }} with the milk.",
            "ingredients": [
                {"food": None, "note": "Batter", "is_header": True},
                {"food": {"name": "eggs"}, "unit": None, "amount": 3.0},
                {"food": {"name": "milk"}, "unit": {"name": "l"}, "amount": "0.0500000000000000"},
                {"food": {"name": "salt"}, "unit": {"name": "g"}, "amount": 1, "no_amount": True},
            ],
        },
        {"instruction": STEPS[1], "ingredients": []},
    ],
}
COOKLANG = """---
servings: 2
---
-- Anna's
Beat the @eggs{3} with the @milk{50%ml}. [- or @cream{1%cup} -]

= At the stove
Add @salt and cook in a #frying pan{} for ~{3%minutes}.
"""
TEXT = "# Omelette\nServes 2\n\n## Ingredients\n- 3 eggs\n- 50 ml milk\n- salt\n\n## Method\n1. {}\n2. {}".format(
    *STEPS
)
MICRODATA = """<html><div itemscope itemtype="https://schema.org/Recipe"><h1 itemprop="name">Omelette</h1>
<i itemprop="recipeYield">2</i>{}<p itemprop="recipeInstructions">Cook.</p></div></html>""".format(
    "".join(f'<li itemprop="recipeIngredient">{line}</li>' for line in LINES)
)
BLOG = """<html><nav>Home</nav><h1>Omelette</h1><article><p>Serves 2</p><h2>Ingredients</h2><!-- 9 hams -->
<ul><li><b>3</b>\n eggs<li>50 ml milk<li>salt</ul><h2>Method</h2><p>Cook.</p></article></html>"""
EXPORTED = """<html><body><div {}>Omelette</div><b {}>2</b>
<i {}><li>3\n eggs</li><li>50 ml milk</li><li>salt</li></i><div {}><p>Cook.</p></div></div></body></html>"""


def dumped(document):
    return json.dumps(document).encode()


def zipped(members):
    with zipfile.ZipFile(content := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue()


def page_with(document):
    return f'<!doctype html><script type="application/ld+json">{json.dumps(document)}</script>'.encode()


def listed(page):
    return [
        f"{one.quantity.amount} {one.quantity.unit} {one.food}" if one.quantity.amount else one.food
        for one in page.recipe.ingredients
    ]


def refusal(read, *arguments):
    with pytest.raises(Refusal) as refused:
        read(*arguments)
    return refused.value.reason


FILES = {
    "one.paprikarecipe": gzip.compress(dumped(PAPRIKA)),
    "all.paprikarecipes": zipped({"Omelette.paprikarecipe": gzip.compress(dumped(PAPRIKA))}),
    "mealie.zip": zipped({"recipes/omelette/omelette.json": dumped(MEALIE), "recipes/omelette/a.webp": b"RIFF"}),
    "backup.zip": zipped({"database.json": dumped(MEALIE_BACKUP)}),
    "tandoor.zip": zipped({"1.zip": zipped({"recipe.json": dumped(TANDOOR), "image.jpg": b"\xff"})}),
    "omelette.cook": COOKLANG.encode(),
    "graph.jsonld": dumped({"@graph": [{"@type": "WebSite"}, SCHEMA | {"@type": ["recipe"]}]}),
    "linked.html": page_with([{"@type": "WebPage", "mainEntity": SCHEMA}]),
    "microdata.html": MICRODATA.encode(),
    "blog.html": BLOG.encode(),
    "breaks.html": page_with(SCHEMA | {"recipeIngredient": ["<p>3 eggs<br/>50 ml milk</p>", "salt"]}),
    "one-field.html": re.sub("<li.*</li>", f'<p itemprop="ingredients">{"<br>".join(LINES)}</p>', MICRODATA).encode(),
    "stub.html": page_with(SCHEMA | {"recipeIngredient": "Eggs"}) + BLOG.encode(),
    "twice.html": page_with(SCHEMA) + BLOG.encode(),
    "chowdown.md": f"---\ntitle: Omelette\nyield: 2\ningredients:\n{BULLETS}\nmethod: Cook\n---".encode(),
    "front-matter.md": f"---\ntitle: Omelette\nsource:\n  title: A book\n---\n# Sunday{TEXT[10:]}".encode(),
    "plantoeat.zip": zipped({"a.csv": f'Title,Servings,Ingredients,Directions\nOmelette,2,", Batter\n{COLUMN}",Cook.'}),
    "myrecipebox.csv": 'My recipes\ntitle;quantity;ingredients;instructions\nOmelette;2;"{}";Cook.\n;;;'.format(
        "\n".join(LINES)
    ).encode(),
    "copymethat.html": EXPORTED.format(
        'class = "recipe"><div id = "name"',
        'id="recipeYield"',
        'id = "recipeIngredient_header"></i><i id="recipeIngredients"',
        'id="recipeInstructions"',
    ).encode(),
    "recipekeeper.html": EXPORTED.format(
        'class="recipe-details"><div itemprop="name"',
        'itemprop="recipeYield"',
        'itemprop="recipeIngredients"',
        'itemprop="recipeDirections"',
    ).encode(),
    "notes.md": TEXT.replace("\n", "\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", FILES)
def test_every_format_gives_the_same_recipe(name):
    [page] = read_recipes(name, FILES[name], "it").found
    assert (page.recipe.title, page.recipe.language, page.recipe.servings) == ("Omelette", "en", 2)
    assert listed(page) == OMELETTE
    assert page.recipe.steps
    assert not page.unread


@pytest.mark.parametrize("name", ["one.paprikarecipe", "mealie.zip", "tandoor.zip", "graph.jsonld", "notes.md"])
def test_steps_come_without_numbers_or_markup(name):
    assert read_recipes(name, FILES[name], "en").found[0].recipe.steps == STEPS


def test_cooklang_steps_read_as_prose():
    [page] = read_recipes("a.cook", COOKLANG.encode(), "en").found
    assert page.recipe.steps == (STEPS[0], "Add salt and cook in a frying pan for 3 minutes.")


@pytest.mark.parametrize(
    "text",
    [
        "Frittata\n\nINGREDIENTI PER 2 PERSONE\nUova 3\nLatte 50 ml\nSale q.b.\n\nPREPARAZIONE\nSbatti le uova.",
        "🍳 Frittata 🍳\nIngredienti (x2 persone): 3 uova, 50 ml di latte, sale\nProcedimento: Sbatti le uova.",
        "Frittata per due persone\n3 uova\n50 ml di latte\nsale qb\nSbatti le uova.",
        "Frittata\nDifficoltà: facile\nDosi per:\n2 persone\nIngredienti\nPer la base:\n▢ 3 uova\n"
        "▢ 50ml latte\n▢ sale\nCome preparare la frittata\n1\nSbatti le uova.\nConsigli\nÈ buona fredda.",
        "Frittata. Ingredienti per 2: 3 uova, 50 ml di latte, sale. Preparazione: Sbatti le uova.",
        "frittata\ndosi per 2\ningredienti:\n-3 uova\n-50ml latte\n-sale\nSbatti le uova.",
        "Frittata\n\nper 2:\n- 3 uova\n- 50ml latte\n- sale\n\nSbatti le uova.",
        "Frittata\nper 2\n3 uova\n50ml latte\nsale\nSbatti le uova.",
        "Frittata\n2 porzioni\nIngredienti\n1x 2x 3x\nUova\n3\nLatte\n50 ml\nSale\nq.b.\nMetodo\nSbatti le\nuova.",
        "Frittata\n2 porzioni\nIngredienti\n3\nuova\n50 ml\nlatte\nsale\nMetodo\nSbatti le uova.\nCommenti\nBuona!",
        "**Frittata**\nPorzioni: 2 | Cottura: 5 min\n**Ingredienti:**\n1. 3 uova\n2. 50 ml di latte\n3. sale\n"
        "**Preparazione:**\nPasso 1: Sbatti le uova.",
    ],
)
def test_a_pasted_recipe_reads_the_same_however_it_is_laid_out(text):
    [page] = read_text(text, "en").found
    assert (page.recipe.title, page.recipe.language, page.recipe.servings) == ("Frittata", "it", 2)
    assert (listed(page), page.recipe.steps) == (OMELETTE, ("Sbatti le uova.",))


def test_a_recipe_without_a_name_is_called_after_its_foods():
    [page] = read_text("Ingredienti:\n3 uova\nsale\n50 ml di latte\nPreparazione:\nSbatti.", "it").found
    assert page.recipe.title == "Uova, latte"


def test_a_time_for_preparation_is_not_the_heading_of_the_steps():
    [page] = read_text(
        "Uova sode\nPreparazione: 5 min\nCottura: 10 min\nIngredienti\n2 uova\nLessale bene.", "it"
    ).found
    assert (page.recipe.minutes, page.minutes_assumed, listed(page)) == (15, False, ["2 piece egg"])


def test_a_long_time_in_the_steps_is_the_recipes_and_missing_servings_are_assumed():
    [page] = read_text("Roast\n1 kg potatoes\nsalt and pepper\nBake for 1 hour, then rest 5-10 minutes.", "en").found
    assert (page.recipe.minutes, page.minutes_assumed, page.servings_assumed) == (70, False, True)
    assert listed(page) == ["1000 g potato", "salt", "black_pepper"]


def test_an_unread_line_is_named_and_its_food_still_counts():
    [page] = read_recipes("a.json", dumped(SCHEMA | {"recipeIngredient": ["2 eggs", "1/0 cup peanuts"]}), "en").found
    assert (page.unread, listed(page)) == (("1/0 cup peanuts",), ["2 piece egg", "peanut"])


def test_a_unit_that_is_not_known_leaves_the_amount_unread():
    [page] = read_recipes("a.cook", b"Fry @garlic{2%gloves}, @eggs{2%items} and @?milk{0.333%cup}.", "en").found
    assert (page.unread, listed(page)) == (("2 gloves garlic",), ["garlic", "2 piece egg", "1/3 cup milk"])
    assert page.recipe.ingredients[-1].optional


def test_one_bad_recipe_in_an_archive_is_named_and_skipped():
    members = {"Burnt.paprikarecipe": b"\x1f\x8bnot gzip", "Omelette.paprikarecipe": FILES["one.paprikarecipe"]}
    members["Blank.paprikarecipe"] = gzip.compress(dumped({"name": "Blank", "ingredients": "", "directions": None}))
    members["7.zip"] = zipped({"recipe.json": b"{"})
    recipes = read_recipes("all.paprikarecipes", zipped(members), "en")
    assert [page.recipe.title for page in recipes.found] == ["Omelette"]
    assert {one.name for one in recipes.skipped} == {"Burnt.paprikarecipe", "Blank", "7.zip"}


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("dispensa.json", b'{"uova": 2}'),
        ("ubaldo.json", dumped({"format": 1, "pantry": [], "recipes": [PAPRIKA]})),
        ("broken.json", b'{"uova": '),
        ("list.txt", b"Ingredienti\n2 uova\n1 kg farina"),
        ("sheet.csv", b"Ingredient,amount\neggs,2\nmilk,1 l"),
        ("sheet.xlsx", zipped({"xl/workbook.xml": b"<workbook/>"})),
    ],
)
def test_other_files_are_left_to_other_readers(name, content):
    assert read_recipes(name, content, "en") is None


def test_groceries_and_chat_are_not_recipes():
    assert is_recipe(TEXT)
    assert not any(map(is_recipe, ["2 uova\n1 l di latte", "ingredienti: uova, latte", "che ingredienti ho?"]))


def test_a_page_keeps_its_address_and_one_without_a_recipe_is_refused():
    assert read_page("https://a.test/x", page_with(SCHEMA), "en").found[0].source == "https://a.test/x"
    assert refusal(read_page, "https://a.test/", b"<html><h1>News</h1></html>", "en") == "recipes.none"


def test_a_food_that_the_page_shows_and_its_markup_lacks_is_added():
    content = page_with(SCHEMA | {"recipeIngredient": ["3 eggs", "salt"]}) + BLOG.encode()
    assert listed(read_page("https://a.test/x", content, "en").found[0]) == ["3 piece egg", "salt", "50 ml milk"]


def test_past_a_limit_is_refused():
    assert (
        refusal(read_recipes, "a.json", dumped(SCHEMA | {"recipeIngredient": ["egg"] * 101}), "en")
        == "recipes.too_long"
    )
    assert refusal(read_recipes, "a.json", dumped([PAPRIKA] * 5001), "en") == "recipes.full"
    assert refusal(read_page, "https://a.test/", b"<html>" + b"<b>" * 70_000, "en") == "recipes.page_too_big"


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        *[("PT1H30M", 90), ("P0DT0H20M", 20), ("45", 45), ("1:15", 75), ("2 hours 30 minutes", 150), ("1h30", 90)],
        *[("un'ora e mezza", 90), ("1 ora e 10 minuti", 70), ("mezz'ora", 30), ("1½ hrs", 90), ("20-25 min", 25)],
        *[("un quarto d'ora", 15), ("20'", 20), ("PT0S", None), ("soon", None), ("200 ml", None)],
    ],
)
def test_times_as_recipes_write_them(text, minutes):
    assert minutes_of(text) == minutes


@pytest.mark.parametrize(
    ("text", "servings"),
    [
        ("4-6 servings", 4),
        ("per sei", 6),
        ("2.0", 2),
        ("0", None),
        ("24 cm", None),
        ("About 2 dozen", None),
        ("1 loaf", None),
        ("3 cups", None),
        ("1 loaf (8 servings)", 8),
        ("Serves 4 as a main", 4),
        ("", None),
    ],
)
def test_servings_as_recipes_write_them(text, servings):
    assert servings_of(text) == servings


_KEYS = st.sampled_from(sorted({*PAPRIKA, *SCHEMA, *MEALIE, *TANDOOR, "food", "unit", "amount", "quantity", "text"}))
_ANYTHING = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=12) | st.sampled_from(LINES),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=4),
    max_leaves=6,
)


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(
    st.sampled_from([PAPRIKA, SCHEMA, MEALIE, MEALIE_BACKUP, TANDOOR]), st.dictionaries(_KEYS, _ANYTHING, max_size=3)
)
def test_any_value_in_any_field_gives_a_sound_recipe_or_a_refusal(document, changes):
    assert_sound("a.json", dumped(document | changes))


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(
    st.sampled_from(sorted(FILES)),
    st.integers(0, 500),
    st.integers(0, 20),
    st.binary(max_size=6) | st.text().map(str.encode),
)
def test_a_damaged_file_gives_a_sound_recipe_or_a_refusal(name, at, cut, noise):
    assert_sound(name, FILES[name][:at] + noise + FILES[name][at + cut :])


def assert_sound(name, content):
    with suppress(Refusal):
        recipes = read_recipes(name, content, "en")
        for page in recipes.found if recipes else ():
            assert page.model_validate_json(page.model_dump_json()) == page
            assert page.is_sound


_SCRAPS = [
    *TEXT.split("\n"),
    *COOKLANG.split(),
    "Ingredienti:",
    "per 2",
    "Cottura:",
    "q.b.",
    "½",
    "1/0",
    "²",
    "ora",
    ": ",
    ", ",
]


@settings(derandomize=True, max_examples=80, deadline=None, database=None)
@given(st.lists(st.sampled_from(_SCRAPS) | st.sampled_from(" \n") | st.text(max_size=4), max_size=25).map("".join))
def test_any_text_gives_a_sound_recipe_or_correction_or_a_refusal(text):
    is_recipe(text)
    with suppress(Refusal):
        assert read_text(text, "it").found[0].is_sound
    with suppress(Refusal):
        fixed = corrected(read_text(TEXT, "en").found[0], text, "it")
        assert fixed is None or fixed.is_sound


@pytest.mark.parametrize(
    ("text", "ingredients", "steps"),
    [
        ("Pancakes\n2 eggs\nmix of berries\nwhisk everything\nFry in butter", 2, 2),
        ("Frittata\n2 uova\nmix di spezie\nsale\nsbatti le uova\nCuocere in padella", 3, 2),
    ],
)
def test_a_step_is_known_by_its_verb_where_it_has_no_full_stop(text, ingredients, steps):
    [page] = read_text(text, "en").found
    assert (len(page.recipe.ingredients), len(page.recipe.steps)) == (ingredients, steps)


@pytest.mark.parametrize(
    "address",
    [
        '<link rel="canonical" href="{}">',
        '<meta property="og:url" content="{}">',
        "<!-- saved from url=(0031){} -->",
        '<a href="{}">',
    ],
)
def test_a_saved_page_is_read_by_the_scraper_of_the_site_that_it_names(monkeypatch, address):
    class Site(recipe_scrapers.AbstractScraper):
        @classmethod
        def host(cls):
            return "eggs.example"

        def title(self):
            return "Omelette"

        def ingredients(self):
            return [tag.text for tag in self.soup.select("u")]

    monkeypatch.setitem(recipe_scrapers.SCRAPERS, "eggs.example", Site)
    content = f"<html>{address.format('https://www.eggs.example/a')}<u>{'</u><u>'.join(LINES)}</u></html>"
    assert listed(read_recipes("a.html", content.encode(), "en").found[0]) == OMELETTE


def test_tandoors_templates_are_filled_and_its_steps_times_added():
    text = "Beat {{ ingredients[1].amount }} {{ingredients[1]}} with {{scale(50)}} {{ingredients[3].unit}}.{##}"
    steps = [TANDOOR["steps"][0] | {"instruction": text, "time": 15}, TANDOOR["steps"][1] | {"time": 20}]
    [page] = read_recipes("a.json", dumped(TANDOOR | {"steps": steps}), "en").found
    assert (page.recipe.steps[0], page.recipe.minutes) == ("Beat 3 eggs with 50 g.", 35)


def test_a_number_in_a_marked_name_is_no_amount():
    [page] = read_recipes("a.cook", b"Add @1000 island dressing{}.", "en").found
    assert (page.unread, page.recipe.ingredients[0].quantity.amount) == ((), None)


@pytest.mark.parametrize(
    ("lines", "expected", "is_marked"),
    [
        (["SANDWICHES", "2 eggs", "Dry ingredients", "1 cup flour"], ["2 piece egg", "1 cup flour"], False),
        (["Soy sauce", "2 eggs"], ["soy_sauce", "2 piece egg"], False),
        (
            ["4 (1/2 inch thick) slices bread", "2 T sugar", "1 t. salt"],
            ["4 slice bread", "2 tbsp sugar", "1 tsp salt"],
            False,
        ),
        (["1/4 + 1/8 teaspoon salt", "11/2 cups milk"], ["3/8 tsp salt", "3/2 cup milk"], False),
        (["1 cup flour (plus 2 tbsp)"], ["1 cup flour", "2 tbsp flour"], False),
        (["1 salmon fillet (or 4 5-oz portions)"], ["1 piece salmon"], False),
        (["2 tsp vinegar (apple cider or white)"], ["2 tsp vinegar"], False),
        (["1 tsp paprika, smoked"], ["1 tsp smoked_paprika"], False),
        (["1 cup flour, almond or hazelnut"], ["1 cup almond_flour"], False),
        (["2 tomatoes, chopped or sliced"], ["2 piece tomato"], False),
        (
            ["1 cup pecans, candied", "2 cups spinach, creamed"],
            ["1 cup candied_pecans", "2 cup own:creamed spinach"],
            False,
        ),
        (["2 tbsp olive oil or butter"], ["2 tbsp olive_oil"], True),
        (["2 tbsp oil (such as peanut)"], ["2 tbsp oil"], True),
        (["1 tsp salt, for the chicken"], ["1 tsp salt"], False),
        (["80 of butter", "1 inch ginger"], ["butter", "ginger"], True),
        (["1 cup sugar (for mixing with berries)"], ["1 cup sugar", "berries"], True),
    ],
)
def test_lines_as_sites_write_them(lines, expected, is_marked):
    [page] = read_recipes("a.json", dumped(SCHEMA | {"recipeIngredient": lines}), "en").found
    assert (listed(page), bool(page.unread or page.left_out)) == (expected, is_marked)


@pytest.mark.parametrize(
    "head",
    [
        "heres another one of ours\n\nOmelette (serves 2, 15 min)",
        "save recipe: Omelette\nserves 2, 15 min",
        "ecco un'altra ricetta:\nOmelette - per 2 persone, 15 minuti",
    ],
)
def test_the_words_that_a_recipe_is_sent_with_are_no_part_of_it(head):
    text = f"{head}\n{BULLETS}\n{' '.join(STEPS)}"
    [page] = read_text(text, "en").found
    recipe = page.recipe
    assert is_recipe(text)
    assert (recipe.title, recipe.servings, recipe.minutes, recipe.steps) == ("Omelette", 2, 15, STEPS)
    assert [one.food for one in recipe.ingredients] == ["egg", "milk", "salt"]


@pytest.mark.parametrize(
    "text",
    [
        "save recipe: Omelette. 3 eggs, 50 ml milk, salt. {steps} Feeds 2, takes about 1 hr 10 min.",
        "recipe for Omelette: 3 eggs, beaten, 50 ml milk, and salt. {steps} 70 min, serves two",
        "Omelette. 3 eggs, 50 ml milk, salt. {steps} Serves 2. 70 min.",
        "recipe Omelette\nServes 2. 70 min.\n{column}\n{steps}",
        "save this recipe from mum\nOmelette\n{column}\n70 minutes\nenough for 2\n{steps}",
        "Omelette for 2\n{column}\nserves 2 with toast\n{steps}\nPrep time: 10 min\nCook time: 1 hour",
        "Omelette\nall over in 70 min flat\n{column}\n{steps}\nThis feeds 2.",
        "salva ricetta: Omelette. 3 eggs, 50 ml milk, salt. {steps} Per 2, ci vogliono 70 minuti",
    ],
)
def test_servings_and_time_are_read_wherever_they_are_typed(text):
    text = text.format(column=COLUMN, steps=" ".join(STEPS))
    [page] = read_text(text, "en").found
    recipe = page.recipe
    assert is_recipe(text)
    assert (recipe.title, recipe.servings, recipe.minutes) == ("Omelette", 2, 70)
    assert (listed(page), recipe.steps) == (OMELETTE, STEPS)


@pytest.mark.parametrize(
    "steps",
    [
        ["Mix, pile on bread, broil 4 min."],
        ["350 for an hour"],
        ["dredge, sear, deglaze"],
        ["Cook 20 min"],
        ["Knead.", "Rest 2 hours", "Bake until golden. 40 minutes."],
        ["Beat.", "Divide into 4 portions."],
    ],
)
def test_a_step_is_neither_an_ingredient_nor_a_fact(steps):
    [page] = read_text("\n".join(["Omelette", *LINES, *steps]), "en").found
    assert (listed(page), list(page.recipe.steps), page.servings_assumed) == (OMELETTE, steps, True)


@pytest.mark.parametrize(
    "text",
    [
        "recipe with 2 eggs, 1 onion, 2 carrots",
        "ricetta veloce, 2 uova, 3 zucchine",
        "dinner for 4 people. 2 eggs, 3 tomatoes. cook something in 20 min",
        "made chili. 2 cans beans, 1 lb beef. Put 3 portions in the freezer",
    ],
)
def test_a_wish_or_news_with_amounts_in_it_is_no_recipe(text):
    assert not is_recipe(text)


@pytest.mark.parametrize(("ending", "servings"), [("Serves 3. Enjoy!", 3), ("Makes 24 cookies.", 4)])
def test_servings_are_found_amid_the_steps(ending, servings):
    assert read_text(f"Omelette\n{COLUMN}\nFry. {ending}", "en").found[0].recipe.servings == servings


def test_equipment_is_no_ingredient_and_a_remark_needs_no_comma():
    [page] = read_text("Toast\n2 slices bread\nwooden skewers\n1 tsp salt add more for the eggs", "en").found
    assert [one.food for one in page.recipe.ingredients] == ["bread", "salt"]
    assert "wooden skewers" in page.left_out


def test_an_elided_of_is_no_remark():
    lines = ["1 spicchio d'aglio", "2 cucchiai d'olio"]
    [page] = read_recipes("a.json", dumped(SCHEMA | {"recipeIngredient": lines, "inLanguage": "it"}), "it").found
    assert (listed(page), [*page.left_out]) == (["1 clove garlic", "2 tbsp oil"], [])

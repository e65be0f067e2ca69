import pytest

from kitchen.quantity import SOME, Quantity
from kitchen.recipe import Ingredient, Recipe
from kitchen.recipes import recipe_book
from kitchen.recipes.recipe_book import OwnRecipe, RecipeBook, scaled
from kitchen.value import Refusal

AMOUNTS = {"pasta": Quantity.of(400, "g"), "egg": Quantity.of(4), "onion": Quantity.of(1), "salt": SOME}
PASTA = Recipe(
    title="Pasta",
    language="it",
    minutes=20,
    servings=3,
    ingredients=[Ingredient(food=food, quantity=quantity) for food, quantity in AMOUNTS.items()],
    steps=["Cuoci."],
)


@pytest.mark.parametrize(
    ("servings", "amounts"), [(1, "133 1 1/4 None"), (3, "400 4 1 None"), (4, "533 5 3/2 None"), (6, "800 8 2 None")]
)
def test_scaled_amounts_are_ones_that_a_cook_can_measure(servings, amounts):
    assert " ".join(str(one.quantity.amount) for one in scaled(PASTA, servings).ingredients) == amounts


def test_a_recipe_brought_in_again_stays_one_recipe_and_a_favourite():
    book = RecipeBook({})
    book.favour(scaled(PASTA, 2))
    book.add([OwnRecipe.of(PASTA)])
    assert [(page.recipe.servings, page.favourite) for page in book.pages.values()] == [(2, True)]


def test_favourites_come_first_and_a_recipe_without_ingredients_is_never_offered():
    book = RecipeBook({})
    book.add([OwnRecipe.of(PASTA), OwnRecipe.of(PASTA.but(title="Appunti", ingredients=()))])
    book.favour(PASTA.but(title="Ziti"))
    assert [recipe.title for recipe in book.recipes()] == ["Ziti", "Pasta"]


def test_a_full_book_takes_none_of_an_import(monkeypatch):
    monkeypatch.setattr(recipe_book, "MOST_RECIPES", 1)
    book = RecipeBook({})
    with pytest.raises(Refusal, match=r"recipes\.full"):
        book.add([OwnRecipe.of(PASTA), OwnRecipe.of(PASTA.but(title="Ziti"))])
    assert not book.pages


@pytest.mark.parametrize(
    ("for_six", "for_two"),
    [("1/4 cup", "5/4 tbsp"), ("1 cup", "1/3 cup"), ("1/2 tbsp", "1/2 tsp"), ("1/2 tsp", "1/8 tsp")],
)
def test_a_measure_too_small_for_its_unit_takes_a_smaller_one(for_six, for_two):
    flour = Ingredient(food="flour", quantity=Quantity.of(*for_six.split()))
    (less,) = scaled(PASTA.but(servings=6, ingredients=(flour,)), 2).ingredients
    assert less.quantity == Quantity.of(*for_two.split())

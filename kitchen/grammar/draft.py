"""A recipe as a model writes it, and its way into the kitchen's own types and back."""

import math
import re
import textwrap
from fractions import Fraction
from functools import cache
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, Field, model_validator

from kitchen import catalogue
from kitchen.audit.timing import least_minutes
from kitchen.data import LANGUAGES, read_toml
from kitchen.food import OWN, FoodId, own_food
from kitchen.grammar.amounts import read_quantity
from kitchen.lexicon import names
from kitchen.lexicon.text import fold
from kitchen.lexicon.wording import visible
from kitchen.pantry import Pantry
from kitchen.quantity import SOME, Quantity, Unit
from kitchen.recipe import Difficulty, Ingredient, Recipe
from kitchen.value import Refusal

MOST_INGREDIENTS = 20
MOST_STEPS = 12
LONGEST_TITLE = 100
LONGEST_TIP = 240
LONGEST_TEXT = 2300  # of a card's 3,000 characters; the rest is headings, the Nutritionist's line and safety rules
_LONGEST_NAME = 80
_BEYOND_ANY_AMOUNT = 1e6
_AMOUNT_ON_A_CARD = 18
_NUMBERING = re.compile(r"^(?:(?:[^\W\d]+ )?\d{1,2}[.):](?!\d)|[-*•] )\s*")
_WHOLE = re.compile(r"(?:\d{1,6} ?[-–] ?)?(\d{1,6})(?: ?[^\W\d]{1,12}\.?)?")
_FRACTION = re.compile(r"(?:(\d{1,6}) )?(\d{1,6})/([1-9]\d{0,5})")


def _whole(said: Any) -> Any:
    if isinstance(said, float) and math.isfinite(said):
        return math.ceil(said)
    # "10 min" is ten; "1 hour" is not one, and is left to be refused.
    match = _WHOLE.fullmatch(said.strip()) if isinstance(said, str) else None
    return match[1] if match and least_minutes([said], 1) <= int(match[1]) else said


def _number(said: Any) -> Any:
    if not isinstance(said, str):
        return said
    if match := _FRACTION.fullmatch(visible(said.replace("½", " 1/2")).replace("⁄", "/")):
        return int(match[1] or 0) + int(match[2]) / int(match[3])
    return None if not said.strip() or _key(said) in _words("to_taste") else re.sub(r",(?=\d\d?$)", ".", said)


def _filled(said: Any, **usual: Any) -> Any:
    """The schema asks for every field, as strict servers require; a small model leaves some out all the same."""
    if not isinstance(said, dict):
        return said
    return said | {name: value for name, value in usual.items() if said.get(name) is None}


class DraftIngredient(BaseModel):
    name: str = Field(description="The food alone, named as in the pantry.")
    amount: Annotated[float | None, BeforeValidator(_number)] = Field(
        description="For all the servings. Null is 'to taste', for seasonings only."
    )
    unit: str = Field(description=f"One of: {', '.join(Unit)}.")
    optional: bool = Field(description="True if the dish works without it.")

    @model_validator(mode="before")
    @classmethod
    def _lenient(cls, said: Any) -> Any:
        return _filled(said, amount=None, unit="", optional=False)


class Draft(BaseModel):
    title: str = Field(description="The name of the dish.")
    minutes: Annotated[int, BeforeValidator(_whole)] = Field(description="From start to table.")
    difficulty: str = Field(description=f"One of: {', '.join(Difficulty)}.")
    servings: Annotated[int, BeforeValidator(_whole)] = Field(description="How many people it feeds.")
    pans: Annotated[int, BeforeValidator(_whole)] = Field(description="How many pans and pots it uses.")
    ingredients: list[DraftIngredient] = Field(description="Every food that the steps use.")
    steps: list[str] = Field(description="A few short steps, not numbered.")
    tip: str = Field(description="One short tip against waste.")

    @model_validator(mode="before")
    @classmethod
    def _lenient(cls, said: Any) -> Any:
        if isinstance(said, dict) and isinstance(said.get("steps"), str):
            said = said | {"steps": said["steps"].splitlines()}
        return _filled(said, difficulty=Difficulty.EASY, pans=1, tip="")


def to_recipe(draft: Draft, pantry: Pantry, language: str) -> Recipe:
    """It may refuse: `draft.too_long`, `draft.no_name`, `draft.bad_amount`, `draft.unknown_unit`."""
    steps = tuple(step for said in draft.steps if (step := _NUMBERING.sub("", visible(said))))
    title, tip = visible(draft.title), textwrap.shorten(visible(draft.tip), LONGEST_TIP, placeholder="…")
    if len(draft.ingredients) > MOST_INGREDIENTS or len(steps) > MOST_STEPS or len(title) > LONGEST_TITLE:
        raise _too_long()
    if not title:
        raise Refusal("draft.no_name")
    own = {_key(food.removeprefix(OWN)): food for food in pantry.foods() if food.startswith(OWN)}
    ingredients = tuple(_ingredient(said, own, language) for said in draft.ingredients)
    listed = sum(len(catalogue.food(one.food).name(language)) + _AMOUNT_ON_A_CARD for one in ingredients)
    if listed + sum(map(len, (title, tip, *steps))) > LONGEST_TEXT:
        raise _too_long()
    difficulty = next((one for one in Difficulty if _key(draft.difficulty) in _words(one)), Difficulty.MEDIUM)
    return Recipe(
        title=title,
        language=language,
        minutes=draft.minutes,
        difficulty=difficulty,
        servings=draft.servings,
        pans=draft.pans,
        ingredients=ingredients,
        steps=steps,
        tip=tip,
    )


def from_recipe(recipe: Recipe) -> Draft:
    ingredients = [
        DraftIngredient(
            name=catalogue.food(one.food).name(recipe.language),
            amount=None if one.quantity.amount is None else round(float(one.quantity.amount), 4),
            unit=one.quantity.unit.value,
            optional=one.optional,
        )
        for one in recipe.ingredients
    ]
    return Draft.model_validate(recipe.model_dump(mode="json") | {"ingredients": ingredients})


def _too_long() -> Refusal:
    return Refusal("draft.too_long", steps=MOST_STEPS, ingredients=MOST_INGREDIENTS, characters=LONGEST_TEXT)


def _ingredient(said: DraftIngredient, own: dict[str, FoodId], language: str) -> Ingredient:
    name = visible(said.name)
    if not _key(name):
        raise Refusal("draft.no_name")
    if len(name) > _LONGEST_NAME and _key(name) not in own:
        raise _too_long()
    food = _food(name, own, language)
    return Ingredient(food=food, quantity=_quantity(said, food, language), optional=said.optional)


def _food(name: str, own: dict[str, FoodId], language: str) -> FoodId:
    name = name.removeprefix(OWN)
    if food := own.get(_key(name)) or names.exact(name, language) or own.get(_key(name.partition("(")[0])):
        return food
    if name in catalogue.foods():
        return FoodId(name)
    found = names.find(name, language)
    return found.food if found.known else own_food(name)


def _quantity(said: DraftIngredient, food: FoodId, language: str) -> Quantity:
    word = _key(said.unit)
    if said.amount is None or word in _words("to_taste"):
        return SOME
    if not abs(said.amount) < _BEYOND_ANY_AMOUNT:  # NaN fails this too
        raise Refusal("draft.bad_amount", food=catalogue.food(food))
    if word[:1].isdigit():  # "2" of "100 g" may be a product or a repetition
        raise _unknown_unit(said, food)
    if not word or names.exact(said.unit, language) == food:
        return Quantity.of(_tidy(said.amount))
    if size := _units().get(word) or read_quantity(f"1 {visible(said.unit)[:_LONGEST_NAME]}", language):
        if size.given in ("g", "ml"):  # the Chef's grams are not the household's choice
            size = size.but(given="")
        return size.times(_tidy(said.amount) if size.amount == 1 else Fraction(str(said.amount)))
    raise _unknown_unit(said, food)


def _unknown_unit(said: DraftIngredient, food: FoodId) -> Refusal:
    return Refusal("draft.unknown_unit", food=catalogue.food(food), unit=visible(said.unit)[:_LONGEST_NAME])


def _tidy(amount: float) -> Fraction:
    """A third or a sixth that was cut short becomes whole again; any other decimal is taken at its word."""
    written = Fraction(str(round(amount, 4)))
    sixths = Fraction(round(written * 6), 6)
    return sixths if sixths.denominator > 2 and abs(sixths - written) < Fraction(7, 1000) else written


def _key(words: str) -> str:
    return "".join(re.findall(r"[^\W_]+", fold(words)))


@cache
def _words(group: str) -> frozenset[str]:
    return frozenset(_key(word) for language in LANGUAGES for word in read_toml(language, "draft.toml")[group])


@cache
def _units() -> dict[str, Quantity]:
    tables = (read_toml(language, "draft.toml")["units"] for language in LANGUAGES)
    return {_key(word): Quantity.of(*size.split()) for table in tables for size in table for word in table[size]}

"""What the model makes of foods that the catalogue lacks. It is a proposal: nothing holds until a person accepts it."""

from collections.abc import Mapping, Sequence

from pydantic import BaseModel

from agent.prompts import language_name
from agent.senses import perceive
from kitchen import catalogue
from kitchen.actions.names import Identity
from kitchen.food import Allergen, FoodId, Label, Origin, Place
from kitchen.lexicon.kinship import short_names
from kitchen.lexicon.names import exact
from kitchen.lot import Keeping
from kitchen.objections import label_of
from kitchen.pantry import Pantry

_MOST_DAYS = {Place.FRIDGE: 365, Place.FREEZER: 365, Place.CUPBOARD: 1095}
_LONGEST_DESCRIPTION = 60
_MOST_PARTS = 12
_MOST_IN_STOCK = 200


class Guess(BaseModel):
    """One food."""

    name: str
    is_known: bool
    what: str
    made_of: list[str]
    allergens: list[Allergen]
    origin: Origin
    place: Place
    days: int
    spoils: bool
    is_food: bool = True
    same_as: str = ""


class Guesses(BaseModel):
    """What the foods are."""

    foods: list[Guess]


async def identify(
    foods: Sequence[FoodId], dishes: Mapping[FoodId, str], pantry: Pantry, language: str
) -> list[tuple[Identity, str]]:
    """In one call: each food that the model knows, and a few words on what it is. `dishes` call for them."""
    by_name = {catalogue.food(food).name(language): food for food in foods}
    data: dict[str, object] = {"language": language_name(language), "foods": list(by_name)}
    known = [food for food in pantry.foods() if food in catalogue.foods()][:_MOST_IN_STOCK] if dishes else []
    in_stock = {(pantry.name_of(food) or catalogue.food(food).name(language)).lower(): food for food in known}
    if dishes:
        data |= {
            "in_recipes": {name: dishes[one] for name, one in by_name.items() if one in dishes},
            "pantry": [*in_stock],
        }
    answer = await perceive("grocer", Guesses, [], data)
    guesses = {by_name[name]: one for one in answer.foods if (name := one.name.lower()) in by_name and one.is_known}
    return [(_identity(food, one, in_stock), one.what[:_LONGEST_DESCRIPTION]) for food, one in guesses.items()]


def _identity(food: FoodId, guess: Guess, in_stock: Mapping[str, FoodId]) -> Identity:
    """The catalogue adds the allergens of every part that it knows, so the model can leave none of those out."""
    if not guess.is_food:
        return Identity(food=food, label=Label(), is_food=False)
    parts = {part for name in guess.made_of[:_MOST_PARTS] if (part := exact(name, "en"))} | short_names(food)
    label = label_of(parts, {}) | Label(allergens=frozenset(guess.allergens), origin=guess.origin)
    if same_as := in_stock.get(guess.same_as.lower()) or exact(guess.same_as, "en"):
        plain = label_of([same_as], {})
        if (label | plain).origin is plain.origin:  # or all the house's pizza would count as meat from now on
            label = Label(allergens=(label | plain).allergens, origin=plain.origin)
            return Identity(food=food, label=label, keeping=Keeping.of(catalogue.food(same_as)), same_as=same_as)
    days = min(guess.days, _MOST_DAYS[guess.place])
    keeping = Keeping(place=guess.place, days=days, use_by=guess.spoils) if days > 0 else None
    return Identity(food=food, label=label, keeping=keeping)

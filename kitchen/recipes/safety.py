"""The food-safety rules that go on a card. They come from code, so that no model can forget one."""

from enum import StrEnum

from kitchen import catalogue
from kitchen.food import Food
from kitchen.lexicon import kinship
from kitchen.recipe import Recipe


class SafetyRule(StrEnum):
    POULTRY = "poultry"
    MEAT = "meat"
    FISH = "fish"
    EGGS = "eggs"
    DRIED_BEANS = "dried_beans"


_TAGS = {
    SafetyRule.POULTRY: "raw_poultry",
    SafetyRule.MEAT: "raw_meat",
    SafetyRule.FISH: "raw_fish",
    SafetyRule.EGGS: "raw_egg",
    SafetyRule.DRIED_BEANS: "dried_pulse",
}


def rules(recipe: Recipe) -> tuple[SafetyRule, ...]:
    found = {rule for ingredient in recipe.ingredients for rule in _rules_of(catalogue.food(ingredient.food))}
    return tuple(rule for rule in SafetyRule if rule in found)


def _rules_of(food: Food) -> set[SafetyRule]:
    """Poultry is meat too, and its own rule is the stricter. Lentils need neither a soak nor a hard boil."""
    found = {rule for rule, tag in _TAGS.items() if tag in food.tags}
    if food.id in kinship.group("need_no_soak"):
        found.discard(SafetyRule.DRIED_BEANS)
    return found - {SafetyRule.MEAT} if SafetyRule.POULTRY in found else found

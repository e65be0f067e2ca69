"""The food-safety rules that go on a card. They come from code, so that no model can forget one."""

from enum import StrEnum

from kitchen import catalogue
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
    tags = {tag for ingredient in recipe.ingredients for tag in catalogue.food(ingredient.food).tags}
    return tuple(rule for rule, tag in _TAGS.items() if tag in tags)

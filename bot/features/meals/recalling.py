"""Keeping each recipe that is cooked, and bringing one back."""

from dataclasses import replace

from agent.dinner import offer
from agent.second_audit import Cooked
from bot.feature import Feature
from bot.notices.household import Exporting, HouseholdsMerged, Importing
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import card, faults
from bot.views.tasks import day_name
from kitchen.actions.meals import RecallDinner
from kitchen.actions.question import Choice
from kitchen.audit import audit
from kitchen.importers.restoring import damaged, section
from kitchen.people.sitting import Sitting
from kitchen.recipes import cooked
from kitchen.recipes.browsing import unhurried
from kitchen.recipes.cooked import CookedRecipe
from kitchen.recipes.proposal import Asked, Proposal
from kitchen.recipes.recipe_book import OwnRecipe
from kitchen.value import Refusal
from storage.records.proposals import another_dish_came_up
from storage.records.recipes import cooked_recipes
from storage.records.table import order_for

feature = Feature()

_MOST_CHOICES = 5


@feature.hears(Cooked)
async def keep_the_recipe(turn: Turn, done: Cooked) -> None:
    proposal = done.proposal
    recipe = CookedRecipe(recipe=proposal.recipe, days=(proposal.evening or turn.today,), kind=proposal.sitting.kind)
    cooked.note(await cooked_recipes(turn), [recipe])


@feature.does(RecallDinner)
async def recall(turn: Turn, asked: RecallDinner) -> None:
    """As it was cooked: a card where today's table may eat it, and otherwise only to read."""
    words, found = turn.words, cooked.found(await cooked_recipes(turn), asked.dish, asked.day)
    if not found:
        raise Refusal("dinner.recall.none")
    if found[1:]:
        choices = (
            Choice.of(
                words("dinner.recall.choice", day=day_name(turn, one.days[-1]), title=one.recipe.title),
                RecallDinner(dish=one.recipe.title),
            )
            for one in found[:_MOST_CHOICES]
        )
        turn.ask(words("dinner.recall.which"), choices)
        return
    recipe, sitting = found[0].recipe, Sitting(kind=found[0].kind)
    order = replace(unhurried(await order_for(turn, sitting)), servings=recipe.servings)
    verdict = audit(recipe, turn.home.pantry, order)
    last = words("dinner.recall.cooked", day=day_name(turn, found[0].days[-1]))
    if verdict.passed:
        turn.say(last)
        await offer(turn, recipe, replace(order, will_shop=bool(verdict.missing)), Asked(sitting=sitting))
    else:
        another_dish_came_up(turn)
        why = join([last, words("dinner.recall.not_today"), faults(words, verdict.faults)])
        turn.say(join([why, card(words, Proposal(recipe=recipe, sitting=sitting))], "\n\n"))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    recipes = sorted((await cooked_recipes(turn)).items())
    exporting.sections["cooked"] = [one.model_dump(mode="json", exclude_defaults=True) for _, one in recipes]


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    recipes = section(importing.sections, "cooked", list[CookedRecipe], [])
    if not all(OwnRecipe.of(one.recipe).is_sound for one in recipes):
        raise damaged("cooked")
    cooked.note(await cooked_recipes(turn), recipes)


@feature.hears(HouseholdsMerged)
async def bring_along(turn: Turn, merged: HouseholdsMerged) -> None:
    cooked.note(await cooked_recipes(turn), (await cooked_recipes(turn, merged.source.id)).values())

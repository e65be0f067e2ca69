""" "Sabato ho fatto il risotto": a dinner told by its name alone. What it took is shown or asked for, never assumed."""

from dataclasses import replace
from datetime import date, timedelta

from agent.second_audit import audit_again
from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.actions.meals import AskAmounts, CookedByName, RejectCard, TakeCard
from kitchen.actions.question import Choice
from kitchen.audit import audit
from kitchen.lot import Item
from kitchen.recall.terms import holds
from kitchen.recipe import Order, Recipe
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Changes, Proposal
from kitchen.recipes.recipe_book import scaled
from storage.records.dinners import dinner_log
from storage.records.holds import this_evening
from storage.records.plan import PLAN
from storage.records.proposals import await_an_answer, open_proposal, still_open, unsettled
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_MOST_TRIED = 8
_LONGEST_TITLE = 80


@feature.does(CookedByName)
async def ask_what_it_took(turn: Turn, told: CookedByName) -> None:
    evening, dish, words = told.evening or this_evening(turn), told.dish, turn.words
    logged = (one for one in dinner_log(turn.home).in_order() if one.at.date() == evening and holds(one.title, dish))
    if dinner := next(logged, None):
        turn.say(words("dinner.by_name.known", title=dinner.title))
    elif told.changes and told.changes.used:
        card = await _its_card(turn, dish) or await _a_new_card(turn, evening, dish, only_theirs=True)
        if not card:
            bare = _of_no_ingredients(dish, await order_for(turn))
            card = await open_proposal(turn, Proposal(recipe=bare, evening=evening))
        await do(turn, TakeCard(card=card.id, changes=told.changes))
    elif proposal := await _its_card(turn, dish) or await _a_new_card(turn, evening, dish):
        await_an_answer(turn, proposal)
        verdict = await audit_again(turn, proposal)
        question = words(
            "dinner.by_name.like_this", title=turn.words.dish(proposal.recipe.title), count=proposal.recipe.servings
        )
        choices = [
            Choice.of(words("dinner.button.cooked"), TakeCard(card=proposal.id, what_there_is=True), word="yes"),
            Choice.of(words("talk.no"), RejectCard(card=proposal.id), word="no"),
            Choice.of(words("dinner.button.amounts"), AskAmounts(card=proposal.id)),
        ]
        if page := (await recipe_book(turn)).pages.get(proposal.recipe.dish):
            choices[1:1] = _as_written(turn, proposal, page.recipe)
        taken, _ = turn.home.pantry.within(verdict.needs)
        turn.ask(join([question, words.bullets(taken)]), choices)
    else:
        turn.ask(words("dinner.by_name.with_what"), about=told)


async def _its_card(turn: Turn, dish: str) -> Proposal | None:
    named = [card_id for card_id, card in still_open(turn).items() if holds(card.title, dish)]
    return await unsettled(turn, named[-1]) if named else None


def _as_written(turn: Turn, proposal: Proposal, written: Recipe) -> list[Choice]:
    """A casserole is mostly made whole, whoever is at the table."""
    if written.servings == proposal.recipe.servings:
        return []
    whole = scaled(proposal.recipe, written.servings).ingredients
    changes = Changes(used=tuple(Item(food=one.food, quantity=one.quantity) for one in whole if one.quantity.amount))
    label = turn.words("dinner.button.whole_recipe", count=written.servings)
    return [Choice.of(label, TakeCard(card=proposal.id, changes=changes))]


def _of_no_ingredients(dish: str, order: Order) -> Recipe:
    """For a dish cooked freehand: all that went in is told beside it."""
    title = dish[:1].upper() + dish[1:_LONGEST_TITLE]
    return Recipe(title=title, language=order.language, servings=order.servings, minutes=1, ingredients=(), steps=())


async def _a_new_card(turn: Turn, evening: date, dish: str, *, only_theirs: bool = False) -> Proposal | None:
    """A planned dinner, or else the dish of that name that the pantry had most of."""
    order, pantry = browsing.unhurried(await order_for(turn)), turn.home.pantry
    book, meals = await recipe_book(turn), turn.home.state[PLAN].to_cook(evening - timedelta(days=1))
    meals.sort(key=lambda meal: meal.day != evening)
    planned: list[Recipe | None] = [one.recipe for one in meals if one.recipe and holds(one.recipe.title, dish)]
    named = [one for one in browsing.named(dish, book, turn.language) if one in book.pages or not only_theirs]
    orders = {one: replace(order, servings=browsing.servings_for(one, book, order)) for one in named[:_MOST_TRIED]}
    recipes = filter(None, [*planned, *(browsing.written_out(one, book, pantry, orders[one]) for one in orders)])
    verdicts = (audit(recipe, pantry, replace(order, servings=recipe.servings)) for recipe in recipes)
    likely = [one for one in verdicts if one.passed and 2 * len(one.missing) < len(one.needs)]
    if not (best := min(likely, key=lambda one: len(one.missing), default=None)):
        return None
    return await open_proposal(turn, Proposal(recipe=best.recipe, evening=evening))

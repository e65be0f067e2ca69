""" "Sabato ho fatto il risotto": a dinner told by its name alone. What it took is shown or asked for, never assumed."""

from dataclasses import replace
from datetime import date

from agent.tools.dinner import audit_again
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.settling import confirm_buttons
from bot.readers import Reader
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.audit import audit
from kitchen.grammar.bookings import read_sentence
from kitchen.grammar.days import past_days
from kitchen.grammar.in_stock import is_a_dish, read_portions
from kitchen.grammar.phrases import phrases
from kitchen.recall.terms import holds
from kitchen.recipe import Recipe
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from kitchen.stock.verb import Verb
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN
from storage.records.proposals import await_an_answer, open_proposal, still_open, unsettled
from storage.records.recipes import recipe_book
from storage.records.table import order_for, this_evening

feature = Feature()

_MOST_TRIED = 8


@feature.sentence(Reader.DINNER_BY_NAME)
async def dinner_by_name(turn: Turn, text: str) -> bool:
    if "?" in text or not (told := _told(turn, text)) or read_sentence(text, turn.language, turn.today):
        return False
    (evening, dish), words = told, turn.words
    logged = (one for one in dinner_log(turn.home).in_order() if one.at.date() == evening and holds(one.title, dish))
    if dinner := next(logged, None):
        turn.say(words("dinner.by_name.known", title=dinner.title))
    elif proposal := await _its_card(turn, dish) or await _a_new_card(turn, evening, dish):
        await_an_answer(turn, proposal)
        recipe, amounts = proposal.recipe, Button(words("dinner.button.amounts"), "amounts", proposal.id)
        question = words("dinner.by_name.like_this", title=recipe.title, count=recipe.servings)
        measured = words.bullets((await audit_again(turn, proposal)).needs)
        turn.say(join([question, measured]), [confirm_buttons(turn, proposal), [amounts]])
    elif is_a_dish(dish, turn.language) or browsing.named(dish, await recipe_book(turn), turn.language):
        turn.say(words("dinner.by_name.with_what"))
        turn.expect("foods", Verb.USED)
    else:
        return False
    return True


def _told(turn: Turn, text: str) -> tuple[date, str] | None:
    for evening, said in ((this_evening(turn), text), *past_days(text, turn.language, turn.today))[::-1]:
        for phrase in (one for one in phrases(said, turn.language) if one.intent == "cooked_dish"):
            named = read_portions(phrase.slots["dish"], turn.language, turn.today)
            if named.names_a_dish and not named.is_marked:
                return evening, named.dish
    return None


async def _its_card(turn: Turn, dish: str) -> Proposal | None:
    named = [card_id for card_id, card in still_open(turn).items() if holds(card.title, dish)]
    return await unsettled(turn, named[-1]) if named else None


async def _a_new_card(turn: Turn, evening: date, dish: str) -> Proposal | None:
    """That day's planned dinner, or else a dish of that name that the pantry could have made."""
    order, pantry = replace(browsing.unhurried(await order_for(turn)), will_shop=False), turn.home.pantry
    book, meal = await recipe_book(turn), turn.home.drawer[PLAN].on(evening)
    planned: list[Recipe | None] = [meal.recipe] if meal and meal.recipe and holds(meal.recipe.title, dish) else []
    named = browsing.named(dish, book, turn.language)[:_MOST_TRIED]
    for recipe in filter(None, [*planned, *(browsing.written_out(one, book, pantry, order) for one in named)]):
        if (verdict := audit(recipe, pantry, replace(order, servings=recipe.servings))).passed:
            return await open_proposal(turn, Proposal(recipe=verdict.recipe, evening=evening))
    return None

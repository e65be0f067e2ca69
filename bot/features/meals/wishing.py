"""Asking for a dinner of some kind: "qualcosa di leggero", "let's make a frittata", "what can I cook for six?"."""

from collections.abc import Mapping

from agent.dinner import propose
from agent.tools.recipes import RecipeWanted
from bot.feature import Feature
from bot.features.meals.proposing import close, propose_instead
from bot.turn import Turn
from kitchen import cookbook
from kitchen.cookbook.wish import Wish, is_plain_wish
from kitchen.grammar.about import read_dinner
from kitchen.recipes import browsing
from storage.records.person import carry_out
from storage.records.proposals import unsettled, waiting_tonight
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_WORDS_OF_A_FOOD = 2  # "il pollo" is a wish, and "risotto agli spinaci" a dish


@feature.phrase("cook_wish")
async def wished(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not is_plain_wish(wish := slots["wish"], turn.language):
        return False
    if await _is_out_of_reach(turn, wish):
        await turn.announce(RecipeWanted(wish))
    else:
        await propose_instead(turn, wish)
    return True


@feature.phrase("cook_quicker")
async def too_slow(turn: Turn, _: Mapping[str, str]) -> bool:
    if cards := waiting_tonight(turn):
        await propose_instead(turn, turn.words("dinner.quick"))
    return bool(cards)


@feature.phrase("cook_for")
async def cook_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    heard = read_dinner(slots["dinner"], turn.language)
    if not heard or heard.unsure or heard.sure.but(dinner=heard.unsure.dinner):
        return False
    await carry_out(turn, heard.sure)
    if latest := await unsettled(turn, next(reversed(waiting_tonight(turn)), "")):
        await close(turn, latest, "dinner.settled.replaced")
    await propose(turn)
    return True


async def _is_out_of_reach(turn: Turn, wish: str) -> bool:
    """A dish that is asked for by name and cannot be had tonight: the recipe book says what it would take."""
    wanted = Wish.read(wish, turn.language).wanted
    is_one_food = len(wanted.foods) == 1 and len(wish.split()) <= _WORDS_OF_A_FOOD
    if wanted.tags or (is_one_food and any(map(wanted.has_food, turn.home.pantry.foods()))):
        return False
    named = browsing.named(wish, await recipe_book(turn), turn.language)
    dinners = cookbook.dinners(turn.home.pantry, await order_for(turn), wish=wish)
    return bool(named) and not any(recipe.dish in named for recipe in dinners)

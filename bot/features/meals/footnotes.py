"""What a card should say besides its recipe: that a food is frozen, or that the wish only needs more time."""

from dataclasses import replace

from bot.buttons import Button
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.turn import Turn
from kitchen import catalogue, cookbook
from kitchen.cookbook.wish import Wish
from kitchen.food import Aisle, Place
from kitchen.lexicon import kinship
from kitchen.recipe import Recipe
from kitchen.recipes import browsing
from storage.records.table import order_for

feature = Feature()


@feature.hears(CardDrawn)
async def say_what_is_frozen(turn: Turn, drawn: CardDrawn) -> None:
    """Peas go in as they are; a chicken thigh does not cook through in the recipe's minutes."""
    foods = (one.food for one in drawn.proposal.recipe.ingredients if kinship.is_raw(one.food))
    frozen = [
        catalogue.food(food)
        for food in foods
        if (lots := turn.home.pantry.lots_of(food)) and lots[0].place is Place.FREEZER
    ]
    if frozen := [food for food in frozen if food.aisle is not Aisle.FROZEN]:
        drawn.lines.append(turn.words("dinner.thaw_first", foods=frozen))


@feature.hears(CardDrawn)
async def offer_the_wish_with_more_time(turn: Turn, drawn: CardDrawn) -> None:
    proposal = drawn.proposal
    wanted = Wish.read(proposal.wish, turn.language).wanted if proposal.wish else None

    def has_it(recipe: Recipe) -> bool:
        return wanted is not None and any(wanted.has_food(one.food) for one in recipe.ingredients)

    if not wanted or not wanted.foods or has_it(proposal.recipe):
        return
    order = await order_for(turn)
    dinners = cookbook.dinners(
        turn.home.pantry, replace(browsing.unhurried(order), will_shop=False), wish=proposal.wish
    )
    if (slower := next(dinners, None)) and has_it(slower) and slower.minutes > order.minutes:
        drawn.lines.append(turn.words("dinner.with_more_time", title=slower.title, minutes=slower.minutes))
        drawn.buttons.append(Button(turn.words("dinner.button.more_time"), "rcp_go", slower.dish, "primary"))

"""A card as a message: the recipe, what else it should say, and its buttons."""

from dataclasses import replace

from agent.dinner import Proposed
from agent.model.budget import Trouble
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.meals.cards import open_card
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.card import card
from kitchen import catalogue, cookbook
from kitchen.actions.meals import AskAmounts, RejectCard, ShowCard, TakeCard, UnfoldCard
from kitchen.actions.recipes import CookRecipe
from kitchen.cookbook.wish import Wish
from kitchen.food import Aisle, Place
from kitchen.lexicon import kinship
from kitchen.recipe import Recipe
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from storage.records.proposals import turned_down
from storage.records.table import order_for

feature = Feature()


@feature.hears(Proposed)
async def show(turn: Turn, proposed: Proposed) -> None:
    await turn.announce(drawn := CardDrawn(proposed.proposal))
    text = join([card(turn.words, drawn.proposal), join([*drawn.lines, _source(turn, proposed)])], "\n\n")
    turn.say(text, _keyboard(turn, drawn, unfolded=False), tag=drawn.proposal.id)


@feature.does(ShowCard)
async def show_again(turn: Turn, _: ShowCard) -> None:
    proposal = await open_card(turn)
    turn.take_buttons(tag=proposal.id)
    await show(turn, Proposed(proposal))


@feature.does(UnfoldCard)
async def unfold(turn: Turn, asked: UnfoldCard) -> None:
    await turn.announce(drawn := CardDrawn(await open_card(turn, asked.card)))
    turn.edit_buttons(_keyboard(turn, drawn, unfolded=True))


@feature.hears(CardDrawn)
async def say_what_is_frozen(turn: Turn, drawn: CardDrawn) -> None:
    """Peas go in as they are; a chicken thigh does not cook through in the recipe's minutes."""
    raw = (catalogue.food(one.food) for one in drawn.proposal.recipe.ingredients if kinship.is_raw(one.food))
    frozen = [food for food in raw if (lots := turn.home.pantry.lots_of(food.id)) and lots[0].place is Place.FREEZER]
    if frozen := [food for food in frozen if food.aisle is not Aisle.FROZEN]:
        drawn.lines.append(turn.words("dinner.thaw_first", foods=frozen))


@feature.hears(CardDrawn)
async def offer_the_wish_with_more_time(turn: Turn, drawn: CardDrawn) -> None:
    wish, words = drawn.proposal.wish, turn.words
    if not wish or not (wanted := Wish.read(wish, turn.language).wanted).foods:
        return

    def has_it(recipe: Recipe) -> bool:
        return any(wanted.has_food(one.food) for one in recipe.ingredients)

    if has_it(drawn.proposal.recipe):
        return
    order = await order_for(turn)
    dinners = cookbook.dinners(turn.home.pantry, replace(browsing.unhurried(order), will_shop=False), wish=wish)
    if (slower := next(dinners, None)) and has_it(slower) and slower.minutes > order.minutes:
        drawn.lines.append(words("dinner.with_more_time", title=slower.title, minutes=slower.minutes))
        drawn.buttons.append(Button(words("dinner.button.more_time"), CookRecipe(dish=slower.dish), style="primary"))


def _source(turn: Turn, proposed: Proposed) -> Html | None:
    """Why the cookbook has answered, and how its dish falls short of the wish."""
    proposal, trouble, words = proposed.proposal, proposed.trouble, turn.words
    if not trouble:
        return None
    if (proposal.recipe.dish or proposal.recipe.title) in turned_down(turn):
        return words("dinner.only_this")
    why = None if trouble is Trouble.NO_MODEL else words(f"dinner.from_the_book.{trouble}")
    return join([words("dinner.not_as_asked") if _lacks_what_was_asked(turn, proposal) else None, why])


def _lacks_what_was_asked(turn: Turn, proposal: Proposal) -> bool:
    wanted = Wish.read(proposal.wish, turn.language).wanted
    if wanted.foods:
        used = [one.food for one in proposal.recipe.ingredients]
        return any(not any(catalogue.is_a(food, asked) for food in used) for asked in wanted.foods)
    named = {dish.id for dish in cookbook.dishes().values() if wanted.words_of(dish)}
    return bool(named) and not wanted.tags and proposal.recipe.dish in cookbook.dishes().keys() - named


def _keyboard(turn: Turn, drawn: CardDrawn, *, unfolded: bool) -> Keyboard:
    """What other features add waits behind one button, unless it has a style: then the card's text speaks of it."""
    words, card_id = turn.words, drawn.proposal.id
    amounts = Button(words("dinner.button.amounts"), AskAmounts(card=card_id))
    more = Button(words("dinner.button.more"), UnfoldCard(card=card_id))
    return [
        *rows([button for button in drawn.buttons if button.style or unfolded], 2),
        [
            Button(words("dinner.button.cooked"), TakeCard(card=card_id), style="success"),
            Button(words("dinner.button.another"), RejectCard(another=True, card=card_id)),
        ],
        [amounts if unfolded else more, Button(words("talk.no"), RejectCard(card=card_id), style="danger")],
    ]

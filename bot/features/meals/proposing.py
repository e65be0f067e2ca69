"""Asking for a dinner, turning one down, and what is said where nothing can be cooked."""

from agent.dinner import DinnerWanted, NothingToCook, propose
from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.features.meals.cards import close, open_card
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import catalogue, cookbook
from kitchen.actions.meals import ChooseCard, NoCooking, ProposeDinner, RejectCard, RescaleCard, TakeCard, WishFor
from kitchen.actions.question import Choice
from kitchen.actions.recipes import CheckRecipe, CookRecipe
from kitchen.cookbook.wish import Wish
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal
from storage.records import proposals
from storage.records.dinners import dinner_log
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_LONGEST_WISH = 200
_MOST_NAMED = 8
_WORDS_OF_A_FOOD = 2  # "il pollo" is a wish, and "risotto agli spinaci" a dish
_USUAL_SERVINGS = (1, 2, 3, 4, 6, 8)


@feature.does(ProposeDinner)
async def propose_a_dinner(turn: Turn, asked: ProposeDinner) -> None:
    if asked.instead and (cards := proposals.waiting_tonight(turn)):
        await _turn_down(turn, await proposals.unsettled(turn, next(reversed(cards))))
    await propose(turn, asked.wish[:_LONGEST_WISH], will_shop=asked.will_shop)


@feature.does(WishFor)
async def grant_a_wish(turn: Turn, asked: WishFor) -> None:
    wish, pantry = asked.wish, turn.home.pantry
    wanted = Wish.read(wish, turn.language).wanted
    is_one_food = len(wanted.foods) == 1 and len(wish.split()) <= _WORDS_OF_A_FOOD
    is_no_dish = wanted.tags or (is_one_food and any(map(wanted.has_food, pantry.foods())))
    named = [] if is_no_dish else browsing.named(wish, await recipe_book(turn), turn.language)
    if named and not any(one.dish in named for one in cookbook.dinners(pantry, await order_for(turn), wish=wish)):
        await do(turn, CheckRecipe(dish=wish))
    else:
        await do(turn, ProposeDinner(wish=wish, instead=True))


@feature.does(RejectCard)
async def reject(turn: Turn, asked: RejectCard) -> None:
    await _turn_down(turn, proposal := await open_card(turn, asked.card))
    if asked.another or asked.without:
        await propose(turn, proposal.wish, will_shop=proposal.will_shop, without=asked.without)
    elif not (turn.tapped and turn.edits_the_tapped):  # else the card itself says so
        turn.say(turn.words("dinner.as_you_like"), [[Button(turn.words("dinner.button.another"), ProposeDinner())]])


@feature.does(ChooseCard)
async def choose(turn: Turn, asked: ChooseCard) -> None:
    proposals.pass_over_the_rest(turn, await open_card(turn, asked.card))
    turn.say(turn.words("dinner.get_cooking", button=turn.words("dinner.button.cooked")))


@feature.does(RescaleCard)
async def rescale(turn: Turn, asked: RescaleCard) -> None:
    proposal = await open_card(turn, asked.card)
    if not proposal.recipe.dish:
        raise Refusal("dinner.cannot_rescale")
    if asked.servings:
        await close(turn, proposal, "dinner.settled.rescaled")
        await do(turn, CookRecipe(dish=proposal.recipe.dish, servings=asked.servings))
    else:
        choices = (Choice.of(str(count), RescaleCard(servings=count, card=proposal.id)) for count in _USUAL_SERVINGS)
        turn.ask(turn.words("dinner.how_many"), choices)


@feature.does(NoCooking)
async def take_the_night_off(turn: Turn, asked: NoCooking) -> None:
    for card in proposals.left_open(turn) if asked.yesterday else proposals.waiting_tonight(turn):
        if proposal := await proposals.unsettled(turn, card):
            await close(turn, proposal, "dinner.settled.refused")
    turn.say(turn.words("dinner.nothing_to_take" if asked.yesterday else "dinner.night_off"))


@feature.hears(DinnerWanted)
async def bring_up_the_last_card(turn: Turn, wanted: DinnerWanted) -> None:
    """Once, where nobody has logged a dinner since. It is no question: a yes could as well mean the card below it."""
    card, words = proposals.take_unanswered(turn), turn.words
    proposal = await proposals.unsettled(turn, card) if card else None
    if not proposal or not (evening := proposal.evening):
        return
    if all(dinner.at.date() < evening for dinner in dinner_log(turn.home).dinners.values()):
        wanted.avoid.append(proposal.recipe.title)
        proposals.await_an_answer(turn, proposal)
        cooked = Button(words("dinner.button.cooked"), TakeCard(card=proposal.id), style="success")
        no = Button(words("talk.no"), RejectCard(card=proposal.id), style="danger", anew=True)
        turn.say(words("dinner.left_open", title=proposal.recipe.title), [[cooked, no]])


@feature.hears(NothingToCook)
async def say_what_is_lacking(turn: Turn, nothing: NothingToCook) -> None:
    words, order = turn.words, nothing.order
    if not turn.home.pantry.lots:
        turn.say(words("dinner.empty_pantry"))
        return
    left_out = [catalogue.food(food) for food in nothing.left_out[:_MOST_NAMED]]
    lines = [
        words("dinner.nothing", count=order.servings, minutes=order.minutes),
        words("dinner.left_out", foods=left_out) if left_out else None,
        words.bullets(words("dinner.with", items=missing, title=recipe.title) for recipe, missing in nothing.nearest),
    ]
    turn.say(join(lines), [[Button(words("dinner.button.will_shop"), ProposeDinner(will_shop=True))]])


async def _turn_down(turn: Turn, proposal: Proposal | None) -> None:
    if proposal:
        proposals.turn_down(turn, proposal.recipe)
        await close(turn, proposal, "dinner.settled.refused")

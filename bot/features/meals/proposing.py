"""Asking for a dinner, turning one down, and what is said where nothing can be cooked."""

from datetime import timedelta

from agent.dinner import DinnerWanted, NothingToCook, offer, only_its_rules, order_of_card, propose
from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.features.meals.cards import again, close, open_card
from bot.features.meals.splitting import feeds_anyone, ids_of, make_room, without_their_diets
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import catalogue, cookbook
from kitchen.actions.meals import (
    ChooseCard,
    GoBackToCard,
    NoCooking,
    ProposeDinner,
    RejectCard,
    ShowCard,
    TakeCard,
    WishFor,
)
from kitchen.actions.plan import DropMeal
from kitchen.actions.recipes import CheckRecipe
from kitchen.cookbook.wish import Wish
from kitchen.grammar.sitting import kind_wished
from kitchen.people.sitting import Sitting
from kitchen.people.tonight import LONGEST_WISH
from kitchen.recipe import MealKind
from kitchen.recipes import browsing
from kitchen.recipes.proposal import Asked, Proposal
from kitchen.value import Refusal
from storage.records import proposals
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN
from storage.records.recipes import recipe_book
from storage.records.table import order_for

feature = Feature()

_JUST_NOW = timedelta(minutes=45)
_MOST_NAMED = 8


@feature.does(ProposeDinner)
async def propose_a_dish(turn: Turn, action: ProposeDinner) -> None:
    """A dish that takes another's place, or goes with it, is for that one's meal."""
    if not (action.kind or action.also or browsing.titled(action.wish, await recipe_book(turn))):
        action = action.but(kind=kind_wished(action.wish, turn.language))
    sitting = Sitting(only_for=ids_of(turn, action.only_for), not_for=ids_of(turn, action.not_for))
    last = await _in_hand(turn, action.kind) if action.instead or action.also or sitting.is_split else None
    if last:
        sitting = (
            sitting.but(kind=last.sitting.kind, minutes=last.sitting.minutes) if sitting.is_split else last.sitting
        )
    told = {"kind": action.kind, "diners": action.diners, "minutes": action.minutes}
    sitting = sitting.but(**{name: value for name, value in told.items() if value is not None}).checked()
    if not await feeds_anyone(turn, sitting):
        raise Refusal("table.nobody_left")
    wish, meal = action.wish[:LONGEST_WISH], last.meal if last else ""
    is_for_others = last and sitting.is_split and last.sitting.is_split and sitting != last.sitting
    replaced = last if action.instead and not is_for_others else None
    if replaced and turn.unsay(replaced.id):  # nobody has seen it, so nobody has turned it down
        await proposals.settle(turn, replaced)
    elif replaced:
        await _turn_down(turn, replaced)
    with without_their_diets(turn, sitting.not_for):
        if (action.only_for or action.not_for) and not action.also:
            await make_room(turn, meal, sitting)
        asked = Asked(wish=wish, will_shop=action.will_shop, sitting=sitting, meal=meal)
        await propose(turn, asked, replaced.recipe if replaced else None)


@feature.does(WishFor)
async def grant_a_wish(turn: Turn, asked: WishFor) -> None:
    wish, pantry = asked.wish, turn.home.pantry
    wanted = Wish.read(wish, turn.language).wanted
    is_one_food = len(wanted.foods) == 1 and not wanted.others[turn.language]  # "chickpea curry" is a dish
    is_no_dish = wanted.tags or (is_one_food and any(map(wanted.has_food, pantry.foods())))
    named = [] if is_no_dish else browsing.named(wish, await recipe_book(turn), turn.language)
    if named and not any(one.dish in named for one in cookbook.dinners(pantry, await order_for(turn), wish=wish)):
        await do(turn, CheckRecipe(dish=wish))
    else:
        await do(turn, ProposeDinner(wish=wish, instead=True))


@feature.does(RejectCard)
async def reject(turn: Turn, asked: RejectCard) -> None:
    await _turn_down(turn, proposal := await open_card(turn, asked.card))
    if asked.another:
        is_their_own = proposal.recipe.dish in (await recipe_book(turn)).pages  # its name would only bring it back
        await propose(turn, only_its_rules(proposal, turn.language) if is_their_own else proposal)
    elif not turn.redraws:  # else the card itself says so
        another = Button(turn.words("dinner.button.another"), again(proposal).but(wish="", will_shop=False))
        turn.say(turn.words("dinner.as_you_like"), [[another]])


@feature.does(GoBackToCard)
async def go_back(turn: Turn, asked: GoBackToCard) -> None:
    cards = proposals.shown_today(turn)
    number = len(cards) - 1 if asked.number is None else asked.number
    if not (0 < number <= len(cards) and (earlier := await turn.kept(Proposal, cards[number - 1]))):
        raise Refusal("dinner.no_earlier")
    if (last := await _in_hand(turn, earlier.sitting.kind)) and last.id == earlier.id:
        await do(turn, ShowCard())
        return
    if last and last.sitting == earlier.sitting:
        await _turn_down(turn, last)
    if not (await offer(turn, earlier.recipe, await order_of_card(turn, earlier), earlier)).passed:
        raise Refusal("dinner.earlier_is_off", title=earlier.recipe.title)


@feature.does(ChooseCard)
async def choose(turn: Turn, asked: ChooseCard) -> None:
    proposals.pass_over_the_rest(turn, await open_card(turn, asked.card))
    turn.say(turn.words("dinner.get_cooking", button=turn.words("dinner.button.cooked")))


@feature.does(NoCooking)
async def take_the_night_off(turn: Turn, asked: NoCooking) -> None:
    for card in proposals.left_open(turn) if asked.yesterday else proposals.waiting_tonight(turn):
        if (proposal := await proposals.unsettled(turn, card)) and proposal.sitting.kind is MealKind.DINNER:
            await close(turn, proposal, "dinner.settled.refused")
    turn.say(turn.words("dinner.nothing_to_take" if asked.yesterday else "dinner.night_off"))
    planned = turn.home.state[PLAN].on(turn.today)
    if planned and planned.has_a_dish and not (planned.cooked or asked.yesterday):
        await do(turn, DropMeal(day=turn.today))


@feature.hears(DinnerWanted)
async def bring_up_the_last_card(turn: Turn, wanted: DinnerWanted) -> None:
    """Once, where no dinner was told of since. It is no question: a yes could as well mean the card below it."""
    card, words = proposals.take_unanswered(turn), turn.words
    proposal = await proposals.unsettled(turn, card) if card else None
    if not proposal or proposal.told or not (evening := proposal.evening):
        return
    if all(
        dinner.at.date() < evening
        for dinner in dinner_log(turn.home).dinners.values()
        if dinner.kind is proposal.sitting.kind
    ):
        wanted.avoid.append(proposal.recipe.title)
        proposals.await_an_answer(turn, proposal)
        cooked = Button(words("dinner.button.cooked"), TakeCard(card=proposal.id), style="success")
        no = Button(words("talk.no"), RejectCard(card=proposal.id), style="danger", anew=True)
        turn.say(words("dinner.left_open", title=turn.words.dish(proposal.recipe.title)), [[cooked, no]])


@feature.hears(NothingToCook)
async def say_what_is_lacking(turn: Turn, nothing: NothingToCook) -> None:
    words, order = turn.words, nothing.order
    if not turn.home.pantry.lots:
        turn.say(words("dinner.empty_pantry"))
        return
    if nothing.asked.meal and nothing.asked.wish and not all(missing for _, missing in nothing.nearest):
        return  # there are dinners, but no side dish: the wish is explained by itself
    left_out = [catalogue.food(food) for food in nothing.left_out[:_MOST_NAMED]]
    lines = [
        words("dinner.nothing", count=order.servings, minutes=order.minutes, meal=words(f"dinner.a_meal.{order.kind}")),
        words("dinner.left_out", foods=left_out) if left_out else None,
        words.bullets(words("dinner.with", items=missing, title=recipe.title) for recipe, missing in nothing.nearest),
    ]
    turn.say(join(lines), [[Button(words("dinner.button.will_shop"), again(nothing.asked).but(will_shop=True))]])


async def _turn_down(turn: Turn, proposal: Proposal) -> None:
    proposals.turn_down(turn, proposal)
    await close(turn, proposal, "dinner.settled.refused")


async def _in_hand(turn: Turn, kind: MealKind | None) -> Proposal | None:
    """The latest card for that meal. With none named it is dinner's, unless another was talked of just now."""
    for key, card in reversed(proposals.waiting_today(turn).items()):
        if card.kind is (kind or MealKind.DINNER) or (not kind and turn.moment - card.since < _JUST_NOW):
            return await proposals.unsettled(turn, key)
    return None

"""Cooking from the plan, and what any other dinner or change of stock does to it."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import timedelta

from agent.dinner import DinnerWanted, offer, pantry_for
from agent.second_audit import Cooked
from bot.execute import do
from bot.feature import Feature
from bot.features.plan.editor import PlanEditor
from bot.features.plan.sheet import LUNCH_IS_OVER, day_name, open_button, title
from bot.notices.meals import CardDrawn
from bot.notices.pantry import Echoed
from bot.notices.people import TableChanged
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.card import faults
from kitchen import cookbook
from kitchen.actions.keeping import EatLeftovers
from kitchen.actions.plan import CookPlanned
from kitchen.grammar.dish_names import is_an_outing
from kitchen.ledger import Reason
from kitchen.lot import Item
from kitchen.people.sitting import AT_THE_TABLE, Sitting
from kitchen.plan.checking import unfit_foods
from kitchen.plan.meal import LONGEST_NOTE, PLANNED, Meal
from kitchen.plan.options import is_a_dessert
from kitchen.plan.reserving import reserve
from kitchen.plan.serving import for_tonight, newly_short, next_dinner, robbed_by
from kitchen.quantity import Quantity
from kitchen.recipe import MealKind
from kitchen.recipes.browsing import unhurried
from kitchen.recipes.proposal import Asked
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.stock.watch import to_save
from kitchen.value import Refusal
from storage.records import holds
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN, household, laid_for
from storage.records.proposals import turned_down, waiting
from storage.request_context import Signed

feature = Feature()

_SAME_TAP = timedelta(seconds=30)
_MOST_WARNINGS = 3


@feature.does(CookPlanned)
async def cook(turn: Turn, action: CookPlanned) -> None:
    editor = await PlanEditor.open(turn)
    just_shown = {card.title for card in waiting(turn).values() if action.meal and turn.moment - card.since < _SAME_TAP}
    if (meal := editor.meal(action)) and plain(title(turn, meal)) not in just_shown:
        await _cook(editor, meal)


@feature.hears(DinnerWanted)
async def steer(turn: Turn, wanted: DinnerWanted) -> None:
    """With no wish, a meal is the planned one. Failing that it is new this fortnight, and saves what is due."""
    pantry, later = await pantry_for(turn, wanted.asked), list[Meal]()
    if has_a_plan := bool(turn.home.state[PLAN].to_cook(turn.today)):
        editor = await PlanEditor.open(turn)
        later = editor.plan.to_cook(turn.today + timedelta(days=1))
        pantry = reserve(later, pantry, editor.home.usual).free
        _follow_the_plan(editor, wanted)
    if wanted.wish or wanted.chosen or wanted.order.kind not in AT_THE_TABLE:
        return
    lately, due = dinner_log(turn.home).lately(turn.today), {lot.food for lot in to_save(pantry, turn.today)}
    if not (has_a_plan or lately or due):
        return
    wanted.avoid[:0] = [meal.dish for meal in later if meal.recipe]
    order = wanted.order.without(wanted.order.children_dislike)
    best = next_dinner(pantry, order, [*lately, *wanted.avoid], wanted.banned, wanted.liked)
    names = {best.dish, best.title} if best else set()
    wanted.avoid[:0] = [name for name in lately if name not in {*names, *wanted.avoid}]
    if best and names.isdisjoint([*lately, *wanted.avoid]):
        saves = order.kind is MealKind.DINNER and any(one.food in due for one in best.ingredients)
        if saves or (has_a_plan and "plain" not in cookbook.dishes()[best.dish].tags):
            wanted.spare.insert(0, best)


@feature.hears(CardDrawn)
async def say_what_it_takes(turn: Turn, drawn: CardDrawn) -> None:
    if not (meals := turn.home.state[PLAN].to_cook(turn.today)):
        return
    recipe, home = drawn.proposal.recipe, await household(turn)
    if recipe.dish and any(meal.dish == recipe.dish for meal in meals):
        drawn.lines.append(turn.words("plan.from_the_plan"))
    later = [meal for meal in meals if meal.day > turn.today and meal.dish != recipe.dish]
    drawn.lines.extend(_warnings(turn, "plan.takes", robbed_by(recipe, later, home.pantry, home.tonight)))


@feature.hears(Cooked)
async def tick_off(turn: Turn, cooked: Cooked) -> None:
    """Any meal settles the one that was planned, so that the plan stops shopping for what was planned."""
    entry = cooked.entry.id if cooked.entry else None
    evening = cooked.proposal.evening or turn.today
    recipe = cooked.proposal.recipe
    sitting, before = cooked.proposal.sitting, turn.home.state[PLAN]
    plan = before.after_cooking(recipe.dish, evening, entry, sitting.kind)
    is_early = sitting.kind is MealKind.DINNER and evening == turn.today and turn.now.hour < LUNCH_IS_OVER
    is_instead = plan == before and not (is_early or sitting.only_for or is_a_dessert(recipe))
    if is_instead and (planned := plan.on(evening, sitting.kind)) and not planned.cooked and planned.kind in PLANNED:
        done = plan.blank(evening, sitting.kind).but(note=recipe.title[:LONGEST_NOTE], cooked=True, entry=entry)
        plan = plan.holding([done])
        if planned.has_a_dish and not (planned.recipe and planned.recipe.title == recipe.title):
            turn.say(turn.words("plan.settled", title=title(turn, planned)))
    turn.home.state[PLAN] = plan


@feature.hears(Signed)
async def follow_the_ledger(turn: Turn, signed: Signed) -> None:
    entry, plan = signed.entry, turn.home.state[PLAN]
    if entry.undoes:
        turn.home.state[PLAN] = plan.after_undoing(entry.undoes)
    elif entry.reason is Reason.USED:
        for food in {move.food for move in entry.moves if is_leftover(move.food)}:
            turn.home.state[PLAN] = turn.home.state[PLAN].after_cooking(food, turn.today, entry.id)


@feature.hears(Echoed)
async def say_what_is_now_lacking(turn: Turn, echoed: Echoed) -> None:
    if echoed.verb is Verb.BOUGHT or not (meals := turn.home.state[PLAN].to_cook(turn.today)):
        return
    home = await household(turn)
    before = home.pantry.copy()
    for entry in await turn.home.ledger(-1):
        if entry.at == turn.moment:
            before.undo(entry.moves)
    if short := newly_short(meals, before, home.pantry, home.usual):
        echoed.lines.extend(_warnings(turn, "plan.now_lacks", short))
        echoed.buttons.append([open_button(turn)])


@feature.hears(TableChanged)
async def check_again(turn: Turn, changed: TableChanged) -> None:
    if changed.is_only_held or not turn.home.state[PLAN].to_cook(turn.today):
        return
    # What this message mentions is held for every evening while it is read: one guest would rewrite the whole week.
    with holds.without_the_provisional(turn):
        editor = await PlanEditor.open(turn)
    for meal in editor.to_cook:
        if unfit_foods(meal, editor.home):
            editor.news.append(turn.words("plan.pinned_unfit", day=day_name(turn, meal.day), title=title(turn, meal)))
    editor.tell_the_news()


async def _cook(editor: PlanEditor, meal: Meal) -> None:
    """Whoever asks for it has the time. The card is like any other: audited now, and again when it is confirmed."""
    turn, today = editor.turn, meal.but(day=editor.turn.today)
    order = unhurried((await laid_for(turn, editor.home, [today])).order_of(today))
    editor.tell_the_news()
    if meal.leftover:
        portions = min(order.servings, sum(held.amount or 0 for held in editor.home.pantry.held(meal.leftover)))
        eating = EatLeftovers(food=meal.leftover, kind=meal.kind, portions=Quantity.of(portions))
        await do(turn, eating.but(is_to_come=not turn.tapped))  # the button says that they were eaten
        return
    if not meal.recipe:
        raise Refusal("plan.nothing_to_cook", title=meal.note)
    verdict = for_tonight(meal, editor.plan, editor.home.pantry, order)
    order = replace(order, will_shop=bool(verdict.missing), servings=verdict.recipe.servings)
    asked = Asked(sitting=meal.sitting, meal=f"{meal.day} {meal.kind}")
    if not (await offer(turn, verdict.recipe, order, asked)).passed:
        turn.say(join([turn.words("plan.cannot_cook", title=title(turn, meal)), faults(turn.words, verdict.faults)]))


def _follow_the_plan(editor: PlanEditor, wanted: DinnerWanted) -> None:
    turn, kind = editor.turn, wanted.order.kind
    today = next((meal for meal in editor.plan.dishes(turn.today, kind) if not meal.cooked), None)
    if today and wanted.asked.sitting == Sitting(kind=kind):
        wanted.order = replace(wanted.order, servings=editor.home.order_of(today).servings)
        if not (wanted.wish or wanted.asked.meal or turned_down(turn, kind)):
            _put_forward(editor, today, wanted)
    editor.tell_the_news()


def _put_forward(editor: PlanEditor, meal: Meal, wanted: DinnerWanted) -> None:
    turn, words = editor.turn, editor.turn.words
    if not meal.recipe:
        if meal.note and not meal.leftover:
            editor.news.append(words("plan.tonight_noted", title=meal.note))
            wanted.wish = "" if is_an_outing(meal.note, turn.language) else meal.note
        return
    # A dish that was pinned has its time, unless someone is in a hurry tonight.
    order = wanted.order if turn.tonight.minutes else replace(unhurried(wanted.order), will_shop=wanted.order.will_shop)
    verdict = for_tonight(meal, editor.plan, editor.home.pantry, order)
    if not verdict.passed:
        editor.news.append(join([words("plan.tonight_unfit", title=title(turn, meal)), faults(words, verdict.faults)]))
    elif verdict.missing and not order.will_shop:
        editor.news.append(words("plan.tonight_lacks", title=title(turn, meal), items=verdict.missing))
    else:
        wanted.order = replace(order, servings=verdict.recipe.servings)
        wanted.chosen.append(verdict.recipe)


def _warnings(turn: Turn, key: str, short: Iterable[tuple[Meal, list[Item]]]) -> list[Html]:
    said = (
        turn.words(key, day=day_name(turn, meal.day), title=title(turn, meal), items=items) for meal, items in short
    )
    return list(said)[:_MOST_WARNINGS]

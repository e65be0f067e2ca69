"""The whole week: making it, showing it, and sending its shopping to the list."""

from datetime import date

from bot.execute import do
from bot.feature import Feature
from bot.features.plan.editor import PlanEditor
from bot.features.plan.sheet import coming_week, gaps
from bot.turn import Turn
from bot.views.lists import in_a_line
from kitchen import catalogue
from kitchen.actions.plan import ClearPlan, MakePlan, Replan, ShopForPlan, ShowPlan, StopPlanning
from kitchen.actions.shopping import ListShortfall
from kitchen.audit import audit
from kitchen.grammar.plan import Request
from kitchen.people.tonight import MOST_DINERS
from kitchen.plan.checking import overlooked
from kitchen.plan.meal import MOST_DAYS, PLANNED, checked_day
from kitchen.recipe import MealKind
from kitchen.recipes.browsing import unhurried
from kitchen.value import Refusal
from storage.records.plan import PLAN
from storage.records.proposals import unsettled, waiting

feature = Feature()


@feature.does(ShowPlan)
async def show(turn: Turn, action: ShowPlan) -> None:
    editor = await PlanEditor.open(turn)
    if action.day:
        await editor.show_day(checked_day(action.day, turn.today))
    else:
        editor.show_week()


@feature.does(MakePlan)
async def make(turn: Turn, action: MakePlan) -> None:
    """A plan that is there is shown, and not made again: people may have shopped for it."""
    if action.days is not None and not 1 <= action.days <= MOST_DAYS:
        raise Refusal("plan.how_many_days", most=MOST_DAYS)
    if action.servings is not None and not 1 <= action.servings <= MOST_DINERS:
        raise Refusal("plan.how_many_people", most=MOST_DINERS)
    days, before = Request(action.days, start=action.start).dates(coming_week(turn)[0]), turn.home.state[PLAN]
    checked_day(days[-1], turn.today)
    if action.servings and action.servings != before.servings:
        unchosen = [meal for meal in before.to_cook(turn.today) if meal.is_ours_to_change]
        turn.home.state[PLAN] = before.but(servings=action.servings).without(unchosen)
    editor = await PlanEditor.open(turn)
    if action.meals:
        _cover(editor, (*action.meals, *(editor.plan.kinds if action.also else ())))
    proposed = editor.proposed
    if action.days and not action.start:
        editor.plan = editor.plan.without(meal for meal in proposed if meal.day > days[-1])
    if action != MakePlan() or not proposed:
        await _fill_empty(editor, days)
    elif editor.plan.is_running_out(turn.today):
        await editor.fill(gaps(editor.turn, [day for day in days if day > editor.plan.meals[-1].day]))
    editor.show_week()


@feature.does(StopPlanning)
async def stop_planning(turn: Turn, action: StopPlanning) -> None:
    editor = await PlanEditor.open(turn)
    _cover(editor, tuple(kind for kind in editor.plan.kinds if kind not in action.meals))
    editor.show_week()


@feature.does(Replan)
async def replan(turn: Turn, action: Replan) -> None:
    """Pinned days stay, and so do days that were dropped. A rescue holds nothing against the dishes that were there."""
    editor = await PlanEditor.open(turn)
    old = [meal for meal in editor.proposed if not action.without or meal.has(action.without)]
    if editor.is_stale(action.meal):
        return
    if action.without:
        editor.plan = editor.plan.without(old)
        await editor.fill(old, without=action.without)
    elif action.rescue:
        await editor.fill(old)
        editor.news.append(turn.words("plan.rescued"))
        if due := [catalogue.food(food) for food in overlooked(editor.to_cook, editor.reservation, editor.home)]:
            editor.news.append(turn.words("plan.not_rescued", foods=in_a_line(turn.words, due)))
    elif old:
        editor.plan = editor.plan.passing_over(old)
        await editor.fill(old)
    else:
        await _fill_empty(editor, coming_week(turn))
    editor.show_week()


@feature.does(ClearPlan)
async def clear(turn: Turn, _: ClearPlan) -> None:
    plan = turn.home.state[PLAN]
    turn.home.state[PLAN] = plan.without(plan.to_cook(turn.today)).but(servings=None, tables={})
    turn.say(turn.words("plan.cleared"))


@feature.does(ShopForPlan)
async def shop(turn: Turn, _: ShopForPlan) -> None:
    """With no plan, "the missing ingredients" are the open recipe card's."""
    editor = await PlanEditor.open(turn)
    if editor.to_cook:
        lacking = editor.reservation.shortfall
    elif card := await unsettled(turn, next(reversed(waiting(turn)), "")):
        lacking = list(audit(card.recipe, editor.home.pantry, unhurried(editor.home.tonight)).missing)
    else:
        raise Refusal("plan.no_plan")
    if lacking or not editor.to_cook:
        await do(turn, ListShortfall(items=tuple(lacking)))
    if editor.to_cook and (turn.tapped or editor.news or not lacking):
        editor.show_week()


def _cover(editor: PlanEditor, kinds: tuple[MealKind, ...]) -> None:
    if not kinds or not {*kinds} <= {*PLANNED}:
        raise Refusal("plan.which_meals")
    unwanted = [meal for meal in editor.proposed if meal.kind in editor.plan.kinds and meal.kind not in kinds]
    editor.plan = editor.plan.without(unwanted).but(kinds=tuple(kind for kind in MealKind if kind in kinds))


async def _fill_empty(editor: PlanEditor, days: list[date]) -> None:
    if (empty := gaps(editor.turn, days)) and not await editor.fill(empty):
        raise Refusal("plan.no_dish", minutes=editor.home.usual.minutes)

"""`/plan`: making the week, seeing it, and sending its shopping to the list."""

from collections.abc import Mapping
from datetime import date

from agent.dinner import propose
from agent.tools.plan import PlanWanted
from bot.feature import Feature
from bot.features.plan.desk import Desk
from bot.features.plan.pinning import pin
from bot.features.plan.sheet import coming_week
from bot.features.shopping.sheet import in_a_line, refresh
from bot.features.shopping.suggesting import list_what_the_card_lacks
from bot.features.shopping.writing import undo_button_since
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.phrases import phrases
from kitchen.grammar.plan import Request, after, read_day, read_request, splits
from kitchen.lexicon import names
from kitchen.plan.checking import overlooked
from kitchen.plan.meal import checked_day
from kitchen.plan.reserving import reserve
from kitchen.value import Refusal
from storage.records.plan import PLAN
from storage.records.shopping import shopping_list

feature = Feature()


@feature.command("plan")
async def plan(turn: Turn, text: str) -> None:
    """After the command may come a length, a day, a day and its dinner, or any of the plan's sentences."""
    if await asked_for(turn, {"args": text}):
        return
    for phrase in phrases(text, turn.language):
        if phrase.intent.startswith("plan_") and await turn.app.features.phrases[phrase.intent](turn, phrase.slots):
            return
    if not (dated := next(splits(text, turn.language, turn.today), None)):
        raise Refusal("plan.usage")
    await pin(turn, *dated)


@feature.phrase("plan")
async def asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    text = slots.get("args", "")
    if request := read_request(text, turn.language, turn.today):
        await _make(turn, request)
    elif day := read_day(text, turn.language, turn.today):
        (await Desk.open(turn)).show_day(checked_day(day, turn.today))
    return bool(request or day)


@feature.phrase("plan_day")
async def asked_about_a_day(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Tonight is `/cook`'s to answer, and it looks at the plan."""
    day = read_day(slots["day"], turn.language, turn.today)
    return day is not None and day > turn.today and await asked_for(turn, {"args": slots["day"]})


@feature.phrase("plan_on")
async def asked_what_is_on(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "What's on Saturday?" is about dinner only where one is planned."""
    day = read_day(slots["day"], turn.language, turn.today)
    return bool(day and turn.home.drawer[PLAN].on(day)) and await asked_about_a_day(turn, slots)


@feature.hears(PlanWanted)
async def asked_by_the_model(turn: Turn, wanted: PlanWanted) -> None:
    if not wanted.day:
        await _make(turn, Request())
    elif wanted.dish:
        await pin(turn, wanted.day, wanted.dish)
    else:
        (await Desk.open(turn)).show_day(wanted.day)


@feature.button("plan_open")
async def open_beside(turn: Turn, _: str) -> None:
    (await Desk.open(turn)).show_week(anew=True)


@feature.button("plan_week")
async def back(turn: Turn, _: str) -> None:
    (await Desk.open(turn)).show_week()


@feature.button("plan_day")
async def open_day(turn: Turn, day: str) -> None:
    (await Desk.open(turn)).show_day(checked_day(date.fromisoformat(day), turn.today))


@feature.button("plan_fill")
async def fill(turn: Turn, day: str) -> None:
    desk = await Desk.open(turn)
    await _fill_empty(desk, [checked_day(date.fromisoformat(day), turn.today)] if day else coming_week(turn))
    desk.show_week()


@feature.button("plan_redo")
async def redo_tapped(turn: Turn, meal_id: str) -> None:
    desk = await Desk.open(turn)
    if desk.meal(meal_id):
        await _redo(desk)
    desk.show_week()


@feature.button("plan_rescue")
async def rescue(turn: Turn, meal_id: str) -> None:
    """Chosen again for the pantry as it is now, with nothing held against the dishes that were there."""
    desk = await Desk.open(turn)
    if desk.meal(meal_id):
        await desk.fill([meal.day for meal in desk.to_cook if meal.is_ours_to_change])
        desk.news.append(turn.words("plan.rescued"))
        if due := overlooked(desk.to_cook, reserve(desk.to_cook, desk.home.pantry, desk.home.usual), desk.home):
            foods = in_a_line(turn.words, [catalogue.food(food) for food in due])
            desk.news.append(turn.words("plan.not_rescued", foods=foods))
    desk.show_week()


@feature.phrase("plan_without")
async def without_a_food(turn: Turn, slots: Mapping[str, str]) -> bool:
    """ "No pasta this week" changes the dinners that have it."""
    food = names.exact(after("article", slots["food"], turn.language) or slots["food"], turn.language)
    if not food or not turn.home.drawer[PLAN].to_cook(turn.today):
        return False
    desk = await Desk.open(turn)
    old = [meal for meal in desk.to_cook if meal.is_ours_to_change and meal.has(food)]
    desk.plan = desk.plan.without(old)
    await desk.fill([meal.day for meal in old], without=food)
    desk.show_week()
    return True


@feature.phrase("plan_tonight")
async def asked_about_tonight(turn: Turn, _: Mapping[str, str]) -> bool:
    if turn.home.drawer[PLAN].on(turn.today):
        (await Desk.open(turn)).show_day(turn.today)
    else:
        await propose(turn)
    return True


@feature.phrase("plan_redo")
async def redo_said(turn: Turn, _: Mapping[str, str]) -> bool:
    await _redo(desk := await Desk.open(turn))
    desk.show_week()
    return True


@feature.phrase("plan_clear")
async def clear(turn: Turn, _: Mapping[str, str]) -> bool:
    plan = turn.home.drawer[PLAN]
    turn.home.drawer[PLAN] = plan.without(plan.to_cook(turn.today)).but(servings=None, tables={})
    turn.say(turn.words("plan.cleared"))
    return True


@feature.button("plan_shop")
async def shop(turn: Turn, _: str) -> None:
    desk = await Desk.open(turn)
    before = shopping_list(turn.home).copy()
    if listed := shopping_list(turn.home).top_up(reserve(desk.to_cook, desk.home.pantry, desk.home.usual).shortfall):
        await undo_button_since(turn, before)  # for /undo, and so that "add milk" goes on with the list
        refresh(turn)
        desk.news.append(turn.words("plan.listed", items=listed))
    desk.show_week()


@feature.phrase("plan_shop")
async def shop_said(turn: Turn, _: Mapping[str, str]) -> bool:
    if turn.home.drawer[PLAN].to_cook(turn.today):
        await shop(turn, "")
    elif not await list_what_the_card_lacks(turn):
        raise Refusal("plan.no_plan")
    return True


@feature.phrase("plan_lacks")
async def asked_what_it_lacks(turn: Turn, _: Mapping[str, str]) -> bool:
    await _make(turn, Request())
    return True


async def _make(turn: Turn, request: Request) -> None:
    """A plan that is there is shown, and not made again: people may have shopped for it."""
    before = turn.home.drawer[PLAN]
    if request.servings and request.servings != before.servings:
        unchosen = [meal for meal in before.to_cook(turn.today) if meal.is_ours_to_change]
        turn.home.drawer[PLAN] = before.but(servings=request.servings).without(unchosen)
    desk, days = await Desk.open(turn), request.dates(coming_week(turn)[0])
    proposed = [meal for meal in desk.to_cook if meal.is_ours_to_change]
    if request.days and not request.start:
        desk.plan = desk.plan.without(meal for meal in proposed if meal.day > days[-1])
    if request != Request() or not proposed:
        await _fill_empty(desk, days)
    elif desk.plan.is_running_out(turn.today):
        await desk.fill([day for day in days if day > desk.plan.meals[-1].day and desk.plan.is_free(day)])
    desk.show_week()


async def _fill_empty(desk: Desk, days: list[date]) -> None:
    empty = [day for day in days if desk.plan.is_free(day)]
    if empty and not await desk.fill(empty):
        raise Refusal("plan.no_dish", minutes=desk.home.usual.minutes)


async def _redo(desk: Desk) -> None:
    """Pinned days stay, and so do days that were dropped."""
    if not (old := [meal for meal in desk.to_cook if meal.is_ours_to_change]):
        await _fill_empty(desk, coming_week(desk.turn))
        return
    desk.plan = desk.plan.passing_over(old)
    await desk.fill([meal.day for meal in old])

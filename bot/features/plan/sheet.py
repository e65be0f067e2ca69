"""How the plan reads: the week, and one day of it."""

from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import Literal

from bot.buttons import Button, rows
from bot.features.plan.nutrition import the_days_total
from bot.rendering.folding import fits, folded
from bot.rendering.markup import Html, escape, join
from bot.turn import Turn
from bot.views.card import ingredient
from kitchen import catalogue
from kitchen.actions.action import Action
from kitchen.actions.plan import (
    CookPlanned,
    DropMeal,
    MakePlan,
    MoveMeal,
    PinMeal,
    Replan,
    SetPinned,
    ShopForPlan,
    ShowPlan,
    SwapMeal,
    WriteMeal,
)
from kitchen.actions.shopping import ShowList
from kitchen.grammar.dish_names import is_an_outing, is_at_someones
from kitchen.lot import Item
from kitchen.plan.checking import overlooked, unfit_foods
from kitchen.plan.meal import MOST_DAYS, Meal
from kitchen.plan.planner import Household
from kitchen.plan.reserving import Reservation, reserve
from kitchen.plan.writing import keeps, title_in
from kitchen.recipe import MealKind
from kitchen.stock.leftovers import dish_of
from storage.records.dinners import dinner_log
from storage.records.plan import PLAN
from storage.records.proposals import another_dish_came_up
from storage.records.shopping import shopping_list
from storage.records.table import everyone

_WEEK = "week"
_MOST_NAMED = 6
_DAYS_A_ROW, _DAYS_UNFOLDED = 4, 2
LUNCH_IS_OVER = 16
_IS_OVER = {MealKind.BREAKFAST: 10, MealKind.LUNCH: 14, MealKind.SNACK: 18}
_DINNER_IS_OVER = 21  # o'clock: a plan made later starts tomorrow


def show_week(turn: Turn, home: Household, news: Sequence[str] = ()) -> None:
    words, plan = turn.words, turn.home.state[PLAN]
    meals, ahead = plan.to_cook(turn.today), plan.since(turn.today)
    reservation = reserve(meals, home.pantry, home.usual)
    days = _days_between(ahead[0].day, ahead[-1].day) if ahead else []
    unlisted = shopping_list(turn.home).lacking(reservation.shortfall)
    due = [catalogue.food(food) for food in overlooked(meals, reservation, home)[:_MOST_NAMED]]
    notes = [
        _shopping(turn, reservation, unlisted) if any(meal.recipe for meal in meals) else None,
        _buy_later(turn, meals, reservation),
        words("plan.overlooked", foods=due) if due else None,
        words("plan.hint") if days else words("plan.no_plan"),
    ]
    tonight = [meal for meal in meals if meal.day == turn.today and meal.recipe and meal.is_the_dinner]
    changeable = next((meal for meal in meals if meal.is_ours_to_change), None)
    cook = [_button(turn, "cook_tonight", CookPlanned(day=one.day, meal=one.id)) for one in tonight]
    redo = [_button(turn, "redo", Replan(meal=changeable.id))] if changeable else []
    fill = [fill_button(turn)] if gaps(turn, coming_week(turn)) else []
    shop = [Button(words("plan.button.shop"), ShopForPlan(), style="success")] if unlisted else []
    the_list = [Button(words("list.button.open"), ShowList(), anew=True)] if reservation.missing else []
    rescue = [_button(turn, "rescue", Replan(rescue=True, meal=changeable.id))] if due and changeable else []
    each_day = rows([Button(day_name(turn, day), ShowPlan(day=day)) for day in days], _DAYS_A_ROW)
    keyboard = [*each_day, [*cook, *redo], [*rescue, *fill], shop or the_list]
    heading = words("plan.heading", count=home.usual.servings)
    *roomy, tightest = (
        join([join([heading, *week]), join(notes)], "\n\n") for week in _layouts(turn, days, reservation, home)
    )
    page = next((page for page in roomy if fits(join([join(news), page], "\n\n"))), tightest)
    if turn.redraws:
        turn.edit(join([join(news), page], "\n\n"), keyboard)
    else:  # an earlier part of the same message may have shown it, and its news stand
        turn.unsay(_WEEK)
        turn.say(join(news))
        turn.say(page, keyboard, key=_WEEK)


def _layouts(turn: Turn, days: list[date], reservation: Reservation, home: Household) -> Iterator[list[Html]]:
    """Ever shorter: with what each dish lacks, with only a mark for it, and with the later days folded."""
    yield [_line(turn, day, reservation, home) for day in days]
    yield (brief := [_line(turn, day, reservation, home, brief=True) for day in days])
    shown = _DAYS_UNFOLDED if len(turn.home.state[PLAN].kinds) > 1 else MOST_DAYS
    yield [*brief[:shown], folded(join(brief[shown:]))]


async def show_day(turn: Turn, home: Household, day: date, news: Sequence[str] = ()) -> None:
    words, plan = turn.words, turn.home.state[PLAN]
    meal, reservation = plan.on(day), reserve(plan.to_cook(turn.today), home.pantry, home.usual)
    if any(isinstance(action, MakePlan) for action in turn.done) and plan.dishes(day):
        show_week(turn, home, news)
        return
    if any(action.name.startswith("plan.") for action in turn.done):  # only one day of an answer has its buttons
        turn.say(join([*news, _line(turn, day, reservation, home)]), [[Button(day_name(turn, day), ShowPlan(day=day))]])
        return
    about = None
    if meal and (recipe := meal.recipe):
        another_dish_came_up(turn, f"{day} {meal.kind}")
        order = home.order_of(meal)
        used = [one for one in recipe.ingredients if one.food not in order.staples]
        used = [one for one in used if not one.optional or order.allows(one.food)]
        lines = (ingredient(words, one) for one in used)
        about = join([words("plan.about", minutes=recipe.minutes, count=recipe.servings), words.bullets(lines)])
    text = join([join(news), _line(turn, day, reservation, home), about, await the_days_total(turn, day)], "\n\n")
    others = [_other_choices(turn, one) for one in plan.dishes(day) if one != meal and not one.cooked]
    turn.edit(text, [*_choices(turn, day, meal), *others, [_button(turn, "back", ShowPlan())]])


def ask_where_to(turn: Turn, meal: Meal) -> None:
    plan = turn.home.state[PLAN]
    days = _days_between(turn.today, max(coming_week(turn)[-1], plan.meals[-1].day))
    days = [day for day in days if day != meal.day and not ((other := plan.on(day, meal.kind)) and other.cooked)]
    moves = [Button(day_name(turn, day), MoveMeal(day=meal.day, to=day, meal=meal.id)) for day in days]
    keyboard = [*rows(moves, _DAYS_A_ROW), [_button(turn, "back", ShowPlan())]]
    turn.edit(turn.words("plan.move_where", title=title(turn, meal)), keyboard)


def title(turn: Turn, meal: Meal) -> Html:
    if meal.leftover:
        return turn.words("plan.leftovers", dish=dish_of(meal.leftover))
    return escape(title_in(meal, turn.language))


def day_name(turn: Turn, day: date) -> Html:
    if day == turn.today:
        return turn.words("plan.day.today")
    return turn.words("plan.day.dated", weekday=turn.words(f"plan.day.{day.weekday()}"), number=day.day)


def coming_week(turn: Turn) -> list[date]:
    has_dined = any(
        dinner.at.date() == turn.today and dinner.at.hour >= LUNCH_IS_OVER
        for dinner in dinner_log(turn.home).dinners.values()
    )
    first = turn.today + timedelta(days=has_dined or turn.now.hour >= _DINNER_IS_OVER)
    return _days_between(first, first + timedelta(days=MOST_DAYS - 1))


def gaps(turn: Turn, days: Sequence[date]) -> list[Meal]:
    """The meals of these days that want a dish, and are not over."""
    blanks = turn.home.state[PLAN].gaps(day for day in days if day >= turn.today)
    return [one for one in blanks if one.day > turn.today or turn.now.hour < _IS_OVER.get(one.kind, 24)]


def open_button(turn: Turn) -> Button:
    return Button(turn.words("plan.button.open"), ShowPlan(), anew=True)


def fill_button(turn: Turn) -> Button:
    return _button(turn, "fill", MakePlan(start=coming_week(turn)[0]))


def _button(turn: Turn, label: str, action: Action, style: Literal["success", "danger"] | None = None) -> Button:
    return Button(turn.words(f"plan.button.{label}"), action, style=style)


def _line(turn: Turn, day: date, reservation: Reservation, home: Household, *, brief: bool = False) -> Html:
    """The day's dinner, and under it each other dish."""
    words, plan = turn.words, turn.home.state[PLAN]
    dinner, count = plan.on(day), home.order(day).servings
    table = words("plan.table", count=count) if day in home.tables or count != home.usual.servings else None
    if dinner:
        what = _dish(turn, dinner, table, reservation, home, brief=brief)
    elif plan.dishes(day) and MealKind.DINNER not in plan.kinds:
        what = Html()
    else:
        what = join([words("plan.away.day" if plan.is_away(day) else "plan.free"), table], " ")
    others = (
        words(
            "plan.other",
            meal=words(f"dinner.meal.{one.kind}"),
            what=_dish(turn, one, None, reservation, home, brief=brief),
        )
        for one in plan.dishes(day)
        if one != dinner
    )
    return join([words("plan.line", day=day_name(turn, day), what=what), *others])


def _dish(
    turn: Turn, meal: Meal, table: Html | None, reservation: Reservation, home: Household, *, brief: bool
) -> Html:
    words, missing = turn.words, reservation.missing.get(meal.id)
    table = words("plan.table", count=meal.sitting.diners) if meal.sitting.diners else table
    if meal.sitting.only_for:
        table = words("plan.only_for", names=[one.name for one in everyone(turn) if one.id in meal.sitting.only_for])
    name = Html(words.dish(title(turn, meal))) if meal.has_a_dish else words("plan.free")
    mark = None if not meal.has_a_dish else "✅" if meal.cooked else "📌" if meal.pinned else None
    unfit = [] if meal.cooked else [catalogue.food(food) for food in unfit_foods(meal, home)]
    return join(
        [
            join([name, table, mark, "🛒" if missing and brief else None], " "),
            words("plan.lacks", items=missing) if missing and not brief else None,
            words("plan.unfit", foods=unfit) if unfit else None,
        ]
    )


def _shopping(turn: Turn, reservation: Reservation, unlisted: list[Item]) -> Html:
    if unlisted:
        return turn.words("plan.to_buy", count=len({item.food for item in reservation.shortfall}))
    return turn.words("plan.all_listed" if reservation.missing else "plan.nothing_to_buy")


def _buy_later(turn: Turn, meals: list[Meal], reservation: Reservation) -> Html | None:
    missing = ((meal.day, item.food) for meal in meals for item in reservation.missing.get(meal.id, ()))
    foods = dict.fromkeys(food for day, food in missing if not keeps(food, meals[0].day, day))
    return turn.words("plan.buy_later", foods=[catalogue.food(food) for food in foods]) if foods else None


def _choices(turn: Turn, day: date, meal: Meal | None) -> list[list[Button]]:
    own = _button(turn, "own", PinMeal(day=day))
    if not meal:
        return [[_button(turn, "propose", MakePlan(days=1, start=day)), own]]
    if meal.cooked:
        return []
    cook, note = CookPlanned(day=day, meal=meal.id), SwapMeal(day=day, dish=meal.note, as_note=True, meal=meal.id)
    pin = _button(turn, "unpin" if meal.pinned else "pin", SetPinned(day=day, pinned=not meal.pinned, meal=meal.id))
    return [
        [_button(turn, "cook", cook)] if meal.recipe else [],
        [_button(turn, "eat", cook, "success")] if meal.leftover else [],
        _write_button(turn, meal),
        [_button(turn, "note_only", note)] if meal.recipe and meal.note else [],
        [
            _button(turn, "swap", SwapMeal(day=day, meal=meal.id)),
            _button(turn, "move", MoveMeal(day=day, meal=meal.id)),
            _button(turn, "drop", DropMeal(day=day, meal=meal.id), "danger"),
        ],
        [own, pin] if meal.dish else [own],
    ]


def _other_choices(turn: Turn, meal: Meal) -> list[Button]:
    name = title(turn, meal) if meal.has_a_dish else turn.words(f"dinner.meal.{meal.kind}")
    cook = Button(turn.words("plan.button.cook_this", title=name), CookPlanned(day=meal.day, meal=meal.id))
    drop = Button(turn.words("plan.button.drop_this", title=name), DropMeal(day=meal.day, meal=meal.id), style="danger")
    swap = [Button("🔄", SwapMeal(day=meal.day, meal=meal.id))] if meal.is_ours_to_change else []
    return [cook, *swap, drop] if meal.dish else [*_write_button(turn, meal), drop]


def _write_button(turn: Turn, meal: Meal) -> list[Button]:
    is_out = is_an_outing(meal.note, turn.language) or is_at_someones(meal.note, turn.language)
    is_offered = turn.app.agents and meal.note and not (meal.dish or is_out)
    return [_button(turn, "write", WriteMeal(day=meal.day, meal=meal.id))] if is_offered else []


def _days_between(first: date, last: date) -> list[date]:
    return [first + timedelta(days=ahead) for ahead in range((last - first).days + 1)]

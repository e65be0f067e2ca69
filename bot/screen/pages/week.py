"""The week's meals, to move, swap and pin."""

from datetime import date

import htpy as h

from bot.features.plan.sheet import coming_week, day_name, title
from bot.rendering.markup import plain
from bot.screen.parts import Drawn, View, link, rich, tabs
from kitchen import catalogue
from kitchen.actions.plan import DropMeal, MakePlan, MoveMeal, PinMeal, SetPinned, ShopForPlan, SwapMeal
from kitchen.plan.checking import unfit_foods
from kitchen.plan.meal import LONGEST_NOTE, Meal
from kitchen.plan.reserving import reserve
from kitchen.recipe import MealKind
from storage.records.plan import PLAN, household, laid_for
from storage.records.shopping import shopping_list

_DAILY = (MealKind.BREAKFAST, MealKind.LUNCH, MealKind.DINNER)


async def grid(view: View) -> Drawn:
    """Every planned dish is shown, and a box on each day that still lacks the kind of meal that is chosen."""
    turn, words, plan = view.turn, view.turn.words, view.turn.home.state[PLAN]
    kind = next((one for one in _DAILY if one == view.query.get("meal")), MealKind.DINNER)
    meals, week = plan.to_cook(turn.today), coming_week(turn)
    home = await laid_for(turn, await household(turn), meals)
    reservation = reserve(meals, home.pantry, home.usual)
    days = {day: plain(day_name(turn, day)) for day in sorted({*week, *(meal.day for meal in plan.since(turn.today))})}
    rows = []
    for day, name in days.items():
        cells: list[h.Node] = []
        for meal in plan.dishes(day):
            unfit = [] if meal.cooked else [catalogue.food(food) for food in unfit_foods(meal, home)]
            notes = [
                words("plan.lacks", items=reservation.missing[meal.id]) if meal.id in reservation.missing else "",
                words("plan.unfit", foods=unfit) if unfit else "",
            ]
            cells.append(await _dish(view, meal, notes, days))
        if plan.is_away(day):
            cells.append(h.i[view.text("plan.away.day")])
        elif not any(meal.has_a_dish for meal in plan.dishes(day, kind)):
            cells.append(await _box(view, PinMeal(day=day, kind=kind), name))
        rows.append(h.li(id=f"day-{day}")[h.h2[name], h.div[cells]])
    closing = []
    if any(map(plan.is_free, week)):
        closing.append(await view.button(view.text("plan.button.fill"), MakePlan(start=week[0]), "success"))
    if shopping_list(turn.home).lacking(reservation.shortfall):
        closing.append(await view.button(view.text("plan.button.shop"), ShopForPlan(), "success"))
    elif reservation.missing:
        closing.append(h.a(".button", href=link("list"))[view.text("plan.all_listed")])
    body = [
        tabs(view("week.which"), [(_called(view, one), link("week", meal=one), one is kind) for one in _DAILY]),
        h.ul(".card.week", data_tell="briefly")[rows],
        h.div("#closing.line.closing", data_tell="briefly")[closing],
    ]
    return Drawn(view("tab.week"), body, live=5)


def _called(view: View, kind: MealKind) -> str:
    return view.text(f"dinner.meal.{kind}").capitalize()


async def _dish(view: View, meal: Meal, notes: list[str], days: dict[date, str]) -> h.Element:
    name, recipe = plain(title(view.turn, meal)) if meal.has_a_dish else view.text("plan.free"), meal.recipe
    href = link("recipes.cook", dish=recipe.dish, servings=recipe.servings) if recipe and recipe.dish else None
    what = h.a(".what", href=href)[
        h.small[_called(view, meal.kind)] if meal.kind is not MealKind.DINNER else None,
        f"{name} ✅" if meal.cooked else name,
        [h.small[rich(note)] for note in notes if note],
    ]
    others = [h.option(value=str(day))[label] for day, label in days.items() if day != meal.day]
    where = h.select(name="to", aria_label=view("week.move", name=name))[
        h.option(value="")[view.text("plan.button.move")], others
    ]
    swap = SwapMeal(day=meal.day, meal=meal.id)
    pin = SetPinned(day=meal.day, pinned=not meal.pinned, meal=meal.id)
    buttons = [
        h.form(await view.does(MoveMeal(day=meal.day, meal=meal.id)), id=f"move-{meal.id}", data_auto=True)[where],
        await view.button("🔄", swap, aria_label=view("week.swap", name=name)) if meal.is_the_dinner else None,
        await view.button("📌", pin, aria_label=view("week.pin", name=name), aria_pressed=str(meal.pinned).lower()),
        await view.button("✕", DropMeal(day=meal.day, meal=meal.id), "quiet", aria_label=view("week.drop", name=name)),
    ]
    return h.div[what, None if meal.cooked else h.div(".line")[buttons]]


async def _box(view: View, pin: PinMeal, day: str) -> h.Element:
    hint, label = view("week.example"), f"{day}, {_called(view, pin.kind)}"
    box = h.input(type="text", name="dish", placeholder=hint, aria_label=label, maxlength=LONGEST_NOTE, required=True)
    suggest = await view.button("🎲", MakePlan(days=1, start=pin.day), aria_label=view.text("plan.button.propose"))
    return h.form(".line", await view.does(pin), id=f"pin-{pin.day}")[
        box, suggest if pin.kind is MealKind.DINNER else None
    ]

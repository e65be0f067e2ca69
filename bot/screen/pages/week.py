"""The week's meals, to move, swap and pin."""

from datetime import date

import htpy as h

from bot.features.plan.sheet import coming_week, day_name, title
from bot.rendering.markup import plain
from bot.screen.parts import Drawn, View, link, rich
from kitchen import catalogue
from kitchen.actions.plan import DropMeal, MakePlan, MoveMeal, PinMeal, SetPinned, ShopForPlan, SwapMeal
from kitchen.plan.checking import unfit_foods
from kitchen.plan.meal import LONGEST_NOTE, Meal
from kitchen.plan.reserving import reserve
from storage.records.plan import PLAN, household
from storage.records.shopping import shopping_list


async def grid(view: View) -> Drawn:
    turn, words = view.turn, view.turn.words
    plan, home, week = turn.home.state[PLAN], await household(turn), coming_week(turn)
    reservation = reserve(plan.to_cook(turn.today), home.pantry, home.usual)
    days = {day: plain(day_name(turn, day)) for day in sorted({*week, *(meal.day for meal in plan.since(turn.today))})}
    cells = []
    for day, name in days.items():
        if meal := plan.on(day):
            unfit = [] if meal.cooked else [catalogue.food(food) for food in unfit_foods(meal, home)]
            notes = [
                words("plan.lacks", items=reservation.missing[day]) if day in reservation.missing else "",
                words("plan.unfit", foods=unfit) if unfit else "",
            ]
            cell = await _meal(view, meal, notes, days)
        else:
            cell = h.i[view.text("plan.away.day")] if plan.is_away(day) else await _free(view, day, name)
        cells.append(h.li(id=f"day-{day}")[h.h2[name], h.div[cell]])
    closing = []
    if any(map(plan.is_free, week)):
        closing.append(await view.button(view.text("plan.button.fill"), MakePlan(start=week[0]), "success"))
    if shopping_list(turn.home).lacking(reservation.shortfall):
        closing.append(await view.button(view.text("plan.button.shop"), ShopForPlan(), "success"))
    elif reservation.missing:
        closing.append(h.a(".button", href=link("list"))[view.text("plan.all_listed")])
    return Drawn(view("tab.week"), [h.ul(".card.week")[cells], h.div("#closing.line.closing")[closing]], live=5)


async def _meal(view: View, meal: Meal, notes: list[str], days: dict[date, str]) -> h.Node:
    name = plain(title(view.turn, meal))
    recipe = meal.recipe
    href = link("recipes.cook", dish=recipe.dish, **{"for": recipe.servings}) if recipe and recipe.dish else None
    what = h.a(".what", href=href)[name, " ✅" if meal.cooked else "", [h.small[rich(note)] for note in notes if note]]
    if meal.cooked:
        return what
    others = [h.option(value=str(day))[label] for day, label in days.items() if day != meal.day]
    where = h.select(name="to", aria_label=view("week.move", name=name))[
        h.option(value="")[view.text("plan.button.move")], others
    ]
    pinning = SetPinned(day=meal.day, pinned=not meal.pinned, meal=meal.id)
    buttons = [
        h.form(await view.does(MoveMeal(day=meal.day, meal=meal.id)), id=f"move-{meal.id}", data_auto=True)[where],
        await view.button("🔄", SwapMeal(day=meal.day, meal=meal.id), aria_label=view("week.swap", name=name)),
        await view.button("📌", pinning, aria_label=view("week.pin", name=name), aria_pressed=str(meal.pinned).lower()),
        await view.button("✕", DropMeal(day=meal.day, meal=meal.id), "quiet", aria_label=view("week.drop", name=name)),
    ]
    return [what, h.div(".line", data_quiet=True)[buttons]]


async def _free(view: View, day: date, name: str) -> h.Element:
    label = view("week.example")
    box = h.input(
        type="text",
        name="dish",
        placeholder=label,
        aria_label=f"{name}: {label}",
        maxlength=LONGEST_NOTE,
        required=True,
    )
    suggest = await view.button("🎲", MakePlan(days=1, start=day), aria_label=view.text("plan.button.propose"))
    return h.form(".line", await view.does(PinMeal(day=day)), id=f"pin-{day}", data_quiet=True)[box, suggest]

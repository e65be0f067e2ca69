"""The plan as one turn has it: checked against the pantry and the table of this moment, then changed and shown."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from functools import partial
from typing import Self

from bot.buttons import Button
from bot.execute import do
from bot.features.plan import sheet
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.shopping import telling
from kitchen.actions.plan import CookPlanned, DropMeal, MoveMeal, SetPinned
from kitchen.actions.shopping import ListShortfall, RemoveFromList
from kitchen.food import FoodId
from kitchen.objections import objections
from kitchen.plan.checking import is_gone, resized, unfit_foods
from kitchen.plan.meal import PLANNED, Meal, Plan, checked_day
from kitchen.plan.planner import Household, propose
from kitchen.plan.reserving import Reservation, reserve
from kitchen.recipe import MealKind
from kitchen.restrictions import union
from kitchen.value import Refusal
from storage.records.holds import at_the_table
from storage.records.plan import PLAN, household, laid_for, with_its_tastes
from storage.records.shopping import shopping_list


@dataclass
class PlanEditor:
    turn: Turn
    home: Household
    news: list[str] = field(default_factory=list)  # said above whatever is shown

    @classmethod
    async def open(cls, turn: Turn) -> Self:
        editor = cls(turn, await household(turn))
        if any(line.is_need for line in shopping_list(turn.home).lines.values()):
            turn.afterwards(partial(editor._mend_the_list, editor.to_cook))
        await editor.check()
        return editor

    async def _mend_the_list(self, before: list[Meal]) -> None:
        """A list that had all that the plan lacked gets what the new dishes lack. What is spare waits for a tap."""
        turn, shopping = self.turn, shopping_list(self.turn.home)
        lacked = reserve(before, self.home.pantry, self.home.usual).shortfall if before != self.to_cook else []
        if not lacked or shopping.lacking(lacked):
            return
        if shopping.lacking(lacking := self.reservation.shortfall):
            await do(turn, ListShortfall(items=tuple(lacking)))
        dropped = {item.food for item in lacked} - {item.food for item in lacking}
        if spare := [one for one in shopping.lines.values() if one.food in dropped and one.is_need and not one.ticked]:
            remove = RemoveFromList(foods=tuple(one.food for one in spare))
            turn.say(
                telling(turn.words, "plan.spare", spare),
                [[Button(turn.words("plan.button.unlist"), remove, once=True)]],
            )

    @property
    def plan(self) -> Plan:
        return self.turn.home.state[PLAN]

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self.turn.home.state[PLAN] = plan

    @property
    def to_cook(self) -> list[Meal]:
        return self.plan.to_cook(self.turn.today)

    @property
    def proposed(self) -> list[Meal]:
        return [meal for meal in self.to_cook if meal.is_ours_to_change]

    @property
    def reservation(self) -> Reservation:
        return reserve(self.to_cook, self.home.pantry, self.home.usual)

    def is_stale(self, meal_id: str) -> bool:
        """Whether a button's meal has since been changed or cooked. The week is then shown instead."""
        if is_stale := bool(meal_id) and all(meal.id != meal_id for meal in self.to_cook):
            self.show_week()
        return is_stale

    def meal(self, action: CookPlanned | DropMeal | MoveMeal | SetPinned) -> Meal | None:
        """None for a stale button."""
        return None if self.is_stale(action.meal) else self.meal_on(action.day, action.meal, action.kind)

    def meal_on(self, day: date, meal_id: str = "", kind: MealKind = MealKind.DINNER) -> Meal:
        """A button follows its meal to wherever it was moved."""
        tapped = next((meal for meal in self.to_cook if meal.id == meal_id), None)
        if not (meal := tapped or self.plan.on(checked_day(day, self.turn.today), kind)):
            raise Refusal("plan.empty_day", day=sheet.day_name(self.turn, day))
        if meal.cooked:
            raise Refusal("plan.already_cooked")
        return meal

    async def fill(
        self, slots: Collection[Meal], *, never: Collection[str] = (), without: FoodId | None = None
    ) -> list[Meal]:
        """Choose a dish in place of each of these, in a thread so that no other chat waits."""
        if not slots:
            return []
        self.home = await laid_for(self.turn, self.home, [self.plan.blank(one.day, one.kind) for one in slots])
        home, meals = await with_its_tastes(self.turn, self.home), []
        home = home.doing_without(without) if without else home
        for kind in PLANNED:
            if days := {one.day for one in slots if one.kind is kind}:
                meals += await asyncio.to_thread(propose, self.plan, days, home, kind, never)
                self.plan = self.plan.holding(meals)
        return meals

    def show_week(self) -> None:
        sheet.show_week(self.turn, self.home, self.news)

    async def show_day(self, day: date) -> None:
        await sheet.show_day(self.turn, self.home, day, self.news)

    def tell_the_news(self) -> None:
        if self.news:
            self.turn.say(join(self.news), [[sheet.open_button(self.turn)]])

    async def check(self) -> None:
        """Fit the plan to the table, since a diet may have changed in another chat. What a person pinned stays."""
        self.home = await laid_for(self.turn, self.home, self.to_cook)
        turn, home = self.turn, self.home
        self.plan = resized(self.plan.trimmed(turn.today), home)
        held = union(hold.avoids for hold in (await at_the_table(turn, None)).values())

        def must_go(meal: Meal) -> bool:
            """A hold may yet turn out to be one night's guest's, so its dishes are only flagged."""
            return not meal.pinned and any(not objections(food, held, {}) for food in unfit_foods(meal, home))

        unfit = [one for one in self.to_cook if is_gone(one, home.pantry) or must_go(one)]
        self.plan = self.plan.without(unfit)
        await self.fill([meal for meal in unfit if not meal.course and meal.kind in self.plan.kinds])
        for old in unfit:
            said = {"day": sheet.day_name(turn, old.day), "old": sheet.title(turn, old)}
            if not (new := self.plan.on(old.day, old.kind)):
                self.news.append(turn.words("plan.removed", **said))
            elif (title := sheet.title(turn, new)) != said["old"]:  # it may only have lost its parmesan
                self.news.append(turn.words("plan.replaced", new=title, **said))

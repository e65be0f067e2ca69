"""The plan as one turn has it: checked against the pantry and the table of this moment, then changed and shown."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import date
from typing import Self

from bot.features.plan import sheet
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.food import FoodId
from kitchen.plan.checking import is_gone, resized, unfit_foods
from kitchen.plan.meal import Meal, Plan
from kitchen.plan.planner import Household, propose
from kitchen.value import Refusal
from storage.records.plan import PLAN, household, with_its_tastes


@dataclass
class Desk:
    turn: Turn
    home: Household
    news: list[str] = field(default_factory=list)  # said above whatever is shown

    @classmethod
    async def open(cls, turn: Turn) -> Self:
        """A diet may have changed in another chat, so nothing is shown or cooked unchecked."""
        desk = cls(turn, await household(turn))
        desk.plan = resized(desk.plan.trimmed(turn.today), desk.home)
        await desk._replace_what_is_unfit()
        return desk

    @property
    def plan(self) -> Plan:
        return self.turn.home.drawer[PLAN]

    @plan.setter
    def plan(self, plan: Plan) -> None:
        self.turn.home.drawer[PLAN] = plan

    @property
    def to_cook(self) -> list[Meal]:
        return self.plan.to_cook(self.turn.today)

    def meal(self, meal_id: str) -> Meal | None:
        """None for the button of a meal that has since been changed or cooked."""
        return next((meal for meal in self.to_cook if meal.id == meal_id), None)

    def meal_on(self, day: date) -> Meal:
        if not (meal := self.plan.on(day)):
            raise Refusal("plan.empty_day", day=sheet.day_name(self.turn, day))
        if meal.cooked:
            raise Refusal("plan.already_cooked")
        return meal

    async def fill(
        self, days: Collection[date], *, never: Collection[str] = (), without: FoodId | None = None
    ) -> list[Meal]:
        """Choose for these days, in a thread so that no other chat waits."""
        if not days:
            return []
        home = await with_its_tastes(self.turn, self.home)
        home = home.doing_without(without) if without else home
        meals = await asyncio.to_thread(propose, self.plan, days, home, never=never)
        self.plan = self.plan.holding(meals)
        return meals

    def show_week(self, *, anew: bool = False) -> None:
        sheet.show_week(self.turn, self.home, self.news, anew=anew)

    def show_day(self, day: date) -> None:
        sheet.show_day(self.turn, self.home, day, self.news)

    def tell_the_news(self) -> None:
        if self.news:
            self.turn.say(join(self.news), [[sheet.open_button(self.turn)]])

    async def _replace_what_is_unfit(self) -> None:
        """What a person pinned stays, with a warning."""
        turn, home = self.turn, self.home
        unfit = [
            one for one in self.to_cook if is_gone(one, home.pantry) or (not one.pinned and unfit_foods(one, home))
        ]
        self.plan = self.plan.without(unfit)
        await self.fill([meal.day for meal in unfit])
        for old in unfit:
            said = {"day": sheet.day_name(turn, old.day), "old": sheet.title(turn, old)}
            if new := self.plan.on(old.day):
                self.news.append(turn.words("plan.replaced", new=sheet.title(turn, new), **said))
            else:
                self.news.append(turn.words("plan.removed", **said))

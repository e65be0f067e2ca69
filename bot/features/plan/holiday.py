"""Days when nobody is at home: no dinners, no daily note, and a word on what will not last."""

from collections.abc import Mapping

from bot.buttons import Button
from bot.feature import Feature
from bot.features.keeping.expiring import listing, show_expiring
from bot.features.shopping.sheet import in_a_line
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen import catalogue
from kitchen.grammar.plan import read_absence
from kitchen.stock.watch import expiring
from storage.records.plan import PLAN, household

feature = Feature()

_MOST_LOTS = 6


@feature.phrase("holiday")
async def we_are_away(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (absence := read_absence(" ".join(slots.values()), turn.language, turn.today)):
        return False
    words, plan = turn.words, turn.home.drawer[PLAN]
    turn.home.drawer[PLAN] = plan.but(away=absence).without(
        meal for meal in plan.to_cook(turn.today) if meal.day in absence and not meal.pinned
    )
    due = expiring(turn.home.pantry, turn.today, (absence.last - turn.today).days)
    lots = [lot for lot in due if lot.expires and lot.expires >= turn.today]
    text, buttons = listing(turn, words("plan.away.wont_last" if lots else "plan.away.all_keeps"), lots[:_MOST_LOTS])
    others = dict.fromkeys(lot.food for lot in lots[_MOST_LOTS:])
    lines = [
        words("plan.away.noted", first=absence.first, last=absence.last),
        text,
        words("plan.away.also", foods=in_a_line(words, list(map(catalogue.food, others)))) if others else None,
    ]
    turn.say(join(lines), [*buttons, [Button(words("plan.button.not_away"), "holiday_off", style="danger")]])
    return True


@feature.phrase("holiday_at")
async def we_are_somewhere(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Only its capital tells "a Roccaraso" from "a dieta"."""
    return slots["place"][:1].isupper() and await we_are_away(turn, {"since": slots["since"]})


@feature.phrase("holiday_alone")
async def i_am_away(turn: Turn, slots: Mapping[str, str]) -> bool:
    """In a bigger household the others stay, and eat."""
    if not read_absence(" ".join(slots.values()), turn.language, turn.today):
        return False
    return (await household(turn)).usual.servings == 1 and await we_are_away(turn, slots)


@feature.phrase("holiday_over")
async def back_home(turn: Turn, _: Mapping[str, str]) -> bool:
    plan = turn.home.drawer[PLAN]
    if not plan.away or plan.away.first > turn.today:
        return False
    turn.home.drawer[PLAN] = plan.but(away=None)
    turn.say(turn.words("plan.away.back"))
    await show_expiring(turn, "")
    return True


@feature.button("holiday_off")
async def called_off(turn: Turn, _: str) -> None:
    turn.home.drawer[PLAN] = turn.home.drawer[PLAN].but(away=None)
    turn.edit(turn.words("plan.away.off"), [[Button(turn.words("plan.button.fill"), "plan_fill")]])

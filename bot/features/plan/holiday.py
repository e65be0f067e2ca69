"""Days when nobody is at home: no dinners, no daily note, and a word on what will not last."""

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.features.plan.sheet import fill_button
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.expiring import listing
from bot.views.lists import in_a_line
from kitchen import catalogue
from kitchen.actions.keeping import ShowExpiring
from kitchen.actions.plan import EndAway, SetAway
from kitchen.plan.meal import LONGEST_ABSENCE, Absence
from kitchen.stock.watch import expiring
from kitchen.value import Refusal
from storage.records.plan import PLAN

feature = Feature()

_MOST_LOTS = 6


@feature.does(SetAway)
async def away(turn: Turn, action: SetAway) -> None:
    if action.last < turn.today or not 0 <= (action.last - action.first).days <= LONGEST_ABSENCE:
        raise Refusal("plan.away.how_long", most=LONGEST_ABSENCE)
    words, plan, absence = turn.words, turn.home.state[PLAN], Absence(first=action.first, last=action.last)
    turn.home.state[PLAN] = plan.but(away=absence).without(
        meal for meal in plan.to_cook(turn.today) if meal.day in absence and not meal.pinned
    )
    due = expiring(turn.home.pantry, turn.today, (absence.last - turn.today).days)
    lots = [lot for lot in due if lot.expires and lot.expires >= turn.today]
    text, buttons = listing(turn, words("plan.away.wont_last" if lots else "plan.away.all_keeps"), lots[:_MOST_LOTS])
    others = [*map(catalogue.food, dict.fromkeys(lot.food for lot in lots[_MOST_LOTS:]))]
    also = words("plan.away.also", foods=in_a_line(words, others)) if others else None
    off = Button(words("plan.button.not_away"), EndAway(called_off=True), style="danger")
    turn.say(join([words("plan.away.noted", first=absence.first, last=absence.last), text, also]), [*buttons, [off]])


@feature.does(EndAway)
async def back(turn: Turn, action: EndAway) -> None:
    turn.home.state[PLAN] = turn.home.state[PLAN].but(away=None)
    if action.called_off:
        turn.edit(turn.words("plan.away.off"), [[fill_button(turn)]])
    else:
        turn.say(turn.words("plan.away.back"))
        await do(turn, ShowExpiring())

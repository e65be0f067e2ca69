"""A timer for a recipe's step, or for the asking."""

from datetime import timedelta

from bot.buttons import Button
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.actions.tasks import StartTimer, StopTimer
from kitchen.lexicon.durations import find_duration
from kitchen.value import Refusal, Value, new_id
from storage.request_context import Alarm

feature = Feature()

_MOST_OFFERED = 4
_SHORTEST_OFFERED = timedelta(minutes=2)  # anything shorter is watched, not timed
_MOST_HOURS = 24


class Countdown(Value):
    length: timedelta
    language: str
    label: str


@feature.hears(CardDrawn)
async def offer_timers(turn: Turn, drawn: CardDrawn) -> None:
    recipe, words, offers = drawn.proposal.recipe, turn.words, []
    for number, step in enumerate(recipe.steps, 1):
        if (wait := find_duration(step, recipe.language)) and _SHORTEST_OFFERED <= wait <= timedelta(hours=_MOST_HOURS):
            start = StartTimer(length=wait, label=step, id=f"{drawn.proposal.id}.{number}")
            offers.append(Button(words("tasks.timer.offer", step=number, length=_length(words, wait)), start))
    drawn.buttons.extend(offers[:_MOST_OFFERED])


@feature.describes(StartTimer)
async def how_long(turn: Turn, start: StartTimer) -> Html:
    return turn.words("tasks.action.start_timer", length=_length(turn.words, start.length))


@feature.does(StartTimer)
async def start(turn: Turn, start: StartTimer) -> None:
    words, timer_id = turn.words, start.id or new_id()
    if not timedelta() < start.length <= timedelta(hours=_MOST_HOURS):
        raise Refusal("tasks.timer.range", hours=_MOST_HOURS)
    if await _is_running(turn, timer_id):
        raise Refusal("tasks.timer.running")
    await turn.keep(Countdown(length=start.length, label=start.label, language=turn.language), timer_id)
    ends = (turn.moment + start.length).astimezone(turn.now.tzinfo)
    turn.set_timer(turn.moment + start.length, _alarm(turn, timer_id))
    turn.say(
        words("tasks.timer.started", length=_length(words, start.length), time=words.clock(ends)),
        [[Button(words("tasks.timer.stop"), StopTimer(id=timer_id), style="danger")]],
        tag=timer_id,
    )


@feature.does(StopTimer)
async def stop(turn: Turn, stop: StopTimer) -> None:
    """Its card stays, so that Undo can set it going again."""
    if not await _is_running(turn, stop.id):
        raise Refusal("tasks.timer.over")
    turn.cancel_timer(_alarm(turn, stop.id))
    turn.edit(turn.words("tasks.timer.stopped"))


@feature.timer("countdown")
async def ring(turn: Turn, timer_id: str) -> None:
    if countdown := await turn.kept(Countdown, timer_id):
        await turn.drop(timer_id)
        turn.take_buttons(tag=timer_id)
        words = Words(countdown.language)
        turn.say(join([words("tasks.timer.ring", length=_length(words, countdown.length)), countdown.label]))


async def _is_running(turn: Turn, timer_id: str) -> bool:
    return (await turn.timer(turn.caller.chat, _alarm(turn, timer_id))).due is not None


def _alarm(turn: Turn, timer_id: str) -> Alarm:
    """It names no person, so that anyone in the kitchen can stop it."""
    return Alarm(timer="countdown", argument=timer_id, topic=turn.caller.topic)


def _length(words: Words, length: timedelta) -> Html:
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    parts = zip(("hours", "minutes", "seconds"), (*divmod(minutes, 60), seconds), strict=True)
    return join((words(f"tasks.timer.{unit}", count=count) for unit, count in parts if count), " ")

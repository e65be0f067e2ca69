"""A timer for a recipe's step, or for the asking."""

from collections.abc import Mapping
from datetime import timedelta

from bot.buttons import Button
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from kitchen.lexicon.durations import find_duration, read_duration
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal, Value, new_id
from storage.visit import Alarm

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
    recipe, words = drawn.proposal.recipe, turn.words
    waits = {number: find_duration(step, recipe.language) for number, step in enumerate(recipe.steps, 1)}
    offers = [
        Button(
            words("tasks.timer.offer", step=number, length=_length(words, wait)),
            "countdown",
            f"{drawn.proposal.id}.{number}",
        )
        for number, wait in waits.items()
        if wait and _SHORTEST_OFFERED <= wait <= timedelta(hours=_MOST_HOURS)
    ]
    drawn.buttons.extend(offers[:_MOST_OFFERED])


@feature.button("countdown")
async def time_a_step(turn: Turn, timer_id: str) -> None:
    card_id, _, number = timer_id.partition(".")
    if not (proposal := await turn.kept(Proposal, card_id)):
        raise Refusal("dinner.card_gone")
    step = proposal.recipe.steps[int(number) - 1]
    if not await turn.kept(Countdown, timer_id) and (wait := find_duration(step, proposal.recipe.language)):
        await _start(turn, timer_id, wait, step)


@feature.phrase("tasks.timer")
async def asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    if (wait := read_duration(slots["time"], turn.language)) is None:
        return False
    if not timedelta() < wait <= timedelta(hours=_MOST_HOURS):
        raise Refusal("tasks.timer.range", hours=_MOST_HOURS)
    await _start(turn, new_id(), wait, slots.get("what", ""))
    return True


@feature.button("countdown_stop")
async def stop(turn: Turn, timer_id: str) -> None:
    if await turn.kept(Countdown, timer_id):
        await turn.drop(timer_id)
        turn.cancel_timer(_alarm(turn, timer_id))
        turn.edit(turn.words("tasks.timer.stopped"))


@feature.timer("countdown")
async def ring(turn: Turn, timer_id: str) -> None:
    if countdown := await turn.kept(Countdown, timer_id):
        await turn.drop(timer_id)
        turn.take_buttons(tag=timer_id)
        words = Words(countdown.language)
        turn.say(join([words("tasks.timer.ring", length=_length(words, countdown.length)), countdown.label]))


async def _start(turn: Turn, timer_id: str, length: timedelta, label: str) -> None:
    words = turn.words
    await turn.keep(Countdown(length=length, label=label, language=turn.language), timer_id)
    turn.set_timer(turn.moment + length, _alarm(turn, timer_id))
    ends = (turn.moment + length).astimezone(turn.now.tzinfo)
    turn.say(
        words("tasks.timer.started", length=_length(words, length), time=f"{ends:%H:%M}"),
        [[Button(words("tasks.timer.stop"), "countdown_stop", timer_id, "danger")]],
        tag=timer_id,
    )


def _alarm(turn: Turn, timer_id: str) -> Alarm:
    """It names no person, so that anyone in the kitchen can stop it."""
    return Alarm(timer="countdown", argument=timer_id, topic=turn.caller.topic)


def _length(words: Words, length: timedelta) -> Html:
    minutes, seconds = divmod(round(length.total_seconds()), 60)
    parts = zip(("hours", "minutes", "seconds"), (*divmod(minutes, 60), seconds), strict=True)
    return join((words(f"tasks.timer.{unit}", count=count) for unit, count in parts if count), " ")

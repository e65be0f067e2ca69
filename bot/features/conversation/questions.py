"""Settling the one kind of question, and bringing up a change that still waits."""

from datetime import datetime

from agent.dinner import Proposed
from bot.answering import withdraw
from bot.execute import describe, execute
from bot.feature import Feature
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from kitchen.actions.action import Risk, Source
from kitchen.actions.conversation import Answer, Choose, Confirm
from kitchen.actions.question import Choice, Question
from kitchen.value import Refusal
from storage.records import journal, pending

feature = Feature()


@feature.does(Confirm)
async def offer(turn: Turn, confirm: Confirm) -> None:
    await execute(turn, confirm.actions, Source.GUESS)


@feature.does(Choose)
async def ask_which(turn: Turn, choose: Choose) -> None:
    choices = [Choice.of(plain(await describe(turn, action)), action) for action in choose.readings]
    turn.ask(turn.words("talk.lost.which"), choices)


@feature.does(Answer)
async def settle(turn: Turn, answer: Answer) -> None:
    """What the answer does joins the step of the message that raised the question."""
    if not (asked := await withdraw(turn, answer.question)):
        raise Refusal("talk.settled")
    question, *rest = asked.questions
    choice = None if answer.choice is None else question.choices[answer.choice]
    turn.edits_the_tapped = False
    if turn.tapped:
        turn.step = asked.step
    else:  # it keeps a step of its own, since it can be edited
        turn.follows, turn.answered = asked.step, question
    if actions := choice.actions if choice else answer.actions:
        is_confirmed = choice and choice.word == "yes" and turn.source is Source.PERSON  # not a transcript's yes
        await execute(turn, actions, Source.CONFIRMED if is_confirmed else turn.source)
    else:
        turn.say(turn.words("talk.left_as_it_is"))
    turn.reply.questions += rest


@feature.hears(Proposed)
async def bring_up_what_waits(turn: Turn, _: Proposed) -> None:
    """Once: the card was chosen for a pantry that the change has not reached."""
    pending.move_on(turn)
    for card, since in pending.with_a_change(turn):
        if (asked := await withdraw(turn, card)) and await _still_makes_sense(turn, asked.questions[0], since):
            first, *rest = (question.but(is_asked_again=True) for question in asked.questions)
            turn.reply.questions += [first.but(text=join([turn.words("talk.still_waiting"), Html(first.text)])), *rest]


async def _still_makes_sense(turn: Turn, question: Question, since: datetime) -> bool:
    """Not where its card has been cooked since, or the speaker has told more of its foods."""
    later = (line.earlier for line in journal.lines(turn) if line.earlier.changed and line.earlier.at > since)
    told = {food for earlier in later for action in earlier.actions for food in action.accounts_for()}
    try:
        for action in (one for choice in question.choices for one in choice.actions if one.risk is not Risk.READS):
            await describe(turn, action)
    except Refusal:
        return False
    return all(told.isdisjoint(action.accounts_for()) for action in question.actions)

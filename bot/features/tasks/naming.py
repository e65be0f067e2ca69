"""A task called by its words and not by its number: "I've called the butcher", "cancella il promemoria del pane"."""

from collections.abc import Mapping
from datetime import timedelta

from bot.feature import Feature
from bot.features.tasks import listing, reminders
from bot.readers import Reader
from bot.turn import Turn
from kitchen.grammar.phrases import phrases
from kitchen.grammar.when import names_a_day, read_errand
from kitchen.lexicon.text import fold
from kitchen.people.task import Task
from kitchen.recall.terms import holds, stems

feature = Feature()

_JUST_RUNG = timedelta(hours=3)
_BY_NAME = {
    "tasks.done_named": reminders.done,
    "tasks.delete_named": reminders.delete,
    "tasks.move_named": reminders.ask_when,
}


@feature.sentence(Reader.TASK_BY_ITS_WORDS)
async def by_its_words(turn: Turn, text: str) -> bool:
    """After the groceries, so that "I bought the bread" is booked whatever the tasks say."""
    tasks, pending = turn.person.tasks_in(turn.caller.chat), _pending(turn)
    if not tasks:
        return False
    for phrase in phrases(text, turn.language):
        if phrase.intent in _BY_NAME:
            named = [task for task in tasks if holds(task.text, phrase.slots["what"])]
            found = [task for task in named if not task.done] or (named if phrase.intent != "tasks.done_named" else [])
        elif phrase.intent == "tasks.moved_to" and _move(turn, pending, phrase.slots["what"]):
            return True
        elif phrase.intent == "tasks.did":
            found = [task for task in pending if _is_told_as_done(task, phrase.slots["what"])]
        else:
            continue
        if len(found) == 1:
            await _BY_NAME.get(phrase.intent, reminders.done)(turn, found[0].id)
        elif found:
            await listing.tasks(turn, "")
        if found:
            return True
    return False


@feature.phrase("tasks.just_done")
async def answered_a_reminder(turn: Turn, _: Mapping[str, str]) -> bool:
    rung = [task for task in _pending(turn) if task.due and timedelta() <= turn.moment - task.due <= _JUST_RUNG]
    if len(rung) == 1:
        await reminders.done(turn, rung[0].id)
    return len(rung) == 1


def _move(turn: Turn, pending: list[Task], said: str) -> bool:
    """An hour with no day keeps the task's day."""
    errand = read_errand(said, turn.language, turn.now)
    found = [task for task in pending if holds(task.text, errand.text)]
    if len(found) != 1 or not errand.due or errand.repeat:
        return False
    (task,) = found
    if task.due and task.due > turn.now and not names_a_day(said, turn.language):
        eve = task.due.astimezone(turn.now.tzinfo).replace(hour=0, minute=0)
        errand = read_errand(said, turn.language, max(eve, turn.now))
    reminders.reschedule(turn, task, errand)
    return True


def _pending(turn: Turn) -> list[Task]:
    return [task for task in turn.person.tasks_in(turn.caller.chat) if not task.done]


def _is_told_as_done(task: Task, said: str) -> bool:
    """It opens with the task's own verb in another form: "called" for "call", and so never "to call"."""
    verb, wanted = fold(said).split()[0], stems(task.text)
    is_past = stems(verb) == wanted[:1] and verb != fold(task.text).split()[0]
    return is_past and holds(task.text, said) and len(stems(said)) >= min(2, len(wanted))

"""`/tasks`: the speaker's tasks in this chat, by status."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.tasks import reminders
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.pages import Page
from bot.views.tasks import day_name, task_line
from kitchen.grammar.phrases import phrases
from kitchen.grammar.plan import read_day
from kitchen.people.task import Task
from kitchen.value import Refusal
from storage.records.person import delete_task, keep_task, numbered_task, speaker

feature = Feature()

_A_PAGE = 8
_LONGEST_NUMBER = 6
_BY_NUMBER = {"tasks.done": reminders.done, "tasks.delete": reminders.delete, "tasks.move": reminders.ask_when}


@feature.command("tasks")
async def tasks(turn: Turn, text: str) -> None:
    """After the command the word "task" may be left out: "/tasks done 3"."""
    for phrase in phrases(text, turn.language):
        intent = phrase.intent.removesuffix("_bare")
        if intent in _BY_NUMBER and await _by_number(intent, turn, phrase.slots):
            return
    if text:
        raise Refusal("tasks.how")
    turn.say(*_page(turn, 0))


@feature.phrase("tasks.on_a_day")
async def tasks_of_a_day(turn: Turn, slots: Mapping[str, str]) -> bool:
    if not (day := read_day(slots["day"], turn.language, turn.today)):
        return False
    words, agenda = turn.words, speaker(turn).agenda(turn.caller.chat, turn.now)
    lines = [task_line(turn, task) for task in agenda if task.is_for(day, turn.now)]
    everything = [Button(words("tasks.button.all"), "tasks", 0, personal=True)] if agenda else []
    turn.say(join(lines) or words("tasks.none_that_day", day=day_name(turn, day)), [everything])
    return True


@feature.button("tasks")
async def turn_the_page(turn: Turn, number: str) -> None:
    turn.edit(*_page(turn, int(number)))


@feature.button("tasks_done")
async def done(turn: Turn, argument: str) -> None:
    task_id, _, page = argument.partition(":")
    if (task := turn.person.task(task_id)) and not task.done:
        keep_task(turn, task.completed(turn.now))
        await turn_the_page(turn, page)


@feature.button("tasks_delete")
async def delete(turn: Turn, argument: str) -> None:
    task_id, _, page = argument.partition(":")
    if task := turn.person.task(task_id):
        delete_task(turn, task)
        await turn_the_page(turn, page)


async def _by_number(intent: str, turn: Turn, slots: Mapping[str, str]) -> bool:
    number = slots["number"].lstrip("#")
    if not number.isdecimal() or len(number) > _LONGEST_NUMBER:
        return False
    task = numbered_task(turn, int(number))
    if task.done and intent == "tasks.done":
        raise Refusal("tasks.already_done")
    await _BY_NUMBER[intent](turn, task.id)
    return True


for _intent in _BY_NUMBER:
    feature.phrase(_intent)(partial(_by_number, _intent))


def _page(turn: Turn, number: int) -> tuple[Html, Keyboard]:
    words = turn.words
    page = Page.of(speaker(turn).agenda(turn.caller.chat, turn.now), number, _A_PAGE)
    sections = [
        join([words(f"tasks.status.{status}"), *(task_line(turn, task) for task in listed)])
        for status, listed in groupby(page.items, lambda task: task.status(turn.now))
    ]
    buttons = [*(_buttons(turn, task, page.number) for task in page.items), page.buttons(words, "tasks")]
    return join(sections, "\n\n") or words("tasks.none"), [
        [replace(one, personal=True) for one in row] for row in buttons
    ]


def _buttons(turn: Turn, task: Task, page: int) -> list[Button]:
    """One that repeats is never finished: it is put off or deleted."""
    words, number = turn.words, task.number
    finish = Button(words("tasks.button.done_number", number=number), "tasks_done", f"{task.id}:{page}", "success")
    return [
        *([] if task.done or task.repeat else [finish]),
        Button(words("tasks.button.move_number", number=number), "task_when", task.id),
        Button(words("tasks.button.delete_number", number=number), "tasks_delete", f"{task.id}:{page}", "danger"),
    ]

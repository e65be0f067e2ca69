"""`/tasks`: the speaker's tasks in this chat, by status."""

from dataclasses import replace
from itertools import groupby

from bot.buttons import Button
from bot.feature import Feature
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.pages import Page
from bot.views.tasks import day_name, task_line
from kitchen.actions.tasks import CompleteTask, DeleteTask, MoveTask, ShowTasks
from kitchen.people.task import Task
from storage.records.person import speaker

feature = Feature()

_A_PAGE = 8


@feature.does(ShowTasks)
async def show(turn: Turn, show: ShowTasks) -> None:
    words, agenda = turn.words, speaker(turn).agenda(turn.caller.chat, turn.now)
    if show.day:
        lines = [task_line(turn, task) for task in agenda if task.is_for(show.day, turn.now)]
        everything = [Button(words("tasks.button.all"), ShowTasks(page=0), personal=True)] if agenda else []
        turn.say(join(lines) or words("tasks.none_that_day", day=day_name(turn, show.day)), [everything])
        return
    page = Page.of(agenda, show.page or 0, _A_PAGE)
    sections = [
        join([words(f"tasks.status.{status}"), *(task_line(turn, task) for task in listed)])
        for status, listed in groupby(page.items, lambda task: task.status(turn.now))
    ]
    turning = [replace(one, personal=True) for one in page.buttons(words, lambda other: ShowTasks(page=other))]
    buttons = [*(_buttons(turn, task, page.number) for task in page.items), turning]
    (turn.say if show.page is None else turn.edit)(join(sections, "\n\n") or words("tasks.none"), buttons)


def _buttons(turn: Turn, task: Task, page: int) -> list[Button]:
    """One that repeats is never finished: it is put off or deleted."""
    words, number = turn.words, task.number
    finish = Button(words("tasks.button.done_number", number=number), CompleteTask.of(task, page), style="success")
    return [
        *([] if task.done or task.repeat else [finish]),
        Button(words("tasks.button.move_number", number=number), MoveTask.of(task)),
        Button(words("tasks.button.delete_number", number=number), DeleteTask.of(task, page), style="danger"),
    ]

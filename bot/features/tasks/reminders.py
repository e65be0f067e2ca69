"""Noting, finishing, moving and deleting a task, and the reminder when it is due."""

from datetime import timedelta

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.tasks import task_line, when
from kitchen.actions.question import Choice
from kitchen.actions.tasks import AddTask, CompleteTask, DeleteTask, MoveTask, OnATask, ShowTasks
from kitchen.people.moment import SNOOZES
from kitchen.people.task import Errand, Task
from kitchen.value import Refusal
from storage.records.person import REMINDER, add_errand, delete_task, keep_task, numbered_task

feature = Feature()

_LATE = timedelta(minutes=5)


@feature.describes(AddTask)
async def what_and_when(turn: Turn, add: AddTask) -> Html:
    return join([turn.words("tasks.action.add", text=add.text), when(turn, add.due) if add.due else None], ", ")


@feature.does(AddTask)
async def add(turn: Turn, add: AddTask) -> None:
    """One for someone else rings here with their name in it, and stays the speaker's to move or finish."""
    words, in_private = turn.words, turn.caller.in_private
    whom = add.for_whom or (words("tasks.everyone") if add.for_all and not in_private else "")
    text = plain(words("tasks.for_another", name=whom, text=add.text)) if whom else add.text
    task = add_errand(turn, Errand(text=text, due=add.due, repeat=add.repeat, priority=add.priority))
    moving = [Button(words("tasks.button.move"), MoveTask.of(task))] if task.due else []
    turn.say(words("tasks.noted", task=task_line(turn, task)), [moving])
    if not task.due:
        _ask_when(turn, task)
    if add.for_all and in_private and len(turn.home.members) > 1:
        turn.say(words("tasks.only_here"))


@feature.describes(CompleteTask, DeleteTask, MoveTask)
async def which_task(turn: Turn, action: OnATask) -> Html:
    return turn.words(action.name.replace(".", ".action."), text=_task(turn, action).text)


@feature.does(CompleteTask)
async def complete(turn: Turn, action: CompleteTask) -> None:
    if (task := _task(turn, action)).done:
        raise Refusal("tasks.already_done")
    task = keep_task(turn, task.completed(turn.now))
    await _redraw_or_say(turn, action, turn.words("tasks.completed", task=task_line(turn, task)))


@feature.does(DeleteTask)
async def delete(turn: Turn, action: DeleteTask) -> None:
    delete_task(turn, task := _task(turn, action))
    await _redraw_or_say(turn, action, turn.words("tasks.deleted", text=task.text))


@feature.does(MoveTask)
async def move(turn: Turn, move: MoveTask) -> None:
    task = _task(turn, move)
    if not (due := SNOOZES[move.snooze].resolve(turn.now)[0] if move.snooze else move.due):
        turn.say(task_line(turn, task))
        _ask_when(turn, task)
        return
    task = task.put_off(due).but(repeat=move.repeat or task.repeat)
    task.check(turn.now)
    turn.edit(turn.words("tasks.noted", task=task_line(turn, keep_task(turn, task))))


@feature.timer(REMINDER)
async def ring(turn: Turn, task_id: str) -> None:
    task, words = turn.person.task(task_id), turn.words
    if not task or task.done or not task.due:
        return
    if task.due > turn.moment:  # it was put off while this waited in the inbox, or this worker's clock is behind
        keep_task(turn, task)
        return
    key = "tasks.reminder" if turn.caller.in_private or not turn.name else "tasks.reminder_for"
    late = words("tasks.late", when=when(turn, task.due)) if turn.moment - task.due > _LATE else None
    done = Button(words("tasks.button.done"), CompleteTask.of(task), style="success")
    snoozes = [Button(*snooze) for snooze in _snoozes(turn, task)]
    turn.say(join([words(key, name=turn.name, text=task.text), late]), [snoozes, [done]])
    if task.repeat:
        keep_task(turn, task.reminded(turn.now))


def _task(turn: Turn, action: OnATask) -> Task:
    if task := turn.person.task(action.id) if action.id else numbered_task(turn, action.number):
        return task
    raise Refusal("tasks.gone")


async def _redraw_or_say(turn: Turn, action: OnATask, news: Html) -> None:
    """A tap on the list redraws it. What is no longer on it is also said, so that it has an Undo."""
    if action.page is None:
        turn.edit(news)
        return
    await do(turn, ShowTasks(page=action.page))
    if isinstance(action, DeleteTask):
        turn.say(news)


def _ask_when(turn: Turn, task: Task) -> None:
    choices = [Choice.of(*snooze) for snooze in _snoozes(turn, task)]
    turn.ask(turn.words("tasks.ask_when"), choices, about=MoveTask.of(task))


def _snoozes(turn: Turn, task: Task) -> list[tuple[str, MoveTask]]:
    return [(turn.words(f"tasks.button.{until}"), MoveTask.of(task).but(snooze=until)) for until in SNOOZES]

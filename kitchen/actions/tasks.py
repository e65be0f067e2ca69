"""Tasks, reminders and timers."""

from datetime import date, datetime, timedelta
from typing import Self

from kitchen.actions.action import Action, Risk
from kitchen.people.moment import Snooze
from kitchen.people.task import Priority, Repeat, Task


class ShowTasks(Action):
    """Show the speaker's tasks, or those of one day."""

    name = "tasks.show"
    risk = Risk.READS
    day: date | None = None
    page: int | None = None  # redraws the tapped list


class AddTask(Action):
    """Note something that the speaker has to do, and remind them when it is `due`."""

    name = "tasks.add"
    risk = Risk.ADDS
    personal = True
    text: str
    due: datetime | None = None
    repeat: Repeat | None = None
    priority: Priority = Priority.MEDIUM
    for_whom: str = ""
    for_all: bool = False


class OnATask(Action):
    """It names one of the speaker's tasks. A button also has its id, since a number may be used again."""

    personal = True
    number: int
    id: str = ""
    page: int | None = None  # of the tapped list

    @classmethod
    def of(cls, task: Task, page: int | None = None) -> Self:
        return cls(number=task.number, id=task.id, page=page)


class CompleteTask(OnATask):
    """One of the speaker's tasks is done."""

    name = "tasks.complete"
    risk = Risk.REVERSIBLE


class DeleteTask(OnATask):
    """Delete one of the speaker's tasks, with its reminder."""

    name = "tasks.delete"
    risk = Risk.TAKES_AWAY


class MoveTask(OnATask):
    """Give one of the speaker's tasks another time. With none given, ask."""

    name = "tasks.move"
    risk = Risk.REVERSIBLE
    snooze: Snooze | None = None  # from the tap
    due: datetime | None = None
    repeat: Repeat | None = None


class StartTimer(Action):
    """Start a kitchen timer."""

    name = "tasks.start_timer"
    risk = Risk.ADDS
    length: timedelta
    label: str = ""
    id: str = ""  # a recipe's step has one timer


class StopTimer(Action):
    """Stop a kitchen timer."""

    name = "tasks.stop_timer"
    risk = Risk.TAKES_AWAY
    no_tool = "only its button knows which timer"
    id: str

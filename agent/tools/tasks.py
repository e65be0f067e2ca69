"""The speaker's tasks in this chat."""

from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from agent.tools import Answer, ask_for, fact, tool
from kitchen.actions.tasks import AddTask, CompleteTask
from kitchen.grammar.when import read_errand
from kitchen.people.task import Errand, Priority, Task
from kitchen.value import Refusal
from storage.visit import Visit

_MOST_TOLD = 10
_DUE = "Only if they gave a time: a local ISO date and time, or their words if it repeats."


@dataclass(frozen=True, slots=True)
class TaskDone:
    """Notice: the model has ticked a task off, and the person is shown which."""

    task: Task


@tool
async def add_task(
    visit: Visit, text: str, due: Annotated[str, Field(description=_DUE)] = "", priority: Priority = Priority.MEDIUM
) -> Answer:
    """Note something that the speaker has to do, and remind them when it is `due`."""
    errand = _when(visit, due.strip()).but(text=text, priority=priority)
    errand.check(visit.now)
    return await ask_for(visit, AddTask(**dict(errand)))


@tool
async def complete_task(visit: Visit, number: int) -> Answer:
    """One of the `pending_tasks` is done."""
    return await ask_for(visit, CompleteTask(number=number))


@fact
async def pending_tasks(visit: Visit) -> list[Answer]:
    pending = [task for task in visit.person.agenda(visit.caller.chat, visit.now) if not task.done]
    return [_told(visit, task) for task in pending[:_MOST_TOLD]]


def _when(visit: Visit, due: str) -> Errand:
    if not due:
        return Errand(text="")
    try:
        moment = datetime.fromisoformat(due) if ":" in due else None
        exact = moment and moment.replace(tzinfo=moment.tzinfo or visit.now.tzinfo).astimezone(UTC)
    except (ValueError, OverflowError):
        exact = None
    errand = Errand(text="", due=exact) if exact else read_errand(due[:100], visit.language, visit.now)
    if errand.text or not errand.due:
        raise Refusal("bad_due", expected=_DUE)
    return errand


def _told(visit: Visit, task: Task) -> Answer:
    due = {"due": f"{task.due.astimezone(visit.now.tzinfo):%Y-%m-%d %H:%M}"} if task.due else {}
    return {"number": task.number, "text": task.text, **due}

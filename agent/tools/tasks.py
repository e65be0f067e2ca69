"""The speaker's tasks in this chat."""

from datetime import UTC, datetime
from typing import Annotated

from pydantic import Field

from agent.tools import Answer, ask_for, fact, tool
from kitchen.actions.tasks import AddTask, CompleteTask
from kitchen.grammar.when import read_errand
from kitchen.people.task import Errand, Priority, Task
from kitchen.value import Refusal
from storage.request_context import RequestContext

_MOST_TOLD = 10
_DUE = "Only if they gave a time: a local ISO date and time, or their words if it repeats."


@tool
async def add_task(
    request: RequestContext,
    text: str,
    due: Annotated[str, Field(description=_DUE)] = "",
    priority: Priority = Priority.MEDIUM,
) -> Answer:
    """Note something that the speaker has to do, and remind them when it is `due`."""
    errand = _when(request, due.strip()).but(text=text, priority=priority)
    errand.check(request.now)
    return await ask_for(request, AddTask(**dict(errand)))


@tool
async def complete_task(request: RequestContext, number: int) -> Answer:
    """One of the `pending_tasks` is done."""
    return await ask_for(request, CompleteTask(number=number))


@fact
async def pending_tasks(request: RequestContext) -> list[Answer]:
    pending = [task for task in request.person.agenda(request.caller.chat, request.now) if not task.done]
    return [_told(request, task) for task in pending[:_MOST_TOLD]]


def _when(request: RequestContext, due: str) -> Errand:
    if not due:
        return Errand(text="")
    try:
        moment = datetime.fromisoformat(due) if ":" in due else None
        exact = moment and moment.replace(tzinfo=moment.tzinfo or request.now.tzinfo).astimezone(UTC)
    except (ValueError, OverflowError):
        exact = None
    errand = Errand(text="", due=exact) if exact else read_errand(due[:100], request.language, request.now)
    if errand.text or not errand.due:
        raise Refusal("bad_due", expected=_DUE)
    return errand


def _told(request: RequestContext, task: Task) -> Answer:
    due = {"due": f"{task.due.astimezone(request.now.tzinfo):%Y-%m-%d %H:%M}"} if task.due else {}
    return {"number": task.number, "text": task.text, **due}

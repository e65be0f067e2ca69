"""Changing what is kept of the speaker and of tonight: commands, buttons, sentences and tools all come here."""

from kitchen.people.person import Person
from kitchen.people.preference import Category, Preference
from kitchen.people.task import Errand, Task
from kitchen.people.told import Told
from kitchen.people.tonight import DinnerChange, Tonight
from kitchen.recall.secrets import masked
from kitchen.value import Refusal
from storage.records.table import order_for
from storage.request_context import PERSON, TONIGHT, Alarm, RequestContext

REMINDER = "reminder"


def speaker(request: RequestContext) -> Person:
    """An anonymous admin or a channel is nobody, and nothing personal is kept under it."""
    if request.caller.person is None:
        raise Refusal("person.anonymous")
    return request.person


async def carry_out(request: RequestContext, told: Told) -> None:
    """All of it or none. Only a person's yes may bring anything in `told.allows`."""
    request.profile[PERSON], request.session[TONIGHT] = await changed_by(request, told)
    if told.name and request.person_id in request.home.members:
        request.join_household()


def prefer(request: RequestContext, key: str, value: str, category: Category) -> Preference:
    _refuse_secrets(f"{key.replace('_', ' ')}: {value}")
    preference = Preference.told(key, value, category, request.caller.chat, request.moment)
    request.profile[PERSON] = speaker(request).preferring(preference)
    return preference


def add_errand(request: RequestContext, errand: Errand) -> Task:
    _refuse_secrets(errand.text)
    task = speaker(request).task_for(errand, request.caller.chat, request.now)
    is_new = all(task.id != known.id for known in request.person.tasks)
    return keep_task(request, task.but(topic=request.caller.topic) if is_new else task)


def keep_task(request: RequestContext, task: Task) -> Task:
    """Its timer follows it, in the same commit."""
    request.profile[PERSON] = request.person.with_task(task)
    if task.due and not task.done:
        request.set_timer(task.due, _alarm(request, task), task.chat)
    else:
        request.cancel_timer(_alarm(request, task), task.chat)
    return task


def delete_task(request: RequestContext, task: Task) -> None:
    request.profile[PERSON] = request.person.without_task(task)
    request.cancel_timer(_alarm(request, task), task.chat)


def numbered_task(request: RequestContext, number: int) -> Task:
    for task in request.person.tasks_in(request.caller.chat):
        if task.number == number:
            return task
    raise Refusal("tasks.no_such_task", number=number)


async def changed_by(request: RequestContext, told: Told) -> tuple[Person, Tonight]:
    """What the speaker and tonight would become; raises where they cannot."""
    person, tonight = request.person, request.tonight
    if told.but(dinner=DinnerChange()):
        person = speaker(request).allowing(told.allows).avoiding(told.avoids)
        person = person.called(told.name) if told.name else person
    if told.dinner != DinnerChange():
        _refuse_secrets(told.dinner.wish or "")
        tonight = tonight.changed(told.dinner, at_table=(await order_for(request)).servings)
    return person, tonight


def _alarm(request: RequestContext, task: Task) -> Alarm:
    return Alarm(timer=REMINDER, argument=task.id, person=request.person_id, topic=task.topic)


def _refuse_secrets(text: str) -> None:
    if masked(text) != text:
        raise Refusal("memory.secret")

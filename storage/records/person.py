"""Changing what is kept of the speaker and of tonight: commands, buttons, sentences and tools all come here."""

from kitchen.grammar.secrets import masked
from kitchen.people.person import Person
from kitchen.people.preference import Category, Preference
from kitchen.people.task import Errand, Task
from kitchen.people.told import Heard, Told
from kitchen.people.tonight import DinnerChange, Tonight
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal
from storage.records.table import order_for
from storage.visit import PERSON, TONIGHT, Alarm, Visit

REMINDER = "reminder"


def speaker(visit: Visit) -> Person:
    """An anonymous admin or a channel is nobody, and nothing personal is kept under it."""
    if visit.caller.person is None:
        raise Refusal("person.anonymous")
    return visit.person


async def carry_out(visit: Visit, told: Told) -> None:
    """All of it or none. Only a person's yes may bring anything in `told.allows`."""
    visit.profile[PERSON], visit.session[TONIGHT] = await changed_by(visit, told)
    if told.name and visit.person_id in visit.home.members:
        visit.join_household()


def prefer(visit: Visit, key: str, value: str, category: Category) -> Preference:
    _refuse_secrets(f"{key.replace('_', ' ')}: {value}")
    preference = Preference.told(key, value, category, visit.caller.chat, visit.moment)
    visit.profile[PERSON] = speaker(visit).preferring(preference)
    return preference


def add_errand(visit: Visit, errand: Errand) -> Task:
    _refuse_secrets(errand.text)
    task = speaker(visit).task_for(errand, visit.caller.chat, visit.now)
    is_new = all(task.id != known.id for known in visit.person.tasks)
    return keep_task(visit, task.but(topic=visit.caller.topic) if is_new else task)


def keep_task(visit: Visit, task: Task) -> Task:
    """Its timer follows it, in the same commit."""
    visit.profile[PERSON] = visit.person.with_task(task)
    if task.due and not task.done:
        visit.set_timer(task.due, _alarm(visit, task), task.chat)
    else:
        visit.cancel_timer(_alarm(visit, task), task.chat)
    return task


def delete_task(visit: Visit, task: Task) -> None:
    visit.profile[PERSON] = visit.person.without_task(task)
    visit.cancel_timer(_alarm(visit, task), task.chat)


def numbered_task(visit: Visit, number: int) -> Task:
    for task in visit.person.tasks_in(visit.caller.chat):
        if task.number == number:
            return task
    raise Refusal("tasks.no_such_task", number=number)


async def changed_by(visit: Visit, told: Told) -> tuple[Person, Tonight]:
    """What the speaker and tonight would become; raises where they cannot."""
    person, tonight = visit.person, visit.tonight
    if told.but(dinner=DinnerChange()):
        person = speaker(visit).allowing(told.allows).avoiding(told.avoids)
        person = person.called(told.name) if told.name else person
    if told.dinner != DinnerChange():
        _refuse_secrets(told.dinner.wish or "")
        tonight = tonight.changed(told.dinner, at_table=(await order_for(visit)).servings)
    return person, tonight


def _alarm(visit: Visit, task: Task) -> Alarm:
    return Alarm(timer=REMINDER, argument=task.id, person=visit.person_id, topic=task.topic)


def _refuse_secrets(text: str) -> None:
    if masked(text) != text:
        raise Refusal("memory.secret")

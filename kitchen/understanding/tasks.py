"""Reminders, timers, and a task called by its number or by its words."""

from datetime import UTC, timedelta

from kitchen.actions.conversation import Choose, Confirm
from kitchen.actions.help import AskFor
from kitchen.actions.tasks import AddTask, CompleteTask, DeleteTask, MoveTask, OnATask, ShowTasks
from kitchen.grammar.days import read_day
from kitchen.grammar.phrases import LONGEST, phrases
from kitchen.grammar.when import read_due, read_errand, read_errands, said_of_its_time
from kitchen.lexicon.durations import read_duration
from kitchen.lexicon.text import fold
from kitchen.lexicon.timewords import piece_at
from kitchen.lexicon.words import Words
from kitchen.people.diner import is_called
from kitchen.people.task import LONGEST_TEXT, Task, on_the_clock
from kitchen.recall.terms import holds, stems
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, Slots, read_as, readers
from kitchen.value import Refusal

_JUST_SET = timedelta(minutes=15)
_JUST_RUNG = timedelta(hours=3)
_ON_A_TASK: dict[str, type[OnATask]] = {
    "tasks.done_named": CompleteTask,
    "tasks.delete_named": DeleteTask,
    "tasks.move_named": MoveTask,
}


@readers.command("remind")
def remind(text: str, context: Context) -> Actions:
    if not text:
        raise Refusal("tasks.no_text")
    if len(text) > LONGEST:
        raise Refusal("tasks.too_long", most=LONGEST_TEXT)
    return _checked(_tasks_in(text, context), context)


@readers.phrase("remind")
def remind_to(slots: Slots, context: Context) -> Actions:
    """With no time in it, "remind me to buy milk" may as well be for the list."""
    actions = remind(slots["args"], context)
    if len(actions) == 1 and isinstance(task := actions[0], AddTask) and not task.due:
        needs = (one.slots for one in phrases(task.text, context.language, "list_need"))
        if listing := read_as("list_need", next(needs, {"things": ""}), context):
            return [Choose(readings=(task, listing[0]))]
    return actions


@readers.phrase("tasks.remind_when")
def remind_if_timed(slots: Slots, context: Context) -> Actions:
    """With no time in it, "remind me how to make pesto" is a question."""
    tasks = _tasks_in(" ".join(slots.values()), context)
    if not tasks[0].due or _follows_other_news(slots, context):
        return []
    return _checked(tasks, context) if tasks[0].text else [AskFor(label=AddTask.name, said=" ".join(slots.values()))]


@readers.phrase("tasks.remind_all")
def remind_everyone(slots: Slots, context: Context) -> Actions:
    actions = remind_if_timed(slots, context)
    return [one.but(for_all=True) if isinstance(one, AddTask) else one for one in actions]


@readers.phrase("tasks.remind_other")
def remind_someone_else(slots: Slots, context: Context) -> Actions:
    who = slots["who"]
    names = [one.name for one in context.diners if any(is_called(name, who) for name in (one.name, *one.aliases))]
    if not names or _follows_other_news(slots, context):
        return []
    name = next((name for name in names if is_called(who, name)), names[0])
    tasks = _tasks_in(f"{slots.get('when', '')} {slots['what']}", context)
    return _checked([task.but(for_whom=name) for task in tasks if task.text], context)


@readers.answer(MoveTask)
def told_when(text: str, about: MoveTask, context: Context) -> Actions:
    errand = read_due(text, context.language, context.now)
    return [about.but(due=errand.due, repeat=errand.repeat)] if errand else []


@readers.command("tasks")
def tasks(text: str, context: Context) -> Actions:
    """After the command the word "task" may be left out: "/tasks done 3"."""
    for phrase in phrases(text, context.language):
        is_by_number = phrase.intent.startswith("tasks.") and "number" in phrase.slots
        if is_by_number and (actions := read_as(phrase.intent.removesuffix("_bare"), phrase.slots, context)):
            return actions
    if text:
        raise Refusal("tasks.how")
    return [ShowTasks()]


@readers.phrase("tasks.moved_from_a_day")
def move_that_days(slots: Slots, context: Context) -> Actions:
    if len(found := _due_on(slots["day"], context)) != 1:
        return [ShowTasks()] if found else []
    return _moved_to(found[0], slots["when"], context) or [MoveTask.of(found[0])]


@readers.phrase("tasks.dropped_from_a_day")
def delete_that_days(slots: Slots, context: Context) -> Actions:
    """Or "the second one". It waits for a yes, since either may be a dinner."""
    if len(found := _due_on(slots["day"], context) or _in_place(slots["day"], context)) != 1:
        return [ShowTasks()] if found else []
    return [Confirm(actions=(DeleteTask.of(found[0]),))]


@readers.phrase("tasks.put_back")
def put_back(slots: Slots, context: Context) -> Actions:
    found = [task for task in _pending(context) if holds(task.text, slots["what"])]
    if len(found) != 1 or not found[0].due or not (length := read_duration(slots["time"], context.language)):
        return []
    return [MoveTask.of(found[0]).but(due=max(found[0].due, context.now.astimezone(UTC)) + length)]


@readers.phrase("tasks.retimed")
def another_time(slots: Slots, context: Context) -> Actions:
    """ "Make that 5:30pm", of the reminder that was set last. A bare number is sooner an amount."""
    texts = [one.text for _, one in context.lately(AddTask, _JUST_SET)][:1]
    found = [task for task in _pending(context) for text in texts if task.text.endswith(text)]
    is_a_time = not slots["when"].isdecimal() and read_due(slots["when"], context.language, context.now)
    return _moved_to(found[-1], slots["when"], context) if found and is_a_time else []


@readers.phrase("tasks.just_done")
def answered_a_reminder(_: Slots, context: Context) -> Actions:
    rung = [one for one in _pending(context) if one.due and timedelta() <= context.now - one.due <= _JUST_RUNG]
    return [CompleteTask.of(rung[0])] if len(rung) == 1 else []


def by_its_words(text: str, context: Context) -> Actions:
    """After the groceries, so that "I bought the bread" is booked whatever the tasks say."""
    for phrase in phrases(text, context.language):
        what, found = phrase.slots.get("what", ""), list[Task]()
        if kind := _ON_A_TASK.get(phrase.intent):
            named = [task for task in context.tasks if holds(task.text, what)]
            found = [task for task in named if not task.done] or ([] if kind is CompleteTask else named)
            is_near = any({*stems(task.text)} & {*stems(what)} for task in context.tasks)
            if not (is_near or context.in_private or kind is CompleteTask) and stems(what):
                raise Refusal("tasks.not_among_yours")
        elif phrase.intent == "tasks.did":
            found = [task for task in _pending(context) if _is_told_as_done(task, what)]
        elif phrase.intent == "tasks.moved_to" and (moved := _moved(" ".join(phrase.slots.values()), context)):
            return moved
        if found:
            return [(kind or CompleteTask).of(found[0]) if len(found) == 1 else ShowTasks()]
    return []


def _tasks_in(text: str, context: Context) -> list[AddTask]:
    return [AddTask(**dict(errand)) for errand in read_errands(text, context.language, context.now)]


def _checked(tasks: list[AddTask], context: Context) -> Actions:
    """One whose text still holds a day or an hour may be meant for then, and waits for a yes."""
    unsure = [one for one in tasks if one.due and any(said_of_its_time(one.text, context.language))]
    return [Confirm(actions=(one,)) if one in unsure else one for one in tasks]


def _follows_other_news(slots: Slots, context: Context) -> bool:
    """What comes before "remind me" is no part of the reminder: "I used 2 eggs, and remind me at 8 to…"."""
    return "when" in slots and len(read_errand(slots["when"], context.language, context.now).text.split()) > 1


def _moved(said: str, context: Context) -> Actions:
    what = read_errand(said, context.language, context.now).text
    found = [task for task in _pending(context) if holds(task.text, what)]
    return _moved_to(found[0], said, context) if len(found) == 1 else []


def _moved_to(task: Task, said: str, context: Context) -> Actions:
    """An hour with no day keeps the task's day, and a day with no hour its hour."""
    now, (has_a_day, has_an_hour) = context.now, said_of_its_time(said, context.language)
    was = task.due.astimezone(now.tzinfo) if task.due else None
    errand = read_errand(
        said, context.language, max(was.replace(hour=0, minute=0), now) if was and not has_a_day else now
    )
    if not (due := errand.due):
        return []
    if was and not (has_an_hour or errand.repeat):
        kept = on_the_clock(due.astimezone(now.tzinfo).date(), was.time(), now.tzinfo)
        due = kept if kept > now else due
    return [MoveTask.of(task).but(due=due, repeat=errand.repeat)]


def _due_on(said: str, context: Context) -> list[Task]:
    """On a Sunday, "the Sunday one" may be next week's."""
    day = read_day(said.removesuffix("'s"), context.language, context.today)
    dues = [(one, one.due.astimezone(context.now.tzinfo).date()) for one in _pending(context) if one.due]
    return [one for one, due in dues if due == day] or [one for one, due in dues if day and abs((due - day).days) == 7]


def _in_place(said: str, context: Context) -> list[Task]:
    place = piece_at(words := Words(said, context.language), 0, "ordinal")
    at = place.fields["ordinal"] if place and place.end == words.count else 0
    if not (at and context.tasks):
        return []
    as_shown = [task for task in context.person.agenda(context.tasks[0].chat, context.now) if not task.done]
    return as_shown[at - (at > 0) :][:1]


def _pending(context: Context) -> list[Task]:
    return [task for task in context.tasks if not task.done]


def _is_told_as_done(task: Task, said: str) -> bool:
    """It opens with the task's own verb in another form: "called" for "call", and so never "to call"."""
    verb, wanted = fold(said).split()[0], stems(task.text)
    is_past = stems(verb) == wanted[:1] and verb != fold(task.text).split()[0]
    return is_past and holds(task.text, said) and len(stems(said)) >= min(2, len(wanted))

"""`/remind`, and the reminder when it is due."""

from collections.abc import Mapping
from datetime import timedelta

from agent.tools.tasks import TaskAdded
from bot.buttons import Button
from bot.feature import Feature
from bot.rendering.markup import join, plain
from bot.turn import Turn
from bot.views.tasks import task_line, when
from kitchen.grammar.phrases import LONGEST
from kitchen.grammar.when import read_errand
from kitchen.people.moment import Moment
from kitchen.people.task import LONGEST_TEXT, Errand, Task
from kitchen.value import Refusal
from storage.records.person import REMINDER, add_errand, delete_task, keep_task
from storage.records.table import called

feature = Feature()

_LATE = timedelta(minutes=5)
_SNOOZES = {
    "soon": Moment(wait=timedelta(minutes=10)),
    "hour": Moment(wait=timedelta(hours=1)),
    "tomorrow": Moment(days=1),
}


@feature.command("remind")
async def remind(turn: Turn, text: str) -> None:
    if not text:
        raise Refusal("tasks.no_text")
    if len(text) > LONGEST:
        raise Refusal("tasks.too_long", most=LONGEST_TEXT)
    _add(turn, read_errand(text, turn.language, turn.now))


@feature.phrase("tasks.remind_when")
async def remind_if_timed(turn: Turn, slots: Mapping[str, str]) -> bool:
    """With no time in it, "remind me how to make pesto" is a question."""
    errand = read_errand(" ".join(slots.values()), turn.language, turn.now)
    if is_timed := errand.due is not None and not _follows_other_news(turn, slots):
        _add(turn, errand)
    return is_timed


def _follows_other_news(turn: Turn, slots: Mapping[str, str]) -> bool:
    """What comes before "remind me" is no part of the reminder: "I used 2 eggs, and remind me at 8 to…"."""
    return "when" in slots and len(read_errand(slots["when"], turn.language, turn.now).text.split()) > 1


@feature.phrase("tasks.remind_other")
async def remind_someone_else(turn: Turn, slots: Mapping[str, str]) -> bool:
    """It rings here with their name in it, and stays the speaker's to move or finish."""
    if not (people := called(turn, slots["who"])) or _follows_other_news(turn, slots):
        return False
    errand = read_errand(" ".join(filter(None, (slots.get("when"), slots["what"]))), turn.language, turn.now)
    if errand.text:
        _add(turn, errand.but(text=plain(turn.words("tasks.for_another", name=people[0].name, text=errand.text))))
    return bool(errand.text)


@feature.hears(TaskAdded)
async def added_by_the_model(turn: Turn, added: TaskAdded) -> None:
    _say_back(turn, added.task)


@feature.answer("task_time")
async def told_when(turn: Turn, task_id: str, text: str) -> bool:
    task, errand = turn.person.task(task_id), read_errand(text[:LONGEST], turn.language, turn.now)
    if not task or errand.text or not errand.due:
        return False
    reschedule(turn, task, errand)
    return True


def reschedule(turn: Turn, task: Task, errand: Errand) -> None:
    task = task.but(due=errand.due, repeat=errand.repeat or task.repeat, done=False)
    task.check(turn.now)
    _say_back(turn, keep_task(turn, task))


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
    done = Button(words("tasks.button.done"), "task_done", task.id, "success", personal=True)
    turn.say(join([words(key, name=turn.name, text=task.text), late]), [_snoozes(turn, task), [done]])
    if task.repeat:
        keep_task(turn, task.reminded(turn.now))


@feature.button("task_done")
async def done(turn: Turn, task_id: str) -> None:
    if (task := turn.person.task(task_id)) and not task.done:
        turn.edit(turn.words("tasks.completed", task=task_line(turn, keep_task(turn, task.completed(turn.now)))))
    else:
        turn.take_buttons()


@feature.button("task_delete")
async def delete(turn: Turn, task_id: str) -> None:
    if task := turn.person.task(task_id):
        delete_task(turn, task)
        turn.edit(turn.words("tasks.deleted", text=task.text))
    else:
        turn.take_buttons()


@feature.button("task_when")
async def ask_when(turn: Turn, task_id: str) -> None:
    if task := turn.person.task(task_id):
        turn.say(join([task_line(turn, task), turn.words("tasks.ask_when")]), [_snoozes(turn, task)])
        turn.expect("task_time", task.id)


@feature.button("task_snooze")
async def snooze(turn: Turn, argument: str) -> None:
    task_id, _, until = argument.partition(":")
    if task := turn.person.task(task_id):
        task = keep_task(turn, task.put_off(_SNOOZES[until].resolve(turn.now)[0]))
        turn.edit(turn.words("tasks.noted", task=task_line(turn, task)))
    else:
        turn.take_buttons()


def _add(turn: Turn, errand: Errand) -> None:
    _say_back(turn, add_errand(turn, errand))


def _say_back(turn: Turn, task: Task) -> None:
    words = turn.words
    noted = words("tasks.noted", task=task_line(turn, task))
    remove = Button(words("tasks.button.delete"), "task_delete", task.id, "danger", personal=True)
    if task.due:
        turn.say(noted, [[Button(words("tasks.button.move"), "task_when", task.id, personal=True), remove]])
    else:
        turn.say(join([noted, words("tasks.ask_when")]), [_snoozes(turn, task), [remove]])
        turn.expect("task_time", task.id)


def _snoozes(turn: Turn, task: Task) -> list[Button]:
    return [
        Button(turn.words(f"tasks.button.{until}"), "task_snooze", f"{task.id}:{until}", personal=True)
        for until in _SNOOZES
    ]

"""How a task and its time read."""

from datetime import datetime

from bot.markup import Html, join
from bot.turn import Turn
from bot.words import Words
from kitchen.task import Repeat, Task

_NAMED_DAYS = {-1: "yesterday", 0: "today", 1: "tomorrow"}


def task_line(turn: Turn, task: Task) -> Html:
    words = turn.words
    notes = [
        words(f"tasks.priority.{task.priority}", number=task.number, text=task.text),
        when(turn, task.due) if task.due and not task.done else None,
        _repeat(words, task.repeat) if task.repeat else None,
    ]
    return join(notes, " · ")


def when(turn: Turn, due: datetime) -> Html:
    words, due = turn.words, due.astimezone(turn.now.tzinfo)
    if name := _NAMED_DAYS.get((due.date() - turn.today).days):
        day = words(f"tasks.day.{name}")
    else:
        day = words("tasks.day.other_day", weekday=words(f"tasks.weekday.{due.weekday()}"), date=due.date())
    return words("tasks.when", day=day, time=f"{due:%H:%M}")


def _repeat(words: Words, repeat: Repeat) -> Html:
    if repeat.weekdays:
        return words("tasks.every.weekday", days=[words(f"tasks.weekday.{day}") for day in sorted(repeat.weekdays)])
    if repeat.months:
        return words("tasks.every.months", count=repeat.months)
    weeks, odd_days = divmod(repeat.days, 7)
    return words("tasks.every.days", count=repeat.days) if odd_days else words("tasks.every.weeks", count=weeks)

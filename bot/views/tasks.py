"""How a task and its time read."""

from datetime import date, datetime

from bot.rendering.markup import Html, join
from bot.rendering.words import Words
from bot.turn import Turn
from bot.views.lots import NAMED_DAYS
from kitchen.people.task import Repeat, Task


def task_line(turn: Turn, task: Task) -> Html:
    words = turn.words
    notes = [
        words(f"tasks.priority.{task.priority}", number=task.number, text=task.text),
        when(turn, task.due) if task.due and not task.done else None,
        _repeat(words, task.repeat) if task.repeat else None,
    ]
    return join(notes, " · ")


def when(turn: Turn, due: datetime) -> Html:
    due = due.astimezone(turn.now.tzinfo)
    return turn.words("tasks.when", day=day_name(turn, due.date()), time=turn.words.clock(due))


def day_name(turn: Turn, day: date) -> Html:
    words = turn.words
    if name := NAMED_DAYS.get((day - turn.today).days):
        return words(f"keeping.day.{name}")
    return words("tasks.day.other_day", weekday=words(f"keeping.weekday.{day.weekday()}"), date=day)


def _repeat(words: Words, repeat: Repeat) -> Html:
    days = [words(f"keeping.weekday.{day}") for day in sorted(repeat.weekdays)]
    if repeat.months:
        every = words("tasks.every.months", count=repeat.months)
        if not repeat.ordinal:
            return every
        place = words(f"tasks.ordinal.{repeat.ordinal}")
        return words("tasks.every.ordinal", every=every, place=place, day=days or words("tasks.day.any"))
    if days:
        return words("tasks.every.weekday", days=days)
    weeks, odd_days = divmod(repeat.days, 7)
    return words("tasks.every.days", count=repeat.days) if odd_days else words("tasks.every.weeks", count=weeks)

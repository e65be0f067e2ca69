"""Things to do, and when to be reminded of them."""

from calendar import monthrange
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta, tzinfo
from enum import StrEnum
from itertools import count

from pydantic import Field

from kitchen.value import Refusal, Value, new_id

LONGEST_TEXT = 200
MOST_YEARS_AHEAD = 5


class Priority(StrEnum):
    HIGH = "high"
    MEDIUM = "medium"
    LOW = "low"


class Status(StrEnum):
    """In the order they are listed."""

    OVERDUE = "overdue"
    PENDING = "pending"
    DONE = "done"


def on_the_clock(day: date, at: time, zone: tzinfo | None) -> datetime:
    """The instant, in UTC. A time that the clocks skip comes an hour later; one they repeat, the first time."""
    return datetime.combine(day, at, zone).astimezone(UTC)


def is_the(ordinal: int, day: date, weekdays: Collection[int]) -> bool:
    """Whether it is its month's first, second or last (-1) of these weekdays; with none, of all its days."""
    stride, left = 7 if weekdays else 1, monthrange(day.year, day.month)[1] - day.day
    is_in_place = left < stride if ordinal < 0 else (day.day - 1) // stride == ordinal - 1
    return is_in_place and (not weekdays or day.weekday() in weekdays)


class Repeat(Value):
    """Kept as a time on the wall, so that 8:00 is still 8:00 after the clocks change."""

    start: date
    at: time
    days: int = 1
    months: int = 0
    weekdays: frozenset[int] = frozenset()  # Monday is 0
    ordinal: int = 0  # in its month: see `is_the`

    def after(self, now: datetime) -> datetime:
        """The next time it falls, by the clock of `now`."""
        days = (max(self.start, now.date()) + timedelta(ahead) for ahead in count())
        times = (on_the_clock(day, self.at, now.tzinfo) for day in days if self._falls_on(day))
        return next(due for due in times if due > now)

    def _falls_on(self, day: date) -> bool:
        if self.months:
            passed = (day.year - self.start.year) * 12 + day.month - self.start.month
            is_the_date = day.day == min(self.start.day, monthrange(day.year, day.month)[1])
            is_the_day = is_the(self.ordinal, day, self.weekdays) if self.ordinal else is_the_date
            return passed % self.months == 0 and is_the_day
        if self.weekdays:
            return day.weekday() in self.weekdays
        return (day - self.start).days % self.days == 0


class Errand(Value):
    """What someone asks to be reminded of."""

    text: str
    due: datetime | None = None
    repeat: Repeat | None = None
    priority: Priority = Priority.MEDIUM

    def check(self, now: datetime) -> None:
        if not self.text.strip():
            raise Refusal("tasks.no_text")
        if len(self.text) > LONGEST_TEXT:
            raise Refusal("tasks.too_long", most=LONGEST_TEXT)
        if self.due and self.due <= now:
            raise Refusal("tasks.past")
        if self.due and self.due.year > now.year + MOST_YEARS_AHEAD:
            raise Refusal("tasks.too_far", years=MOST_YEARS_AHEAD)


class Task(Errand):
    id: str = Field(default_factory=new_id)  # never used again, so an old button cannot reach a new task
    number: int  # what a person calls it
    chat: int  # where it was told, and where the reminder goes
    topic: int | None = None
    done: bool = False

    def status(self, now: datetime) -> Status:
        if self.done:
            return Status.DONE
        return Status.OVERDUE if self.due and self.due <= now else Status.PENDING

    def is_for(self, day: date, now: datetime) -> bool:
        """Today also has what is overdue, and what has no time."""
        due = self.due.astimezone(now.tzinfo).date() if self.due else now.date()
        if self.repeat and due < day:
            night_before = datetime.combine(day - timedelta(1), time.max, now.tzinfo)
            due = self.repeat.after(night_before).astimezone(now.tzinfo).date()
        return not self.done and max(due, now.date()) == day

    def reminded(self, now: datetime) -> "Task":
        """One that repeats moves to its next time, however many were missed."""
        return self.but(due=self.repeat.after(now)) if self.repeat else self

    def completed(self, now: datetime) -> "Task":
        """One that repeats is done for this time only."""
        return self.reminded(now) if self.repeat else self.but(done=True)

    def put_off(self, until: datetime) -> "Task":
        return self.but(due=until, done=False)

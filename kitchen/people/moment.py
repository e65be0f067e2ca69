"""A time as people say it, with most of it left out, and the instant that they mean."""

import datetime as dt
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Literal

from kitchen.people.task import MOST_YEARS_AHEAD, Repeat, is_the, on_the_clock
from kitchen.value import Refusal

_USUAL_HOUR = {"": 9, "morning": 9, "lunch": 12, "afternoon": 16, "evening": 19, "night": 22}
_SMALL_HOURS = range(1, 6)  # nobody means these before dawn unless they say so
_DARK = ("evening", "night")
_MOST_DAYS = 366 * MOST_YEARS_AHEAD

_Number = Fraction | int


@dataclass(frozen=True, slots=True)
class Moment:
    """`data/<language>/grammar/when.toml` sets these fields, or those that `moment_of` makes them from."""

    wait: dt.timedelta | None = None  # from now, as a stopwatch counts
    days: _Number | None = None  # from today, as a calendar counts
    weeks: _Number | None = None
    months: _Number | None = None
    date: dt.date | None = None
    monthday: _Number | None = None
    weekdays: Sequence[int] = ()
    ordinal: int = 0  # the first, second or last (-1) day or weekday of a month
    following: bool = False  # "next Friday" is never today
    part: str = ""  # of the day
    hour: _Number | None = None
    minute: _Number = 0
    before: _Number = 0  # minutes to the hour
    half: str = ""  # "am" or "pm"
    exact: bool = False  # the hour is on a 24-hour clock
    every_days: _Number | None = None
    every_weeks: _Number | None = None
    every_months: _Number | None = None
    too_often: bool = False

    def resolve(self, now: dt.datetime) -> tuple[dt.datetime, Repeat | None]:
        """When it is first due, in UTC, and how it repeats. `now` is in the household's time zone."""
        self._check()
        if self.wait is not None:
            return now.astimezone(dt.UTC) + self.wait, None
        if (self.every_days, self.every_weeks, self.every_months) != (None, None, None):
            repeat = self._repeat(now)
            return repeat.after(now), repeat
        return self._once(now), None

    def day(self, today: dt.date) -> dt.date:
        """The nearest that it may mean, today included."""
        return next(self._days(today))

    def _check(self) -> None:
        if self.too_often or (self.wait and (self.every_days or self.every_weeks or self.every_months)):
            raise Refusal("tasks.too_often")
        if int(self.days or 0) + 7 * int(self.weeks or 0) + 30 * int(self.months or 0) > _MOST_DAYS:
            raise Refusal("tasks.too_far", years=MOST_YEARS_AHEAD)
        ranges = (
            (self.hour, 0, 24),
            (self.minute, 0, 59),
            (self.before, 0, 59),
            (self.monthday, 1, 31),
            (self.days, 0, _MOST_DAYS),
            (self.weeks, 0, _MOST_DAYS),
            (self.months, 0, _MOST_DAYS),
            (self.every_days, 1, 366),
            (self.every_weeks, 1, 52),
            (self.every_months, 1, 12),
        )
        if any(number is not None and (number % 1 or not least <= number <= most) for number, least, most in ranges):
            raise Refusal("tasks.no_such_time")

    def _once(self, now: dt.datetime) -> dt.datetime:
        today = now.date()
        if self.part in _DARK and now.hour in (0, *_SMALL_HOURS) and self.days == 0 and self.hour in _SMALL_HOURS:
            today -= dt.timedelta(1)  # at one in the morning, "tonight at 3" is the night that is under way
        due = now
        for day in self._days(today):
            for since_midnight in self._times(may_be_later=day == today and not self.weekdays):
                wall = dt.datetime.combine(day, dt.time()) + since_midnight
                if (due := on_the_clock(wall.date(), wall.time(), now.tzinfo)) > now:
                    return due
        if self.hour is None and due.astimezone(now.tzinfo).date() == today:
            return now.astimezone(dt.UTC) + dt.timedelta(hours=1)  # "tonight", said at nine
        return due

    def _repeat(self, now: dt.datetime) -> Repeat:
        at = (dt.datetime.combine(now, dt.time()) + self._times(may_be_later=False)[0]).time()
        days = self._days(now.date())
        start = next((day for day in days if on_the_clock(day, at, now.tzinfo) > now), self.date or now.date())
        if self.every_months:
            weekdays = frozenset(self.weekdays if self.ordinal else ())
            return Repeat(start=start, at=at, months=int(self.every_months), weekdays=weekdays, ordinal=self.ordinal)
        if self.weekdays and (self.every_weeks or 1) == 1:
            return Repeat(start=start, at=at, weekdays=frozenset(self.weekdays))
        if not self.every_days and not self.weekdays and (self.days, self.date) == (None, None):
            start = now.date()  # "every week" keeps today's weekday
        return Repeat(start=start, at=at, days=int(self.every_days or 7 * (self.every_weeks or 1)))

    def _days(self, today: dt.date) -> Iterator[dt.date]:
        """The days that it may mean, the nearest first."""
        if self.date:
            return iter([self.date])
        day = _months_on(today, int(self.months or 0)) + dt.timedelta(int(self.days or 0), weeks=int(self.weeks or 0))
        if self.weekdays and self.weeks:
            return iter([day + dt.timedelta(self.weekdays[0] - day.weekday())])
        if (self.days, self.weeks, self.months) != (None, None, None):
            return iter([day])
        ahead = (today + dt.timedelta(days) for days in count(self.following))
        if self.ordinal:
            return (day for day in ahead if is_the(self.ordinal, day, self.weekdays))
        if self.monthday:
            return (day for day in ahead if day.day == self.monthday)
        return (day for day in ahead if not self.weekdays or day.weekday() in self.weekdays)

    def _times(self, *, may_be_later: bool) -> list[dt.timedelta]:
        """Since midnight, the likelier first: said at three in the afternoon, "at 8" is this evening."""
        if self.hour is None:
            return [dt.timedelta(hours=_USUAL_HOUR[self.part])]
        hour = int(self.hour)
        if self.half and hour <= 12:
            small_hours = self.half == "am" and self.part in _DARK
            hours = [hour % 12 + 12 * (self.half == "pm") + 24 * small_hours]
        elif (self.part in _DARK and hour in (0, 1, 2, 3, 12)) or (self.part == "night" and hour < 6):
            hours = [24 + hour % 12]
        elif self.part == "morning":
            hours = [hour % 12 if hour <= 12 else hour]
        elif self.part == "lunch":
            hours = [hour + 12 * (hour in _SMALL_HOURS)]
        elif self.part:
            hours = [hour + 12 * (hour < 12)]
        elif self.exact or not 1 <= hour < 12:
            hours = [hour]
        elif hour in _SMALL_HOURS or (self.before and hour - 1 in _SMALL_HOURS):
            hours = [hour + 12]
        else:
            hours = [hour, hour + 12] if may_be_later else [hour]
        return [dt.timedelta(hours=hour, minutes=int(self.minute - self.before)) for hour in hours]


Snooze = Literal["soon", "hour", "tomorrow"]
SNOOZES: dict[Snooze, Moment] = {
    "soon": Moment(wait=dt.timedelta(minutes=10)),
    "hour": Moment(wait=dt.timedelta(hours=1)),
    "tomorrow": Moment(days=1),
}


def _months_on(day: dt.date, months: int) -> dt.date:
    """The same day of a later month, or its last."""
    year, month = divmod(day.year * 12 + day.month + months, 12)
    last = dt.date(year, month + 1, 1) - dt.timedelta(1)
    return last.replace(day=min(day.day, last.day))

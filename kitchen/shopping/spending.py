"""What the shopping cost, by week and by shop."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from kitchen.value import Value

MOST_TRIPS = 1000
LARGEST_TOTAL = 1_000_000


class Trip(Value):
    """A total that was told without its lines."""

    day: date
    total: Annotated[Fraction, Field(gt=0, le=LARGEST_TOTAL)]
    shop: str = Field("", max_length=80)


@dataclass(frozen=True, slots=True)
class Spending:
    by_week: Mapping[date, Fraction]  # by Monday, the latest first
    by_shop: Mapping[str, Fraction]  # the largest first; "" is no shop that was named

    @property
    def total(self) -> Fraction:
        return sum(self.by_week.values(), Fraction(0))


def spending(trips: Iterable[Trip], priced: Mapping[date, Fraction], since: date) -> Spending:
    """The prices of a day's foods are taken to be part of that day's totals, so nothing counts twice."""
    weeks, shops, rest = defaultdict[date, Fraction](Fraction), defaultdict[str, Fraction](Fraction), dict(priced)
    sums = [(trip.day, trip.shop, trip.total) for trip in trips]
    for day, _, total in sums:
        rest[day] = rest.get(day, Fraction(0)) - total
    for day, shop, total in (*sums, *((day, "", total) for day, total in rest.items())):
        if day >= since and total > 0:
            weeks[day - timedelta(days=day.weekday())] += total
            shops[shop] += total
    return Spending(dict(sorted(weeks.items(), reverse=True)), dict(sorted(shops.items(), key=lambda pair: -pair[1])))

"""Choosing a dish for each day: fill the days in turn, then choose again for a few at a time while that helps."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from kitchen.food import FoodId
from kitchen.plan.larder import Larder, Use
from kitchen.plan.options import Filling, Option, Slot

_THIN_KCAL, _FULL_KCAL, _HEAVY_KCAL, _FULL_PROTEIN, _FULL_GREENS = 400, 500, 850, 22, 150  # a serving
# Points: for being full of each; for each extra that goes in; against a fallback dish.
_FILLING, _PROTEIN, _GREENS, _EXTRA, _PLAIN = 18.0, 4.0, 6.0, 0.5, 14.0
_SNACK = 0.15  # against each kcal by which it is thin
# Points against two dinners that share a dish, a kind of dish or a main food, and how much worse on days in a row.
_SAME_DISH, _SAME_KIND, _SAME_FOOD, _IN_A_ROW = 300.0, 3.0, 2.5, 2.5
_SHORTLIST, _RETRIES = 36, 10


@dataclass(frozen=True, slots=True)
class Choice:
    """A dinner as the search sees it."""

    dish: str
    kind: str
    fillings: tuple[tuple[Slot, Filling], ...]
    merit: float = 0
    option: Option | None = None  # None for a meal that stays as it is


Week = dict[int, Choice]  # by days from today


class Search:
    def __init__(self, larder: Larder, options: Mapping[int, Sequence[Option]], leaning: Mapping[str, float]) -> None:
        """`options` are those of each day to fill; `leaning` is the points that a dish starts with."""
        self._larder, self._options, self._leaning = larder, options, leaning
        self._shortlists: dict[int, list[Option]] = {}

    def best(self, fixed: Week, chance: random.Random) -> Week:
        """The same work for the same week, however busy the machine is."""
        days = sorted(self._options)
        week = self._reordered(self._refilled(fixed, days))
        if len(days) > 1:
            pairs = list(combinations(days, 2))
            retries = [chance.sample(pair, 2) for pair in chance.sample(pairs, min(len(pairs), _RETRIES))]
            for again in (*([day] for day in days), *retries):
                week = min(week, self._refilled(week, again), key=self.cost)
        return self._reordered(week)

    def cost(self, week: Week) -> float:
        foods = sum(self._larder.cost(food, uses) for food, uses in _uses(week).items())
        sameness = 0.0
        for day, choice in week.items():
            met = _met({other: week[other] for other in week if other < day}, day)
            sameness += sum(met.get(trait, 0) for trait in _traits(choice))
        return foods + sameness - sum(choice.merit for choice in week.values())

    def ranked(self, week: Week, day: int, options: Iterable[Option]) -> list[Choice]:
        """Each option at its best beside the week's other meals; the one that adds least to the cost first."""
        evening = _Evening(self._larder, week, day)
        found = (evening.choice(option, self._leaning.get(option.dish, 0)) for option in options)
        return [choice for _, choice in sorted(filter(None, found), key=lambda entry: entry[0])]

    def _refilled(self, week: Week, days: Sequence[int]) -> Week:
        week = {day: choice for day, choice in week.items() if day not in days}
        for day in days:
            ranked = self.ranked(week, day, self._shortlists.get(day, self._options[day]))
            self._shortlists.setdefault(day, [choice.option for choice in ranked[:_SHORTLIST] if choice.option])
            if ranked:
                week[day] = ranked[0]
        return week

    def _reordered(self, week: Week) -> Week:
        for one, other in combinations([day for day in self._options if day in week], 2):
            if self._options[one] is self._options[other]:
                week = min(week, week | {one: week[other], other: week[one]}, key=self.cost)
        return week


class _Evening:
    """One day, with the others as they stand. Dishes share most of their parts, so each is priced once."""

    def __init__(self, larder: Larder, week: Week, day: int) -> None:
        self._larder, self._day, self._uses, self._met = larder, day, _uses(week), _met(week, day)
        self._offers: dict[Slot, list[tuple[float, Filling]]] = {}

    def choice(self, option: Option, leaning: float) -> tuple[float, Choice] | None:
        chosen: dict[FoodId, tuple[Slot, Filling]] = {}
        cost = self._met.get(f"dish:{option.dish}", 0) + self._met.get(f"kind:{option.kind}", 0)
        kcal = protein = greens = 0.0
        merit = leaning - _PLAIN * option.plain
        for slot in option.slots:
            for offer in self._offers.get(slot) or self._priced(slot):
                if offer[1].food not in chosen:
                    break
            else:
                if slot.optional or option.own:
                    continue
                return None
            price, one = offer
            if slot.optional:
                more = _plate(kcal + one.kcal, protein + one.protein, greens + one.greens)
                if more - _plate(kcal, protein, greens) + _EXTRA <= price:
                    continue
                merit += _EXTRA
            chosen[one.food] = slot, one
            kcal, protein, greens = kcal + one.kcal, protein + one.protein, greens + one.greens
            cost, merit = cost + price - one.oddness, merit - one.oddness
        merit += _plate(kcal, protein, greens)
        return cost - merit, Choice(option.dish, option.kind, tuple(chosen.values()), merit, option)

    def _priced(self, slot: Slot) -> list[tuple[float, Filling]]:
        offers = [(self._price(one), one) for one in slot.fillings]
        if len(offers) > 1:
            offers.sort(key=lambda offer: offer[0] - offer[1].kcal * _FILLING / _FULL_KCAL / 2)
        self._offers[slot] = offers
        return offers

    def _price(self, one: Filling) -> float:
        if one.free:
            return 0
        use, others, cost = Use(self._day, one.grams, one.least, one.most), self._uses.get(one.food), self._larder.cost
        if others:
            price = cost(one.food, tuple(sorted((*others, use)))) - cost(one.food, others)
        else:
            price = cost(one.food, (use,))
        return price + one.oddness + self._met.get(one.theme, 0)


def _plate(kcal: float, protein: float, greens: float) -> float:
    """How much of a dinner a serving is."""
    if kcal < _FULL_KCAL:
        points = _FILLING * kcal / _FULL_KCAL - (_SNACK * (_THIN_KCAL - kcal) if kcal < _THIN_KCAL else 0)
    else:
        points = _FILLING if kcal < _HEAVY_KCAL else _FILLING * (2 - kcal / _HEAVY_KCAL)
    points += _PROTEIN if protein > _FULL_PROTEIN else _PROTEIN * protein / _FULL_PROTEIN
    return points + (_GREENS if greens > _FULL_GREENS else _GREENS * greens / _FULL_GREENS)


def _uses(week: Week) -> dict[FoodId, tuple[Use, ...]]:
    uses: dict[FoodId, tuple[Use, ...]] = {}
    for day in sorted(week):
        for _, one in week[day].fillings:
            if not one.free:
                uses[one.food] = (*uses.get(one.food, ()), Use(day, one.grams, one.least, one.most))
    return uses


def _traits(choice: Choice) -> dict[str, float]:
    traits = {one.theme: _SAME_FOOD for _, one in choice.fillings if one.theme}
    return traits | {f"dish:{choice.dish}": _SAME_DISH} | ({f"kind:{choice.kind}": _SAME_KIND} if choice.kind else {})


def _met(week: Week, day: int) -> dict[str, float]:
    """The points against having on this day each thing that the other days have."""
    met: dict[str, float] = {}
    for other, choice in week.items():
        for trait, points in _traits(choice).items():
            met[trait] = met.get(trait, 0) + points * (_IN_A_ROW if abs(other - day) == 1 else 1)
    return met

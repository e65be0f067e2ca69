"""What a household has cooked, and how it was liked."""

from collections.abc import Mapping, MutableMapping
from datetime import date, datetime, timedelta
from enum import StrEnum

from pydantic import AwareDatetime

from kitchen.cookbook.wish import Wish
from kitchen.recall.terms import stem, stems
from kitchen.recipe import MealKind
from kitchen.value import Value

TOO_SOON = timedelta(days=14)  # for a dish to come again unasked
_JUST_HAD = timedelta(days=3)  # even for a wish that it would meet
_LATEST_KEPT = 30
_RATED_KEPT = 200


class Liking(StrEnum):
    """From worst to best."""

    FLOP = "flop"
    FINE = "fine"
    LOVED = "loved"


class Dinner(Value):
    at: AwareDatetime  # by the household's clock
    title: str
    dish: str = ""  # empty for the Chef's
    entry: str | None = None  # in the ledger
    likings: Mapping[str, Liking] = {}  # by person
    kind: MealKind = MealKind.DINNER

    @property
    def liking(self) -> Liking | None:
        """One person's flop is the table's."""
        return next((one for one in (Liking.FLOP, Liking.LOVED, Liking.FINE) if one in self.likings.values()), None)

    @property
    def names(self) -> list[str]:
        return [name for name in (self.dish, self.title) if name]

    def is_asked_for(self, wish: Wish) -> bool:
        return is_named_in(self.title, wish)


def is_named_in(title: str, wish: Wish) -> bool:
    """By most of its words: "la frittata di zucchine", but not "zucchine" or "niente frittata di zucchine"."""
    wanted, words = {stem(word) for words in wish.wanted.stems.values() for word in words}, set(stems(title))
    return 2 * len(words & wanted) > len(words)


class DinnerLog:
    def __init__(self, dinners: MutableMapping[str, Dinner]) -> None:
        self.dinners = dinners  # by the id of the card

    def in_order(self) -> list[Dinner]:
        return sorted(self.dinners.values(), key=lambda dinner: dinner.at)

    def add(self, dinners: Mapping[str, Dinner]) -> None:
        """Of the older dinners only the last verdict on each dish is kept, and a flop longest."""
        self.dinners.update(dinners)
        verdicts = sorted(self._verdicts(), key=lambda dinner: (dinner.liking is Liking.FLOP, dinner.at))
        latest = self.in_order()
        fortnight = [dinner for dinner in latest[-_RATED_KEPT:] if latest[-1].at - dinner.at <= TOO_SOON]
        kept = {*map(id, latest[-_LATEST_KEPT:] + fortnight + verdicts[-_RATED_KEPT:])}
        for card in [card for card, dinner in self.dinners.items() if id(dinner) not in kept]:
            del self.dinners[card]

    def rate(self, card: str, person: str, liking: Liking) -> None:
        dinner = self.dinners[card]
        self.dinners[card] = dinner.but(likings={**dinner.likings, person: liking})

    def strike(self, entry: str) -> None:
        """A dinner whose entry was undone was never cooked."""
        for card in [card for card, dinner in self.dinners.items() if dinner.entry == entry]:
            del self.dinners[card]

    def forget(self, person: str) -> None:
        for card, dinner in list(self.dinners.items()):
            if person in dinner.likings:
                self.dinners[card] = dinner.but(
                    likings={who: it for who, it in dinner.likings.items() if who != person}
                )

    def recent(self, now: datetime) -> list[Dinner]:
        return [dinner for dinner in self.in_order() if now - dinner.at < _JUST_HAD]

    def lately(self, today: date) -> list[str]:
        """The names of the last two weeks' dishes, the latest last."""
        return [name for dinner in self.in_order() if today - dinner.at.date() <= TOO_SOON for name in dinner.names]

    def judged(self, liking: Liking) -> list[Dinner]:
        return [dinner for dinner in self._verdicts() if dinner.liking is liking]

    def _verdicts(self) -> list[Dinner]:
        latest = {dinner.dish or dinner.title.casefold(): dinner for dinner in self.in_order() if dinner.likings}
        return list(latest.values())

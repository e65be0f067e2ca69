"""Eight weeks of a household that logs only its shopping and dinners: `python -m benchmarks.usual`."""

import argparse
import random
import statistics
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime, time, timedelta
from fractions import Fraction

from benchmarks.cookbook import TODAY
from kitchen import catalogue, cookbook
from kitchen.food import FoodId
from kitchen.ledger import Entry, Reason
from kitchen.lot import Item, Lot
from kitchen.pantry import Pantry
from kitchen.plan.larder import grams_of
from kitchen.plan.reserving import set_aside, stocked
from kitchen.quantity import Quantity
from kitchen.recipe import Order
from kitchen.shopping.packs import enough_for
from kitchen.stock import doubts, watch
from kitchen.stock.usual import MOST_GUESSED, Guess, Habits, make_so, past_saving

DAYS = 56
# What one person eats a day without a recipe, in the unit of the food's pack. Model-labelled.
HABITS = {
    "milk": 200, "coffee": 12, "sliced_bread": 60, "banana": 70, "apple": 90, "yogurt": 70, "biscuit": 25, "butter": 8,
    "jam": 10, "cereal": 25, "orange_juice": 100, "tea": 1.5, "ham": 15, "cheddar": 15, "orange": 70, "cracker": 12,
}  # fmt: skip


@dataclass
class Day:
    """What happened, whatever the books say."""

    day: date
    bought: list[Item]
    cooked: list[Item]
    truth: dict[FoodId, float]  # grams, that night


def live(seed: int) -> tuple[list[Day], set[FoodId]]:
    """A weekly shop tops up ten habits, and half of those that run out are fetched. Old food is binned in silence."""
    chance, pantry, days = random.Random(seed), Pantry(), []
    order = Order(TODAY, "en", chance.choice((1, 2, 2, 3, 4)), 30, 2, will_shop=True)
    habits = chance.sample(sorted(HABITS), 10)
    rates = {FoodId(food): HABITS[food] * order.servings * chance.lognormvariate(0, 0.3) for food in habits}
    fetched, patience, shopping_day = chance.sample(sorted(rates), 5), chance.randrange(1, 6), chance.randrange(7)
    repertoire = chance.sample([dish for dish in cookbook.dishes().values() if dish.suits(order)], 20)
    for day in (TODAY + timedelta(days=ahead) for ahead in range(DAYS + 1)):
        for lot in list(pantry.lots.values()):
            if lot.expires and (day - lot.expires).days > (0 if lot.use_by else patience):
                pantry.replace(lot, None)
        wanted, to_next_shop = [], 7 - (day.weekday() - shopping_day) % 7
        for food, rate in rates.items():
            if day == TODAY or to_next_shop == 7 or (food in fetched and food not in pantry):
                need = _of(food, rate * to_next_shop * chance.uniform(0.9, 1.3))
                wanted += [Item(food=food, quantity=short.missing) for short in pantry.shortages([need])]
        recipe = cookbook.fit(chance.choice(repertoire), pantry, replace(order, today=day))
        cooked = stocked(recipe.ingredients if recipe else (), order)
        wanted += [Item(food=short.food, quantity=short.missing) for short in pantry.shortages(cooked, day)]
        bought = [item.but(quantity=enough_for(catalogue.food(item.food), item.quantity)) for item in wanted]
        pantry.add(bought, day)
        set_aside(cooked, pantry, day)
        set_aside([_of(food, rate * chance.gammavariate(4, 1 / 4)) for food, rate in rates.items()], pantry, day)
        days.append(Day(day, bought, cooked, _grams(pantry.lots.values())))
    return days, set(rates)


@dataclass
class Books:
    """Ubaldo's side. With no `predicts`, the note and the check go by dates alone."""

    predicts: bool
    taps: int  # a week
    pantry: Pantry = field(default_factory=Pantry)
    ledger: list[Entry] = field(default_factory=list)
    seen: dict[str, date] = field(default_factory=dict)
    counted: dict[FoodId, date] = field(default_factory=dict)
    told: frozenset[str] = frozenset()
    notes: list[date] = field(default_factory=list)

    def keep(self, today: Day) -> None:
        day = today.day
        self.pantry.add(today.bought, day)
        self._sign(Reason.BOUGHT, day)
        self._note(day)
        set_aside(today.cooked, self.pantry, day)
        self._sign(Reason.COOKED, day)

    def check(self, today: Day) -> None:
        """Every tap is truthful. Those that the reckoning does not need go to the check by lot."""
        day, taps = today.day, self.taps
        guesses = self._habits(day).guesses()[:MOST_GUESSED] if self.predicts else []
        if any(guess.is_news for guess in guesses):
            taps -= 1
            while taps and (wrong := [one for one in guesses if _off(one, today.truth) > 1 / 4]):
                worst = max(wrong, key=lambda one: _off(one, today.truth))
                is_more = grams_of(worst.left.food, worst.left.quantity) < today.truth.get(worst.left.food, 0)
                guesses[guesses.index(worst)], taps = worst.nudged(up=is_more), taps - 1
            for guess in guesses:
                make_so(guess.moves(), self.pantry)
                self.counted[guess.left.food] = day
            self._sign(Reason.COUNTED, day)
            for lot in past_saving(self.pantry, day, guesses):
                self.pantry.replace(lot, None)
            self._sign(Reason.WASTED, day)
        known = doubts.last_touched(self.ledger)
        known |= {lot: max(seen, known.get(lot, seen)) for lot, seen in self.seen.items()}
        for lot in doubts.doubtful(self.pantry, known, day, is_asked_for=False)[:taps]:
            newer = self.pantry.lots_of(lot.food)
            rest = today.truth.get(lot.food, 0) - _grams(newer[newer.index(lot) + 1 :]).get(lot.food, 0)
            share = rest / (grams_of(lot.food, lot.quantity) or 1)
            self.pantry.replace(lot, lot if share > 0.75 else doubts.halved(lot) if share > 0.1 else None)
            self.seen[lot.id] = day
        self._sign(Reason.COUNTED, day)

    def _note(self, day: date) -> None:
        if not self.predicts:  # as a date comes near, and again on the day
            lots = watch.to_save(self.pantry, day)
            self.notes += [day] * any(lot.id not in self.told or lot.expires == day for lot in lots)
            self.told = frozenset(lot.id for lot in lots)
        elif lots := watch.news(watch.untold(self.pantry, day, self.told), day):
            lots = watch.news(lots, day, self._habits(day).guesses())
            self.notes += [day] * bool(lots)
            self.told |= {*map(watch.as_told, lots)}

    def _habits(self, day: date) -> Habits:
        return Habits(self.pantry, self.ledger, datetime.combine(day, time(23), UTC), {}, self.counted)

    def _sign(self, reason: Reason, day: date) -> None:
        at, moves = datetime.combine(day, time(18), UTC), tuple(self.pantry.moves)
        self.ledger.append(Entry(id=str(len(self.ledger)), at=at, person="", name="", reason=reason, moves=moves))
        self.pantry.moves.clear()


def _of(food: FoodId, amount: float) -> Item:
    pack = catalogue.food(food).pack
    assert pack
    return Item(food=food, quantity=Quantity.of(Fraction(max(1, round(amount))), pack.unit))


def _grams(lots: Iterable[Lot]) -> dict[FoodId, float]:
    grams: dict[FoodId, float] = {}
    for lot in lots:
        grams[lot.food] = grams.get(lot.food, 0) + grams_of(lot.food, lot.quantity)
    return grams


def _off(guess: Guess, truth: dict[FoodId, float]) -> float:
    said, there = grams_of(guess.left.food, guess.left.quantity), truth.get(guess.left.food, 0)
    return abs(said - there) / there if there else float(said > 0)


def _right(books: Books, truth: dict[FoodId, float], among: set[FoodId] | None = None) -> float:
    """Of the foods that are in the house or in the books; or of those `among`, where none in both is right."""
    said = _grams(books.pantry.lots.values())
    foods = among or said.keys() | truth.keys()
    return statistics.mean(abs(said.get(food, 0) - truth.get(food, 0)) <= truth.get(food, 0) / 4 for food in foods)


def measure(days: list[Day], habits: set[FoodId], predicts: bool, taps: int) -> Iterator[tuple[str, float]]:
    books = Books(predicts, taps)
    for today in days:
        books.keep(today)
        ahead = (today.day - TODAY).days
        if ahead == DAYS - 3:
            yield "foods within a quarter, three days before the last check", _right(books, today.truth)
        if ahead and ahead % 7 == 6:
            books.check(today)
        if ahead == DAYS - 1:
            yield "foods within a quarter, after the last check", _right(books, today.truth)
            yield "the ten habits alone", _right(books, today.truth, habits)
            off = (abs(_grams(books.pantry.lots_of(food)).get(food, 0) - today.truth.get(food, 0)) for food in habits)
            yield "kg by which those are out", sum(off) / 1000
    yield "days with a note, of the last 28", sum((days[-1].day - day).days < 28 for day in books.notes)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--households", type=int, default=60)
    parser.add_argument("--first-seed", type=int, default=0)
    asked = parser.parse_args()
    lives = [live(seed) for seed in range(asked.first_seed, asked.first_seed + asked.households)]
    for predicts, taps in ((False, 5), (True, 1), (True, 5)):
        print("with the usual" if predicts else "by dates alone", f"at {taps} taps a week")
        results = [dict(measure(*life, predicts, taps)) for life in lives]
        for name in results[0]:
            values = [result[name] for result in results]
            margin = 2 * statistics.stdev(values) / len(values) ** 0.5
            print(f"  {name}: {statistics.mean(values):.2f} ± {margin:.2f}")


if __name__ == "__main__":
    main()

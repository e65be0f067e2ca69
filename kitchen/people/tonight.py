"""What is said of one dinner, and forgotten with it."""

from kitchen.restrictions import Diet
from kitchen.value import Refusal, Value

MOST_DINERS = 30
MOST_MINUTES = 480
LONGEST_WISH = 200
USUAL_MINUTES = (15, 30, 45, 60)
# Each rules out all that those before it do.
STRICTNESS = (Diet.PESCATARIAN, Diet.VEGETARIAN, Diet.VEGAN)


class Tonight(Value):
    """None is "not said": then as many dine as are at the table, in the house's minutes."""

    diners: int | None = None
    minutes: int | None = None
    diets: frozenset[Diet] = frozenset()
    wish: str = ""

    def changed(self, change: "DinnerChange", at_table: int) -> "Tonight":
        """One change keeps the rest; a change with one bad number changes nothing."""
        diners = self.diners if change.diners is None else change.diners
        if change.add_diners:
            diners = (at_table if diners is None else diners) + change.add_diners
        if diners is not None and not 1 <= diners <= MOST_DINERS:
            raise Refusal("tonight.too_few" if diners < 1 else "tonight.too_many", most=MOST_DINERS)
        replaced = frozenset(STRICTNESS if change.diets.intersection(STRICTNESS) else ())
        return Tonight(
            diners=diners,
            minutes=self.minutes if change.minutes is None else checked_minutes(change.minutes),
            diets=(self.diets - change.drop_diets - replaced) | change.diets,
            wish=self.wish if change.wish is None else " ".join(change.wish.split())[:LONGEST_WISH],
        )


class DinnerChange(Value):
    """What one sentence, tap or tool call says of tonight."""

    diners: int | None = None
    add_diners: int = 0  # negative where some will not come
    minutes: int | None = None
    diets: frozenset[Diet] = frozenset()
    drop_diets: frozenset[Diet] = frozenset()
    wish: str | None = None

    def then(self, later: "DinnerChange") -> "DinnerChange":
        """Both, in the order they were said."""
        return DinnerChange(
            diners=self.diners if later.diners is None else later.diners,
            add_diners=later.add_diners + (self.add_diners if later.diners is None else 0),
            minutes=self.minutes if later.minutes is None else later.minutes,
            diets=(self.diets - later.drop_diets) | later.diets,
            drop_diets=self.drop_diets | later.drop_diets,
            wish=self.wish if later.wish is None else later.wish,
        )


def checked_minutes(minutes: int) -> int:
    if not 1 <= minutes <= MOST_MINUTES:
        raise Refusal("tonight.no_time" if minutes < 1 else "tonight.too_long", hours=MOST_MINUTES // 60)
    return minutes

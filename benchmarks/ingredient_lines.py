"""How many amounts of labelled ingredient lines are read right: `python -m benchmarks.ingredient_lines LINES.tsv`.

The file has the columns `line`, `amount` ("1.5", "6-8" or empty) and `unit`. Lines that are not right are printed.
"""

import argparse
import csv
from collections import Counter
from pathlib import Path
from time import perf_counter

from kitchen.food import OWN
from kitchen.grammar.lines import read_line
from kitchen.quantity import Quantity

# Written apart from the grammar's own table, so that a wrong figure there shows here.
UNITS = {
    "pound": (453.6, "g"),
    "ounce": (28.35, "g"),
    "pint": (568.3, "ml"),
    "quart": (946.4, "ml"),
    "cup": (1, "cup"),
    "tablespoon": (1, "tbsp"),
    "teaspoon": (1, "tsp"),
    "dash": (1, "pinch"),
} | {unit: (1, unit) for unit in ("pinch", "clove", "slice", "sprig", "stalk", "bunch")}


def is_right(read: Quantity, amount: str, unit: str) -> bool:
    """The labelled amount, or a range's lower end, in the labelled unit and within 1%."""
    if not amount or read.amount is None:
        return not amount and (read.amount is None or (bool(unit) and read.amount == 1))
    scale, kept_as = UNITS.get(unit, (1, None))
    expected = float(amount.split("-")[0]) * scale
    is_counted = kept_as is None and read.unit in ("piece", "clove", "leaf")
    return (is_counted or read.unit == kept_as) and abs(read.amount - expected) <= expected / 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lines", type=Path)
    with parser.parse_args().lines.open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    readings = [read_line(row["line"], "en") for row in rows]
    started = perf_counter()
    for row in rows:
        read_line(row["line"], "en")
    seconds = perf_counter() - started
    outcomes: Counter[str] = Counter()
    for row, read in zip(rows, readings, strict=True):
        outcome = (
            "unread" if not read else "right" if is_right(read.quantity, row["amount"], row["unit"]) else "differs"
        )
        outcomes[outcome] += 1
        if outcome != "right":
            print(f"{outcome}: {row['line']!r}, labelled {row['amount']} {row['unit']}, read {read and read.quantity}")
    for outcome in ("right", "unread", "differs"):
        print(f"{outcome}: {outcomes[outcome]} of {len(rows)} ({outcomes[outcome] / len(rows):.1%})")
    print(f"foods in the catalogue: {sum(bool(read and not read.food.startswith(OWN)) for read in readings)}")
    print(f"{seconds / len(rows) * 1000:.2f} ms a line")


if __name__ == "__main__":
    main()

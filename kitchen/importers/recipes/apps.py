"""What recipe managers export: JSON, CSV or HTML, each with its own names for the same fields."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from kitchen.importers.recipes.draft import Draft
from kitchen.importers.recipes.ingredients import Fields
from kitchen.importers.recipes.words import minutes_of, minutes_of_all, servings_of
from kitchen.importers.record import Record

_TITLE = ("name", "title", "recipe", "recipe name", "nome", "titolo", "ricetta")
_LINES = ("recipe ingredient", "recipe ingredients", "ingredients", "ingredienti")
_STEPS = (
    "recipe instructions",
    "recipe directions",
    "directions",
    "instructions",
    "method",
    "preparazione",
    "procedimento",
)
_SERVINGS = (
    "recipe servings",
    "servings",
    "serves",
    "recipe yield",
    "yield",
    "quantity",
    "porzioni",
    "dosi",
    "persone",
)
_TOTAL = ("total time", "time", "time required", "duration", "tempo")
_PHASES = (
    ("prep time", "preparation time", "time.prep", "prep"),
    ("perform time", "cook time", "cooking time", "time.cook", "cook"),
)
_HEADER_WITHIN = 10  # rows
_TEMPLATE = re.compile(r"\{\{ ?(?:ingredients\[(\d+)\]\.?(\w*)|scale\(([\d.]+)\)) ?\}\}|\{#[^{}]*#\}")


def draft_of_record(record: Record) -> Draft | None:
    if any(Record(step).has("instruction") for step in record.each("steps")):
        return _tandoor(record)
    is_one = record.has(_LINES[0]) or (record.has(*_TITLE) and record.has(*_LINES) and record.has(*_STEPS))
    return draft_of_fields(record) if is_one else None


def draft_of_fields(record: Record) -> Draft:
    notes = record.each("notes", "recipe notes", "note")
    return Draft(
        title=record.text(*_TITLE),
        lines=[line if isinstance(line, str) else _mealie_line(Record(line)) for line in record.each(*_LINES)],
        steps=[step if isinstance(step, str) else Record(step).text("text") for step in record.each(*_STEPS)],
        servings=servings_of(record.text(*_SERVINGS)),
        minutes=minutes_of(record.text(*_TOTAL)) or minutes_of_all(*(record.text(*names) for names in _PHASES)),
        tip=" ".join(note if isinstance(note, str) else Record(note).text("text") for note in notes),
        source=record.text("org url", "source url", "source.url", "url", "original link", "recipe source", "source"),
    )


def drafts_of_table(text: str) -> list[Draft]:
    """A recipe in each row, as Plan to Eat and My Recipe Box have them; none where the table is another."""
    for separator in ",;\t":
        rows = csv.reader(io.StringIO(text), delimiter=separator)
        with suppress(csv.Error):
            for header in islice(rows, _HEADER_WITHIN):
                if draft_of_record(Record(dict.fromkeys(header))):
                    records = (Record(dict(zip(header, row, strict=False))) for row in rows if "".join(row).strip())
                    return list(map(draft_of_fields, records))
    return []


def recipes_of_backup(tables: Record) -> Iterator[Record]:
    """Mealie's backup is its database, a list of rows for each table."""
    names = {
        row.text("id"): row.text("name")
        for table in ("ingredient_foods", "ingredient_units")
        for row in map(Record, tables.each(table))
    }
    parts: dict[tuple[str, str], list[object]] = {}
    for table in ("recipes_ingredients", "recipe_instructions"):
        rows = (row for row in tables.each(table) if isinstance(row, dict))
        for row in sorted(rows, key=lambda row: Record(row).text("position").zfill(6)):
            links = {field: names.get(Record(row).text(f"{field}_id")) for field in ("food", "unit")}
            parts.setdefault((table, Record(row).text("recipe_id")), []).append(row | links)
    for row in tables.each("recipes"):
        if isinstance(row, dict):
            key = Record(row).text("id")
            ingredients, steps = parts.get(("recipes_ingredients", key)), parts.get(("recipe_instructions", key))
            yield Record(row | {"recipe_ingredient": ingredients, "recipe_instructions": steps})


def _mealie_line(line: Record) -> str | Fields:
    amount, unit, note = line.number("quantity"), line.named("unit"), line.text("note")
    if food := line.named("food") or line.named("referenced_recipe"):
        return Fields(amount, unit, food, note)
    # A line that Mealie never parsed is whole in its note, beside a quantity of 1 that means nothing.
    if note and (unit or (amount != 1 and not re.search(r"\d", note))):
        return Fields(amount, unit, note)
    return note or line.text("original_text")


def _tandoor(record: Record) -> Draft:
    steps = [Record(step) for step in record.each("steps")]
    lines = [line for step in steps for line in map(Record, step.each("ingredients")) if not line.get("is_header")]
    times = [record.text("working_time"), record.text("waiting_time")], [step.text("time") for step in steps]
    minutes = max(minutes_of_all(*each) or 0 for each in times)
    return replace(
        draft_of_fields(record), lines=[*map(_tandoor_line, lines)], steps=[*map(_filled, steps)], minutes=minutes
    )


def _tandoor_line(line: Record) -> str | Fields:
    if not line.named("food"):
        return line.text("original_text", "note")
    amount = "" if line.get("no_amount") else line.number("amount")
    return Fields(amount, line.named("unit"), line.named("food"), line.text("note"))


def _filled(step: Record) -> str:
    """A step may hold templates: `{{ ingredients[0].amount }}`, `{{ scale(100) }}`."""
    lines = {str(at): _tandoor_line(Record(line)) for at, line in enumerate(step.each("ingredients"))}

    def filled(found: re.Match[str]) -> str:
        if not isinstance(line := lines.get(found[1], ""), Fields):
            return found[3] or line[:100]
        return {"amount": line.number, "unit": line.unit, "note": line.note}.get(found[2], line.food)[:100]

    return _TEMPLATE.sub(filled, step.text("instruction"))

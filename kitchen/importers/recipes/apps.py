"""The JSON of Paprika, Mealie and Tandoor."""

import re
from collections.abc import Iterator

from kitchen.importers.recipes.draft import Draft
from kitchen.importers.recipes.ingredients import Fields
from kitchen.importers.recipes.words import minutes_of, minutes_of_all, servings_of
from kitchen.importers.record import Record


def draft_of_record(record: Record) -> Draft | None:
    if "recipe_ingredient" in record:
        return _mealie(record)
    if "steps" in record and (
        "working_time" in record or any("instruction" in Record(s) for s in record.each("steps"))
    ):
        return _tandoor(record)
    return _paprika(record) if "ingredients" in record and "name" in record and "directions" in record else None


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


def _paprika(record: Record) -> Draft:
    return Draft(
        title=record.text("name"),
        lines=[line for line in record.each("ingredients") if isinstance(line, str)],
        steps=[step for step in record.each("directions") if isinstance(step, str)],
        servings=servings_of(record.text("servings")),
        minutes=_minutes(record),
        tip=record.text("notes"),
        source=record.text("source_url", "source"),
    )


def _mealie(record: Record) -> Draft:
    return Draft(
        title=record.text("name"),
        lines=[
            line if isinstance(line, str) else _mealie_line(Record(line)) for line in record.each("recipe_ingredient")
        ],
        steps=[
            step if isinstance(step, str) else Record(step).text("text") for step in record.each("recipe_instructions")
        ],
        servings=servings_of(record.text("recipe_servings", "recipe_yield_quantity", "recipe_yield")),
        minutes=_minutes(record),
        tip=" ".join(Record(note).text("text") for note in record.each("notes")),
        source=record.text("org_url"),
    )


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
    return Draft(
        title=record.text("name"),
        lines=[_tandoor_line(line) for line in lines],
        steps=[_filled(step) for step in steps],
        # Tandoor writes 1 where nobody filled the field in, but it scales by it, so it stands.
        servings=servings_of(record.text("servings")),
        minutes=minutes_of_all(record.text("working_time"), record.text("waiting_time")),
        source=record.text("source_url"),
    )


def _tandoor_line(line: Record) -> str | Fields:
    if not line.named("food"):
        return line.text("original_text", "note")
    amount = "" if line.get("no_amount") else line.number("amount")
    return Fields(amount, line.named("unit"), line.named("food"), line.text("note"))


def _filled(step: Record) -> str:
    """A step may name its ingredients by a template, `{{ ingredients[0] }}`."""
    foods = {str(at): Record(line).named("food") for at, line in enumerate(step.each("ingredients"))}
    template = r"\{\{ ?ingredients\[(\d+)\](?:\.food)? ?\}\}"
    return re.sub(template, lambda found: foods.get(found[1], "")[:100], step.text("instruction"))


def _minutes(record: Record) -> int | None:
    phases = record.text("prep_time"), record.text("perform_time", "cook_time")
    return minutes_of(record.text("total_time")) or minutes_of_all(*phases)

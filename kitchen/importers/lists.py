"""A list with a food on each line, read by the same grammar as a typed message."""

import re
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from kitchen.food import OWN, Place, own_food
from kitchen.grammar import groceries
from kitchen.grammar.amounts import Reason
from kitchen.grammar.groceries import exactly_called
from kitchen.grammar.units import MEASURES
from kitchen.importers import till, words
from kitchen.importers.limits import check_rows
from kitchen.importers.reading import Cause, Doubt, ImportLine, Reading, Unread, quoted
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.names import exact, find
from kitchen.lexicon.qualifiers import is_only_a_note
from kitchen.lexicon.text import tidy
from kitchen.lot import Item
from kitchen.region import cached_by_dialect, dialect_in_use
from kitchen.stock.leftovers import is_leftover

_CAUSES = {
    Reason.NOT_POSITIVE: Cause.AMOUNT,
    Reason.BAD_NUMBER: Cause.AMOUNT,
    Reason.TOO_LARGE: Cause.AMOUNT,
    Reason.UNCLEAR_AMOUNT: Cause.AMOUNT,
    Reason.BAD_DATE: Cause.DATE,
    Reason.NO_FOOD: Cause.NAME,
}
LONGEST_LINE = 4096  # a message's worth, pasted on one line
_ANY_FOOD = "tofu"  # the grammar reads a date only beside a food
_NUMBERED = re.compile(r"\d{1,5}[.)] +(?=\S)")
_CODE = re.compile(r"[{}<>=\\^|~\ufffd]|://")


def read_list(lines: Mapping[int, str], language: str, today: date, place: Place | None = None) -> Reading:
    """A heading such as "Fridge:" places what follows it, and "To buy:" keeps it out of the pantry."""
    read: list[ImportLine] = []
    unread: list[Unread] = []
    is_stock = True
    for number, text in lines.items():
        if _is_heading(text):
            place, is_stock = words.heading_place(text), not words.means("shopping", text)
        elif not is_stock or words.is_gone(text):
            unread.append(
                Unread(source=quoted(text), cause=Cause.NONE_LEFT if is_stock else Cause.NOT_STOCK, row=number)
            )
        elif words.bare(text):
            reading = read_typed(text, language, today)
            read += (it.but(item=it.item.but(place=it.item.place or place)) if place else it for it in reading.lines)
            unread += (it.but(row=number) for it in reading.unread)
        check_rows(len(read) + len(unread))
    return Reading(lines=tuple(read), unread=tuple(unread))


def read_typed(text: str, language: str, today: date) -> Reading:
    if len(text) > LONGEST_LINE or _CODE.search(text):
        return Reading(unread=(Unread(source=quoted(text[:LONGEST_LINE]), cause=Cause.UNCLEAR),))
    numbered = _NUMBERED.match(text)
    found = groceries.read_items(text[numbered.end() :] if numbered else text, language, today)
    source = quoted(text) if len(found.items) == 1 else ""
    return Reading(
        lines=(*(ImportLine(item=item, source=source) for item in found.items), *map(_doubtful, found.doubts)),
        unread=tuple(
            Unread(source=quoted(it.text), cause=_CAUSES.get(it.reason, Cause.UNCLEAR)) for it in found.unread
        ),
    )


def read_name(name: str, language: str, today: date, notes: Sequence[str] = ()) -> ImportLine | None:
    """A cell that holds one food, and perhaps the size of its pack. The cells beside it may make it another."""
    if not (line := _named(name, language, today)):
        return None
    for note in (note for note in notes if not words.means("categories", note)):
        details, changes_food = _note(note, language, today)
        item = line.item.but(**details)
        if food := exact(f"{note} {name}", language) or exact(f"{name} {note}", language):
            line = line.but(item=item.but(food=food, name=""))
        elif changes_food:
            found = find(f"{name} ({note})"[: groceries.LONGEST_NAME], language)
            doubt = {} if found.known else {"doubts": (Doubt.FOOD,), "choices": (item,)}
            line = line.but(item=item.but(food=found.food, name=""), **doubt)
        else:
            line = line.but(item=item)
    return line


@cached_by_dialect
def _note(note: str, language: str, today: date) -> tuple[dict[str, Any], bool]:
    """The date, place and opening that it tells of, and whether it may make another food of one."""
    typed = read_typed(f"{_ANY_FOOD}, {note}", language, today).lines
    said = typed[0].item if len(typed) == 1 else Item(food=own_food(_ANY_FOOD))
    details = {"expires": said.expires, "opened": said.opened, "place": words.place(note) or said.place}
    lexicon = food_words(language)
    is_a_purpose = not lexicon.notes.isdisjoint(lexicon.openings(lexicon.split(note)))  # "for the curry"
    changes_food = not is_a_purpose and not is_only_a_note(lexicon.split(note))
    return {field: value for field, value in details.items() if value}, changes_food


def _named(name: str, language: str, today: date) -> ImportLine | None:
    if food := exactly_called(name, language):
        return ImportLine(item=Item(food=food, name=dialect_in_use.get().worth_keeping(name.lower(), food, language)))
    if is_leftover(food := own_food(name)):
        return ImportLine(item=Item(food=food, use_by=True))
    name = tidy(name)
    if not any(map(str.isalpha, name)) or len(name) > groceries.LONGEST_NAME:
        return None
    if "." in name and (short := till.guess(name, language)).is_whole and not any(map(str.isdigit, name)):
        return ImportLine(item=Item(food=short.foods[0]), doubts=(Doubt.FOOD,) * (len(short.foods) > 1))
    typed = read_typed(name, language, today)
    if len(typed.lines) == 1 and not typed.unread:
        line = typed.lines[0]
        # In "Granny's sauce 2" the number is part of the name.
        if not line.item.food.startswith(OWN) or line.item.quantity.unit in MEASURES or name[0].isdigit():
            return line
    found = find(name, language)
    choices = () if found.known else tuple(Item(food=food) for food in found.suggestions)
    return ImportLine(item=Item(food=found.food), doubts=(Doubt.FOOD,) if choices else (), choices=choices)


def _is_heading(text: str) -> bool:
    is_a_title = words.means("stock", text) or words.means("shopping", text) or words.place(text) is not None
    return is_a_title or text.rstrip("* ").endswith(":") or text.lstrip("#").startswith(" ")


def _doubtful(doubt: groceries.Doubt) -> ImportLine:
    about = Doubt.FOOD if doubt.choices[0].food != doubt.item.food else Doubt.AMOUNT
    return ImportLine(item=doubt.item, source=quoted(doubt.text), doubts=(about,), choices=doubt.choices)

"""A message, read: the actions that it asks for, and the words that are left over."""

from dataclasses import dataclass, field

from kitchen.grammar.breaks import clause_breaks, stands_alone
from kitchen.grammar.phrases import with_its_mark
from kitchen.grammar.splitting import best_split
from kitchen.lexicon.text import tidy
from kitchen.understanding import (
    imports,
    keeping,
    meals,
    pantry,
    people,
    plan,
    recipes,
    shopping,
    sittings,
    table,
    tasks,
    trips,
)
from kitchen.understanding.context import Context
from kitchen.understanding.conversation import answer
from kitchen.understanding.help import bare_answer
from kitchen.understanding.introduction import read_introduction
from kitchen.understanding.readers import Actions, TextReader, by_template
from kitchen.value import Refusal

# The first that finds something has the clause.
_READERS: tuple[TextReader, ...] = (
    answer,
    recipes.pasted,
    sittings.another_meal,
    sittings.several_dishes,
    trips.back_from_the_shop,
    meals.cooked_and_more,
    by_template,
    shopping.long_list,
    recipes.link,
    imports.receipt_or_barcodes,
    people.about_oneself_or_tonight,
    meals.another_dish,
    meals.cooked_by_name,
    table.someone_does_not_eat,
    plan.as_on_a_calendar,
    pantry.everyday_sentence,
    keeping.dated,
    table.children_with_no_names,
    tasks.by_its_words,
    people.forget_what_was_said,
    people.recall,
    bare_answer,
)


@dataclass(slots=True)
class Reading:
    """Every clause is in one of the three."""

    actions: Actions = field(default_factory=list)
    refused: list[tuple[str, Refusal]] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)

    @property
    def is_whole(self) -> bool:
        return not self.unread and bool(self.actions or self.refused)

    def __add__(self, other: "Reading") -> "Reading":
        return Reading(self.actions + other.actions, self.refused + other.refused, self.unread + other.unread)


def understand(text: str, context: Context) -> Reading:
    whole = _reading_of(text, context) or _as_an_introduction(tidy(text.replace("\n", "; ")), context)
    return whole or _clause_by_clause(text, context)


def _clause_by_clause(text: str, context: Context) -> Reading:
    """The longest first, so that "6 uova e 2 mele" stays with its verb."""
    breaks = clause_breaks(text, context.language, context.today)

    def read(start: int, end: int) -> Reading | None:
        clause = text[start:end]
        is_apart = clause != text and stands_alone(clause.strip(), text[:start], context.language, context.today)
        if is_apart and (found := _reading_of(clause.strip(), context)):
            return found
        return None if any(start < at < end for at, _ in breaks) else Reading(unread=[clause])

    reading = sum((one.said for one in best_split(text, breaks, read) or ()), Reading())
    reading.actions = meals.as_one_request(reading.actions, context)
    return reading


def _as_an_introduction(text: str, context: Context) -> Reading | None:
    """With no model to read the rest, what was understood is noted all the same, and the rest is named."""
    if not (found := read_introduction(text, context)):
        return None
    (told, rest), reading = found, Reading()
    for start, end in rest:
        is_apart = stands_alone(clause := text[start:end], text[:start], context.language, context.today)
        other = understand(clause, context) if is_apart else Reading()
        reading += other if other.is_whole else Reading(unread=[clause])
    if not context.has_model:
        told, reading.unread = told.but(left_out=tuple(reading.unread)), []
    reading.actions.append(told)
    return reading


def read_clause(clause: str, context: Context) -> Actions:
    marked = with_its_mark(clause, context.language)
    return next(filter(None, (reader(marked, context) for reader in _READERS)), [])


def _reading_of(clause: str, context: Context) -> Reading | None:
    try:
        return Reading(actions) if (actions := read_clause(clause, context)) else None
    except Refusal as refusal:
        return Reading(refused=[(clause, refusal)])

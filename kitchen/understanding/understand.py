"""A message, read: the actions that it asks for, and the words that are left over."""

from dataclasses import dataclass, field

from kitchen.grammar.breaks import clause_breaks, stands_alone
from kitchen.grammar.phrases import with_its_mark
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


def understand(text: str, context: Context) -> Reading:
    """The longest clause first, so that "6 uova e 2 mele" stays with its verb."""
    reading, start, language, today = Reading(), 0, context.language, context.today
    if _read_into(reading, text, context):
        return reading
    if introduced := _as_an_introduction(tidy(text.replace("\n", "; ")), context):
        return introduced
    breaks = clause_breaks(text, language, today)
    while ahead := [gap for gap in (*breaks, (len(text), len(text))) if gap[0] > start]:
        for end, after in reversed(ahead if start else breaks):
            clause = text[start:end].strip()
            if stands_alone(clause, text[:start], language, today) and _read_into(reading, clause, context):
                start = after
                break
        else:
            reading.unread.append(text[start : ahead[0][0]])
            start = ahead[0][1]
    reading.actions = meals.as_one_request(reading.actions)
    return reading


def _as_an_introduction(text: str, context: Context) -> Reading | None:
    """With no model to read the rest, what was understood is noted all the same, and the rest is named."""
    if not (found := read_introduction(text, context)):
        return None
    (told, rest), reading = found, Reading()
    for start, end in rest:
        is_apart = stands_alone(text[start:end], text[:start], context.language, context.today)
        other = understand(text[start:end], context) if is_apart else Reading(unread=[text[start:end]])
        reading.actions += other.actions if other.is_whole else []
        reading.refused += other.refused if other.is_whole else []
        reading.unread += [] if other.is_whole else [text[start:end]]
    if not context.has_model:
        told, reading.unread = told.but(left_out=tuple(reading.unread)), []
    reading.actions.append(told)
    return reading


def read_clause(clause: str, context: Context) -> Actions:
    marked = with_its_mark(clause, context.language)
    return next(filter(None, (reader(marked, context) for reader in _READERS)), [])


def _read_into(reading: Reading, clause: str, context: Context) -> bool:
    try:
        actions = read_clause(clause, context)
    except Refusal as refusal:
        reading.refused.append((clause, refusal))
        return True
    reading.actions += actions
    return bool(actions)

"""A message, read: the actions that it asks for, and the words that are left over."""

from dataclasses import dataclass, field
from functools import cache

from kitchen.actions.shopping import AddToList, RemoveFromList
from kitchen.food import OWN
from kitchen.grammar.bookings import split_request
from kitchen.grammar.breaks import breaks_in, stands_alone
from kitchen.grammar.phrases import is_a_name, phrases, with_its_mark
from kitchen.understanding.context import Context
from kitchen.understanding.conversation import answer
from kitchen.understanding.readers import Actions, TextReader, read_as
from kitchen.value import Refusal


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
    reading, start = Reading(), 0
    if _read_into(reading, text, context):
        return reading
    breaks = breaks_in(text, context.language)
    if (parts := split_request(text, context.language, context.today)) and text.startswith(parts[0]):
        breaks = sorted({*breaks, (len(parts[0]), text.rfind(parts[1]))})  # "ho due uova cosa cucino"
    while ahead := [gap for gap in (*breaks, (len(text), len(text))) if gap[0] > start]:
        for end, after in reversed(ahead if start else breaks):
            clause = text[start:end].strip()
            if stands_alone(clause, text[:start], context.language, context.today) and _read_into(
                reading, clause, context
            ):
                start = after
                break
        else:
            reading.unread.append(text[start : ahead[0][0]])
            start = ahead[0][1]
    return reading


def _read_into(reading: Reading, clause: str, context: Context) -> bool:
    marked = with_its_mark(clause, context.language)
    try:
        readings = (reader(marked, context) for reader in _sentence_readers())
        actions = next((actions for actions in readings if _is_plausible(actions, context)), [])
    except Refusal as refusal:
        reading.refused.append((clause, refusal))
        return True
    reading.actions += actions
    return bool(actions)


def by_template(text: str, context: Context) -> Actions:
    readings = (read_as(phrase.intent, phrase.slots, context) for phrase in phrases(text, context.language))
    return next((actions for actions in readings if _is_plausible(actions, context)), [])


def _is_plausible(actions: Actions, context: Context) -> bool:
    """An open slot takes the name of a thing, and never the rest of a sentence."""
    named = [thing.line.food for one in actions if isinstance(one, AddToList) for thing in one.things]
    named += [food for one in actions if isinstance(one, RemoveFromList) for food in one.foods]
    strange = (food for food in named if food.startswith(OWN) and not context.shopping.meant(food))
    return bool(actions) and all(is_a_name(food, context.language) for food in strange)


@cache
def _sentence_readers() -> tuple[TextReader, ...]:
    """The first that finds something has the sentence."""
    from kitchen.understanding import help, household, imports, keeping, meals, pantry, people, plan, recipes, sittings, table, tasks  # noqa: A004, I001, E501 # fmt: skip

    return (
        answer,
        keeping.told_late,
        sittings.another_meal,
        sittings.several_dishes,
        by_template,
        household.in_plain_words,
        recipes.link_or_recipe,
        imports.receipt_or_barcodes,
        people.about_oneself_or_tonight,
        meals.cooked_by_name,
        table.someone_does_not_eat,
        plan.as_on_a_calendar,
        pantry.everyday_sentence,
        keeping.dated,
        table.children_with_no_names,
        tasks.by_its_words,
        people.forget_what_was_said,
        people.recall,
        help.bare_answer,
    )

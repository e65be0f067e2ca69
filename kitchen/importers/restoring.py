"""Taking in what an export holds beside its pantry, and telling what of it did not come back."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from kitchen.data import known
from kitchen.ledger import Entry
from kitchen.people.person import MOST_TASKS, Person, is_name
from kitchen.people.preference import Preference
from kitchen.people.task import MOST_YEARS_AHEAD, Task
from kitchen.recall.memory import Memory
from kitchen.value import Refusal, Value, new_id

T = TypeVar("T")
Sections = Mapping[str, Any]

# Fields that mean something only in the household that keeps them.
_LOCAL = frozenset({"id", "entry", "chat", "topic", "number", "likings"})
_TELLS_APART = ("food", "day", "text", "value", "name")  # the items of a list
_AHEAD = timedelta(days=366 * (MOST_YEARS_AHEAD + 1))
_FIRST_YEAR, _LAST_YEAR = 2000, 2100


class Said(Value):
    at: AwareDatetime
    name: str = ""
    text: str
    answer: str = ""

    def memory(self, person: str) -> Memory:
        return Memory.of(self.at, person, self.name, self.text, self.answer)


class Conversation(Value):
    chat: int
    memories: tuple[Said, ...] = ()
    summaries: tuple[Any, ...] = ()
    events: tuple[Any, ...] = ()


def damaged(name: str) -> Refusal:
    return Refusal("file.damaged_section", section=name)


def section(sections: Sections, name: str, kind: type[T], default: T) -> T:
    """One section as a `kind`, or a refusal that names it."""
    if sections.get(name) is None:
        return default
    try:
        return TypeAdapter(kind).validate_python(sections[name])
    except (ValidationError, ZeroDivisionError):
        raise damaged(name) from None


def owner_of(sections: Sections) -> str | None:
    """Whose export it is. None for one that was made in a group, where nothing private is exported."""
    return next(
        (str(one.chat) for one in section(sections, "conversations", list[Conversation], []) if one.chat >= 0), None
    )


def left_behind(brought: Sections, held: Sections) -> dict[str, list[str]]:
    """The sections of an export that a later one, made after the import, does not hold whole.

    With each come its fields that the later export does not have at all. Nothing is assumed of what an importer does,
    so a section or a field that nobody takes in is noticed too.
    """
    left = {}
    for name, value in brought.items():
        there = set(_facts(held.get(name)))
        if missing := {path for path, _, _ in set(_facts(value, keep_empty=False)) - there}:
            fields = {field for path, _, _ in there for field in path}
            unknown = {next((field for field in path if field not in fields), "") for path in missing}
            is_by_key = isinstance(value, dict) and all(isinstance(one, dict) for one in value.values())
            left[name] = sorted(unknown - {""} - set(value if is_by_key else ())) if there else []
    return left


def joined(mine: Person, brought: Person, chat: int, now: datetime) -> Person:
    """With all that is brought and not there yet, as if told in `chat`. Nothing of `mine` is changed or dropped."""
    person = mine.but(restrictions=mine.restrictions | brought.restrictions)
    person.avoiding(brought.restrictions)  # refuses too many
    name = brought.name if is_name(brought.name) else ""
    person = person.but(name=mine.name or name, language=mine.language or known(brought.language))
    for one in brought.preferences:
        if not is_plausible(one.changed):
            raise damaged("person")
        told = Preference.told(one.key, one.value, one.category, chat, one.changed)
        if not any(
            it.subject == told.subject or (it.key, it.value) == (told.key, told.value) for it in person.preferences
        ):
            person = person.preferring(told)
    for task in brought.tasks:
        if not _is_sound(task, now):
            raise damaged("person")
        if not any(it.id == task.id or (it.text, it.due) == (task.text, task.due) for it in mine.tasks):
            person = person.with_task(_rehomed(task, person, chat))
    if sum(not task.done for task in person.tasks) > MOST_TASKS:
        raise Refusal("tasks.too_many", most=MOST_TASKS)
    return person


def checked_history(ledger: object) -> list[Entry]:
    entries = section({"ledger": ledger}, "ledger", list[Entry], [])
    if not all(
        is_plausible(it.at) and it.moves and all(move.before or move.after for move in it.moves) for it in entries
    ):
        raise damaged("ledger")
    return entries


def unheard_of(brought: Sequence[Entry], history: Iterable[Entry]) -> list[Entry]:
    """The entries that a history lacks, under ids that are the same in any household and are no place in a ledger."""
    marks, there = _marks(brought), set(_marks(history).values())
    return [
        entry.but(id=marks[entry.id], undoes=marks.get(entry.undoes or ""), message=None)
        for entry in brought
        if marks[entry.id] not in there
    ]


def is_plausible(moment: datetime) -> bool:
    return moment.tzinfo is not None and _FIRST_YEAR <= moment.year < _LAST_YEAR


def _marks(entries: Iterable[Entry]) -> dict[str, str]:
    """By the entry's id. Names are no part of a mark, since a person may be forgotten."""
    seen: Counter[str] = Counter()
    marks = {}
    for entry in entries:
        facts = entry.but(at=entry.at.astimezone(UTC)).model_dump_json(include={"at", "reason", "moves"})
        seen[digest := hashlib.blake2s(facts.encode(), digest_size=8).hexdigest()] += 1
        marks[entry.id] = f"{digest}.{seen[digest]}"
    return marks


def _rehomed(task: Task, person: Person, chat: int) -> Task:
    taken = {one.number for one in person.tasks_in(chat)}
    number = task.number if task.number > 0 and task.number not in taken else max(taken, default=0) + 1
    is_free = re.fullmatch(r"[0-9a-f]{1,12}", task.id) and not person.task(task.id)
    return task.but(id=task.id if is_free else new_id(), number=number, chat=chat, topic=None)


def _is_sound(task: Task, now: datetime) -> bool:
    """Whether its next time can be worked out."""
    task.but(due=None).check(now)
    if task.due and not (is_plausible(task.due) and task.due < now + _AHEAD):
        return False
    return not (repeat := task.repeat) or (
        0 < repeat.days <= _AHEAD.days
        and 0 <= repeat.months <= _AHEAD.days // 31
        and repeat.weekdays <= set(range(7))
        and repeat.start < (now + _AHEAD).date()
    )


def _facts(
    value: object, path: tuple[str, ...] = (), of: tuple[str, ...] = (), *, keep_empty: bool = True
) -> Iterator[tuple[tuple[str, ...], tuple[str, ...], object]]:
    """Each plain value, with the fields that lead to it and the items that it belongs to."""
    if isinstance(value, dict) and value:
        for field, inner in value.items():
            if field not in _LOCAL and not (field == "name" and "food" in value):  # a food's name follows the language
                yield from _facts(inner, (*path, field), of, keep_empty=keep_empty)
    elif isinstance(value, list) and value:
        for item in value:
            mark = [str(item[field]) for field in _TELLS_APART if field in item] if isinstance(item, dict) else []
            yield from _facts(item, path, (*of, *mark[:1]), keep_empty=keep_empty)
    elif value not in (None, "", [], {}):
        yield path, of, value
    elif keep_empty and path:
        yield path, of, None

"""What to be reminded of, and when: "domani alle 8 di scongelare il polpo", "bins out every Friday"."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime, time
from typing import Any, NamedTuple

from kitchen.data import languages_from
from kitchen.grammar.dates import moment_of
from kitchen.lexicon.timewords import Fields, piece_at, pieces_at
from kitchen.lexicon.words import Words
from kitchen.people.task import Errand, Priority

_YEARS = range(2001, 2200)
_LONGEST_TIME = 100
_DAY = {"days", "weekdays", "month", "monthday", "figures", "hours", "minutes", "seconds"}
_WHICH_DAY = {*_DAY, "weeks", "months", "years", "ordinal", "every_days", "every_weeks", "every_months"}


class _Run(NamedTuple):
    """Pieces that follow each other in the text."""

    start: int
    end: int
    fields: Fields


def read_errands(text: str, language: str, now: datetime) -> list[Errand]:
    """One, or several that each have a time of their own: "giovedì la mensa e ogni domenica la lista"."""
    words, runs = _best_reading(text, language)
    for at in range(runs[0].end if runs else words.count, words.count):
        gap = piece_at(words, at, "next_errand", words.language)
        if not gap or any(run.start <= at < run.end for run in runs) or not (later := list(_runs(words, gap.end))):
            continue
        said, more = ({key for run in some for key in run.fields} for some in ([r for r in runs if r.end <= at], later))
        is_reported = any(_is(words, one, "reported") for one in range(gap.end, later[0].start))
        if is_reported or not ((said & _WHICH_DAY and more & _WHICH_DAY) or "hour" in said & more):
            continue
        errand, rest = read_errand(words.cut(0, at), language, now), words.cut(gap.end, words.count)
        if not more & _WHICH_DAY and errand.due:  # "domani alle 8 il pane e alle 9 il forno"
            same_day = errand.due.astimezone(now.tzinfo).replace(hour=0, minute=0)
            others = [_as_often(one, errand, now) for one in read_errands(rest, language, max(same_day, now))]
        else:
            others = read_errands(rest, language, now)
        if errand.text and others[0].text:
            return [errand, *others]
    return [read_errand(text, language, now)]


def read_errand(text: str, language: str, now: datetime, *, loosely: bool = False) -> Errand:
    """`now` is in the household's time zone. `loosely` takes a time even where it may be the errand's own."""
    words, runs = _best_reading(text, language, loosely=loosely)
    fields: dict[str, Any] = {key: value for run in runs for key, value in run.fields.items()}
    priority = Priority(fields.pop("priority", Priority.MEDIUM))
    due, repeat = moment_of(fields, language, now.date()).resolve(now) if fields else (None, None)
    between = zip([0, *(run.end for run in runs)], [*(run.start for run in runs), words.count], strict=True)
    rest = Words(" ".join(words.cut(*span).strip(" ,;:-") for span in between).strip(" ,;:.!-"), words.language)
    lead_in = piece_at(rest, 0, "lead_in", rest.language)
    text = rest.text.removeprefix(rest.cut(0, lead_in.end if lead_in else 0)).lstrip(" '’")
    return Errand(text=text, due=due, repeat=repeat, priority=priority)


def read_due(text: str, language: str, now: datetime) -> Errand | None:
    """The whole text as a time: in words, or as an ISO date and time, which is the household's unless it has a zone."""
    with suppress(ValueError, OverflowError):
        if ":" in text and (moment := datetime.fromisoformat(text)).year in _YEARS:
            return Errand(text="", due=moment.replace(tzinfo=moment.tzinfo or now.tzinfo).astimezone(UTC))
    words = Words(text[:_LONGEST_TIME], language)
    lead = piece_at(words, 0, "due_lead")
    errand = read_errand(words.text.removeprefix(words.cut(0, lead.end if lead else 0)), language, now)
    return errand if errand.due and not errand.text else None


def read_hour(text: str, language: str, now: datetime) -> time | None:
    """The whole text as an hour of any day. Bare figures are on the 24-hour clock."""
    words = Words(text, language)
    if (clock := piece_at(words, 0, "clock")) and clock.end == words.count:
        hour, minute = clock.fields["hour"], clock.fields.get("minute", 0)
        return time(hour, minute) if hour < 24 and minute < 60 else None
    errand = read_due(text, language, now.replace(hour=0, minute=0, second=0, microsecond=0))
    due = errand.due.astimezone(now.tzinfo) if errand and errand.due else None
    return due.time() if due and due.date() == now.date() else None


def said_of_its_time(text: str, language: str) -> tuple[bool, bool]:
    """Whether a day is named anywhere in it, whatever it is said of; and whether an hour is. A wait names both."""
    said = {key for run in _best_reading(text, language, loosely=True)[1] for key in run.fields}
    return bool(said & _WHICH_DAY), bool(said & {"hour", "part", "hours", "minutes", "seconds"})


def _best_reading(text: str, language: str, *, loosely: bool = False) -> tuple[Words, list[_Run]]:
    spoken = (Words(" ".join(text.split()), one) for one in languages_from(language))
    readings = [(words, list(_runs(words, 0, loosely=loosely))) for words in spoken]
    return max(readings, key=lambda reading: sum(run.end - run.start for run in reading[1]))


def _as_often(errand: Errand, other: Errand, now: datetime) -> Errand:
    """At its own hour."""
    if not (other.repeat and errand.due) or errand.repeat:
        return errand
    return errand.but(repeat=other.repeat.but(at=errand.due.astimezone(now.tzinfo).time()))


def _runs(words: Words, at: int, *, loosely: bool = False) -> Iterator[_Run]:
    """The runs that make one time together. One that repeats what an earlier one said belongs to the errand."""
    found: Fields = {}
    first = at
    while at < words.count and not (found and _is(words, at, "reported")):
        is_bound = not loosely and at > first and _is(words, at - 1, "binding")
        run = _run_at(words, at, is_bound=is_bound)
        if run.fields and not is_bound and _agree(found, run.fields):
            found = {**found, **run.fields}
            yield run
        at = max(run.end, at + 1)


def _run_at(words: Words, start: int, *, is_bound: bool) -> _Run:
    """One that is the errand's own ends where another day begins: "a table for Saturday | tomorrow at 10"."""
    run = _Run(start, start, {})
    while True:
        pieces = pieces_at(words, words.past(run.end, ",") if run.fields else start, "time", words.language)
        in_a_row = not is_bound or words.folded[run.end] == ","
        piece = next((one for one in pieces if _agree(run.fields, one.fields, in_a_row=in_a_row)), None)
        if not piece or (words.folded[piece.end] == "s" and words.is_elided(piece.end - 1)):  # "tomorrow's lunch"
            return run
        run = _Run(start, piece.end, {**run.fields, **piece.fields})


def _agree(one: Fields, other: Fields, *, in_a_row: bool = False) -> bool:
    """Not where each names a day, but for "tomorrow, Friday"; nor where one is a wait and the other an hour."""
    both = {*one, *other}
    are_two_days = one.keys() & _DAY and other.keys() & _DAY and not (in_a_row and "weekdays" in both)
    is_timed_twice = both & {"hours", "minutes", "seconds"} and both & {"hour", "part"}
    return not (are_two_days or is_timed_twice or any(one[key] != other[key] for key in one.keys() & other))


def _is(words: Words, at: int, key: str) -> bool:
    return bool(piece_at(words, at, key, words.language))

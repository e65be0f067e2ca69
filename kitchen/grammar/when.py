"""What to be reminded of, and when: "domani alle 8 di scongelare il polpo", "bins out every Friday"."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from kitchen.data import languages_from
from kitchen.grammar.dates import read_date
from kitchen.lexicon.durations import duration_at
from kitchen.lexicon.text import tidy
from kitchen.lexicon.timewords import WORD_START, Piece, piece_at, plain, rule
from kitchen.people.moment import Moment
from kitchen.people.task import Errand, Priority
from kitchen.value import Refusal

_DAY = {"days", "weekdays", "date", "monthday", "wait"}
_WHICH_DAY = {*_DAY, "weeks", "months", "ordinal", "every_days", "every_weeks", "every_months"}
# Alone, "sera" and "night" are part of what to do: "movie night".
_WEAK = {"part", "weak"}


@dataclass(frozen=True, slots=True)
class _Run:
    """Pieces that follow each other in the text."""

    start: int
    end: int
    fields: dict[str, Any]


def read_errands(text: str, language: str, now: datetime) -> list[Errand]:
    """One, or several that each have a time of their own: "giovedì la mensa e ogni domenica la lista"."""
    text = " ".join(tidy(text).split())
    language, runs = _best_reading(text, language)
    for gap in rule("next_errand", language).finditer(plain(text)):
        first, rest = text[: gap.start()], text[gap.end() :]
        ours, theirs = (list(_runs(plain(part), language)) for part in (first, rest))
        if not (ours and theirs) or any(run.start <= gap.start() < run.end for run in runs):
            continue
        said, more = ({key for run in some for key in run.fields} for some in (ours, theirs))
        has_its_own_day = bool(said & _WHICH_DAY and more & _WHICH_DAY)
        is_reported = rule("reported", language).search(plain(rest), 0, theirs[0].start)
        if is_reported or not (has_its_own_day or "hour" in said & more):
            continue
        errand = read_errand(first, language, now)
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
    text = " ".join(tidy(text).split())
    language, runs = _best_reading(text, language, loosely=loosely)
    fields: dict[str, Any] = {}
    for run in reversed(runs):
        fields = _merged(fields, run.fields) or fields
        text = f"{text[: run.start].rstrip(' ,;:-')} {text[run.end :].lstrip(' ,;:')}"
    priority = Priority(fields.pop("priority", Priority.MEDIUM))
    fields.pop("weak", None)
    if "date" in fields:
        fields["date"] = read_date(fields["date"], language, now.date())
        if fields["date"] is None:
            raise Refusal("tasks.no_such_time")
    due, repeat = Moment(**fields).resolve(now) if fields else (None, None)
    return Errand(text=_bare(text, language), due=due, repeat=repeat, priority=priority)


def names_a_day(text: str, language: str) -> bool:
    """A wait counts, since it runs from now."""
    return any(run.fields.keys() & {*_DAY, "weeks", "months"} for run in _runs(plain(tidy(text)), language))


def holds_a_time(text: str, language: str) -> bool:
    """Whether a day or an hour is named anywhere in it, whatever it is said of."""
    text = plain(tidy(text))
    runs = (
        _run_at(text, word.start(), spoken) for spoken in languages_from(language) for word in WORD_START.finditer(text)
    )
    return any(run.fields.keys() & {*_WHICH_DAY, "hour"} for run in runs)


def _best_reading(text: str, language: str, *, loosely: bool = False) -> tuple[str, list[_Run]]:
    readings = [(spoken, list(_runs(plain(text), spoken, loosely=loosely))) for spoken in languages_from(language)]
    return max(readings, key=lambda reading: sum(run.end - run.start for run in reading[1]))


def _as_often(errand: Errand, other: Errand, now: datetime) -> Errand:
    """At its own hour."""
    if not (other.repeat and errand.due) or errand.repeat:
        return errand
    return errand.but(repeat=other.repeat.but(at=errand.due.astimezone(now.tzinfo).time()))


def _bare(text: str, language: str) -> str:
    """Without the "di" or "to" that tied it to "remind me"."""
    text = text.strip(" ,;:.!-")
    lead_in = rule("lead_in", language).match(plain(text))
    return text[lead_in.end() :].strip() if lead_in else text


def _runs(text: str, language: str, *, loosely: bool = False) -> Iterator[_Run]:
    """The runs that make one time together. One that repeats what an earlier one said belongs to the errand."""
    found: dict[str, Any] = {}
    end = 0
    for word in WORD_START.finditer(text):
        start = word.start()
        if start < end:
            continue
        if found and rule("reported", language).match(text, start):
            return
        run = _run_at(text, start, language)
        end = run.end
        is_time = run.fields.keys() - _WEAK or (run.fields and "weak" not in run.fields)
        is_bound = not loosely and rule("binding", language).search(text[:start])
        if is_time and not is_bound and (more := _merged(found, run.fields)):
            found = more
            yield run


def _run_at(text: str, start: int, language: str) -> _Run:
    run = _Run(start, start, {})
    while True:
        link = rule("of_a_day", language).match(text, run.end) if run.fields.keys() & {"hour", "part"} else None
        piece = _piece(text, run.end, language) or (link and _piece(text, link.end(), language))
        if not piece or not (fields := _merged(run.fields, piece.fields, in_a_row=True)):
            break
        run = _Run(start, piece.end, fields)
    return run


def _piece(text: str, start: int, language: str) -> Piece | None:
    if (hence := rule("hence", language).match(text, start)) and (wait := duration_at(text, hence.end(), language)):
        return Piece(wait[1], {"wait": wait[0]})
    return piece_at(text, start, "times", language)


def _merged(fields: dict[str, Any], more: Any, *, in_a_row: bool = False) -> dict[str, Any] | None:
    """None where the two say the same thing twice; but weekdays in a row add up: "Monday and Thursday"."""
    if in_a_row and "weekdays" in fields and more.keys() - {"joined"} == {"weekdays"}:
        return fields | {"weekdays": [*fields["weekdays"], *more["weekdays"]]}
    # "Friday 3 May" and "Friday next week" are one day.
    two_days = fields.keys() & _DAY and more.keys() & _DAY and not (in_a_row and "weekdays" in {*fields, *more})
    timed_twice = "wait" in {*fields, *more} and {*fields, *more} & {"hour", "part"}
    if "joined" in more or two_days or timed_twice or any(fields[key] != more[key] for key in fields.keys() & more):
        return None
    return {**fields, **more}

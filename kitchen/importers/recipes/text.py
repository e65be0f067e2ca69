"""A recipe as it is pasted from a site, typed in a note or read off a page."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from kitchen.data import LANGUAGES
from kitchen.grammar.amounts import read_quantity
from kitchen.importers.recipes.draft import LONGEST_TITLE, MOST_INGREDIENTS, Draft
from kitchen.importers.recipes.words import any_of, duration_alone, minutes_of, plain, servings_of
from kitchen.lexicon.names import exact
from kitchen.lexicon.text import fold

_MARKUP = re.compile(r"^(?:[#>*•·▪◦‣–—-]++ ?|\[[ xX]?\] )++|\*\*|__|^[=_]{3,}$|^```\w*$")
_NUMBERED = re.compile(r"\d{1,2}[.)] ")
_AMOUNT_FIRST = re.compile(r"[\d¼½¾⅓⅔⅛]")
_LIST_COMMA = re.compile(r"(?:;|,(?!\d)|(?<!\d),)(?![^()]{0,100}\))")
_BETWEEN_FACTS = re.compile(r"[,;|·•]|\. | [-–—/] ")
_AFTER_A_TITLE = re.compile(r" ?[(,|·] ?| [-–—] ")
_BETWEEN_SENTENCES = re.compile(r"(?<=[^\W\d]{4}[.!]) (?=[A-ZÀ-Ý])|(?<=\d[.!]) (?=[A-ZÀ-Ý])")
_SENTENCE_END = re.compile(r"(?<!\S)(?:\S*[^\s.!] )?\S+[.!] ")
_LONGEST_HEADING = 70
_MOST_LISTED = 2 * MOST_INGREDIENTS


class _Part(Enum):
    HEAD = auto()
    INGREDIENTS = auto()
    STEPS = auto()
    TIPS = auto()
    EXTRAS = auto()


@dataclass(slots=True)
class _Sheet:
    """The lines of a text, sorted by the part of the recipe that they stand in."""

    parts: dict[_Part, list[str]] = field(default_factory=lambda: {part: [] for part in _Part})
    headed: set[_Part] = field(default_factory=set)
    servings: int | None = None
    total: int | None = None
    phases: int = 0

    def takes_facts(self, line: str) -> bool:
        """A time needs no name beside the servings: "serves 4, 35 min"."""
        pieces = [piece.strip(" .") for piece in _BETWEEN_FACTS.split(line[: 2 * _LONGEST_HEADING])]
        times = [minutes for piece in pieces if (minutes := duration_alone(piece))]
        people = [piece for piece in pieces if not duration_alone(piece)]
        is_timed = len(times) == 1 and (people or not (self.total or self.phases))
        if not is_timed or not all(_people().fullmatch(fold(it).replace(":", "")) for it in people):
            return self._takes_named_facts(line)
        self.servings, self.total = self.servings or servings_of(" ".join(people)), times[0]
        return True

    def title(self, line: str) -> str:
        """Without the facts that end it, which are taken: "Chili (serves 6, 1 hour)"."""
        for mark in _AFTER_A_TITLE.finditer(line[:LONGEST_TITLE]):
            ending = line[mark.end() :].rstrip(") ")
            if minutes := duration_alone(ending):
                self.total = self.total or minutes
            if minutes or (any(map(str.isdigit, ending)) and self.takes_facts(ending)):
                line = line[: mark.start()]
                break
        if people := _people().search(fold(line)):
            self.servings = self.servings or servings_of(people[0])
            line = line[: people.start()]
        return (line[:1].upper() + line[1:]).strip(" :,.(-–")

    def last_step(self, line: str) -> str:
        """Without the facts that end it, which are taken: "Toss. 15 min, feeds 2"."""
        for start in (0, *(stop.end() for stop in re.finditer(r"[.!] ", line))):
            ending = line[start:]
            if len(ending) < _LONGEST_HEADING and _people().search(fold(ending)) and self.takes_facts(ending):
                return line[:start].strip()
        return line

    def _takes_named_facts(self, line: str) -> bool:
        if _for_how_many().fullmatch(folded := fold(line)):
            self.servings = self.servings or servings_of(line)
            return True
        facts = list(_fact().finditer(folded))
        if len(line) > 2 * _LONGEST_HEADING or not facts or facts[0].start() > 1:
            return False
        ends = [fact.start() for fact in facts[1:]] + [len(line)]
        values = [folded[fact.end() : end].strip(" |,;·-") for fact, end in zip(facts, ends, strict=True)]
        is_prose = line.endswith(".") and ":" not in line and not facts[0]["people"]
        longest = [1 if fact["people"] else 6 for fact in facts]
        if is_prose or any(len(value.split()) > most for value, most in zip(values, longest, strict=True)):
            return False
        taken = False
        for fact, value in zip(facts, values, strict=True):
            if fact["people"] or fact["servings"]:
                self.servings = self.servings or servings_of(f"{fact[0]} {value}")
                taken |= bool(fact["people"] or value)
            elif fact["other"]:
                taken = True
            elif re.match(r"(?:\S+ )?\d|\w+[' ]", value) and (minutes := minutes_of(value)):
                self.total = minutes if fact["total"] else self.total
                self.phases += 0 if fact["total"] else minutes
                taken = True
        return taken


def has_ingredient_heading(text: str) -> bool:
    """What tells a recipe from a list of groceries."""
    return any((found := _heading(line)) and found[0] is _Part.INGREDIENTS for line in _lines(text)[:200])


def is_announced(text: str) -> bool:
    """Whether it opens by saying that it is a recipe, or how many it serves."""
    return bool(_lead_in().match(fold(text))) or any(_people().search(fold(line)) for line in _lines(text)[:2])


def is_called_a_recipe(text: str) -> bool:
    """ "Save my recipe:", but not "add this:", which may as well open a list."""
    return bool((found := _lead_in().match(fold(text))) and re.search(any_of("recipe"), found[0]))


def draft_of_text(text: str) -> Draft:
    lines = _lines(text)
    if is_run_on := lines and "\n" not in text.strip() and not has_ingredient_heading(text):
        lines[:1] = _sentences(lines[0])
    sheet = _sorted(lines)
    head, listed, steps, tips, _ = sheet.parts.values()
    if _Part.INGREDIENTS not in sheet.headed:
        head, listed = (head[:1], head[1:]) if head and not _AMOUNT_FIRST.match(head[0]) else ([], head)
    if _Part.STEPS not in sheet.headed:
        last = max((at for at, line in enumerate(listed) if _is_measured(line)), default=0)
        first = next((at for at, line in enumerate(listed) if at > last and _is_step(line)), len(listed))
        listed, steps = listed[:first], listed[first:]
    listed = _with_their_amounts(listed[:_MOST_LISTED]) + listed[_MOST_LISTED:]
    if len(listed) == 1 or is_run_on:
        listed = [one for line in listed for one in _LIST_COMMA.split(line.rstrip("."))]
    if len(steps := _unwrapped(steps)) == 1 and not _NUMBERED.match(steps[0]):
        steps = _BETWEEN_SENTENCES.split(steps[0])
    return Draft(
        title=sheet.title(head[0] if head else ""),
        lines=[line.strip()[(mark.end() if (mark := _NUMBERED.match(line)) else 0) :] for line in listed],
        steps=steps,
        servings=sheet.servings,
        minutes=sheet.total or sheet.phases or None,
        tip=" ".join(tips),
    )


def _lines(text: str) -> list[str]:
    text = plain(text).strip()
    if found := _lead_in().match(fold(text)):  # "my recipe for pea soup: 300 g peas" holds the only title
        is_titled = found["title"] and _AMOUNT_FIRST.match(text, found.end())
        text = text[found.start("title") if is_titled else found.end() :]
    # Dictated or typed in one breath, the headings follow a full stop.
    breaks = [0, *(found.end() for found in _run_in_heading().finditer(fold(text))), len(text)]
    lines = (line for start, end in pairwise(breaks) for line in text[start:end].splitlines())
    cleaned = (_MARKUP.sub("", line).strip(" *_") for line in lines)
    return [line for line in cleaned if line and not re.fullmatch(any_of("noise"), fold(line))]


def _sentences(line: str) -> list[str]:
    """Typed in one breath, the title, the list and each step end in a stop; the "2 tbsp." of the list does not."""
    line = _SENTENCE_END.sub(lambda end: end[0] if _is_an_amount(end[0][:-2]) else f"{end[0]}\n", line)
    return [one.strip() for one in re.sub(r": (?=\d)", "\n", line, count=1).splitlines()]


def _with_their_amounts(lines: list[str]) -> list[str]:
    """Copied from a table, each amount stands on a line of its own, before or after its food."""
    alone = [len(line) < 25 and _is_an_amount(line) for line in lines]
    joined: list[str] = []
    for at, line in enumerate(lines):
        if at and (alone[at - 1] and not alone[at] if alone[0] else alone[at] and not alone[at - 1]):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _unwrapped(steps: list[str]) -> list[str]:
    """A printed page breaks its lines in mid-sentence."""
    joined: list[str] = []
    for line in steps:
        if joined and line[0].islower() and not joined[-1][0].islower() and joined[-1][-1] not in ".!?)0123456789":
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _is_an_amount(line: str) -> bool:
    return bool(re.fullmatch(any_of("to_taste"), fold(line))) or any(read_quantity(line, code) for code in LANGUAGES)


def _sorted(lines: list[str]) -> _Sheet:
    sheet, part = _Sheet(), _Part.HEAD
    waiting = [*filter(None, map(sheet.last_step, lines[1:][-1:])), *reversed(lines[:-1] or lines)]
    while waiting:
        line = waiting.pop()
        if part in (_Part.HEAD, _Part.INGREDIENTS) or _people().fullmatch(fold(line).replace(":", "").rstrip(".")):
            if sheet.takes_facts(line):
                continue
            # Copied from a page, a fact's name and its value fall on two lines.
            alone = part is _Part.HEAD and waiting and len(waiting[-1]) < 25 and _fact().fullmatch(fold(line))
            if alone and sheet.takes_facts(f"{line} {waiting[-1]}"):
                waiting.pop()
                continue
        heading = _heading(line)
        is_title = part is _Part.HEAD and not sheet.parts[part] and heading and heading[0] is not _Part.INGREDIENTS
        # A note among the ingredients, or before them, does not end the recipe.
        is_aside = heading and heading[0] is _Part.TIPS and heading[2]
        if not heading or (is_title and heading[1]):
            sheet.parts[part].append(line)
        elif is_aside:
            sheet.parts[_Part.TIPS].append(heading[2])
        else:
            part, qualifier, rest = heading
            sheet.headed.add(part)
            if part is _Part.INGREDIENTS:
                people = _people().search(qualifier) or re.search(rf"(?:{any_of('for')} |x ?)\d+(?!\d| \w)", qualifier)
                sheet.servings = sheet.servings or (servings_of(people[0]) if people else None)
            sheet.parts[part] += filter(
                None, _LIST_COMMA.split(rest.rstrip(".")) if part is _Part.INGREDIENTS else [rest]
            )
    return sheet


def _heading(line: str) -> tuple[_Part, str, str] | None:
    """The part that the line opens, what qualifies the heading, and what follows its colon."""
    name, colon, rest = line.partition(":")
    if colon and _for_how_many().fullmatch(fold(name)):  # "For 4:"
        return _Part.INGREDIENTS, fold(name), rest.strip(" *_")
    if len(name) <= _LONGEST_HEADING and (found := _headings().fullmatch(fold(name).strip(" *_."))):
        part = next(part for part in _Part if found.groupdict().get(part.name))
        return part, found["qualifier"] or found["of"] or "", rest.strip(" *_")
    return None


def _is_measured(line: str) -> bool:
    return bool(_AMOUNT_FIRST.match(line)) and not (line.isdecimal() or _NUMBERED.match(line))


def _is_step(line: str) -> bool:
    words = len(line.split())
    if re.match(rf"{any_of('step')} \d", fold(line)):
        return True
    if numbered := _NUMBERED.match(line):
        return not _AMOUNT_FIRST.match(line, numbered.end()) and (words > 3 or line.endswith("."))
    is_worded_so = re.search(r"\w{3}[.!]$", line) or re.match(rf"{any_of('orders')} (?!{any_of('of')} )", fold(line))
    is_sentence = is_worded_so and not any(exact(line, language) for language in LANGUAGES)
    return not _is_measured(line) and bool(is_sentence or (words >= 8 and "(" not in line))


@cache
def _headings() -> re.Pattern[str]:
    names = "|".join(f"(?P<{part.name}>{any_of(part.name.lower())})" for part in _Part if part is not _Part.HEAD)
    qualifier = rf" ?(?:\(.*|(?:[-–,] )?(?:{any_of('for', 'servings')}\b|x ?\d|\d).*)"
    return re.compile(rf"(?:{names})(?:(?P<qualifier>{qualifier})|(?(STEPS)(?P<of>(?: \S+){{1,6}})|(?!)))?")


@cache
def _lead_in() -> re.Pattern[str]:
    """The words before a recipe, on a line of their own or before a colon: "here's another one", "save recipe:"."""
    sent = rf"(?:\w+,? )?{any_of('sending')}\b[^:\n]{{0,40}}\b{any_of('recipe', 'this_one')}\b"
    about = rf"(?: (?:{any_of('for', 'of')} )?(?P<title>[^\d:\n]{{3,40}})|[^:\n]{{0,25}})"
    return re.compile(rf"(?:{sent}{about}|{any_of('recipe')})[.!, ]*(?::\s*|\n\s*)")


@cache
def _run_in_heading() -> re.Pattern[str]:
    return re.compile(rf"[.!] (?={any_of('ingredients', 'steps')}(?: {any_of('for')} [^.:\n]{{1,20}})?:)")


@cache
def _people() -> re.Pattern[str]:
    count = rf"(?:\d+|{any_of('numbers')})(?: ?(?:[-–/]|{any_of('to')}) ?\d+)?"
    return re.compile(rf"\b(?:(?:{any_of('for')} |x ?)?{count} {any_of('people')}|{any_of('servings')} {count})\b")


@cache
def _for_how_many() -> re.Pattern[str]:
    return re.compile(rf"{any_of('for')} \d{{1,2}}")


@cache
def _fact() -> re.Pattern[str]:
    return re.compile(
        rf"\b(?:(?P<people>{_people().pattern})|(?P<servings>{any_of('servings')})|(?P<phase>{any_of('phase')})"
        rf"|(?P<total>{any_of('total')})|(?P<other>{any_of('other')})(?= ?:))\b ?:?"
    )

"""A recipe as it is pasted from a site, typed in a note or read off a page."""

import re
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from itertools import pairwise

from kitchen.data import LANGUAGES
from kitchen.grammar.amounts import read_quantity
from kitchen.importers.recipes.draft import MOST_INGREDIENTS, Draft
from kitchen.importers.recipes.facts import LONGEST_FACTS, Facts, people
from kitchen.importers.recipes.words import any_of, durations, minutes_in, plain, servings_of
from kitchen.lexicon.names import exact, mentions
from kitchen.lexicon.text import fold

_MARKUP = re.compile(r"^(?:[#>*•·▪◦‣–—-]++ ?|\[[ xX]?\] )++|\*\*|__|^[=_]{3,}$|^```\w*$")
_NUMBERED = re.compile(r"\d{1,2}[.)] ")
_AMOUNT_FIRST = re.compile(r"[\d¼½¾⅓⅔⅛]")
_LIST_COMMA = re.compile(r"(?:;|,(?!\d)|(?<!\d),)(?![^()]{0,100}\))")
_BEFORE_FACTS = re.compile(r"[.!,;] | ?[(|·•] ?| [-–—] ")
_AFTER_A_TITLE = re.compile(r": | [-–—] |, (?=\d)")
_BETWEEN_SENTENCES = re.compile(r"(?:(?<=[^\W\d]{4}[.!])|(?<=\d[.!])|(?<=min\.)) (?=[A-ZÀ-Ý])")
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
    facts: Facts = field(default_factory=Facts)

    def without_facts(self, line: str, *, is_title: bool, is_last: bool) -> str:
        """Takes those that end the line: "Chili (serves 6, 1 hour)", "Toss well. 15 min, feeds 2"."""
        near = max(0, len(line) - LONGEST_FACTS)
        marks = [*_BEFORE_FACTS.finditer(line, near), *(people(bare=True).finditer(fold(line)) if is_title else ())]
        for mark in sorted(marks, key=re.Match.start):
            is_a_sentence, ending = mark[0][0] in ".!", line[mark.start() :].lstrip(".!,; ")
            # The time of one step stays with it: "Stir, 5 minutes", "Cover. Cook 20 min."
            is_of_all = is_a_sentence and is_last and (minutes_in(ending) or 0) > self._timed(line[: mark.start()])
            stays = _is_an_order(ending) or not (is_of_all or people().search(fold(ending)) or not minutes_in(ending))
            if (is_title or not stays) and self.facts.takes(ending):
                return line[: mark.start() + is_a_sentence]
        return line

    def takes_remark(self, line: str, *, is_amid_foods: bool) -> bool:
        """Above the steps a fact may come in any words, as long as they are of no food: "done in 20 min flat"."""
        if len(line) <= LONGEST_FACTS and re.match(rf"{any_of('servings')}\b.*\d|{any_of('other')} ?:", fold(line)):
            if servings_of(line) or minutes_in(line):  # "makes 24 cookies" says neither
                self.facts.takes(line, among_other_words=True)
                self.facts.servings = self.facts.servings or (None if ":" in line else servings_of(line))
            return True
        return is_amid_foods and not _names_food(line) and self.facts.takes(line, among_other_words=True)

    def _timed(self, more: str) -> int:
        return minutes_in(" ".join((*self.parts[_Part.HEAD], *self.parts[_Part.STEPS], more))) or 0


def has_ingredient_heading(text: str) -> bool:
    """What tells a recipe from a list of groceries."""
    return any((found := _heading(line)) and found[0] is _Part.INGREDIENTS for line in _lines(text)[:200])


def is_announced(text: str) -> bool:
    """Whether it opens by saying that it is a recipe, or says how many it serves."""
    if (is_sent := bool(_lead_in().match(said := fold(plain(text))))) or not people().search(said):
        return is_sent
    draft = draft_of_text(text)
    # On one line, "dinner for 4 people" is a wish.
    is_of_a_dish = "\n" in text or _names_food(draft.title) or re.search(rf"\b{any_of('servings')}:? \w", said)
    return bool(draft.servings and is_of_a_dish)


def is_called_a_recipe(text: str) -> bool:
    """ "Save my recipe:", but not "add this:", which may as well open a list."""
    return bool((found := _lead_in().match(fold(text))) and re.search(any_of("recipe"), found[0]))


def has_a_method(draft: Draft) -> bool:
    """What tells a paragraph of a recipe from one that lists groceries and goes on to chat."""
    return any(minutes_in(step) or re.search(rf"\b{any_of('orders')}\b", fold(step)) for step in draft.steps)


def draft_of_text(text: str) -> Draft:
    sheet = _sorted(_lines(text))
    head, listed, steps, tips, _ = sheet.parts.values()
    if _Part.INGREDIENTS not in sheet.headed:
        is_titled = head and (not _AMOUNT_FIRST.match(head[0]) or durations().match(fold(head[0])))  # "5 minute dip"
        head, listed = (head[:1], head[1:]) if is_titled else ([], head)
    if _Part.STEPS not in sheet.headed:
        last = max((at for at, line in enumerate(listed) if _is_measured(line)), default=0)
        first = next((at for at, line in enumerate(listed) if at > last and _is_step(line)), len(listed))
        listed, steps = listed[:first], listed[first:]
    listed = _with_their_amounts(listed[:_MOST_LISTED]) + listed[_MOST_LISTED:]
    if len(listed) == 1:
        listed = _LIST_COMMA.split(listed[0].rstrip("."))
    if len(steps := _unwrapped(steps)) == 1 and not _NUMBERED.match(steps[0]):
        steps = _BETWEEN_SENTENCES.split(steps[0])
    # Amid a step, only "serves 4" is sure: "4 portions" may be of dough.
    served = re.search(rf"\b(?={any_of('servings')})(?={people().pattern})[^.,;]*", fold(". ".join(steps)))
    title = head[0].strip(" :,.(-–") if head else ""
    return Draft(
        title=title[:1].upper() + title[1:],
        lines=[line.strip()[(mark.end() if (mark := _NUMBERED.match(line)) else 0) :] for line in listed],
        steps=steps,
        servings=sheet.facts.servings or (servings_of(served[0]) if served else None),
        minutes=sheet.facts.total or sheet.facts.phases or None,
        tip=" ".join(tips),
    )


def _lines(text: str) -> list[str]:
    text = plain(text).strip()
    if found := _lead_in().match(fold(text)):
        called = re.search(rf"\b{any_of('ours')} (?P<title>[^\n.:]+) {any_of('recipe')}\b", found[0])
        title = text[slice(*called.span("title"))] if called and _names_no_title(text[found.end() :]) else ""
        text = f"{title}\n{text[found.end() :]}".strip()
    # Dictated or typed in one breath, the headings follow a full stop.
    breaks = [0, *(found.end() for found in _run_in_heading().finditer(fold(text))), len(text)]
    lines = (line for start, end in pairwise(breaks) for line in text[start:end].splitlines())
    cleaned = (_MARKUP.sub("", line).strip(" *_") for line in lines)
    kept = [line for line in cleaned if line and not re.fullmatch(any_of("noise"), fold(line))]
    for at, line in enumerate(kept[:_MOST_LISTED]):
        if opened := _paragraph(line, is_first=not at):
            return kept[:at] + opened + kept[at + 1 :]
        if (at and _is_an_item(line)) or ((heading := _heading(line)) and heading[0] is _Part.STEPS):
            break
    return kept


def _names_no_title(text: str) -> bool:
    """What follows "save my hotdish recipe" may open with its servings or its first food."""
    first = text.partition("\n")[0]
    return bool(people().match(fold(first)) or _is_measured(first) or _heading(first))


def _paragraph(line: str, *, is_first: bool) -> list[str]:
    """The lines of a paragraph that lists the ingredients with commas; none for any other."""
    stops = [0, *(found.end() for found in _full_stop().finditer(line) if found["stop"]), len(line)]
    for at, (start, end) in enumerate(pairwise(stops[:6])):
        above, listed = [line[a:b].strip() for a, b in pairwise(stops[: at + 1])], line[start:end].strip(" .")
        mark = _AFTER_A_TITLE.search(listed)
        # "Chicken, 2 eggs, 1 leek" with nothing after it is all list.
        is_titled = mark and is_first and not at and (mark[0] != ", " or line[end:])
        if mark and (_heading(listed) or (is_titled and not _is_an_item(listed[: mark.start()]))):
            above, listed = [*above, listed[: mark.end()].strip()], listed[mark.end() :]
        items = [item.strip() for item in _LIST_COMMA.split(listed)]
        foods = [item for item in items[:_MOST_LISTED] if _is_an_item(item) or (at and _is_a_food(item))]
        if len(foods) > 1 and not _is_an_order(listed) and (above or line[end:] or not is_first):
            return list(filter(None, [*above, *_with_their_remarks(items), line[end:]]))
    return []


def _with_their_remarks(items: list[str]) -> list[str]:
    """ "1 onion, chopped" is one ingredient."""
    joined: list[str] = []
    for item in items:
        if (
            joined
            and re.fullmatch(rf"(?:\w+ )?{any_of('prepared', 'optional', 'to_taste')}", fold(item))
            and not (_names_food(item) or _is_measured(item))
        ):
            joined[-1] += f", {item}"
        else:
            joined.append(re.sub(rf"^{any_of('and')} ", "", item))
    return joined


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
    sheet, part, waiting, is_above = _Sheet(), _Part.HEAD, lines[::-1], True
    while waiting:
        line = waiting.pop()
        is_first = part is _Part.HEAD and not sheet.parts[part]
        # Copied from a page, a fact's name and its value fall on two lines.
        is_a_name = re.fullmatch(rf"{any_of('servings', 'phase', 'total', 'other')} ?:?", fold(line))
        if is_above and is_a_name and waiting and len(waiting[-1]) < 25 and not _is_an_item(waiting[-1]):
            joined = f"{line.rstrip(' :')}: {waiting[-1]}"
            if sheet.facts.takes(joined) or sheet.takes_remark(joined, is_amid_foods=True):
                waiting.pop()
                continue
        heading = _heading(line)
        # Between two steps "rest 2 hours" is a third.
        is_between = waiting and (part is _Part.STEPS or any(map(_is_step, sheet.parts[part][-1:])))
        is_named = re.search(rf"[:,]|\b{any_of('total')}\b", fold(line)) or people(bare=True).search(fold(line))
        is_a_step = not is_above and (_is_an_order(line) or (is_between and not is_named))
        if part is not _Part.EXTRAS and not (heading and heading[0] is _Part.INGREDIENTS):
            if not is_a_step and sheet.facts.takes(line):
                continue
            is_listed = part in (_Part.HEAD, _Part.INGREDIENTS) and not (is_first or heading or is_a_step)
            if is_listed and sheet.takes_remark(line, is_amid_foods=is_above or any(map(_is_an_item, waiting[-1:]))):
                continue
            if is_first or not _is_measured(line):
                line = sheet.without_facts(line, is_title=is_first, is_last=not waiting)
                heading = _heading(line)
        is_above &= not (heading or (not is_first and (_is_measured(line) or _is_an_item(line) or _is_a_food(line))))
        is_title = is_first and heading and heading[0] is not _Part.INGREDIENTS
        # A note among the ingredients, or before them, does not end the recipe.
        is_aside = heading and heading[0] is _Part.TIPS and heading[2]
        if not heading or (is_title and heading[1]):
            sheet.parts[part] += filter(None, [line])
        elif is_aside:
            sheet.parts[_Part.TIPS].append(heading[2])
        else:
            part, qualifier, rest = heading
            sheet.headed.add(part)
            if part is _Part.INGREDIENTS:
                count = people().search(qualifier) or re.search(rf"(?:{any_of('for')} |x ?)\d+(?!\d| \w)", qualifier)
                sheet.facts.servings = sheet.facts.servings or (servings_of(count[0]) if count else None)
            sheet.parts[part] += filter(
                None, _LIST_COMMA.split(rest.rstrip(".")) if part is _Part.INGREDIENTS else [rest]
            )
    return sheet


def _heading(line: str) -> tuple[_Part, str, str] | None:
    """The part that the line opens, what qualifies the heading, and what follows its colon."""
    name, colon, rest = line.partition(":")
    if colon and re.fullmatch(rf"{any_of('for')} \d{{1,2}}", fold(name)):  # "For 4:"
        return _Part.INGREDIENTS, fold(name), rest.strip(" *_")
    if len(name) <= _LONGEST_HEADING and (found := _headings().fullmatch(fold(name).strip(" *_."))):
        part = next(part for part in _Part if found.groupdict().get(part.name))
        return part, found["qualifier"] or found["of"] or "", rest.strip(" *_")
    return None


def _is_a_food(line: str) -> bool:
    return any(exact(line, language) for language in LANGUAGES)


def _names_food(line: str) -> bool:
    return any(mentions(line[:LONGEST_FACTS], language) for language in LANGUAGES)


def _is_only_of_cooking(line: str) -> bool:
    """As "350 for an hour" and "dredge, sear, deglaze" are."""
    return bool(minutes_in(line) or people().search(fold(line)) or line.count(",") > 1) and not _names_food(line)


def _is_an_item(text: str) -> bool:
    """An amount and what it is of, in either order."""
    is_counted = _AMOUNT_FIRST.search(text) and not people(bare=True).search(fold(text)) and not minutes_in(text)
    return bool(is_counted) and _names_food(text)


def _is_measured(line: str) -> bool:
    is_a_step = line.isdecimal() or _NUMBERED.match(line) or (minutes_in(line) and not _names_food(line))
    return bool(_AMOUNT_FIRST.match(line)) and not is_a_step


def _is_an_order(line: str) -> bool:
    """ "Cook 20 min" is one; "cook time 20 min" and "mix of berries" are not."""
    return bool(re.match(rf"{any_of('orders')},? (?!{any_of('of', 'total')}\b)", fold(line)))


def _is_step(line: str) -> bool:
    words = len(line.split())
    if re.match(rf"{any_of('step')} \d", fold(line)):
        return True
    if numbered := _NUMBERED.match(line):
        return not _AMOUNT_FIRST.match(line, numbered.end()) and (words > 3 or line.endswith("."))
    is_worded_so = re.search(r"(?:\w{3}|\d)[.!]$", line) or _is_an_order(line) or _is_only_of_cooking(line)
    is_sentence = is_worded_so and not _is_a_food(line)
    return not _is_measured(line) and bool(is_sentence or (words >= 8 and "(" not in line))


@cache
def _headings() -> re.Pattern[str]:
    names = "|".join(f"(?P<{part.name}>{any_of(part.name.lower())})" for part in _Part if part is not _Part.HEAD)
    qualifier = rf" ?(?:\(.*|(?:[-–,] )?(?:{any_of('for', 'servings')}\b|x ?\d|\d).*)"
    return re.compile(rf"(?:{names})(?:(?P<qualifier>{qualifier})|(?(STEPS)(?P<of>(?: \S+){{1,6}})|(?!)))?")


@cache
def _lead_in() -> re.Pattern[str]:
    """The words before a recipe: "here's another one", "save recipe:", "recipe for"."""
    sent = rf"(?:\w+,? )?{any_of('sending')}\b[^:\n]{{0,40}}?\b"
    facts = any_of("ingredients", "servings", "for", "phase", "total", "around_facts")
    # "from my mum" is no title where one follows.
    aside = rf"[^:\n]{{0,25}}[:\n]\s*(?!{facts}\b)(?=[^\W\d][^\d\n.,:(]+(?:[\n.,:(]| {any_of('for')} \d))"
    of_a_dish = rf"[-–.!,:\s]*(?:{any_of('of_a_dish')}(?=[^\W\d]))?"
    named = rf"(?:{sent}|{any_of('ours')} )?{any_of('recipe')}\b(?:{aside}|{of_a_dish})"
    pointed = rf"(?:[^\d:\n]{{0,40}}[.!] )?{sent}{any_of('this_one')}\b[^:\n]{{0,30}}[:\n]\s*"
    return re.compile(rf"{named}|{pointed}|{any_of('saving')}:\s*")


@cache
def _run_in_heading() -> re.Pattern[str]:
    return re.compile(rf"[.!] (?={any_of('ingredients', 'steps')}(?: {any_of('for')} [^.:\n]{{1,20}})?:)")


@cache
def _full_stop() -> re.Pattern[str]:
    """Brackets, a step's number and "2 tbsp. Dijon" are matched only to be passed over."""
    short = any_of("abbreviations")
    passed = rf"\([^()]{{0,100}}\)|^\d+\.|(?:^|(?<=[,.:] ))\d[\d /.-]{{0,9}}{short}\.|\b{short}\.(?= (?-i:[a-z\d]))"
    return re.compile(rf"{passed}|\b(?:mrs?|dr|st)\.|(?P<stop>[.!] )", re.IGNORECASE)

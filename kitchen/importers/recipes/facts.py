"""What a written recipe says of how many it serves and how long it takes."""

import re
from dataclasses import dataclass
from functools import cache

from kitchen.importers.recipes.words import any_of, durations, minutes_in, servings_of
from kitchen.lexicon.text import fold

LONGEST_FACTS = 140


@dataclass(slots=True)
class Facts:
    servings: int | None = None
    total: int | None = None
    phases: int = 0

    def takes(self, text: str, *, among_other_words: bool = False) -> bool:
        """Notes the servings and times of a text that says nothing else: "feeds 2, about 15 min"."""
        said = re.sub(r"(?<=\d)['’]", " min", fold(text[:LONGEST_FACTS]))
        count = people(bare=not among_other_words).search(said)
        said = said.replace(count[0], ",") if count else said
        times = list(filter(None, map(minutes_in, re.split(rf"\b{any_of('phase', 'total')}\b", said))))
        rest = re.sub(rf"\b{any_of('phase', 'total', 'people', 'around_facts')}\b", "", durations().sub(",", said))
        if len(text) > LONGEST_FACTS or not (count or times) or (re.search(r"\w", rest) and not among_other_words):
            return False
        self.servings = self.servings or (servings_of(count[0]) if count else None)
        unphased, phases = re.subn(rf"\b{any_of('phase')}\b", "", said)
        if phases and not re.search(rf"\b{any_of('total')}\b", unphased):
            self.phases += sum(times)
        else:
            self.total = max(self.total or 0, *times, 0) or None
        return True


@cache
def people(*, bare: bool = False) -> re.Pattern[str]:
    """ "Serves 4" and "4 people"; with `bare` also "for 4", which amid other words may count anything."""
    no_time = rf"(?!(?:[-–/.,]\d+| \d/\d| {any_of('to')} \d+)? ?{any_of('days', 'hours', 'minutes')}\b)"
    count = rf"(?:\d+|{any_of('numbers')})(?: ?(?:[-–/]|{any_of('to')}) ?\d+)?\b{no_time}"
    before = rf"(?:{any_of('for')} |x ?)"
    named = rf"{any_of('servings', 'people')}:? (?:{any_of('around_facts')} )?{count}"
    return re.compile(rf"\b(?:{before}?{count} {any_of('people')}\b|{named}{f'|{before}{count}' if bare else ''})")

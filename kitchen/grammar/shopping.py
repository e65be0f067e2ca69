"""What people type about the shopping. The words are in `grammar/shopping.toml`."""

import re
from datetime import date

from kitchen import catalogue
from kitchen.food import OWN, FoodId, own_food
from kitchen.grammar.entries import Entry
from kitchen.grammar.groceries import LONGEST, Doubt, Unread, exactly_called, read_entries, read_entry
from kitchen.grammar.splitting import CLAUSE_ENDS
from kitchen.lexicon import names
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import Words, word_list
from kitchen.quantity import SOME
from kitchen.region import dialect_in_use, stems
from kitchen.shopping.shopping_list import LONGEST_NOTE, ListLine
from kitchen.value import Value

_LATER_ENTRY = re.compile(r"(?:,(?!\d)|[;\n])([^,;\n]{1,60})(?=,(?!\d)|[;\n]|$)")
_QUOTED = 120


class Wanted(Value):
    """A line as it was typed, and what else it may have meant."""

    line: ListLine
    choices: tuple[ListLine, ...] = ()

    @property
    def is_familiar(self) -> bool:
        return not self.line.is_food or not self.line.food.startswith(OWN)

    @property
    def is_bare(self) -> bool:
        return self.line.amounts == (SOME,) and not (self.line.place or self.line.note)

    @property
    def is_only_a_name(self) -> bool:
        if self.line.is_food:
            return not self.line.note and not self.choices
        return not pattern("not_food").sub("", fold(self.line.food.removeprefix(OWN))).strip()


def read_wanted(text: str, language: str, today: date) -> tuple[list[Wanted], list[Unread]]:
    """What follows /buy. Unlike the pantry, the list takes things that are not food, and keeps a brand as a note."""
    readings = read_entries(text, language, today, _wanted)
    return [one for one in readings if isinstance(one, Wanted)], [one for one in readings if isinstance(one, Unread)]


def without_non_food(text: str, language: str) -> tuple[str, list[str]]:
    """A shop without the soap in the middle of it, and the soap. The first of a list may hold its verb, and stays."""
    if len(text) > LONGEST or not CLAUSE_ENDS.search(text):
        return text, []
    things: list[str] = []

    def unless_no_food(entry: re.Match[str]) -> str:
        said = entry[1].strip()
        if not is_no_food(said) or names.mentions(said, language):
            return entry[0]
        things.append(said[:_QUOTED])
        return ""

    return _LATER_ENTRY.sub(unless_no_food, text), things


def is_no_food(name: str) -> bool:
    """By a word in it, or because this household has said so."""
    told = dialect_in_use.get().not_food
    return bool(pattern("not_food").search(fold(name)) or (told and stems(name) in told))


def only_the_food(text: str) -> str:
    """Without the words around a food's name that change nothing: "the rest of the bread's", "rice for lunch"."""
    lead = pattern("before_a_food").match(fold(text))
    return without_its_tail(text[lead.end() :] if lead else text)


def without_its_tail(text: str) -> str:
    tails = (tail for tail in pattern("after_a_food").finditer(fold(text)) if tail.end() == len(text))
    return text[: next((tail.start() for tail in tails), None)].strip(" ,")


def without_purpose(text: str) -> tuple[str, str]:
    """ "Candles for Leo's birthday" are the candles, and a note. One that goes on to other things is no purpose."""
    found = pattern("purpose").search(fold(text))
    purpose = text[found.start() :] if found else ""
    if not found or len(purpose) > LONGEST_NOTE or "," in purpose or pattern("and").search(fold(purpose)):
        return text, ""
    return text[: found.start()].strip(), purpose


def pattern(key: str) -> re.Pattern[str]:
    return word_list("shopping", key).pattern


def _wanted(words: Words, entry: Entry) -> Wanted | Unread:
    reading = read_entry(words, entry)
    if isinstance(reading, Unread):
        return reading
    item, choices = (reading.item, reading.choices) if isinstance(reading, Doubt) else (reading, ())
    name, language = entry.spelled(words), words.language
    in_brackets = entry.note(words).strip("() ")
    if is_no_food(name) and not names.exact(name, language):
        line = ListLine.of(item.but(food=own_food(name)))
        return Wanted(line=line.but(is_food=False, is_need=False, note=in_brackets[:LONGEST_NOTE]))
    is_a_name = exactly_called(name, language)
    note = " ".join(filter(None, ("" if is_a_name else _beside_the_food(name, item.food), in_brackets)))
    line = ListLine.of(item).but(note="" if fold(note) in fold(item.food) else note[:LONGEST_NOTE])
    return Wanted(line=line, choices=tuple(map(ListLine.of, choices)))


def _beside_the_food(name: str, food: FoodId) -> str:
    """What the food's own name leaves out. Whoever wrote "sponge cake" wants no other cake."""
    known = {*fold(" ".join(f"{one.singular} {one.plural}" for one in catalogue.food(food).names.values())).split()}
    return " ".join(word for word in name.split() if fold(word) not in known)

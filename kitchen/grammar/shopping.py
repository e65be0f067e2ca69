"""What people type about the shopping. The words are in `grammar/shopping.toml`."""

import re
from collections.abc import Sequence
from datetime import date

from kitchen import catalogue
from kitchen.food import OWN, FoodId, own_food
from kitchen.grammar.amounts import Reason
from kitchen.grammar.entries import Entry, entries_of
from kitchen.grammar.groceries import LONGEST, Doubt, Unread, read_entry, read_items
from kitchen.grammar.parts import list_marks
from kitchen.grammar.scanner import Scanner
from kitchen.lexicon import kinship, names
from kitchen.lexicon.text import fold, tidy
from kitchen.lexicon.words import Words, own, word_list
from kitchen.lot import Item
from kitchen.quantity import SOME
from kitchen.region import dialect_in_use
from kitchen.shopping.shopping_list import LONGEST_NOTE, ListLine
from kitchen.value import Value

_CLAUSES = re.compile(r",(?!\d)|[;\n]")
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
    if len(text) > LONGEST:
        return [], [Unread(text[:_QUOTED], Reason.TOO_LONG)]
    words = Words(text, language)
    entries = entries_of(words, Scanner(words, today, list_marks(language)).parts())
    readings = [_wanted(words, entry) for entry in entries]
    if not readings and text.strip():
        return [], [Unread(text.strip()[:_QUOTED], Reason.NO_FOOD)]
    return [one for one in readings if isinstance(one, Wanted)], [one for one in readings if isinstance(one, Unread)]


def without_non_food(text: str, language: str) -> tuple[str, list[str]]:
    """A shop without the soap in the middle of it, and the soap. The first of a list may hold its verb, and stays."""
    if len(text) > LONGEST or not _CLAUSES.search(text) or not pattern("not_food").search(fold(text)):
        return text, []
    things: list[str] = []

    def unless_no_food(entry: re.Match[str]) -> str:
        said = entry[1].strip()
        if not pattern("not_food").search(fold(said)) or names.mentions(said, language):
            return entry[0]
        things.append(said[:_QUOTED])
        return ""

    return _LATER_ENTRY.sub(unless_no_food, text), things


def corrected(items: Sequence[Item], text: str, language: str, today: date) -> tuple[Item, ...] | None:
    """What was put away, after "12 uova 3,20 €, niente latte"; None unless all of it is understood."""
    changes: list[tuple[Item, bool]] = []
    for clause in filter(str.strip, _CLAUSES.split(tidy(text))):
        without = pattern("without").match(fold(clause := clause.strip()))
        groceries = read_items(clause[without.end() :] if without else clause, language, today)
        if "?" in clause or groceries.unread or any(doubt.choices for doubt in groceries.doubts):
            return None
        changes += [(item, bool(without)) for item in groceries.items]
    result = list(items)
    for said, is_out in changes:
        kin = [one for one in result if one.food == said.food] or [
            one for one in result if _is_more_exact(said.food, one.food) or catalogue.is_a(one.food, said.food)
        ]
        if not kin:
            return None
        old = kin[0]
        food = said.food if _is_more_exact(said.food, old.food) else old.food
        new = old.but(**{name: value for name, value in said if value and value != SOME} | {"food": food})
        new = new.but(use_by=said.use_by) if said.expires else new
        result = [
            one for one in result if one.food != old.food or (one is not old and said.quantity == SOME and not is_out)
        ]
        result += [] if is_out else [new]
    return tuple(result) if changes else None


def bare(text: str) -> str:
    """Without the words around a food's name that change nothing: "the rest of the bread's", "rice for lunch"."""
    if lead := pattern("before_a_food").match(fold(text)):
        text = text[lead.end() :]
    tails = (tail for tail in pattern("after_a_food").finditer(fold(text)) if tail.end() == len(text))
    return text[: next((tail.start() for tail in tails), None)].strip(" ,")


def without_purpose(text: str) -> tuple[str, str]:
    """ "Candles for Leo's birthday" are the candles, and a note. One that goes on to other things is no purpose."""
    found = pattern("purpose").search(fold(text))
    purpose = text[found.start() :] if found else ""
    if not found or len(purpose) > LONGEST_NOTE or "," in purpose or pattern("and").search(fold(purpose)):
        return text, ""
    return text[: found.start()].strip(), purpose


def singular(dish: str, language: str) -> str:
    endings = own(language, "shopping")["plurals"].items()
    return next((dish.removesuffix(many) + one for many, one in endings if dish.endswith(many)), dish)


def pattern(key: str) -> re.Pattern[str]:
    return word_list("shopping", key).pattern


def _is_more_exact(said: FoodId, assumed: FoodId) -> bool:
    """Spaghetti for pasta, and dried lentils for the tinned ones."""
    return catalogue.is_a(said, assumed) or kinship.is_same(said, assumed)


def _wanted(words: Words, entry: Entry) -> Wanted | Unread:
    reading = read_entry(words, entry)
    if isinstance(reading, Unread):
        return reading
    item, choices = (reading.item, reading.choices) if isinstance(reading, Doubt) else (reading, ())
    name, language = entry.spelled(words), words.language
    in_brackets = entry.note(words).strip("() ")
    if pattern("not_food").search(fold(name)) and not names.exact(name, language):
        line = ListLine.of(item.but(food=own_food(name)))
        return Wanted(line=line.but(is_food=False, is_need=False, note=in_brackets[:LONGEST_NOTE]))
    is_a_name = names.exact(name, language) or dialect_in_use.get().meaning(name)
    note = " ".join(filter(None, ("" if is_a_name else _beside_the_food(name, item.food), in_brackets)))
    line = ListLine.of(item).but(note="" if fold(note) in fold(item.food) else note[:LONGEST_NOTE])
    return Wanted(line=line, choices=tuple(map(ListLine.of, choices)))


def _beside_the_food(name: str, food: FoodId) -> str:
    """What the food's own name leaves out. Whoever wrote "sponge cake" wants no other cake."""
    known = {*fold(" ".join(f"{one.singular} {one.plural}" for one in catalogue.food(food).names.values())).split()}
    return " ".join(word for word in name.split() if fold(word) not in known)

"""The foods in the rest of an ingredient line: "200 g spinach, fried in butter" has two."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import NamedTuple

from kitchen import catalogue
from kitchen.food import OWN, FoodId, Origin
from kitchen.grammar.entries import Entry
from kitchen.grammar.lines import is_an_or, only_describes, opened, parts_of, words_of
from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.lexicon import kinship, wording
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.words import Words, listed
from kitchen.recipe import Ingredient


@dataclass(slots=True)
class _Remark:
    """What stands between two separators or linking words."""

    adds: bool = False  # it is surely about something that goes in
    is_aside: bool = False  # another choice, an example or a purpose
    is_a_purpose: bool = False
    in_brackets: bool = False
    parts: list[Part] = field(default_factory=list)


class LineRead(NamedTuple):
    foods: list[Ingredient]
    left_out: str = ""  # the first food's name and the remarks that were not all understood or checked


def read_whole_line(text: str, language: str) -> LineRead:
    """Every food that the line puts in the dish; none where its opening cannot be read for sure."""
    words = words_of(text, language)
    parts = parts_of(words)
    if not (line := _first(words, parts)):
        return LineRead([])
    first, entry = line
    used = {part.start for part in (*entry.name, *entry.amounts) if not part.in_brackets}
    found, starts, strange = [first], [0], []
    for remark in _remarks(words, parts, used):
        if remark.is_aside:
            strange += [_as_written(words, remark, parts)] if _offers_a_risk(words, remark, first.food) else []
            continue
        foods, count = _foods(words, remark, first.food), len(found)
        itself = {part.food for part in remark.parts if _past(words, part, "no_food")}  # "the juice of"
        for one in (one for one in foods if one.food not in itself):
            is_new = remark.adds or not (remark.in_brackets or one.food == first.food)
            is_more = is_new and one.quantity.amount is not None
            if is_more or not any(_is_said_again(one.food, other.food) for other in found):
                found.append(one)
                starts.append(remark.parts[0].start)
        # A food that is only named beside a measured one may be an example, or no food at all.
        is_a_guess = first.quantity.amount and not remark.adds and any(not it.quantity.amount for it in found[count:])
        if is_a_guess or (not any(one.food.startswith(OWN) for one in foods) and _has_other_words(words, remark)):
            strange.append(_as_written(words, remark, parts))
    # "Optional" is said of the food before it, or of all where it opens the line.
    optional = listed(language, "lines", "optional")
    said = [at for at in range(words.count) if optional.at(words, at)]
    foods = [
        one.but(optional=any(at == 0 or start <= at < end for at in said))
        for one, start, end in zip(found, starts, [*starts[1:], words.count], strict=True)
    ]
    return LineRead(foods, f"{entry.spelled(words)}: {', '.join(strange)}" if strange else "")


def _first(words: Words, parts: list[Part]) -> tuple[Ingredient, Entry] | None:
    """The opening food. No comma need end it: "1 egg beaten with milk", "1 tsp salt add more later"."""
    line = opened(words, parts)
    for link in line[1].name[1:] if line and line[0].food.startswith(OWN) else ():
        if _past(words, link, "adds") or _opens_a_remark(words, link):
            shorter = opened(words, [part for part in parts if part.end <= link.start])
            if shorter and not shorter[0].food.startswith(OWN):
                return shorter
    return line


def _opens_a_remark(words: Words, part: Part) -> bool:
    language = food_words(words.language)
    return not language.remarks.isdisjoint(language.openings(language.split(words.cut(part.start, words.count))))


def _remarks(words: Words, parts: list[Part], used: set[int]) -> Iterator[_Remark]:
    remark, last, skip_to = _Remark(), None, 0
    for index, part in enumerate(parts):
        if last and last.in_brackets != part.in_brackets:
            yield remark
            has_choices = any(is_an_or(words, it) for it in takewhile(lambda it: it.in_brackets, parts[index:]))
            remark = _Remark(
                is_aside=(remark.is_aside and part.in_brackets) or has_choices, in_brackets=part.in_brackets
            )
        if part.start in used or part.end <= skip_to:
            pass
        elif skip_to := _past(words, part, "adds") or (part.end if words.folded[part.start] == "+" else 0):
            yield remark
            remark = _Remark(adds=not (remark.is_aside and remark.parts))  # "for mixing with the berries"
        elif skip_to := _past(words, part, "aside"):
            yield remark
            remark = _Remark(is_aside=True, is_a_purpose=bool(_past(words, part, "purpose")))
        elif part.kind in SEPARATORS or words.folded[part.start] in (",", ";"):
            yield remark
            ahead = parts[index + 1 :]
            # A list of choices or examples runs on, until something has an amount of its own.
            runs_on = remark.is_aside and part.kind is not Kind.STOP and not (ahead and ahead[0].amount)
            is_joined = part.kind is Kind.AND and last is not None and last.food is not None
            remark = _Remark(
                adds=is_joined, is_aside=runs_on or (part.kind is Kind.COMMA and _are_choices(words, ahead))
            )
        else:
            kind = Kind.WORD if part.kind is Kind.NOTE else part.kind
            remark.parts.append(replace(part, kind=kind, in_brackets=False))
        last = part
    yield remark


def _are_choices(words: Words, ahead: list[Part]) -> bool:
    """Whether bare names lead up to an "or": "chicken stock, beef stock or water"."""
    end = next((part for part in ahead if not part.food and part.kind is not Kind.COMMA), None)
    return end is not None and is_an_or(words, end)


def _foods(words: Words, remark: _Remark, first: FoodId) -> list[Ingredient]:
    if not (parts := remark.parts):
        return []
    is_only_more = remark.adds and all(_past(words, part, "no_food") for part in parts[1:])  # "plus 2 tbsp extra"
    if is_only_more and (more := parts[0].amount) and more.unit and not more.reason:
        return [Ingredient(food=first, quantity=more.quantity)]
    named = wording.foods_named(words.cut(parts[0].start, parts[-1].end), words.language)
    measured = next((parts[at:] for at, part in enumerate(parts) if part.amount), parts)
    if not (line := opened(words, parts if parts[0].food else measured)):
        return [Ingredient(food=food) for food in named]
    one, entry = line
    is_surely_food = remark.adds or bool(parts[0].amount and parts[0].amount.unit)
    if not one.food.startswith(OWN):
        if named or is_surely_food or parts[0].food:
            within = wording.foods_named(entry.spelled(words), words.language)
            return [one, *(Ingredient(food=food) for food in named if food not in within)]
    elif is_surely_food and not _is_no_food(words, entry.name):
        return [one]
    return [Ingredient(food=food) for food in named]


def _offers_a_risk(words: Words, remark: _Remark, listed_food: FoodId) -> bool:
    """Whether a choice or an example holds what the listed food does not: "olive oil or butter"."""
    if remark.is_a_purpose or not remark.parts:
        return False
    named = wording.foods_named(words.cut(remark.parts[0].start, remark.parts[-1].end), words.language)
    return any(_risks(food) - _risks(listed_food) for food in named)


def _risks(food: FoodId) -> set[object]:
    row = catalogue.food(food)
    return {row.origin, *(row.allergens or ()), *(row.tags & {"alcohol"})} - {Origin.PLANT}


def _has_other_words(words: Words, remark: _Remark) -> bool:
    """Whether it says more than foods, amounts and the words that go around any food."""
    spoken = food_words(words.language)
    return any(
        part.kind is Kind.WORD
        and not part.food
        and not _is_no_food(words, [part])
        and word.isalpha()
        and not spoken.vocabulary.issuperset(spoken.split(word))
        for part in remark.parts
        for word in [words.folded[part.start]]
    )


def _as_written(words: Words, remark: _Remark, parts: list[Part]) -> str:
    """With the phrase that opens it: "cut into rings"."""
    start = remark.parts[0].start
    opener = next((part for part in parts if part.end == start and part.kind is Kind.STOP), None)
    return words.cut(opener.start if opener else start, remark.parts[-1].end).lstrip(".;! ")


def _is_no_food(words: Words, name: list[Part]) -> bool:
    """As what follows the amount is in "2 sticks, softened" and "3 cups before grinding"."""
    first = next((part for part in name if part.food or not only_describes(words, part)), None)
    if first is None or any(_past(words, part, "no_food") for part in name):
        return True
    language = food_words(words.language)
    openings = language.openings(language.split(words.cut(first.start, name[-1].end)))
    return not (language.notes | language.remarks).isdisjoint(openings)


def _is_said_again(food: FoodId, earlier: FoodId) -> bool:
    """As the cheese is in "parmesan, a hard cheese", and the lemons in "lemon juice (2 lemons)"."""
    is_its_source = food in kinship.short_names(earlier) and food in catalogue.food(earlier).contains
    return catalogue.is_a(earlier, food) or is_its_source


def _past(words: Words, part: Part, key: str) -> int:
    """Where the phrase that this part opens ends; 0 where there is none, or it is only the start of a food's name."""
    end = listed(words.language, "lines", key).past(words, part.start)
    return end if end >= part.end else 0

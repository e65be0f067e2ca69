"""One line of a recipe's ingredients, as recipe sites and cookbooks write it."""

import re
from collections.abc import Callable
from dataclasses import replace
from datetime import date
from fractions import Fraction
from functools import cache
from itertools import groupby, pairwise, takewhile

from kitchen import catalogue
from kitchen.food import OWN, FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.entries import Entry, is_a_quality, without_articles
from kitchen.grammar.groceries import LONGEST_NAME, food_of, given_name, with_a_unit_after_the_name
from kitchen.grammar.parts import SEPARATORS, Kind, Part, marks_of
from kitchen.grammar.scanner import Scanner
from kitchen.grammar.units import MEASURES, weighed
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.names import exact, find
from kitchen.lexicon.qualifiers import bare, is_only_a_note
from kitchen.lexicon.words import Vocabulary, Words, expand, listed, spoken
from kitchen.quantity import Unit
from kitchen.recipe import STAPLES, Ingredient

LONGEST = 600
_REMARKS = ("optional", "to_taste")
_NUMBER = r"[\d¼½¾⅓⅔][\d¼½¾⅓⅔ ./]{0,6}"
_UNMEASURED = r"recipes?|batch(?:es)?|servings?|quantity|(?:heap\w+ )?scoops?|nos\.?|no\."
_MOST_CHANGING_WORDS = 2  # more than that in brackets is a sentence, and no part of a name
# The ways of recipes with an amount, each put as the grocery grammar has it.
_SPELLINGS: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"(?<=[\d¼½¾⅓⅔]) ?T\b\.?(?= )", " tbsp"),
    (r"(?<=[\d¼½¾⅓⅔]) ?t\b\.?(?= )", " tsp"),
    (r"\b([1-9])(1/[234]|2/3|3/4)\b", r"\1 \2"),  # the space of "2 1/2" was lost
    (r"^(\d/[1-9]) ?\+ ?(\d/[1-9])(?= )", lambda both: str(Fraction(both[1]) + Fraction(both[2]))),
    (r"^(\d+ ?\([^()/]*[a-z]\.?) ?/ ?\d[^()]*\)", r"\1)"),  # "1 (12-ounce/340g) jar"
    (rf"(?<=\d) ?cm ?/ ?{_NUMBER}in\b", " cm"),
    (r"(?<=\d) [-–] (?=ounce|oz|pound|lb)", "-"),
    (rf"^({_NUMBER}) ?(\([^()]*\)) ((?i:cups?|t(?:ea|able)spoons?|tb?sps?\.?))(?= )", r"\1 \3 \2"),
    (r"^(\d+) \((?:about |approx\.? )?([^()]*?)(?: each)?\)", r"\1 (\2)"),
    (rf"^({_NUMBER}) (?i:{_UNMEASURED})(?: of)?(?= \w)", r"\1"),
    (r"(?i)^(?:garnish|serve|top) with:? ", ""),
    (r"(?<=[^\W\d])[¹²³⁴]+| (?<=[a-z] )\d{2,3}(?:-\d{2,3})? ?[°º] ?[CF]\b", ""),  # a footnote, or how warm it is
    (r"(?<=juice|.zest) (?=from (?:about )?[\d½])", ", "),
    (r"(?<=[^\W\d]) ?\*+ ?(?=[^\W\d])", ", "),  # a footnote
    (r"(?<=[^\W\d]{3})(?<!\band)/(?=[^\W\d]{3})", " or "),
    (r"(?i)\b((?:juice|zest|rind) (?:of|from)) (?:one|an?)\b(?![ -]half| few| can| jar)", r"\1 1"),
    (r"^(\d+) \([^()]*(?:inch|cm|\")[^()]*\)|^(\d+ cloves) \([^()]*\)", r"\1\2"),
)


def read_line(text: str, language: str) -> Ingredient | None:
    """The food that a line opens with. None for a heading, or where it is unsure. Of a range, the lower end."""
    words = words_of(text, language)
    line = opened(words, parts_of(words))
    return line[0] if line else None


def words_of(line: str, language: str) -> Words:
    for pattern, plainer in _SPELLINGS if len(line) <= LONGEST else ():
        line = re.sub(pattern, plainer, line)
    return Words(line, language)


def parts_of(words: Words) -> list[Part]:
    """None at all of a text that is too long for a line."""
    if len(words.text) > LONGEST:
        return []
    return Scanner(words, date.min, _marks(words.language), reads_dates=False).parts()


def opened(words: Words, parts: list[Part]) -> tuple[Ingredient, Entry] | None:
    """The ingredient that these parts open with, and the parts that it was read from."""
    if not parts or parts[-1].kind is Kind.COLON:
        return None
    if _says(words, "heading", parts[0].start) and not any(part.amount for part in parts):
        return None
    entry, rest = _opening(words, _from_the_whole(words, _without_other_amounts(words, parts)))
    entry = with_a_unit_after_the_name(words, entry)
    name = entry.spelled(words)
    if len(name) > LONGEST_NAME or not any(character.isalpha() for character in name):
        return None
    amount = _amount(entry, rest)
    if all(part.in_brackets for part in entry.amounts) and _says_anywhere(words, "to_taste"):
        amount = Amount()
    if _is_unsure(words, entry, amount) or _shares_its_amount(words, entry, rest):
        return None
    # What stands in brackets may make another food of it, "milk (almond)"; otherwise it is a remark like any other.
    noted = food_of(words, entry)
    plain = noted if noted.known else food_of(words, replace(entry, details=[]))
    found = noted if plain is noted or _is_changed(words, entry, plain.food) else plain
    food = _shared_head(words, entry, rest, plain.known) or _described_after(words, entry, rest)
    food = food or _changed_after(words, entry, rest) or found.food
    if food.startswith(OWN) and (other := _other_choice(words, parts, entry, rest)):
        return other
    quantity = weighed(amount.quantity, food, words.language)
    optional = _says_anywhere(words, "optional")
    return Ingredient(food=food, quantity=quantity, optional=optional, name=given_name(words, entry, food)), entry


def _is_changed(words: Words, entry: Entry, food: FoodId) -> bool:
    """Whether the brackets say more than a remark does: "(vegan)", "(walnut)"."""
    language = food_words(words.language)
    first = language.split(re.split(r"[,;:(]| - ", entry.note(words))[0])
    named = language.names.get(bare(first, language))
    is_akin = named and (catalogue.is_a(named, food) or catalogue.is_a(food, named))
    if is_akin or len(bare(first, language)) > _MOST_CHANGING_WORDS or is_only_a_note(first):
        return False
    return not any(
        part.in_brackets and (_says(words, "adds", part.start) or _says(words, "aside", part.start))
        for part in entry.details
    )


def _other_choice(words: Words, parts: list[Part], entry: Entry, rest: list[Part]) -> tuple[Ingredient, Entry] | None:
    """The second of two choices, where the first names no food that is known: "barramundo or sea bass"."""
    end = rest[1].end if len(rest) > 1 and rest[0].kind is Kind.COMMA else rest[0].end if rest else entry.end
    ors = (
        at for at, part in enumerate(parts[:-1]) if part.end <= end and not part.in_brackets and is_an_or(words, part)
    )
    at = next((at for at in ors if parts[at].start > entry.name[0].start), None)
    if at is None or any(part.food for part in parts[:at]):
        return None
    shared = [] if parts[at + 1].amount else [part for part in parts[:at] if part.amount]
    line = opened(words, shared + parts[at + 1 :])
    return line if line and not line[0].food.startswith(OWN) else None


def _without_other_amounts(words: Words, parts: list[Part]) -> list[Part]:
    """Those of "1 fillet (or 4 5-oz portions)" are another choice's."""
    kept, is_a_choice = [], False
    for part in parts:
        is_a_choice = part.in_brackets and (is_a_choice or is_an_or(words, part))
        kept += [] if is_a_choice and part.amount else [part]
    return kept


def is_an_or(words: Words, part: Part) -> bool:
    return listed(words.language, "numbers", "between").at(words, part.start) is not None


def _described_after(words: Words, entry: Entry, rest: list[Part]) -> FoodId | None:
    """ "Paprika, smoked" is smoked paprika and "oil, peanut or corn" peanut oil; "tomatoes, chopped" are in no tin."""
    if len(rest) < 2 or rest[0].kind is not Kind.COMMA:
        return None
    is_a_choice = len(rest) > 2 and is_an_or(words, rest[2]) and not only_describes(words, rest[1])
    if not is_a_choice and not _says(words, "kinds", rest[1].start):
        return None
    return exact(
        f"{words.cut(rest[1].start, rest[1].end)} {words.cut(entry.name[-1].start, entry.name[-1].end)}", words.language
    )


def _changed_after(words: Words, entry: Entry, rest: list[Part]) -> FoodId | None:
    """ "Cod, battered" is battered cod, whose contents are unknown. "Stuffed with ham" says what it brings."""
    language, name = food_words(words.language), entry.spelled(words)
    remarks = takewhile(lambda part: part.kind is not Kind.STOP and not part.amount, rest)
    for is_a_break, grouped in groupby(remarks, lambda part: part.kind in SEPARATORS):
        said = [] if is_a_break else [part for part in grouped if not part.in_brackets]
        if not said or said[-1].food or any(_says(words, "adds", part.start) for part in said):
            continue
        remark = words.cut(said[0].start, said[-1].end)
        ending = language.split(remark)[-_MOST_CHANGING_WORDS:]
        if not language.changers.isdisjoint((ending, ending[1:])):
            return find(f"{remark} {name}" if language.head_is_last else f"{name} {remark}", words.language).food
    return None


def _from_the_whole(words: Words, parts: list[Part]) -> list[Part]:
    """Of "the zest and juice of 2 limes", the 2 limes."""
    for index, (part, following) in enumerate(pairwise(parts)):
        if part.amount and part.amount.number:
            is_after_of = _says(words, "part_of", part.start) or _says(words, "part_of", part.start - 1)
            return parts[index:] if is_after_of and following.kind is Kind.WORD and not part.in_brackets else parts
    return parts


def _opening(words: Words, parts: list[Part]) -> tuple[Entry, list[Part]]:
    """The amount and the name that the line opens with, and the remarks after them."""
    entry = Entry(0, 0)
    parts = without_articles(words, [part for part in parts if not _is_no_part_of_a_name(words, part)])
    for index, part in enumerate(parts):
        is_named = any(word.food or not only_describes(words, word) for word in entry.name)
        following = parts[index + 1] if index + 1 < len(parts) else None
        if part.kind in SEPARATORS and is_named:
            is_its_amount = part.kind is Kind.COMMA and not entry.amounts and following and following.amount
            if not is_its_amount or _is_of_a_food(parts[index + 1 :]):
                return entry, parts[index:]
        elif part.kind is Kind.WORD and is_named and entry.amounts and entry.amounts[0].start > entry.name[0].start:
            if not entry.amounts[0].in_brackets:
                return entry, parts[index:]
        elif part.kind in (Kind.WORD, Kind.NOTE) or part.amount:
            entry.take(part)
    return entry, []


def only_describes(words: Words, part: Part) -> bool:
    language = food_words(words.language)
    return is_a_quality(words, part) or language.split(words.cut(part.start, part.end)) in language.describers


def _is_of_a_food(parts: list[Part]) -> bool:
    """Whether the amount that they open with has a food of its own: "salt, 2 eggs"."""
    return any(part.food for part in takewhile(lambda part: part.kind not in SEPARATORS, parts))


def _is_no_part_of_a_name(words: Words, part: Part) -> bool:
    """As a colon, the slash of "250g/9oz" and the "2-inch" of a piece of ginger are not."""
    if part.kind is Kind.COLON or (words.folded[part.start] == "/" and words.folded[part.end][:1].isnumeric()):
        return True
    return (
        part.kind is Kind.WORD
        and listed(words.language, "amounts", "dimension").past(words, part.start + 1) == part.end > part.start + 1
    )


def _amount(entry: Entry, rest: list[Part]) -> Amount:
    """A second amount is the size of a container, or else the first in other units: "1 cup (240 ml)"."""
    said = [
        part.amount for part in entry.amounts if part.amount and (part.amount.number is not None or part.amount.fault)
    ]
    is_alone = not any(part.food for part in rest) or rest[0].kind is Kind.STOP
    if not said and is_alone and len(rest) > 1 and (last := rest[-1].amount) and not rest[-1].in_brackets:
        return last if last.unit or rest[-2].kind is Kind.WORD else Amount()  # burro per lo stampo 20 g
    first, *others = said or [Amount()]
    for other in others:
        if first.unit is Unit.CONTAINER or (first.unit in (None, Unit.PIECE) and other.is_factor):
            return first.times(other) if other.unit in MEASURES else first
        if first.unit is None and not any(part.in_brackets for part in entry.amounts):
            is_between = entry.amounts[1].start < entry.name[0].start
            return first.times(other) if is_between and other.unit in MEASURES else first
    return first


def _shared_head(words: Words, entry: Entry, rest: list[Part], is_known: bool) -> FoodId | None:
    """In "chicken or vegetable stock" the first choice is chicken stock."""
    if not rest or not is_an_or(words, rest[0]):
        return None
    if not (second := list(takewhile(lambda part: part.kind is Kind.WORD, rest[1:]))):
        return None
    heads = [words.cut(start, second[-1].end) for start in range(second[0].start + 1, second[-1].end)]
    last = words.cut(entry.name[-1].start, entry.name[-1].end)
    if is_known:
        return next(filter(None, (exact(f"{last} {head}", words.language) for head in heads)), None)
    found = (find(f"{entry.spelled(words)} {head}", words.language) for head in heads)
    return next((one.food for one in found if one.known), None)


def _is_unsure(words: Words, entry: Entry, amount: Amount) -> bool:
    """Whether it has two readings, as the digits of "1,500 g" and the spoon of "1 T sugar" have."""
    has_two_readings = amount.number and amount.other and amount.other / amount.number in (1000, Fraction(1, 1000))
    first = words.folded[entry.name[0].start]
    has_a_stray_letter = amount.number and not amount.unit and len(first) == 1 and not entry.name[0].food
    before = [part.amount for part in entry.amounts if part.start < entry.name[0].start and not part.in_brackets]
    has_lost_its_unit = not amount.unit and any(one and (one.unit or one.fault) for one in before)
    return bool(amount.reason or has_lost_its_unit or has_two_readings or has_a_stray_letter)


def _shares_its_amount(words: Words, entry: Entry, rest: list[Part]) -> bool:
    """ "200 g of peas and carrots" does not say how much of each; a staple is not weighed with the rest."""
    if not entry.amounts or not rest or rest[0].kind is not Kind.AND or words.folded[rest[0].end][:1].isnumeric():
        return False
    joined = list(takewhile(lambda part: part.kind not in SEPARATORS, rest[1:]))
    return not any(part.amount for part in joined) and any(
        part.food and part.food not in STAPLES and not part.in_brackets for part in joined
    )


def _says(words: Words, key: str, at: int) -> bool:
    return listed(words.language, "lines", key).at(words, at) is not None


def _says_anywhere(words: Words, key: str) -> bool:
    vocabulary = listed(words.language, "lines", key)
    return any(vocabulary.at(words, at) for at in range(words.count))


@cache
def _marks(language: str) -> Vocabulary[Kind]:
    remarks = ((expand(file[key], file), Kind.FILLER) for file in spoken(language, "lines") for key in _REMARKS)
    return Vocabulary([*remarks, *marks_of(language, "lines")])

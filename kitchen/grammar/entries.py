"""Which parts of a list belong to which food."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import dropwhile

from kitchen import catalogue
from kitchen.food import Aisle
from kitchen.grammar.amounts import Amount, Reason
from kitchen.grammar.food_spans import is_plural, past_a_quality
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.names import exact, find
from kitchen.lexicon.numbers import HALF, ends_in_a_count
from kitchen.lexicon.words import Words, own
from kitchen.quantity import Unit

_DEFINITE = ("article", "partitive")
_TOO_MANY_KILOS = 50


@dataclass(slots=True)
class Entry:
    """Everything that was said of one food."""

    start: int
    end: int
    name: list[Part] = field(default_factory=list)
    amounts: list[Part] = field(default_factory=list)
    details: list[Part] = field(default_factory=list)
    fault: Reason | None = None

    def take(self, part: Part) -> None:
        (self.name if part.kind is Kind.WORD else self.amounts if part.amount else self.details).append(part)
        self.end = part.end

    def note(self, words: Words) -> str:
        """The words in brackets, but for amounts, dates and the like."""
        return " ".join(words.cut(part.start, part.end) for part in self.details if part.kind is Kind.NOTE)

    def spelled(self, words: Words) -> str:
        """The name as it was typed, without what was said in the middle of it."""
        pieces = (words.gap(part.start) + words.cut(part.start, part.end) for part in self.name)
        return "".join(pieces).strip(" '\"“”«»*_?-")


def entries_of(words: Words, parts: Sequence[Part]) -> list[Entry]:
    """One entry for each food. A place said before the foods, or as a heading, holds for all that follow."""
    entries: list[Entry] = []
    place: Part | None = None
    is_a_list = sum(part.food is not None for part in parts) > 1 or "\n" in words.folded
    for before, stretch in _stretches(parts):
        is_a_heading = stretch[-1].kind is Kind.COLON and words.folded[stretch[-1].end] == "\n"
        is_a_line = words.folded[stretch[0].start - 1] in ("", "\n") and words.folded[stretch[-1].end] in ("", "\n")
        if stretch[0].kind in PLACES and (len(stretch) > 1 or is_a_line or not entries):
            place, stretch = stretch[0], stretch[1:]
        elif is_a_heading and not any(part.amount for part in stretch):
            place = next((part for part in stretch if part.kind in PLACES or part.kind is Kind.FROZEN), None)
            continue
        stretch = without_articles(words, [part for part in stretch if part.kind is not Kind.COLON])
        if all(part.kind is Kind.NOTE for part in stretch) and not entries:
            continue
        is_a_product = is_a_list and any(_is_a_brand(words, part) for part in stretch)  # "oats, Krusteaz, sugar"
        if not stretch or (entries and not is_a_product and _continues(words, entries[-1], before, stretch)):
            continue
        for entry in _split(words, stretch):
            entry.details[:0] = [place] if place else []
            entries[-1:] = _after(words, entries[-1], entry) if entries else [entry]
    return entries


def is_a_quality(words: Words, part: Part) -> bool:
    return past_a_quality(words, part.start) == part.end


def _after(words: Words, last: Entry, entry: Entry) -> list[Entry]:
    """Two entries, the second with what it leaves unsaid: "1 kg di mele e 2 di pere", "2 mele rosse e 3 verdi"."""
    had, said = (each.amounts[0].amount if each.amounts else None for each in (last, entry))
    if not had or not said or not said.number:
        return [last, entry]
    if (
        not any(part.food or words.folded[part.start].isalpha() for part in last.name)
        and entry.start - last.end <= 1
        and words.folded[last.end] != "\n"
    ):
        return [Entry(last.start, entry.end, fault=Reason.UNCLEAR_AMOUNT)]  # 1, 5 kg
    has_of = entry.name and words.opens("numbers", "of", entry.name[0].start - 1)
    is_bare = not said.unit and not ends_in_a_count(words, entry.amounts[0].end)
    if had.unit and is_bare and has_of and 0 <= entry.name[0].start - entry.amounts[0].end <= 1:
        scale = had.scale if said.number < _TOO_MANY_KILOS else 1
        entry.amounts[0] = replace(
            entry.amounts[0], amount=Amount(said.number * scale, had.unit, scale=had.scale, given=had.given)
        )
    if entry.name and not any(part.food or _is_a_brand(words, part) for part in entry.name):
        foods = [_without_its_quality(words, part) for part in last.name if part.food]
        is_first = own(words.language, "sentences")["head_first"]
        named = replace(entry, name=[*foods, *entry.name] if is_first else [*entry.name, *foods])
        name, only_describes = named.spelled(words), all(is_a_quality(words, part) for part in entry.name)
        is_one = find(name, words.language).known if only_describes else exact(name, words.language)
        entry = named if is_one else entry
    return [last, entry]


def _without_its_quality(words: Words, name: Part) -> Part:
    """The peppers of "red peppers", for another colour to take its place."""
    for start, end in ((name.start + 1, name.end), (name.start, name.end - 1)):
        food = exact(words.cut(start, end), words.language) if start < end else None
        if food and name.food and catalogue.is_a(name.food, food):
            return replace(name, start=start, end=end, food=food)
    return name


def _stretches(parts: Sequence[Part]) -> Iterator[tuple[Kind, list[Part]]]:
    """What stands between separators, with the separator before it."""
    before, stretch = Kind.STOP, list[Part]()
    for part in parts:
        if part.kind in SEPARATORS:
            if stretch:
                yield before, stretch
            before, stretch = part.kind, []
        else:
            stretch.append(part)
    if stretch:
        yield before, stretch


def without_articles(words: Words, stretch: list[Part]) -> list[Part]:
    """Without the articles and the "of" that open a name."""
    kept: list[Part] = []
    skip_to = 0
    for part in stretch:
        if part.kind is Kind.WORD and not part.food and (not kept or kept[-1].kind is not Kind.WORD):
            definite = max(words.skip("amounts", key, part.start) for key in _DEFINITE)
            skip_to = max(skip_to, definite, words.skip("numbers", "of", part.start))
            if definite > part.start and kept and (_is_a_share(kept[-1].amount) or _is_a_verb(words, kept[-1])):
                kept[-1] = replace(kept[-1], amount=Amount(fault=Reason.UNCLEAR_AMOUNT))
        if part.end > skip_to:
            kept.append(part)
    return kept


def _is_a_share(amount: Amount | None) -> bool:
    """Whether it could be the "half" of "half the milk", which is no amount without the pantry."""
    return amount is not None and amount.unit is None and amount.number is not None and amount.number < 1


def _is_a_verb(words: Words, part: Part) -> bool:
    """Whether a unit with no number has an article after it: "slice the bread" is no slice of bread."""
    is_one_word = part.end - part.start == 1 and words.folded[part.start].isalpha()
    is_a_unit = is_one_word and part.amount is not None and part.amount.unit is not None
    return is_a_unit and words.opens("amounts", "article", part.end)


def _continues(words: Words, entry: Entry, before: Kind, stretch: list[Part]) -> bool:
    """Give the last food a stretch that names none: "uova, 6", "latte, scade domani", "una mela e mezza"."""
    if any(part.kind is Kind.WORD and (part.food or not is_a_quality(words, part)) for part in stretch):
        return False
    amounts = [part.amount for part in stretch if part.amount]
    had = entry.amounts[0].amount if entry.amounts else None
    is_described = any(part.kind is Kind.WORD for part in stretch)
    if amounts and had and before is Kind.AND and amounts == [Amount(HALF)]:
        entry.amounts[0] = replace(entry.amounts[0], amount=had.and_a_half())
        stretch = [part for part in stretch if not part.amount]
    elif amounts and (before is Kind.AND or (had and (before is Kind.STOP or is_described)) or not entry.name):
        return False
    elif amounts and had and had.unit is None and entry.amounts[0].end == entry.end:
        entry.fault = Reason.UNCLEAR_AMOUNT  # patate 1, 5 kg
    for part in stretch:
        if part.kind is not Kind.WORD or before is Kind.COMMA:
            entry.take(part)
    return True


def _is_a_brand(words: Words, part: Part) -> bool:
    language = food_words(words.language)
    return part.kind is Kind.WORD and language.split(words.cut(part.start, part.end)) in language.brands


def _split(words: Words, stretch: list[Part]) -> list[Entry]:
    """The foods of a stretch with no separator in it: "6 uova 2 zucchine", "uova 6 zucchine 2", "pane latte uova"."""
    spine = [part for part in stretch if part.kind is Kind.WORD or _stands_alone(part)]
    amounts_lead = _amounts_lead(words, spine)
    following = {id(part): spine[index + 1 : index + 8] for index, part in enumerate(spine)}
    stretch = list(dropwhile(lambda part: part.kind is Kind.NOTE, stretch)) or stretch
    entries = [Entry(stretch[0].start, stretch[0].end)]
    previous = stretch[0]
    for part in stretch:
        entry = entries[-1]
        ahead = following.get(id(part), [])
        if part.kind is Kind.WORD:
            is_over = previous.kind is not Kind.WORD and (entry.amounts or previous.kind is not Kind.FROZEN)
            has_an_amount = not amounts_lead and entry.amounts and any(later.amount for later in ahead)
            is_new = is_over and (part.food or has_an_amount or _names_a_food(ahead))
        else:
            is_named = bool(ahead) and ahead[0].kind is Kind.WORD
            is_new = is_named and (amounts_lead is not False or bool(entry.amounts))
        if is_new and entry.name:
            entries.append(entry := Entry(part.start, part.end))
        entry.take(part)
        previous = previous if part.kind is Kind.NOTE else part
    if amounts_lead is None:
        return [Entry(stretch[0].start, stretch[-1].end, fault=Reason.UNCLEAR_AMOUNT)]
    return [each for entry in entries for each in _unglued(words, entry)]


def _stands_alone(part: Part) -> bool:
    """Whether it is an amount of its own, and not the size of another."""
    is_a_size = part.amount and part.amount.is_factor and part.amount.unit is not None
    return part.amount is not None and not part.in_brackets and not is_a_size


def _names_a_food(ahead: list[Part]) -> bool:
    return bool(ahead) and ahead[0].food is not None


def _amounts_lead(words: Words, spine: list[Part]) -> bool | None:
    """Whether amounts come before their foods; None where nothing tells: "pane 500 g farina"."""
    first = next((index for index, part in enumerate(spine) if part.amount), 0)
    if first == 0 or spine[-1].amount:
        return first == 0
    amount, before, after = spine[first].amount or Amount(), spine[first - 1], spine[first + 1]
    if amount.number is None or not words.folded[spine[first].start][0].isdecimal():
        return True
    if words.opens("numbers", "of", spine[first].end):
        return True
    if after.amount or not any(part.food for part in spine[first:]):
        return False
    plural = _is_plural(words, before), _is_plural(words, after)
    return plural[1] if amount.unit is None and amount.number > 1 and plural[0] != plural[1] else None


def _is_plural(words: Words, part: Part) -> bool:
    return part.food is not None and is_plural(words.cut(part.start, part.end), part.food)


def _is_a_compound(words: Words, entry: Entry) -> bool:
    """Whether two foods are the name of one: "banana bread", "yogurt fragola"; not "eggs milk"."""
    first, second = entry.name
    if _is_plural(words, first) and (not entry.amounts or _is_plural(words, second)):
        return False
    if entry.amounts or not own(words.language, "sentences")["head_first"]:
        return True
    flavour = catalogue.food(second.food) if second.food and not _is_plural(words, second) else None
    return flavour is not None and flavour.aisle is Aisle.PRODUCE and Unit.PIECE in flavour.grams


def _unglued(words: Words, entry: Entry) -> list[Entry]:
    """Known foods side by side are each a food."""
    named = [part for part in entry.name if part.food or not words.opens("amounts", "article", part.start)]
    foods = [part for part in named if part.food and not is_a_quality(words, part)]
    is_plain = len(foods) == len(named) == len({part.food for part in foods})
    if len(foods) < 2 or not is_plain or (len(entry.name) == 2 and _is_a_compound(words, entry)):
        return [entry]
    if entry.amounts and all(words.cut(part.start, part.end).istitle() for part in foods):
        return [entry]  # a box of Honey Nut Cheerios
    each = [Entry(part.start, part.end, [part]) for part in foods]
    for part in entry.amounts + entry.details:
        owner = each[0] if part.start < foods[0].start else each[-1]
        (owner.amounts if part.amount else owner.details).append(part)
    return each

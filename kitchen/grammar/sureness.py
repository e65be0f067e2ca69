"""Whether what a sentence names is groceries: "I have 2 eggs", but not "I have an Apple watch"."""

import re
from collections.abc import Container, Sequence

from kitchen.food import OWN, FoodId
from kitchen.grammar.clauses import Clause
from kitchen.grammar.entries import Entry, is_a_quality
from kitchen.grammar.groceries import Doubt
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part
from kitchen.grammar.units import MEASURES
from kitchen.lexicon.food_words import food_words
from kitchen.lexicon.words import Words, listed, own
from kitchen.lot import Item
from kitchen.quantity import Unit
from kitchen.stock.verb import Verb

_MOST_STRANGE_WORDS = 2
_SHORTEST_TYPO = 6
_WORDLIKE = re.compile(r"[^\W\d_]{2}[\w %'’&.-]+")

Reading = Item | Doubt


def item_of(reading: Reading) -> Item:
    return reading.item if isinstance(reading, Doubt) else reading


def as_groceries(
    words: Words,
    clause: Clause,
    verb: Verb,
    entries: Sequence[Entry],
    readings: Sequence[Reading],
    kept: Container[FoodId],
) -> list[Reading] | None:
    """The readings, with a doubt for each that only its company makes a food; None where too few are sure."""
    has_a_verb = bool(clause.before or clause.after)
    is_shopping = verb is Verb.BOUGHT and clause.before != "added"
    sure = [
        item_of(reading).food in kept
        or _is_known(words, entry, item_of(reading), is_shopping)
        or (has_a_verb and _is_food(words, entry, reading, verb))
        for entry, reading in zip(entries, readings, strict=True)
    ]
    if 2 * sum(sure) < len(sure) + (not has_a_verb):
        return None
    checked = []
    for entry, reading, is_sure in zip(entries, readings, sure, strict=True):
        if not is_sure and not (_may_be_food(words, entry) and _is_a_member(entry, clause)):
            return None
        is_settled = is_sure or isinstance(reading, Doubt)
        checked.append(reading if is_settled else Doubt(words.cut(entry.start, entry.end), item_of(reading), ()))
    return checked


def is_a_list(words: Words, clause: Clause, entries: list[Entry], items: list[Item]) -> bool:
    """With no verb, "una pizza" and "2 uova per cena" are wishes, and "il latte scade domani" is not a count."""
    covered = {at for part in clause.parts for at in range(part.start, part.end)}
    if any(word.isalpha() and at not in covered for at, word in enumerate(words.folded)):
        return False
    if any(item.quantity.amount is None and (item.expires or item.opened or item.price) for item in items):
        return False
    article = listed(words.language, "numbers", "one")
    amounts = [part for entry in entries for part in entry.amounts]
    if any(part.amount and part.amount.number and article.past(words, part.start) < part.end for part in amounts):
        return True
    is_a_pair = len(items) == 2 and any(part.kind in (Kind.COMMA, Kind.STOP) for part in clause.parts[:-1])
    return len(items) > 2 or is_a_pair or clause.parts[0].kind in PLACES


def _is_a_member(entry: Entry, clause: Clause) -> bool:
    """Whether separators set it apart, as they do not the "comprerò" of "comprerò 6 uova"."""
    before = [part for part in clause.parts if part.end <= entry.start and (part.food or part.kind in SEPARATORS)]
    after = [part for part in clause.parts if part.start >= entry.end and (part.food or part.kind in SEPARATORS)]
    return not any(part.food for part in before[-1:] + after[:1])


def _is_known(words: Words, entry: Entry, item: Item, is_shopping: bool) -> bool:
    """Whether it is a known food. Only shopping may say more: "uova per la torta", not "pollo da scongelare"."""
    return not item.food.startswith(OWN) and (is_shopping or not is_a_phrase(words, entry))


def _is_food(words: Words, entry: Entry, reading: Item | Doubt, verb: Verb) -> bool:
    """Whether a name outside the catalogue could still be nothing but groceries."""
    item = item_of(reading)
    if not item.food.startswith(OWN) or not _may_be_food(words, entry):
        return False
    if _runs_on(words, entry):
        return False
    if item.quantity.unit in (*MEASURES, Unit.CONTAINER) and entry.amounts[0].start < entry.name[0].start:
        return True
    if verb is Verb.HAVE and item.quantity.amount is None:
        return False
    rest = [part for part in entry.name if not is_a_quality(words, part)] or entry.name
    if any(part.food for part in rest):
        head = rest[0 if own(words.language, "sentences")["head_first"] else -1]
        return head.food is not None and (isinstance(reading, Doubt) or verb is Verb.BOUGHT)
    return isinstance(reading, Doubt) and len(entry.spelled(words)) >= _SHORTEST_TYPO


def _runs_on(words: Words, entry: Entry) -> bool:
    """Whether a function word in it is no part of a name, as the "alla" of "sugo alla Norma" is."""
    function_words, joiners = listed(words.language, "sentences", "function_words"), food_words(words.language).joiners
    return any(
        function_words.at(words, part.start) and (part is entry.name[0] or words.folded[part.start] not in joiners)
        for part in _strange(words, entry)
    )


def is_a_phrase(words: Words, entry: Entry) -> bool:
    """Whether it says more than a name: "il latte è in offerta", "the chicken at work"."""
    function_words = listed(words.language, "sentences", "function_words")
    return any(function_words.at(words, part.start) for part in _strange(words, entry))


def _strange(words: Words, entry: Entry) -> list[Part]:
    return [part for part in entry.name if not part.food and not is_a_quality(words, part)]


def _may_be_food(words: Words, entry: Entry) -> bool:
    """Whether the name is short and no phrase, unless it is a dish in a pack: "2 vasetti di sugo alla Norma"."""
    is_packed = any(part.amount and part.amount.unit in (*MEASURES, Unit.CONTAINER) for part in entry.amounts)
    if is_a_phrase(words, entry) and not (is_packed and any(part.food for part in entry.name)):
        return False
    return (
        bool(_WORDLIKE.fullmatch(entry.spelled(words)))
        and len(_strange(words, entry)) <= _MOST_STRANGE_WORDS + is_packed
    )

"""Where a clause has a second reading, which a person has to rule out."""

from datetime import date

from kitchen import catalogue
from kitchen.food import OWN
from kitchen.grammar.amounts import Amount
from kitchen.grammar.clauses import Clause
from kitchen.grammar.conditions import COUNTING, all_before, is_taking
from kitchen.grammar.entries import Entry
from kitchen.grammar.food_spans import food_at
from kitchen.grammar.parts import Kind
from kitchen.grammar.sureness import is_a_phrase
from kitchen.lexicon.words import Words, listed, says
from kitchen.lot import Item
from kitchen.quantity import SOME, Quantity
from kitchen.stock.verb import Verb


def may_be_part(words: Words, clause: Clause, verb: Verb, entries: list[Entry], items: list[Item]) -> bool:
    if verb is Verb.WASTED:
        partitive = listed(words.language, "amounts", "partitive")
        is_some = any(part.amount == Amount() or partitive.at(words, part.start) for part in clause.parts)
        is_picked_out = any(part.kind is Kind.SPOILT for part in clause.parts) or any(len(e.name) > 1 for e in entries)
        return is_some or (is_picked_out and any(catalogue.food(item.food).is_counted for item in items))
    is_described = any(len(entry.name) > 1 for entry in entries) or any(one.expires or one.opened for one in items)
    if verb is Verb.LEFT and any(part.amount == Amount() for part in clause.parts):
        return True  # "ne è rimasta poca"
    return verb in COUNTING and (is_described or clause.before == "found" or not clause.head or says(words, "partly"))


def is_unsure(words: Words, clause: Clause, entries: list[Entry], items: list[Item], today: date) -> bool:
    if clause.verb is Verb.FINISHED and any(len(entry.name) > 1 for entry in entries):
        return True  # the boiled eggs are not all the eggs
    if any(
        is_a_phrase(words, entry) and not one.food.startswith(OWN) for entry, one in zip(entries, items, strict=True)
    ):
        return True  # "got butter on the sofa"
    if clause.after or not clause.head:
        return clause.after == "expired"
    if clause.before == "had":
        is_a_snack = clause.head.day == today or all(item.quantity.amount == 1 for item in items)
        is_eaten = is_a_snack or says(words, "meal") or any(part.kind is Kind.ALL for part in clause.parts)
        return not is_eaten or any(
            item.quantity == SOME and not all_before(clause, one) for item, one in zip(items, entries, strict=True)
        )
    if clause.before == "put":  # in the soup, or only in the bowl
        return not (says(words, "dish") or any(food_at(words, at) for at in range(entries[-1].end, words.count)))
    return clause.before == "lacking"


def may_be_eaten(words: Words, clause: Clause, items: list[Item]) -> bool:
    """Nobody goes shopping for one yogurt, where there is some."""
    is_bare = bool(clause.parts) and clause.parts[-1].end >= words.count - 1 and clause.parts[-1].kind is not Kind.PRICE
    is_one = len(items) == 1 and items[0].quantity == Quantity.of(1)
    return clause.before == "bought" and is_one and is_bare and is_taking(words, clause)


def may_ask(words: Words, clause: Clause, items: list[Item]) -> bool:
    if clause.verb not in COUNTING or not clause.head or len(items) > 1 or items[0].quantity != SOME:
        return False
    if clause.verb is Verb.LEFT and any(part.amount for part in clause.parts):
        return False  # "ce n'è poco"
    return says(words, "may_ask", clause.head.start, clause.head.start + 1) and not items[0].expires

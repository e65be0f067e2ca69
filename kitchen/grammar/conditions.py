"""What each verb needs around it to be about the pantry at all."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from kitchen import catalogue
from kitchen.food import OWN, Aisle, FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.clauses import Clause
from kitchen.grammar.entries import Entry
from kitchen.grammar.parts import PLACES, SEPARATORS, Kind, Part
from kitchen.grammar.sureness import is_a_list
from kitchen.grammar.verbs import NEEDING_AMOUNTS
from kitchen.lexicon.words import Words, listed, says
from kitchen.lot import Item
from kitchen.quantity import Quantity, Unit
from kitchen.recipe import STAPLES
from kitchen.stock.verb import Verb

COUNTING = (Verb.HAVE, Verb.LEFT)
_EGG = FoodId("egg")


def as_meant(words: Words, clause: Clause) -> Clause:
    """Where other words change the verb: "got 2 eggs from the fridge", "no milk in the house"."""
    if clause.before == "bought" and is_taking(words, clause) and says(words, "from_home"):
        return replace(clause, before="took")
    if clause.before == "none" and not clause.after and says(words, "at_home"):
        return replace(clause, before="without")
    if not clause.head and clause.parts and _follows_a_shop(words, clause.parts[0]):
        return replace(clause, before="shopped", head=clause.parts[0])
    if clause.before == "put_in" and clause.head:
        is_into = any(says(words, key, clause.head.end) for key in ("destination", "recipient"))
        is_placed = any(part.kind in PLACES for part in clause.parts)
        return replace(clause, before="put" if is_into and not is_placed else "bought")
    if clause.before == "put" and any(part.kind is Kind.PANTRY for part in clause.parts):
        return replace(clause, before="added")
    return _with_zero_as_none(clause)


def _with_zero_as_none(clause: Clause) -> Clause:
    """To have "0 uova" is to have finished them."""
    amounts, foods = [part for part in clause.parts if part.amount], sum(bool(part.food) for part in clause.parts)
    if clause.verb not in COUNTING or foods != 1 or [part.amount for part in amounts] != [Amount(Fraction(0))]:
        return clause
    return Clause("finished", [part for part in clause.parts if not part.amount], head=clause.head or amounts[0])


def suits(words: Words, clause: Clause, verb: Verb, today: date) -> bool:
    if verb is not Verb.WASTED and any(part.kind is Kind.SPOILT for part in clause.parts):
        return False
    article = listed(words.language, "amounts", "article")
    states = [part for part in clause.parts if part.kind in (Kind.OPENED, Kind.FROZEN)]
    if any(article.at(words, part.end) or (part.kind is Kind.OPENED and verb is Verb.FINISHED) for part in states):
        return False  # a verb after all: "non ho aperto il latte". And the open one may not be the only one.
    if verb is Verb.HAVE and clause.before == "have" and clause.head:  # "we have chicken tonight" is a menu
        is_a_menu = clause.head.day and (clause.head.day != today or not any(part.amount for part in clause.parts))
        return not (is_a_menu or says(words, "meal"))
    if clause.before == "took" and not clause.after:
        return says(words, "from_home") and all(part.kind is not Kind.FREEZER for part in clause.parts)
    return True


def has_what_it_needs(
    words: Words, clause: Clause, entries: list[Entry], items: list[Item], counted: list[bool]
) -> bool:
    key, is_placed = clause.before, any(part.kind in PLACES for part in clause.parts)
    if not clause.head:
        return is_a_list(words, clause, entries, items)
    if key in ("without", "lacking", "none"):
        return not any(counted)  # "non ho 3 uova" does not say how many there are
    if clause.after:
        return True
    if key == "counted" and any(part.kind in SEPARATORS or part.price for part in clause.parts[:-1]):
        return False
    if key in ("added", "found"):
        is_a_list_of_foods = key == "added" and len(items) > 1 and not _reads_like_a_recipe(words, items)
        return any(counted) or is_placed or is_a_list_of_foods
    if key == "given" and says(words, "recipient", entries[-1].end):
        return True  # with no amount, he asks how much
    if key in NEEDING_AMOUNTS and not all(
        is_counted or all_before(clause, entry) for is_counted, entry in zip(counted, entries, strict=True)
    ):
        return (clause.head.names_a_dish and any(counted)) or (key == "had" and says(words, "meal"))
    if key == "made" and not clause.head.names_a_dish:
        return all(_is_raw(words, item) for item in items)
    if key == "put":
        return not is_placed and any(
            says(words, key, clause.head.end) for key in ("destination", "recipient", "purpose")
        )
    if key == "broken":
        return all(catalogue.is_a(item.food, _EGG) or item.quantity.unit is not Unit.PIECE for item in items)
    return key != "counted" or clause.has_a_topic


def all_before(clause: Clause, entry: Entry) -> Part | None:
    """The "all the" or "the last" that stands right before this food."""
    before = [part for part in clause.parts if part.end <= entry.start]
    return before[-1] if before and before[-1].kind is Kind.ALL else None


def is_taking(words: Words, clause: Clause) -> bool:
    return clause.head is not None and says(words, "taking", clause.head.start, clause.head.end)


def _is_raw(words: Words, item: Item) -> bool:
    """Whether it went into the pan, as "200 g of rice" does; "a salad" and "3 jars of sauce" came out."""
    food = catalogue.food(item.food)
    is_one = item.quantity == Quantity.of(1) and food.name(words.language) == food.name(words.language, one=True)
    return food.is_an_ingredient and not (is_one or (food.aisle is Aisle.TINS and food.contains))


def _reads_like_a_recipe(words: Words, items: list[Item]) -> bool:
    """ "Add the beans and some salt"."""
    article = listed(words.language, "amounts", "article")
    is_odd = any(item.food in STAPLES or item.food.startswith(OWN) for item in items)
    return is_odd and any(article.at(words, at) for at in range(words.count))


def _follows_a_shop(words: Words, first: Part) -> bool:
    """ "Been to the butcher: 6 sausages"; but who is at the shop and names foods may yet have to buy them."""
    return (
        ":" in (words.folded[first.start - 1], words.folded[first.start])
        and says(words, "shop", 0, first.start)
        and says(words, "been")
    )

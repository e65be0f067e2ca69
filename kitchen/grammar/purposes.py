"""What the foods of a sentence were for, and the dish that they went into."""

from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import chain, groupby, pairwise, takewhile

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.circumstances import is_an_outsider
from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.grammar.verbs import VERBS, role
from kitchen.lexicon.words import Words, past_phrase, says
from kitchen.stock.verb import Verb

_LONGEST_PHRASE = 5  # parts, of a purpose or a dish
MAKING = ("made", "removed")
_OPENINGS = {"given": ("purpose", "recipient"), "put_in": ("destination", "recipient")}
_IN_A_DISH = (Kind.WORD, Kind.AMOUNT, Kind.AND, Kind.COMMA, Kind.COLON)
_ENDS_A_PHRASE = SEPARATORS | {Kind.VERB, Kind.COLON}


def without_purposes(words: Words, parts: list[Part]) -> Iterator[Part]:
    """Without the "per la frittata" of what was used, the "for Sunday" of what was bought, and whom it was given to."""
    keys = [role(words, part, "before") or role(words, part, "someone") for part in parts if part.kind is Kind.VERB]
    key, later, skip_to = keys[0] if keys else "", iter(keys), 0
    for index, part in enumerate(parts):
        if part.kind is Kind.VERB:
            key = next(later)
        elif (
            part.start >= skip_to
            and not part.food
            and (end := _past_a_purpose(words, parts[index : index + 2 * _LONGEST_PHRASE], key))
        ):
            skip_to = end
        if part.start >= skip_to:
            yield part


def strange_purposes(words: Words, parts: list[Part], kept: list[Part]) -> frozenset[str]:
    """The last word of what was bought "for Tom" or "per i denti", which may be neither for this house nor to eat."""
    strange, is_shopping = set[str](), False
    starts = {part.start for part in kept}
    for is_kept, run in groupby(parts, lambda part: part.start in starts):
        said = list(run)
        if is_kept:
            keys = [role(words, one, "before") or role(words, one, "someone") for one in said if one.kind is Kind.VERB]
            is_shopping = VERBS.get(keys[-1]) is Verb.BOUGHT if keys else is_shopping
        elif is_shopping and not _is_of_the_table(words, said):
            strange.add(words.folded[said[-1].end - 1])
    return frozenset(strange)


def _is_of_the_table(words: Words, purpose: list[Part]) -> bool:
    return any(part.food or part.kind in (Kind.DAY, Kind.PERSON) for part in purpose) or any(
        says(words, key, purpose[0].start, purpose[-1].end) for key in ("dish", "occasion", "ahead")
    )


def _past_a_purpose(words: Words, parts: list[Part], key: str) -> int:
    verb, start = VERBS.get(key), parts[0].start
    if key in ("without", "lacking"):
        return 0
    if verb not in (Verb.USED, Verb.FINISHED, Verb.BOUGHT) or parts[0].kind not in (Kind.WORD, Kind.AMOUNT):
        return 0
    if verb is not Verb.BOUGHT and (end := past_phrase(words, start, "cooked_as")) > start:
        return end
    openings = _OPENINGS.get(key, ("purpose",) if verb is Verb.BOUGHT else ("purpose", "destination"))
    after = max(past_phrase(words, start, opening) for opening in openings)
    if after == start or (parts[0].amount and key != "given"):  # the Italian "a" is an English number
        return 0
    end = 0
    for count, part in enumerate(part for part in parts if part.end > after):
        if part.kind in _ENDS_A_PHRASE:
            break
        is_a_guest = part.kind is Kind.PERSON and (verb is not Verb.BOUGHT or not is_an_outsider(words, part))
        is_ahead = verb is Verb.BOUGHT and past_phrase(words, part.start, "ahead") == part.end
        if count == _LONGEST_PHRASE or not (part.kind in (Kind.WORD, Kind.DAY) or is_a_guest or is_ahead):
            return 0
        end = part.end
    return end


def without_dishes(words: Words, parts: list[Part]) -> list[Part]:
    """ "Ho fatto una frittata con 3 uova" names what was made, and then what was used."""
    for index, part in enumerate(parts, 1):
        if part.kind is Kind.VERB and role(words, part, "someone" if part.has_a_subject else "before") in MAKING:
            said = list(takewhile(lambda one: one.kind in _IN_A_DISH, parts[index : index + 2 * _LONGEST_PHRASE]))
            if not (link := _link(words, said)):
                continue
            dish = [one for one in said if one.end <= link.start]
            rest = without_dishes(words, [one for one in parts[index:] if one.start >= link.end])
            if any(one.amount and food and catalogue.food(food).is_an_ingredient for one, food in _led(dish)):
                rest = [*dish, link, *rest]  # 200 g di pasta con 2 zucchine
            return [*parts[: index - 1], replace(part, names_a_dish=True), *rest]
    return parts


def _link(words: Words, said: list[Part]) -> Part | None:
    """What ends the name of a dish: a colon, or else a "with", or else a comma before an amount."""
    colons = (part for part in said[1:] if part.kind is Kind.COLON)
    withs = (
        replace(part, end=end) for part in said[1:] if (end := past_phrase(words, part.start, "made_of")) > part.start
    )
    commas = (part for part, then in pairwise(said[1:]) if part.kind is Kind.COMMA and then.amount)
    link = next(chain(colons, withs, commas), None)
    return link and Part(Kind.AND, link.start, link.end)


def _led(parts: list[Part]) -> Iterator[tuple[Part, FoodId | None]]:
    """Each part that is more than an article, with the food that follows it."""
    for at, part in enumerate(parts):
        food = next((later.food for later in parts[at + 1 : at + 3] if later.food), None)
        if part.amount != Amount(Fraction(1)) or (food and "raw_egg" in catalogue.food(food).tags):
            yield part, food

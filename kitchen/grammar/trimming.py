"""The parts of a sentence that say who, when and what for, and its second thoughts: taken out, so that foods remain."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, timedelta
from fractions import Fraction
from functools import cache
from itertools import chain, pairwise, takewhile

from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.amounts import Amount
from kitchen.grammar.chatter import without_chatter
from kitchen.grammar.food_spans import past_a_quality
from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.grammar.verbs import VERBS, Verb, role
from kitchen.grammar.words import Vocabulary, Words, listed, says, table

_LONGEST_PHRASE = 5  # parts, of a purpose or a dish
_TOO_MANY_KILOS = 50
_MAKING = ("made", "removed")
_OPENINGS = {"given": ("purpose", "recipient"), "put_in": ("destination", "recipient")}
_IN_A_DISH = (Kind.WORD, Kind.AMOUNT, Kind.AND, Kind.COMMA, Kind.COLON)
_ENDS_A_PHRASE = SEPARATORS | {Kind.VERB, Kind.COLON}


@dataclass(frozen=True, slots=True)
class Trimmed:
    parts: list[Part]
    corrects: bool  # "actually", "not 3": it may take the place of something that is booked
    is_unsure: bool  # a word was taken for someone's name


def trimmed(words: Words, parts: list[Part], today: date) -> Trimmed:
    parts, corrects = _without_a_correction(words, _with_adjectives(words, _with_pairs_joined(words, parts)))
    parts = list(without_purposes(words, without_chatter(words, _with_second_thoughts(words, parts), today)))
    parts, is_unsure = _without_subjects(words, _without_days(words, parts, today))
    return Trimmed(_without_dishes(words, parts), corrects, is_unsure)


def _with_adjectives(words: Words, parts: list[Part]) -> list[Part]:
    """ "Grated" is a verb in "grated 100 g of cheese", and none in "bought 100 g of grated cheese"."""
    for at, part in enumerate(parts):
        if part.kind is Kind.VERB and part.end - part.start == 1 and role(words, part, "before") in _MAKING:
            is_in_a_name = at > 0 and (parts[at - 1].food or parts[at - 1].amount)
            is_counted = parts[at + 1 :] and (parts[at + 1].amount or parts[at + 1].kind is Kind.ALL)
            is_a_noun = at > 0 and _is_an_article(words, parts[at - 1])  # il soffritto
            if is_a_noun or ((is_in_a_name or not is_counted) and past_a_quality(words, part.start) > part.start):
                part.kind = Kind.WORD
    return parts


def _is_an_article(words: Words, part: Part) -> bool:
    return listed(words.language, "amounts", "article").past(words, part.start) == part.end


def _past(words: Words, at: int, key: str) -> int:
    return listed(words.language, "sentences", key).past(words, at)


def _from(parts: list[Part], word: int) -> list[Part]:
    """The parts from that word on, without the separators that open them."""
    rest = [part for part in parts if part.start >= word]
    return rest[next((at for at, part in enumerate(rest) if part.kind not in SEPARATORS), len(rest)) :]


def _past_rather(words: Words, parts: list[Part]) -> list[Part]:
    """Past any run of "no, sorry, I mean"."""
    while parts and (end := _past(words, parts[0].start, "rather")) >= parts[0].end:
        if parts[0].kind is Kind.VERB and end == parts[0].end and parts[1:] and parts[1].kind is Kind.WORD:
            break  # no eggs left
        parts = _from(parts, end)
    return parts


def _without_a_correction(words: Words, parts: list[Part]) -> tuple[list[Part], bool]:
    """Without the "actually" that opens a sentence, or the "not 10" that ends it."""
    rest = _past_rather(words, parts)
    for at in range(max(1, len(rest) - 3), len(rest) - 1) if rest and rest[-1].amount else ():
        if _past(words, rest[at].start, "not") == rest[-1].start:
            return rest[:at], True
    return rest, len(rest) < len(parts)


def _with_second_thoughts(words: Words, parts: list[Part]) -> list[Part]:
    """ "2 uova, anzi 3" is 3 uova."""
    rather = listed(words.language, "sentences", "rather")
    at = next((at for at, part in enumerate(parts) if at and rather.at(words, part.start)), None)
    if at is None:
        return parts
    after = _from(parts, _past(words, parts[at].start, "really"))
    if after and after[0] is not parts[at] and after[0].kind is Kind.VERB and parts[at - 1].food:
        return [*parts[:at], *after]  # le mele in realtà sono 4
    said, (meant, *rest) = parts[:at], _past_rather(words, parts[at:]) or parts[at:]
    while said and said[-1].kind in SEPARATORS:
        said.pop()
    names = said[-1:] if said and said[-1].food else []
    first = next((n for n in reversed(range(len(said))) if said[n].kind is not Kind.WORD), None)
    if first is None or not (amount := _in_its_place(said[first].amount, meant.amount)):
        return parts
    again = _from(rest, listed(words.language, "numbers", "of").past(words, meant.end))[:1]
    if names and rest and rest[0].kind not in SEPARATORS:
        if not again or again[0].food != names[0].food:
            return parts
        rest = rest[rest.index(again[0]) + 1 :]
    return [*said[:first], replace(said[first], amount=amount), *said[first + 1 :], *rest]


def _in_its_place(said: Amount | None, meant: Amount | None) -> Amount | None:
    """A bare number keeps the unit that was said, unless 500 would then be kilos."""
    if not (said and said.number and meant and meant.number) or said.packs:
        return None
    if meant.unit or not said.unit:
        return meant
    return (
        None if said.scale > 1 and meant.number >= _TOO_MANY_KILOS else replace(said, number=meant.number * said.scale)
    )


def without_purposes(words: Words, parts: list[Part]) -> Iterator[Part]:
    """Without the "per la frittata" of what was used, the "for Sunday" of what was bought, and whom it was given to."""
    keys = [role(words, part, "before") or role(words, part, "someone") for part in parts if part.kind is Kind.VERB]
    key, later, skip_to = keys[0] if keys else "", iter(keys), 0
    for index, part in enumerate(parts):
        if part.kind is Kind.VERB:
            key = next(later)
        elif part.start >= skip_to and not part.food and (end := _past_a_purpose(words, parts[index:], key)):
            skip_to = end
        if part.start >= skip_to:
            yield part


def _past_a_purpose(words: Words, parts: list[Part], key: str) -> int:
    verb, start = VERBS.get(key), parts[0].start
    if key in ("without", "lacking"):
        return 0
    if verb not in (Verb.USED, Verb.FINISHED, Verb.BOUGHT) or parts[0].kind not in (Kind.WORD, Kind.AMOUNT):
        return 0
    if verb is not Verb.BOUGHT and (end := _past(words, start, "cooked_as")) > start:
        return end
    openings = _OPENINGS.get(key, ("purpose",) if verb is Verb.BOUGHT else ("purpose", "destination"))
    after = max(_past(words, start, opening) for opening in openings)
    if after == start or (parts[0].amount and key != "given"):  # the Italian "a" is an English number
        return 0
    end = 0
    for count, part in enumerate(part for part in parts[: 2 * _LONGEST_PHRASE] if part.end > after):
        if part.kind in _ENDS_A_PHRASE:
            break
        is_a_guest = part.kind is Kind.PERSON and (verb is not Verb.BOUGHT or not _is_an_outsider(words, part))
        is_ahead = verb is Verb.BOUGHT and _past(words, part.start, "ahead") == part.end
        if count == _LONGEST_PHRASE or not (part.kind in (Kind.WORD, Kind.DAY) or is_a_guest or is_ahead):
            return 0
        end = part.end
    return end


def _is_an_outsider(words: Words, person: Part) -> bool:
    return _past(words, person.start, "outsiders") >= person.end


def _without_days(words: Words, parts: list[Part], today: date) -> list[Part]:
    """A day goes to the verb that it opens the clause of, or else to the last one."""
    kept: list[Part] = []
    waiting = None
    for index, part in enumerate(parts):
        if part.kind is not Kind.DAY:
            kept.append(replace(part, day=waiting) if part.kind is Kind.VERB else part)
            waiting = None if part.kind is Kind.VERB else waiting
            continue
        day = _day(words, part, today)
        last = next((at for at in reversed(range(len(kept))) if kept[at].kind is Kind.VERB), None)
        is_ahead = any(later.kind is Kind.VERB for later in parts[index + 1 :])
        if is_ahead and (last is None or kept[-1].kind in SEPARATORS):
            waiting = day
        elif last is not None:
            kept[last].day = day
        else:
            kept.append(part)  # with no verb, "stasera pasta" is a plan
    return kept


def _day(words: Words, part: Part, today: date) -> date:
    ago, _ = days(words.language).at(words, part.start) or (0, 0)
    return today - timedelta(days=ago if ago >= 0 else (today.weekday() + ago + 1) % 7)


@cache
def days(language: str) -> Vocabulary[int]:
    return Vocabulary(day_phrases(language))


def day_phrases(language: str) -> Iterator[tuple[list[str], int]]:
    """With how many days ago each was; Monday is -1, and Sunday -7."""
    yield from ((phrases, int(ago)) for phrases, ago in table(language, "sentences", "days_ago"))
    leads = ["", *(f"{lead} " for phrases, _ in table(language, "sentences", "before_a_weekday") for lead in phrases)]
    for names, number in table(language, "dates", "weekdays"):
        yield [lead + names[0] for lead in leads], -1 - int(number)


def _without_subjects(words: Words, parts: list[Part]) -> tuple[list[Part], bool]:
    """Someone of the house, or a name, before a verb that they can be the subject of. Any other person stays."""
    kept: list[Part] = []
    is_unsure = False
    for part in parts:
        if part.kind is Kind.VERB:
            is_a_gift = role(words, part, "before") == "gift"
            who = kept[-1] if kept and (is_a_gift or role(words, part, "someone")) else None
            if who and who.kind is Kind.PERSON and (is_a_gift or not _is_an_outsider(words, who)):
                part = replace(part, has_a_subject=bool(kept.pop()))
            elif who and _may_be_a_name(words, kept) and part is not parts[-1]:
                is_unsure |= not _is_surely_a_name(words, who, part)
                part = replace(part, has_a_subject=bool(kept.pop()))
        elif part.kind is Kind.PERSON and kept and kept[-1].kind is Kind.VERB:
            is_its_subject = part is parts[-1] and role(words, kept[-1], "after") and not _is_an_outsider(words, part)
            if is_its_subject or role(words, kept[-1], "before") in ("gift", "given"):
                continue  # "se li sono mangiati i bambini", "gave the kids 2 bananas"
        elif part.kind is Kind.PERSON and kept and _past(words, kept[-1].start, "whose") == part.start:
            part = replace(part, kind=Kind.WORD)  # uova della nonna
        kept.append(part)
    return kept, is_unsure


def _is_surely_a_name(words: Words, who: Part, verb: Part) -> bool:
    has_a_capital = words.cut(who.start, who.end).istitle()
    needs_a_subject = not role(words, verb, "before")
    return says(words, "names", who.start, who.end) or (has_a_capital and (needs_a_subject or who.start > 0))


def _may_be_a_name(words: Words, parts: list[Part]) -> bool:
    *before, last = parts
    is_one_word = last.kind is Kind.WORD and last.end - last.start == 1 and words.folded[last.start].isalpha()
    return is_one_word and not last.food and (not before or before[-1].kind in SEPARATORS)


def _without_dishes(words: Words, parts: list[Part]) -> list[Part]:
    """ "Ho fatto una frittata con 3 uova" names what was made, and then what was used."""
    for index, part in enumerate(parts, 1):
        if part.kind is Kind.VERB and role(words, part, "someone" if part.has_a_subject else "before") in _MAKING:
            said = list(takewhile(lambda one: one.kind in _IN_A_DISH, parts[index : index + 2 * _LONGEST_PHRASE]))
            if not (link := _link(words, said)):
                continue
            dish = [one for one in said if one.end <= link.start]
            rest = _without_dishes(words, [one for one in parts[index:] if one.start >= link.end])
            if any(one.amount and food and catalogue.food(food).is_an_ingredient for one, food in _led(dish)):
                rest = [*dish, link, *rest]  # 200 g di pasta con 2 zucchine
            return [*parts[: index - 1], replace(part, names_a_dish=True), *rest]
    return parts


def _link(words: Words, said: list[Part]) -> Part | None:
    """What ends the name of a dish: a colon, or else a "with", or else a comma before an amount."""
    colons = (part for part in said[1:] if part.kind is Kind.COLON)
    withs = (replace(part, end=end) for part in said[1:] if (end := _past(words, part.start, "made_of")) > part.start)
    commas = (part for part, then in pairwise(said[1:]) if part.kind is Kind.COMMA and then.amount)
    link = next(chain(colons, withs, commas), None)
    return link and Part(Kind.AND, link.start, link.end)


def _led(parts: list[Part]) -> Iterator[tuple[Part, FoodId | None]]:
    """Each part that is more than an article, with the food that follows it."""
    for at, part in enumerate(parts):
        food = next((later.food for later in parts[at + 1 : at + 3] if later.food), None)
        if part.amount != Amount(Fraction(1)) or (food and "raw_egg" in catalogue.food(food).tags):
            yield part, food


def _with_pairs_joined(words: Words, parts: list[Part]) -> list[Part]:
    """ "No bread or butter" and "sia il riso che la farina" are lists."""
    joins = ""
    for at, part in enumerate(parts):
        if part.kind is Kind.VERB:
            joins = "nor" if role(words, part, "before") in ("without", "lacking", "none") else ""
        elif part.kind is Kind.AND and _past(words, part.start, "both") == part.end:
            joins = "both_and"
        elif joins and part.kind is Kind.BLOCKER and _past(words, part.start, joins) == part.end:
            part.kind = Kind.AND if any(later.food for later in parts[at : at + 3]) else part.kind
    return parts

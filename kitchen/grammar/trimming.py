"""A sentence without all that is neither a verb nor a food, for as far as that is understood."""

from dataclasses import dataclass
from datetime import date

from kitchen.grammar.circumstances import without_days, without_subjects
from kitchen.grammar.food_spans import past_a_quality
from kitchen.grammar.parts import Kind, Part
from kitchen.grammar.purposes import MAKING, strange_purposes, without_dishes, without_purposes
from kitchen.grammar.second_thoughts import with_second_thoughts, without_a_correction
from kitchen.grammar.verbs import role
from kitchen.lexicon.words import Words, listed, past_phrase


@dataclass(frozen=True, slots=True)
class Trimmed:
    parts: list[Part]
    corrects: bool  # "actually", "not 3": it may take the place of something that is booked
    maybe_names: frozenset[str]


def trimmed(words: Words, parts: list[Part], today: date) -> Trimmed:
    parts = _with_adjectives(words, _with_pairs_joined(words, parts))
    parts, corrects = without_a_correction(words, parts)
    parts = with_second_thoughts(words, parts)
    kept = list(without_purposes(words, parts))
    recipients = strange_purposes(words, parts, kept)
    parts, maybe_names = without_subjects(words, without_days(words, kept, today))
    return Trimmed(without_dishes(words, parts), corrects, maybe_names | recipients)


def _with_adjectives(words: Words, parts: list[Part]) -> list[Part]:
    """ "Grated" is a verb in "grated 100 g of cheese", and none in "bought 100 g of grated cheese"."""
    for at, part in enumerate(parts):
        if part.kind is Kind.VERB and part.end - part.start == 1 and role(words, part, "before") in MAKING:
            is_in_a_name = at > 0 and (parts[at - 1].food or parts[at - 1].amount)
            is_counted = parts[at + 1 :] and (parts[at + 1].amount or parts[at + 1].kind is Kind.ALL)
            is_a_noun = at > 0 and _is_an_article(words, parts[at - 1])  # il soffritto
            if is_a_noun or ((is_in_a_name or not is_counted) and past_a_quality(words, part.start) > part.start):
                part.kind = Kind.WORD
    return parts


def _is_an_article(words: Words, part: Part) -> bool:
    return listed(words.language, "amounts", "article").past(words, part.start) == part.end


def _with_pairs_joined(words: Words, parts: list[Part]) -> list[Part]:
    """ "No bread or butter" and "sia il riso che la farina" are lists."""
    joins = ""
    for at, part in enumerate(parts):
        if part.kind is Kind.VERB:
            joins = "nor" if role(words, part, "before") in ("without", "lacking", "none") else ""
        elif part.kind is Kind.AND and past_phrase(words, part.start, "both") == part.end:
            joins = "both_and"
        elif joins and part.kind is Kind.BLOCKER and past_phrase(words, part.start, joins) == part.end:
            part.kind = Kind.AND if any(later.food for later in parts[at : at + 3]) else part.kind
    return parts

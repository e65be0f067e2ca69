"""A sentence that corrects itself, or an earlier one."""

from dataclasses import replace

from kitchen.grammar.amounts import Amount
from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.lexicon.words import Words, listed, past_phrase

_TOO_MANY_KILOS = 50


def without_a_correction(words: Words, parts: list[Part]) -> tuple[list[Part], bool]:
    """Without the "actually" that opens a sentence, or the "not 10" that ends it."""
    rest = _past_rather(words, parts)
    for at in range(max(1, len(rest) - 3), len(rest) - 1) if rest and rest[-1].amount else ():
        if past_phrase(words, rest[at].start, "not") == rest[-1].start:
            return rest[:at], True
    return rest, len(rest) < len(parts)


def with_second_thoughts(words: Words, parts: list[Part]) -> list[Part]:
    """ "2 uova, anzi 3" is 3 uova."""
    rather = listed(words.language, "sentences", "rather")
    at = next((at for at, part in enumerate(parts) if at and rather.at(words, part.start)), None)
    if at is None:
        return parts
    after = _from(parts, past_phrase(words, parts[at].start, "really"))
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


def _past_rather(words: Words, parts: list[Part]) -> list[Part]:
    """Past any run of "no, sorry, I mean"."""
    while parts and (end := past_phrase(words, parts[0].start, "rather")) >= parts[0].end:
        if parts[0].kind is Kind.VERB and end == parts[0].end and parts[1:] and parts[1].kind is Kind.WORD:
            break  # no eggs left
        parts = _from(parts, end)
    return parts


def _from(parts: list[Part], word: int) -> list[Part]:
    """The parts from that word on, without the separators that open them."""
    rest = [part for part in parts if part.start >= word]
    return rest[next((at for at, part in enumerate(rest) if part.kind not in SEPARATORS), len(rest)) :]

"""Who did it and when: taken out of a sentence, and noted on its verbs."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from functools import cache

from kitchen.grammar.parts import SEPARATORS, Kind, Part
from kitchen.grammar.verbs import role
from kitchen.lexicon.words import Vocabulary, Words, past_phrase, says, table


def without_subjects(words: Words, parts: list[Part]) -> tuple[list[Part], frozenset[str]]:
    """Someone of the house, or a name, before a verb that they can be the subject of. Any other person stays.

    With the words that were taken for names, and may be none.
    """
    kept: list[Part] = []
    guessed: set[str] = set()
    for part in parts:
        if part.kind is Kind.VERB:
            is_a_gift = role(words, part, "before") == "gift"
            who = kept[-1] if kept and (is_a_gift or role(words, part, "someone")) else None
            if who and who.kind is Kind.PERSON and (is_a_gift or not is_an_outsider(words, who)):
                if _may_be_of_another_kitchen(words, who, part):
                    guessed.add(words.folded[who.end - 1])
                part = replace(part, has_a_subject=bool(kept.pop()))
            elif who and _may_be_a_name(words, kept) and part is not parts[-1]:
                guessed |= set() if _is_surely_a_name(words, who, part) else {words.folded[who.start]}
                part = replace(part, has_a_subject=bool(kept.pop()))
        elif part.kind is Kind.PERSON and kept and kept[-1].kind is Kind.VERB:
            is_its_subject = part is parts[-1] and role(words, kept[-1], "after") and not is_an_outsider(words, part)
            if is_its_subject or role(words, kept[-1], "before") in ("gift", "given"):
                continue  # "se li sono mangiati i bambini", "gave the kids 2 bananas"
        elif part.kind is Kind.PERSON and kept and past_phrase(words, kept[-1].start, "whose") == part.start:
            part = replace(part, kind=Kind.WORD)  # uova della nonna
        kept.append(part)
    return kept, frozenset(guessed)


def is_an_outsider(words: Words, person: Part) -> bool:
    return past_phrase(words, person.start, "outsiders") >= person.end


def _may_be_of_another_kitchen(words: Words, who: Part, verb: Part) -> bool:
    """ "Mia madre ha finito il latte": ours, or hers."""
    is_taking = role(words, verb, "someone") not in ("", "bought")
    return is_taking and says(words, "maybe_outsiders", who.start, who.end)


def _is_surely_a_name(words: Words, who: Part, verb: Part) -> bool:
    has_a_capital = words.cut(who.start, who.end).istitle()
    needs_a_subject = not role(words, verb, "before")
    return says(words, "names", who.start, who.end) or (has_a_capital and (needs_a_subject or who.start > 0))


def _may_be_a_name(words: Words, parts: list[Part]) -> bool:
    *before, last = parts
    is_one_word = last.kind is Kind.WORD and last.end - last.start == 1 and words.folded[last.start].isalpha()
    return is_one_word and not last.food and (not before or before[-1].kind in SEPARATORS)


def without_days(words: Words, parts: list[Part], today: date) -> list[Part]:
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

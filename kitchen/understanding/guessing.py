"""The fallback for what neither the exact readers nor a model has read.

A guess rewrites a loose sentence as a plain one, which the exact readers then read. It never changes anything by
itself: it is carried out as `Source.GUESS`.
"""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import product
from math import prod
from string import Formatter
from typing import Self

from kitchen.actions.action import Action, Risk
from kitchen.actions.conversation import Choose, Confirm
from kitchen.actions.help import AskFor, Greet
from kitchen.grammar.breaks import clause_breaks, stands_alone
from kitchen.grammar.likely import FOREIGN, IDLE, is_only_foods, likely, plain_ways, written_in
from kitchen.grammar.phrases import LONGEST, is_a_known_sentence
from kitchen.grammar.splitting import Stretch, best_split
from kitchen.lexicon.text import is_latin
from kitchen.understanding.context import Context
from kitchen.understanding.readers import Actions, readers
from kitchen.understanding.slots import OF_A_DISH, UNSAYABLE, Said, own_title
from kitchen.understanding.understand import read_clause, understand
from kitchen.value import Refusal

ASK = "?"  # in place of a plain sentence: ask for what is missing
_LEAST, _TO_SHOW = 0.25, 0.35  # chance: of what is offered, and of what is shown at once
_SURE = 0.6  # of a clause by itself, or of a label with nothing in the sentence to fill it
_CERTAIN = 0.75  # below this, he says what he took it for
_BESIDE_A_CHANGE = 0.95  # of a clause that would only show something
_RIVAL = 0.4  # of the likeliest label's chance
_OF_THE_DISH = 20
_ON_TOPIC, _TOPIC_LASTS = 2, timedelta(minutes=15)
_LONGEST_ASIDE = 3  # words
_UNREAD = 0.15  # what a clause counts for that nothing was made of
_PER_CHANGE = 1.3  # a classifier is sure of one request in a message of two, so a split that finds both is favoured


@dataclass(frozen=True, slots=True)
class Guess:
    actions: Actions = field(default_factory=list)
    chance: float = 1
    taken_for: list[str] = field(default_factory=list)  # the plain sentences of what is shown in some doubt
    left_out: list[str] = field(default_factory=list)
    label: str = ""  # the likeliest

    @classmethod
    def of(cls, actions: Actions) -> Self:
        """All of a guess is confirmed, so what a reader wanted confirmed is taken bare."""
        return cls([one for action in actions for one in (action.actions if isinstance(action, Confirm) else [action])])

    @property
    def changes(self) -> bool:
        return any(action.risk is not Risk.READS for action in self.actions)

    @property
    def is_filled(self) -> bool:
        return bool(self.actions) and not isinstance(self.actions[0], AskFor)

    def __add__(self, other: Self) -> "Guess":
        actions = self.actions + [action for action in other.actions if action not in self.actions]
        return Guess(
            actions, self.chance * other.chance, self.taken_for + other.taken_for, self.left_out + other.left_out
        )


def guess(text: str, context: Context) -> Guess:
    """By the likeliest split into clauses. What the exact readers make of one clause is only a guess too, since the
    others may change what it means."""
    if not is_latin(text):
        return Guess([Greet(reply=FOREIGN)])
    context = replace(context, language=written_in(text, context.language), question=None)
    breaks = clause_breaks(text, context.language, context.today)

    def read(start: int, end: int) -> Guess:
        return (
            _whole(text, context) if text[start:end] == text else _of_a_clause(text[start:end], text[:start], context)
        )

    parts = [(one.said, text[one.start : one.end]) for one in best_split(text, breaks, read, _doubt) or ()]
    if any(part.changes for part, _ in parts):  # beside a change, a remark is not worth a recipe or a page
        parts = [(Guess(left_out=[said]) if _only_shows(part, said) else part, said) for part, said in parts]
    return sum((part for part, _ in parts), Guess())


def _only_shows(part: Guess, said: str) -> bool:
    """Whether a classifier alone took it for a request to see something."""
    return bool(part.label and part.actions) and not (part.changes or "?" in said or part.chance >= _BESIDE_A_CHANGE)


def _doubt(split: list[Stretch[Guess]]) -> float:
    """A message is not cut up only to find nothing in its parts."""
    is_in_vain = split[0].start == 0 and len(split) > 1 and not any(one.said.actions for one in split)
    return 0 if is_in_vain else -prod(one.said.chance for one in split)


@readers.answer(AskFor)
def missing_value(text: str, asked: AskFor, context: Context) -> Actions:
    """A sentence that means something by itself is no answer."""
    context = replace(context, question=None)
    if "?" in text or is_a_known_sentence(text, context.language):
        return []
    if not is_only_foods(text, context.language):
        news = Guess() if asked.label == "tasks.add" else _likeliest(text, "", context, _SURE)  # an errand may be any
        if read_clause(text, context) or (news.changes and news.label != asked.label):
            return []
    whole = f"{asked.said.strip(' ?')} {text}"
    actions = _filled(Said(whole, asked.label, context, answer=text, title=own_title(whole, context))).actions
    return [] if any(isinstance(action, AskFor) for action in actions) else actions


def _whole(text: str, context: Context) -> Guess:
    found = _likeliest(text, "", context, _LEAST)
    return replace(found, chance=found.chance * _PER_CHANGE**found.changes)


def _of_a_clause(clause: str, before: str, context: Context) -> Guess:
    """Idle talk and short asides are passed over, unless they name a food."""
    clause, found = clause.strip(), None
    with suppress(Refusal):
        if stands_alone(clause, before, context.language, context.today) and (actions := read_clause(clause, context)):
            found = Guess.of(actions)
    found = found or _likeliest(clause, before, context, _SURE)
    if found.actions and not isinstance(found.actions[0], Greet | AskFor | Choose):
        return replace(found, chance=found.chance * _PER_CHANGE**found.changes)
    if Said(clause, IDLE, context).items:
        return Guess(chance=_UNREAD, left_out=[clause])
    if found.chance >= _SURE and all(isinstance(action, Greet) for action in found.actions):
        return Guess(chance=found.chance)
    is_an_aside = not (found.actions or clause.split()[_LONGEST_ASIDE:] or any(map(str.isdigit, clause)))
    return Guess(chance=_UNREAD, left_out=[] if is_an_aside else [clause])


def _likeliest(text: str, before: str, context: Context, least: float) -> Guess:
    """A label that nothing in the sentence fills leaves its chance to the next. Two likely changes are a question."""
    said = Said(text, IDLE, context, before, title=own_title(text, context))
    (label, chance), (rival, its_chance) = _chances(said)[:2]
    if chance < least or is_only_foods(text, context.language):
        return Guess(chance=0)
    if label == IDLE:
        return Guess(chance=chance if chance >= _SURE else 0)
    found = _filled(replace(said, label=label))
    if not found.is_filled:
        if (
            its_chance >= max(_SURE * (1 - chance), least / 2)
            and (other := _filled(replace(said, label=rival))).is_filled
        ):
            return replace(other, chance=its_chance, label=label)
        return replace(found, chance=chance) if found.actions and chance >= _SURE else Guess(chance=0)
    if not found.changes and chance < _TO_SHOW:
        return Guess(chance=0)
    if found.changes and its_chance >= _RIVAL * chance:
        other = _filled(replace(said, label=rival))
        if other.changes and found.actions != other.actions and len(found.actions) == len(other.actions) == 1:
            found = replace(found, actions=[Choose(readings=(*found.actions, *other.actions))], taken_for=[])
    return replace(found, chance=chance, taken_for=found.taken_for if chance < _CERTAIN else [], label=label)


def _chances(said: Said) -> list[tuple[str, float]]:
    """The likeliest first; of two that are near, the one on the last topic: the card, the list or the plan.

    A sentence that names one of the household's recipes is about that dish, and not about the foods in its title.
    """
    context = said.context
    last = [action.name for _, action in context.lately(Action, _TOPIC_LASTS)][:1]
    topic = "dinner" if context.last_card else "".join(last).partition(".")[0]
    chances = likely(said.text, context.language)
    if said.title:
        odds = {label: one * _OF_THE_DISH ** label.startswith(OF_A_DISH) for label, one in chances.items()}
        chances = {label: one / sum(odds.values()) for label, one in odds.items()}
    return sorted(chances.items(), key=lambda pair: -pair[1] * _ON_TOPIC ** pair[0].startswith(f"{topic}."))


def _filled(said: Said) -> Guess:
    """By the first of the label's plain sentences that has a value for each slot and is read whole."""
    area, _, reply = said.label.rpartition(".")
    if area == "greeting" or said.label == FOREIGN:
        return Guess([Greet(reply=reply)])
    if actions := UNSAYABLE[said.label](said) if said.label in UNSAYABLE else []:
        return Guess(actions)
    for way in plain_ways(said.label, said.context.language):
        if way == ASK:
            return Guess([AskFor(label=said.label, said=said.text[:LONGEST])])
        slots = [name for _, name, _, _ in Formatter().parse(way) if name]
        for values in product(*map(said.values, slots)):
            reading = understand(plain := way.format(**dict(zip(slots, values, strict=True))).strip(), said.context)
            if reading.is_whole and not reading.refused:
                found = Guess.of(reading.actions)
                return (
                    replace(found, left_out=said.not_in(plain)) if found.changes else replace(found, taken_for=[plain])
                )
    return Guess()

"""Several things in one message: "spesa fatta, ho usato 2 uova e venerdì pizza". All of them are done, or none.

Only a reader can tell whether a clause is its own, and it acts as it tells. So the message is first rehearsed, with no
model, in a turn that is thrown away.
"""

from dataclasses import dataclass

from agent.model.budget import CallBudget, current_budget
from bot.buttons import Button
from bot.feature import Feature
from bot.readers import Reader
from bot.turn import Again, Turn
from kitchen.grammar.bookings import read_sentence
from kitchen.grammar.breaks import breaks_in, stands_alone
from kitchen.value import Refusal, Value

feature = Feature()


@dataclass(frozen=True, slots=True)
class _Rehearsal:
    understood: tuple[str, ...]
    strange: tuple[str, ...]


class _Offered(Value):
    clauses: tuple[str, ...]


@feature.sentence(Reader.CLAUSES)
async def clause_by_clause(turn: Turn, text: str) -> bool:
    if not (rehearsal := turn.job.results.get((_Rehearsal, text))):
        if not (rehearsal := await _rehearse(turn, text)).understood:
            return False
        turn.job.results[_Rehearsal, text] = rehearsal
        raise Again
    if not rehearsal.strange:
        await _carry_out(turn, rehearsal.understood)
    return not rehearsal.strange


async def offer_what_was_understood(turn: Turn, text: str) -> bool:
    """Where no model can read the rest, a person says whether the part that code has read stands by itself."""
    if not (rehearsal := turn.job.results.get((_Rehearsal, text))):
        return False
    words, strange = turn.words, ", ".join(rehearsal.strange)
    card = await turn.keep(_Offered(clauses=rehearsal.understood))
    go_ahead = Button(words("talk.lost.button.part"), "clauses", card, personal=True)
    said = words("talk.lost.only_part", clauses=words.bullets(rehearsal.understood), strange=strange)
    turn.say(said, [[go_ahead]])
    return True


@feature.button("clauses")
async def go_ahead(turn: Turn, card: str) -> None:
    if not (offered := await turn.kept(_Offered, card)):
        raise Refusal("talk.lost.spent")
    await turn.drop(card)
    turn.take_buttons()
    await _carry_out(turn, offered.clauses)


async def _carry_out(turn: Turn, clauses: tuple[str, ...]) -> None:
    for clause in clauses:
        if turn.update.edited_message and not read_sentence(clause, turn.language, turn.today):
            continue  # an edit takes back only what was booked, so the rest would be done twice
        if not await turn.app.features.read(turn, clause, before=Reader.CLAUSES):
            raise Refusal("talk.lost.spent")  # the kitchen has changed since the rehearsal


async def _rehearse(turn: Turn, text: str) -> _Rehearsal:
    """The longest clause first, so that "6 uova e 2 mele" stays with its verb."""
    breaks, start, understood, strange = breaks_in(text, turn.language), 0, list[str](), list[str]()
    ends = [*breaks, (len(text), len(text))] if breaks else []
    line = current_budget.set(CallBudget(None))
    try:
        while ahead := [gap for gap in ends if gap[0] > start]:
            for end, after in reversed(ahead if start else breaks):
                if await _is_read(turn, clause := text[start:end].strip(), before=text[:start]):
                    understood.append(clause)
                    start = after
                    break
            else:
                strange.append(text[start : ahead[0][0]])
                start = ahead[0][1]
                if turn.app.agents:  # the model gets all of it, whatever follows
                    break
    finally:
        current_budget.reset(line)
    return _Rehearsal(tuple(understood), tuple(strange))


async def _is_read(turn: Turn, clause: str, *, before: str) -> bool:
    if not stands_alone(clause, before, turn.language, turn.today):
        return False
    try:
        return await turn.app.features.read(turn, clause, before=Reader.CLAUSES)
    except Refusal:
        return True

"""The end of a turn: one answer, with one Undo and one question, and the journal's note of it."""

from dataclasses import replace
from typing import Any

from bot.buttons import Button, Keyboard, Link, Stored
from bot.rendering.folding import within_a_screen
from bot.rendering.markup import Html, join, plain, split
from bot.reply import Call, Kind, Section
from bot.submission import Submission, Told
from bot.telegram.outbound import Method, OutboundCall
from bot.turn import Turn
from bot.views.lists import some_of
from kitchen.actions.action import Risk
from kitchen.actions.conversation import Answer, Undo
from kitchen.actions.question import Choice, Question
from kitchen.value import new_id
from storage.records import journal, pending, proposals

_LONGEST_POP_UP = 200
_MOST_BUTTONS = 90  # Telegram refuses a keyboard of about 99
_MOST_CONFIRMED = 40
_LARGEST_NOTED = 16_000  # characters of an action; the journal is read at every turn


async def answer(turn: Turn) -> str:
    """Queue the turn's messages. Returns what a tap's pop-up says in their place: a short refusal."""
    parts, questions = turn.reply.parts, [*_confirmation(turn), *(one for one in turn.reply.questions if one.text)]
    sections = [part for part in parts if isinstance(part, Section) and part.joins_the_answer]
    text = join(dict.fromkeys(section.text for section in sections), "\n\n")
    is_only_refused = parts and all(isinstance(part, Section) and part.kind is Kind.REFUSE for part in parts)
    if is_only_refused and turn.tapped and not questions and len(plain(text)) <= _LONGEST_POP_UP:
        return plain(text)
    undo, others = await _journal(turn), [part for part in parts if part not in sections]
    if turn.reply.questions and not questions:  # a page asks it, with buttons of its own
        unspoken = pending.Pending(home=turn.home.id, step=turn.step, questions=(turn.reply.questions[-1],))
        await pending.keep(turn, new_id(), unspoken, holds_a_change=False)
        proposals.move_on(turn)
    if submission := turn.job.submission:
        whole = await _with_the_question(turn, text, [undo], questions)
        await _hand_back(turn, submission, whole, is_refused=any(one.kind is Kind.REFUSE for one in sections))
    elif questions or sections:
        whole = await _with_the_question(turn, within_a_screen(text), _keyboard(sections, undo), questions)
        cards = [part for part in others if isinstance(part, Section) and part.kind is Kind.SAY]
        others = [*(part for part in others if part not in cards), whole, *cards]
    elif undo and (able := [part for part in others if isinstance(part, Section) and _can_take_the_undo(part)]):
        others[others.index(able[-1])] = replace(able[-1], buttons=_keyboard(able[-1:], undo))
    for part in others:
        await (_send(turn, part) if isinstance(part, Section) else _call(turn, part))
    return ""


async def withdraw(turn: Turn, card: str) -> pending.Pending | None:
    """Take a question off its message. None where it was settled already."""
    if asked := await pending.take(turn, card):
        turn.post("editMessageReplyMarkup", tag=card, reply_markup=asked.other_buttons)
    return asked


async def withdraw_all(turn: Turn, step: str) -> None:
    """What a message asked no longer stands once it is undone or edited."""
    for card in pending.of_step(turn, step):
        await withdraw(turn, card)


async def _hand_back(turn: Turn, submission: Submission, whole: Section, *, is_refused: bool) -> None:
    """The page that asked gets the answer. What rewrites or sends another message still goes to the chat."""
    if whole.tag:
        pending.move_on(turn)  # a "yes" in the chat is not about a question that only the page shows
    markup = await _markup(turn, whole.buttons)
    buttons = tuple(button for row in markup["inline_keyboard"] for button in row) if markup else ()
    told = Told(text=whole.text or "", is_refused=is_refused, asks=bool(whole.tag), buttons=buttons)
    turn.work.queue(submission.answered(told))


def _can_take_the_undo(section: Section) -> bool:
    """A page that is redrawn with its buttons is its own way back."""
    return bool(section.text) and (section.kind is Kind.SAY or not any(section.buttons))


async def _journal(turn: Turn) -> list[Button]:
    """Note what was done; the button that takes it back, where it can be."""
    is_final = any(not action.can_be_undone for action in turn.done)
    # A look at a whole page does not change the subject.
    noted = [one for one in turn.done if one.risk is not Risk.READS or one.model_dump(exclude_defaults=True)]
    if not (turn.parts or noted or is_final):
        return []
    if turn.parts:
        pending.move_on(turn)
    done = journal.Step(
        home=turn.home.id,
        actions=tuple(one for one in noted if len(one.model_dump_json()) <= _LARGEST_NOTED),
        parts=tuple(turn.parts),
        follows=turn.follows,
        answered=turn.answered,
        is_personal=any(action.personal for action in noted),
    )
    if not (step := await journal.write(turn, turn.step, done, is_final=is_final)):
        return []
    return [Button(turn.words("talk.undo"), Undo(step=turn.step), style="danger", personal=step.is_personal)]


def _confirmation(turn: Turn) -> list[Question]:
    """All that waits for a yes, as one question."""
    if not (waiting := turn.reply.unconfirmed):
        return []
    words, lines = turn.words, [description for _, description in waiting]
    text = words("talk.shall_i", count=len(lines), what=words.bullets(some_of(words, lines, _MOST_CONFIRMED)))
    yes = Choice.of(plain(words("talk.yes")), *(action for action, _ in waiting), word="yes")
    return [Question(text=text, choices=(yes, Choice.of(plain(words("talk.no")), word="no")))]


def _keyboard(sections: list[Section], undo: list[Button]) -> list[list[Button | Link]]:
    """Each button once. Undo shares the last row where there is room."""
    rows, seen = list[list[Button | Link]](), list[Button | Link]()
    for row in (row for section in sections for row in section.buttons):
        if (fresh := [button for button in row if button not in seen]) and len(seen) + len(fresh) <= _MOST_BUTTONS:
            rows.append(fresh)
            seen += fresh
    is_room = rows and len(rows[-1]) == 1
    return [*rows[:-1], [*undo, *rows[-1]]] if is_room else [*rows, [*undo]]


async def _with_the_question(turn: Turn, text: Html, buttons: Keyboard, questions: list[Question]) -> Section:
    """The first question ends the answer; the others wait their turn on its card."""
    if not questions:
        return Section(Kind.SAY, text, buttons)
    card, question = new_id(), questions[0]
    waiting = pending.Pending(
        home=turn.home.id, step=turn.step, questions=tuple(questions), other_buttons=await _markup(turn, buttons)
    )
    holds_a_change = any(one.risk is not Risk.READS for choice in question.choices for one in choice.actions)
    await pending.keep(
        turn, card, waiting, holds_a_change=holds_a_change and not (question.is_asked_again or turn.is_guessing)
    )
    if any(one.is_asked_again for one in questions):  # the card comes after it, and a word answers the card
        pending.move_on(turn)
    else:
        proposals.move_on(turn)
    is_personal = any(action.personal for one in questions for action in one.actions)
    is_grave = any(action.risk is Risk.GRAVE for action in question.actions)
    styles: dict[str | None, Any] = {"yes": "danger"} if is_grave else {"yes": "success", "no": "danger"}
    choices = [
        Button(choice.label, Answer(question=card, choice=at), style=styles.get(choice.word), personal=is_personal)
        for at, choice in enumerate(question.choices)
    ]
    hint = turn.words("talk.reply_here") if not (choices or turn.caller.in_private) else None
    return Section(Kind.SAY, join([text, join([Html(question.text), hint])], "\n\n"), [*buttons, choices], tag=card)


async def _send(turn: Turn, section: Section) -> None:
    async def call(method: Method, text: Html | None, buttons: Keyboard, tag: str | None = None) -> None:
        who = turn.caller
        outbound = OutboundCall(method=method, text=text or "", message_thread_id=who.topic, tag=tag)
        if not outbound.is_new:
            outbound.message_id = tapped
        elif not who.in_private:  # several people may be talking
            outbound.quotes = who.message
        await _call(turn, Call(who.chat, outbound, buttons))

    tapped = turn.tapped.message_id if turn.tapped else None
    *first, last = split(section.text) if section.text else [None]
    if section.kind is Kind.EDIT and not first:
        await call("editMessageText" if last else "editMessageReplyMarkup", last, section.buttons, section.tag)
        return
    if section.kind is Kind.EDIT:  # it has outgrown its message
        await call("editMessageReplyMarkup", None, (), section.tag)
    for text in first:
        await call("sendMessage", text, ())
    await call("sendMessage", last, section.buttons, section.tag)


async def _call(turn: Turn, call: Call) -> None:
    outbound = call.outbound
    if markup := await _markup(turn, call.buttons):
        outbound = outbound.but(reply_markup=markup)
    turn.work.queue(turn.app.outbox.push(call.chat, outbound.model_dump_json()))


async def _markup(turn: Turn, keyboard: Keyboard) -> dict[str, Any] | None:
    """An action that does not fit in a button's data is kept as a card."""

    async def fitted(button: Button | Link) -> Button | Link:
        if isinstance(button, Link) or not (stored := Stored.of(button)):
            return button
        return stored.button(button, await turn.keep(stored))

    rows = [[await fitted(one) for one in row] for row in keyboard]
    return turn.seal.markup(rows) if any(rows) else None

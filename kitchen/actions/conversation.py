"""Confirming, answering, undoing and correcting: each exists once, for every other action."""

from kitchen.actions.action import Action, AnyAction, Risk


class Control(Action):
    """An action about other actions. It is not itself noted in the journal."""

    risk = Risk.READS


class Confirm(Control):
    """Offer these actions, which may not be what was meant: what only shows is shown, and the rest waits for a yes."""

    name = "talk.confirm"
    no_tool = "what the model asks for is confirmed by its risk"
    actions: tuple[AnyAction, ...]


class Choose(Control):
    """Ask which of these readings of one sentence was meant."""

    name = "talk.choose"
    no_tool = "the model asks for itself"
    readings: tuple[AnyAction, ...]


class Answer(Control):
    """Settle a question: with one of its choices, or with the actions that were read from the person's own words."""

    name = "talk.answer"
    no_tool = "only a person answers a question"
    question: str
    choice: int | None = None
    actions: tuple[AnyAction, ...] = ()


class UndoLast(Control):
    """Take back all that the speaker's last change did."""

    name = "talk.undo_last"


class Undo(Control):
    """Take back all that one message or tap did."""

    name = "talk.undo"
    risk = Risk.TAKES_AWAY
    no_tool = "reached through UndoLast"
    step: str


class UndoEntry(Control):
    """Take back a change to the pantry that is older than the journal."""

    name = "talk.undo_entry"
    risk = Risk.TAKES_AWAY
    no_tool = "reached through UndoLast"
    entry: str


class Correct(Control):
    """Do these actions in place of all that an earlier message did: both, or neither."""

    name = "talk.correct"
    risk = Risk.TAKES_AWAY
    no_tool = "the model undoes, or records the difference"
    step: str
    actions: tuple[AnyAction, ...]

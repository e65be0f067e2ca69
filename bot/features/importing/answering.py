"""A plain "yes" or "no" straight after a preview does what its buttons do."""

from bot.feature import Feature
from bot.turn import Turn
from kitchen.grammar.phrases import phrases

feature = Feature()


def await_a_word(turn: Turn, card: str, *, yes: str, no: str) -> None:
    """`yes` and `no` are the actions of the card's buttons. A question that is still open keeps the floor."""
    if (question := turn.take_question()) and question.action != "preview":
        turn.expect(question.action, question.argument)
    else:
        turn.expect("preview", f"{yes} {no} {card}")


@feature.answer("preview")
async def answered(turn: Turn, argument: str, text: str) -> bool:
    yes, no, card = argument.split()
    actions = {"preview.yes": yes, "preview.no": no}
    if action := next((actions[one.intent] for one in phrases(text, turn.language) if one.intent in actions), None):
        turn.take_buttons(tag=card)
        await turn.app.features.buttons[action](turn, card)
    return action is not None

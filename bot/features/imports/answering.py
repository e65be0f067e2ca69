"""The words that come straight after a preview: a yes or a no does what its buttons do, and others may correct it."""

from bot.feature import Feature
from bot.turn import Turn
from kitchen.grammar.bookings import read_booking
from kitchen.grammar.groceries import read_items
from kitchen.grammar.phrases import phrases

feature = Feature()


def await_a_word(turn: Turn, card: str, *, yes: str, no: str, otherwise: str) -> None:
    """`yes` and `no` name the card's buttons, `otherwise` an answer. A question that is still open keeps the floor."""
    if (question := turn.take_question()) and question.action != "preview":
        turn.expect(question.action, question.argument)
    else:
        turn.expect("preview", f"{yes} {no} {otherwise} {card}")


@feature.answer("preview")
async def answered(turn: Turn, argument: str, text: str) -> bool:
    yes, no, otherwise, card = argument.split()
    actions = {"preview.yes": yes, "preview.no": no}
    if action := next((actions[one.intent] for one in phrases(text, turn.language) if one.intent in actions), None):
        turn.post("deleteMessage", tag=card)  # the outcome is said below, where the person is looking
        await turn.app.features.buttons[action](turn, card)
        return True
    return await turn.app.features.answers[otherwise](turn, card, text)


def is_a_booking(turn: Turn, text: str) -> bool:
    """A bare "2 eggs" is a correction here, but "I used 2 eggs" means what it always does."""
    listed = read_items(text, turn.language, turn.today)
    return any(booking.groceries != listed for booking in read_booking(text, turn.language, turn.today))

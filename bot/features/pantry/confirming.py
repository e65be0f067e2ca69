"""A booking that is read, but waits for a person to say that it was read rightly."""

from bot.buttons import Button
from bot.feature import Feature
from bot.features.pantry.questions import (
    MOST_SHOWN,
    Pending,
    confirmed,
    go_on,
    keep_pending,
    pending_of,
    rejected,
    taken,
)
from bot.rendering.markup import join
from bot.turn import Turn
from kitchen.grammar.groceries import Groceries
from kitchen.grammar.phrases import phrases
from kitchen.stock.verb import Verb

feature = Feature()


async def ask_bought_or_eaten(turn: Turn, pending: Pending) -> None:
    card, words = await keep_pending(turn, pending), turn.words
    choices = [Button(words("stock.was_bought"), "book", card), Button(words("stock.was_eaten"), "book_used", card)]
    turn.say(
        words("stock.bought_or_eaten", item=list(pending.items)),
        [choices, [Button(words("stock.skip"), "unbook", card, "danger")]],
        tag=card,
    )


@feature.button("book_used")
async def confirmed_as_used(turn: Turn, card: str) -> None:
    if pending := await taken(turn, card):
        await go_on(turn, pending_of(turn, Verb.USED, Groceries(pending.items)).but(message=pending.message))


async def ask_to_confirm(turn: Turn, pending: Pending, heading: str = "") -> None:
    """Nothing is booked before a yes. Where there are only questions, their answers are the yes."""
    if not pending.items:
        await go_on(turn, pending)
        return
    card, words = await keep_pending(turn, pending), turn.words
    turn.say(
        join([heading or words(f"stock.confirm.{pending.verb}"), words.bullets(pending.items[:MOST_SHOWN])]),
        [[Button(words("talk.yes"), "book", card, "success"), Button(words("talk.no"), "unbook", card, "danger")]],
        tag=card,
    )
    turn.expect("confirmation", card)


@feature.answer("confirmation")
async def confirmed_in_words(turn: Turn, card: str, text: str) -> bool:
    intents = {phrase.intent for phrase in phrases(text, turn.language)} & {"yes", "no"}
    if not intents or not await turn.kept(Pending, card):
        return False
    await (confirmed if "yes" in intents else rejected)(turn, card)
    return True

"""Finding the card that an action means, and closing one."""

from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import heading
from kitchen.actions.action import Action
from kitchen.actions.meals import ConfirmCooked, ProposeDinner
from kitchen.actions.question import Choice
from kitchen.recall.terms import holds
from kitchen.recipes.proposal import Asked, Proposal
from kitchen.value import Refusal
from storage.records.proposals import settle, still_open, unsettled, waiting

_MOST_CHOICES = 5


async def open_card(turn: Turn, card: str = "") -> Proposal:
    """That card, or else the latest. Raises a refusal where it is settled or gone."""
    if not (card := card or next(reversed(waiting(turn)), "")):
        raise Refusal("dinner.no_card")
    if not (proposal := await unsettled(turn, card)):
        raise Refusal("dinner.card_settled" if await turn.kept(Proposal, card) else "dinner.card_gone")
    return proposal


async def the_one_meant(turn: Turn, action: Action, card: str, dish: str = "") -> Proposal | None:
    """That card, or the only open one of that dish. Of several it asks which, to do `action` with, and gives None."""
    cards = waiting(turn) or still_open(turn)
    by_title = {one.title: key for key, one in cards.items() if not dish or holds(one.title, dish)}
    if not (card or by_title):
        raise Refusal("dinner.no_card")
    if card or len(by_title) == 1:
        return await open_card(turn, card or next(iter(by_title.values())))
    choices = [Choice.of(title, action.but(card=key)) for title, key in by_title.items()]
    if (
        isinstance(action, ConfirmCooked)
        and not action.changes
        and len({one.meal for one in waiting(turn).values()}) == 1
    ):
        choices.append(Choice.of(turn.words("dinner.button.cooked_all"), ConfirmCooked(whole_meal=True)))
    turn.ask(turn.words("dinner.which_card"), choices[-_MOST_CHOICES:])
    return None


async def close(turn: Turn, proposal: Proposal, key: str) -> None:
    """Settle a card that was not cooked: it shrinks to its heading and loses its buttons."""
    await settle(turn, proposal)
    why = turn.words(key, name=turn.name or turn.words("talk.someone"))
    turn.edit(join([heading(turn.words, proposal.recipe), why]), tag=proposal.id)


def again(asked: Asked) -> ProposeDinner:
    """For a button that asks once more for the same meal."""
    sitting = asked.sitting
    return ProposeDinner(
        wish=asked.wish,
        will_shop=asked.will_shop,
        kind=sitting.kind,
        diners=sitting.diners,
        minutes=sitting.minutes,
        only_for=sitting.only_for,
        not_for=sitting.not_for,
    )

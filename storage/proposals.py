"""Recipe cards that are waiting for a yes or a no."""

from datetime import datetime, timedelta

from kitchen.food import FoodId
from kitchen.lot import Item
from kitchen.recipe import Recipe
from kitchen.value import Value, new_id
from storage.drawer import Shelf, Slot
from storage.visit import Visit

_OPEN_FOR_WORDS = timedelta(hours=24)  # buttons work for as long as the card is kept


class Proposal(Value):
    id: str = ""
    home: str = ""
    recipe: Recipe
    missing: tuple[Item, ...] = ()
    unmeasured: tuple[FoodId, ...] = ()  # the pantry has only "some"
    wish: str = ""
    will_shop: bool = False
    settled: bool = False


class Waiting(Value):
    since: datetime
    topic: int | None
    title: str
    last_word: bool = True  # nothing was said after it, so a bare "yes" can only mean this


class _TurnedDown(Value):
    dishes: tuple[str, ...] = ()


_WAITING = Shelf("waiting", Waiting)
_TURNED_DOWN = Slot("turned_down", _TurnedDown())


async def open_proposal(visit: Visit, proposal: Proposal) -> Proposal:
    proposal = proposal.but(id=new_id(), home=visit.home.id)
    await visit.keep(proposal, proposal.id)
    move_on(visit)
    visit.room.shelf(_WAITING)[proposal.id] = Waiting(
        since=visit.moment, topic=visit.caller.topic, title=proposal.recipe.title
    )
    return proposal


async def unsettled(visit: Visit, card_id: str) -> Proposal | None:
    proposal = await visit.kept(Proposal, card_id)
    return proposal if proposal and not proposal.settled and proposal.home == visit.home.id else None


async def settle(visit: Visit, proposal: Proposal) -> None:
    await visit.keep(proposal.but(settled=True), proposal.id)
    visit.room.shelf(_WAITING).pop(proposal.id, None)


def waiting(visit: Visit) -> dict[str, Waiting]:
    """The cards that words can still mean here, oldest first."""
    cards = sorted(visit.room.shelf(_WAITING).items(), key=lambda card: (card[1].since, card[1].last_word))
    return {key: card for key, card in cards if card.topic == visit.caller.topic and _is_recent(card, visit)}


def move_on(visit: Visit) -> None:
    """The talk has gone on to something else."""
    cards = visit.room.shelf(_WAITING)
    for key, card in list(cards.items()):
        if not _is_recent(card, visit):
            del cards[key]
        elif card.last_word and card.topic == visit.caller.topic:
            cards[key] = card.but(last_word=False)


def turn_down(visit: Visit, recipe: Recipe) -> None:
    visit.session[_TURNED_DOWN] = _TurnedDown(dishes=(*turned_down(visit), recipe.dish or recipe.title)[-50:])


def turned_down(visit: Visit) -> list[str]:
    """Tonight's, by id or title."""
    return list(visit.session[_TURNED_DOWN].dishes)


def _is_recent(card: Waiting, visit: Visit) -> bool:
    return visit.moment - card.since < _OPEN_FOR_WORDS

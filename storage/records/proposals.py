"""Recipe cards that are waiting for a yes or a no."""

from datetime import date, datetime, timedelta

from kitchen.recipe import Recipe
from kitchen.recipes.proposal import Proposal
from kitchen.value import Value, new_id
from storage.records.table import this_evening
from storage.redis.versioned_hash import Drawer, Shelf, Slot
from storage.visit import Visit

_OPEN_FOR_WORDS = timedelta(hours=24)  # buttons work for as long as the card is kept
_STILL_YESTERDAY = timedelta(days=2)
_WORTH_ASKING_ABOUT = timedelta(days=3)


class Waiting(Value):
    since: datetime
    topic: int | None
    title: str
    last_word: bool = True  # nothing was said after it, so a bare "yes" can only mean this
    evening: date | None = None
    is_asked_about: bool = False


class _TurnedDown(Value):
    dishes: tuple[str, ...] = ()


_WAITING = Shelf("waiting", Waiting, journaled=False)
_TURNED_DOWN = Slot("turned_down", _TurnedDown(), journaled=False)


async def open_proposal(visit: Visit, proposal: Proposal) -> Proposal:
    proposal = proposal.but(id=new_id(), home=visit.home.id, evening=proposal.evening or this_evening(visit))
    await visit.keep(proposal, proposal.id)
    move_on(visit)
    visit.room.shelf(_WAITING)[proposal.id] = Waiting(
        since=visit.moment, topic=visit.caller.topic, title=proposal.recipe.title, evening=proposal.evening
    )
    return proposal


async def unsettled(visit: Visit, card_id: str) -> Proposal | None:
    proposal = await visit.kept(Proposal, card_id)
    return proposal if proposal and not proposal.settled and proposal.home == visit.home.id else None


async def settle(visit: Visit, proposal: Proposal) -> None:
    await visit.keep(proposal.but(settled=True), proposal.id)
    visit.room.shelf(_WAITING).pop(proposal.id, None)


def still_open(visit: Visit) -> dict[str, Waiting]:
    """The cards that their names can still mean here, oldest first."""
    cards = sorted(visit.room.shelf(_WAITING).items(), key=lambda card: (card[1].since, card[1].last_word))
    return {key: card for key, card in cards if _is_in_sight(card, visit)}


def waiting(visit: Visit) -> dict[str, Waiting]:
    """Those that "it" can still mean."""
    return {key: card for key, card in still_open(visit).items() if _is_recent(card, visit)}


def waiting_tonight(visit: Visit) -> dict[str, Waiting]:
    """Those of an earlier evening may have been cooked already, so nothing that is said of tonight touches them."""
    return {key: card for key, card in waiting(visit).items() if not _is_earlier(card, visit)}


def left_open(visit: Visit) -> list[str]:
    """The cards of earlier evenings that "yesterday" can mean, oldest first."""
    cards = still_open(visit).items()
    return [key for key, card in cards if visit.moment - card.since < _STILL_YESTERDAY and _is_earlier(card, visit)]


def take_unanswered(visit: Visit) -> str | None:
    """The last card that an earlier evening left open, once. Only their buttons now reach that evening's cards."""
    cards = visit.room.shelf(_WAITING)
    here = {key: card for key, card in cards.items() if _is_in_sight(card, visit)}
    earlier = {key: card for key, card in here.items() if _is_earlier(card, visit) and not card.is_asked_about}
    for key in earlier:
        del cards[key]
    recent = [key for key, card in earlier.items() if visit.moment - card.since < _WORTH_ASKING_ABOUT]
    return max(recent, key=lambda key: (earlier[key].since, earlier[key].last_word), default=None)


def await_an_answer(visit: Visit, proposal: Proposal) -> None:
    """An earlier evening's card is being asked about, so words may mean it again."""
    visit.room.shelf(_WAITING)[proposal.id] = Waiting(
        since=visit.moment,
        topic=visit.caller.topic,
        title=proposal.recipe.title,
        evening=proposal.evening,
        last_word=False,
        is_asked_about=True,
    )


def pass_over_the_rest(visit: Visit, chosen: Proposal) -> None:
    """That evening has its dinner: only their buttons reach its other cards."""
    for key, card in waiting(visit).items():
        if key != chosen.id and (card.evening == chosen.evening or card.is_asked_about):
            del visit.room.shelf(_WAITING)[key]


def being_answered(visit: Visit) -> str | None:
    """The card that this very message follows."""
    return next((key for key, card in waiting(visit).items() if card.last_word), None)


def move_on(visit: Visit) -> None:
    """The talk has gone on to something else, so a bare yes or no no longer answers a card."""
    cards = visit.room.shelf(_WAITING)
    for key, card in list(cards.items()):
        if visit.moment - card.since >= _WORTH_ASKING_ABOUT:
            del cards[key]
        elif card.last_word and _is_in_sight(card, visit):
            cards[key] = card.but(last_word=False)


def stop_waiting(room: Drawer, card_id: str) -> None:
    room.shelf(_WAITING).pop(card_id, None)


def turn_down(visit: Visit, recipe: Recipe) -> None:
    visit.session[_TURNED_DOWN] = _TurnedDown(dishes=(*turned_down(visit), recipe.dish or recipe.title)[-50:])


def turned_down(visit: Visit) -> list[str]:
    """Tonight's, by id or title."""
    return list(visit.session[_TURNED_DOWN].dishes)


def _is_in_sight(card: Waiting, visit: Visit) -> bool:
    return card.topic == visit.caller.topic and not visit.was_sent_before(card.since)


def _is_earlier(card: Waiting, visit: Visit) -> bool:
    return card.evening is not None and card.evening < this_evening(visit)


def _is_recent(card: Waiting, visit: Visit) -> bool:
    return visit.moment - card.since < _OPEN_FOR_WORDS

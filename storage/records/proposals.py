"""Recipe cards that are waiting for a yes or a no."""

from datetime import date, datetime, timedelta

from kitchen.recipe import MealKind
from kitchen.recipes.proposal import Proposal
from kitchen.value import Value, new_id
from storage.records.holds import this_evening
from storage.redis.versioned_hash import MapField, ValueField, VersionedHash
from storage.request_context import RequestContext

_OPEN_FOR_WORDS = timedelta(hours=24)  # buttons work for as long as the card is kept
_MOST_RECALLED = 50
_STILL_YESTERDAY = timedelta(days=2)
_WORTH_ASKING_ABOUT = timedelta(days=3)


class Waiting(Value):
    since: datetime
    topic: int | None
    title: str
    last_word: bool = True  # nothing was said after it, so a bare "yes" can only mean this
    evening: date | None = None
    is_asked_about: bool = False
    is_overtaken: bool = False  # another dish was shown or cooked since, so "it" may mean that one
    kind: MealKind = MealKind.DINNER
    meal: str = ""


class _TurnedDown(Value):
    dishes: tuple[str, ...] = ()


class _Shown(Value):
    cards: tuple[str, ...] = ()


_SHOWN = ValueField("shown_cards", _Shown(), journaled=False)
_WAITING = MapField("waiting", Waiting, journaled=False)
_TURNED_DOWN = {
    kind: ValueField(
        "turned_down" if kind is MealKind.DINNER else f"turned_down_{kind}", _TurnedDown(), journaled=False
    )
    for kind in MealKind
}


async def open_proposal(request: RequestContext, proposal: Proposal) -> Proposal:
    """One that has an id takes the place of the card with that id."""
    card, evening = proposal.id or new_id(), proposal.evening or this_evening(request)
    proposal = proposal.but(id=card, meal=proposal.meal or card, home=request.home.id, evening=evening)
    await request.keep(proposal, card)
    move_on(request)
    request.chat.map(_WAITING)[card] = _waiting(request, proposal)
    request.session[_SHOWN] = _Shown(cards=tuple(dict.fromkeys((*shown_today(request), card)))[-_MOST_RECALLED:])
    return proposal


def shown_today(request: RequestContext) -> tuple[str, ...]:
    return request.session[_SHOWN].cards


async def beside(request: RequestContext, meal: str, but: str = "") -> list[Proposal]:
    """The open dishes of a meal, oldest first."""
    cards = [key for key, card in still_open(request).items() if meal and card.meal == meal and key != but]
    return [proposal for card in cards if (proposal := await unsettled(request, card))]


async def unsettled(request: RequestContext, card_id: str) -> Proposal | None:
    proposal = await request.kept(Proposal, card_id)
    return proposal if proposal and not proposal.settled and proposal.home == request.home.id else None


async def settle(request: RequestContext, proposal: Proposal) -> None:
    await request.keep(proposal.but(settled=True), proposal.id)
    request.chat.map(_WAITING).pop(proposal.id, None)


def still_open(request: RequestContext) -> dict[str, Waiting]:
    """The cards that their names can still mean here, oldest first."""
    cards = sorted(request.chat.map(_WAITING).items(), key=lambda card: (card[1].since, card[1].last_word))
    return {key: card for key, card in cards if _is_in_sight(card, request)}


def waiting(request: RequestContext) -> dict[str, Waiting]:
    """Those that "it" can still mean."""
    return {key: card for key, card in still_open(request).items() if _is_recent(card, request)}


def waiting_today(request: RequestContext) -> dict[str, Waiting]:
    """Those of an earlier day may have been cooked already, so nothing that is said of today touches them."""
    return {key: card for key, card in waiting(request).items() if not _is_earlier(card, request)}


def waiting_tonight(request: RequestContext) -> dict[str, Waiting]:
    return {key: card for key, card in waiting_today(request).items() if card.kind is MealKind.DINNER}


def left_open(request: RequestContext) -> list[str]:
    """The cards of earlier evenings that "yesterday" can mean, oldest first."""
    cards = still_open(request).items()
    return [key for key, card in cards if request.moment - card.since < _STILL_YESTERDAY and _is_earlier(card, request)]


def take_unanswered(request: RequestContext) -> str | None:
    """The last card that an earlier evening left open, once. Only their buttons now reach that evening's cards."""
    cards = request.chat.map(_WAITING)
    here = {key: card for key, card in cards.items() if _is_in_sight(card, request)}
    earlier = {key: card for key, card in here.items() if _is_earlier(card, request) and not card.is_asked_about}
    for key in earlier:
        del cards[key]
    recent = [key for key, card in earlier.items() if request.moment - card.since < _WORTH_ASKING_ABOUT]
    return max(recent, key=lambda key: (earlier[key].since, earlier[key].last_word), default=None)


def await_an_answer(request: RequestContext, proposal: Proposal) -> None:
    """An earlier evening's card is being asked about, so words may mean it again."""
    card = _waiting(request, proposal)
    request.chat.map(_WAITING)[proposal.id] = card.but(last_word=False, is_asked_about=_is_earlier(card, request))


def pass_over_the_rest(request: RequestContext, chosen: Proposal) -> None:
    """That meal is chosen, with its other dishes: only their buttons reach the cards that were its rivals."""
    for key, card in waiting(request).items():
        is_a_rival = (card.evening, card.kind) == (chosen.evening, chosen.sitting.kind) or card.is_asked_about
        if is_a_rival and (card.meal or key) != (chosen.meal or chosen.id):
            del request.chat.map(_WAITING)[key]


def being_answered(request: RequestContext) -> str | None:
    """The card that this very message follows."""
    return next((key for key, card in waiting(request).items() if card.last_word), None)


def move_on(request: RequestContext) -> None:
    """The talk has gone on to something else, so a bare yes or no no longer answers a card."""
    cards = request.chat.map(_WAITING)
    for key, card in list(cards.items()):
        if request.moment - card.since >= _WORTH_ASKING_ABOUT:
            del cards[key]
        elif card.last_word and _is_in_sight(card, request):
            cards[key] = card.but(last_word=False)


def another_dish_came_up(request: RequestContext, of_meal: str = "") -> None:
    """From now on "I made it" is no sure word of the open cards, but for those of the same meal."""
    for key, card in still_open(request).items():
        if not of_meal or card.meal != of_meal:
            request.chat.map(_WAITING)[key] = card.but(is_overtaken=True, last_word=False)


def stop_waiting(chat: VersionedHash, card_id: str) -> None:
    chat.map(_WAITING).pop(card_id, None)


def turn_down(request: RequestContext, proposal: Proposal) -> None:
    recipe, kind = proposal.recipe, proposal.sitting.kind
    dishes = (*turned_down(request, kind), recipe.dish or recipe.title)
    request.session[_TURNED_DOWN[kind]] = _TurnedDown(dishes=dishes[-_MOST_RECALLED:])


def turned_down(request: RequestContext, kind: MealKind = MealKind.DINNER) -> list[str]:
    """Today's, by id or title."""
    return list(request.session[_TURNED_DOWN[kind]].dishes)


def _waiting(request: RequestContext, proposal: Proposal) -> Waiting:
    return Waiting(
        since=request.moment,
        topic=request.caller.topic,
        title=proposal.recipe.title,
        evening=proposal.evening,
        kind=proposal.sitting.kind,
        meal=proposal.meal,
    )


def _is_in_sight(card: Waiting, request: RequestContext) -> bool:
    return card.topic == request.caller.topic and not request.was_sent_before(card.since)


def _is_earlier(card: Waiting, request: RequestContext) -> bool:
    return card.evening is not None and card.evening < this_evening(request)


def _is_recent(card: Waiting, request: RequestContext) -> bool:
    return request.moment - card.since < _OPEN_FOR_WORDS

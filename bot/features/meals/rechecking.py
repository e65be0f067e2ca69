"""A card is confirmed after it is eaten, so a chat must hear at once when its open card is no longer safe."""

from datetime import datetime, timedelta

from agent.dinner import Proposed
from agent.tools.dinner import audit_again
from bot.buttons import Button
from bot.feature import Feature
from bot.features.meals.proposing import replace_unfit_cards
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import faults
from kitchen.recipes.verdict import FOR_THE_DINERS
from kitchen.value import Value
from storage.records.households import groups_of
from storage.records.proposals import unsettled
from storage.redis.versioned_hash import Shelf
from storage.visit import Alarm, RestrictionsChanged

feature = Feature()

_STILL_TO_BE_COOKED = timedelta(hours=24)


class _Shown(Value):
    chat: int
    topic: int | None
    at: datetime


_SHOWN = Shelf("shown_cards", _Shown, journaled=False)  # by card


@feature.hears(Proposed)
async def note_where(turn: Turn, proposed: Proposed) -> None:
    shown = turn.home.drawer.shelf(_SHOWN)
    for card in [card for card, where in shown.items() if turn.moment - where.at > _STILL_TO_BE_COOKED]:
        del shown[card]
    shown[proposed.proposal.id] = _Shown(chat=turn.caller.chat, topic=turn.caller.topic, at=turn.moment)


async def table_changed(turn: Turn) -> None:
    """This chat's cards are replaced where they no longer fit, and the household's other chats are warned."""
    await replace_unfit_cards(turn)
    await look_elsewhere(turn)


@feature.hears(RestrictionsChanged)
async def told_of_oneself(turn: Turn, _: RestrictionsChanged) -> None:
    await look_elsewhere(turn)


async def look_elsewhere(turn: Turn) -> None:
    for home in (turn.home, *await groups_of(turn.work, turn.person_id)):
        for card, where in home.drawer.shelf(_SHOWN).items():
            is_here = (where.chat, where.topic) == (turn.caller.chat, turn.caller.topic)
            if not is_here and turn.moment - where.at <= _STILL_TO_BE_COOKED:
                person = str(where.chat) if where.chat >= 0 else None
                alarm = Alarm(timer="table.recheck", argument=card, person=person, topic=where.topic)
                turn.set_timer(turn.moment, alarm, where.chat)


@feature.timer("table.recheck")
async def warn(turn: Turn, card: str) -> None:
    shown, proposal = turn.home.drawer.shelf(_SHOWN), await unsettled(turn, card)
    if not proposal or card not in shown:
        return
    found = (await audit_again(turn, proposal)).faults
    if unsafe := [fault for fault in found if fault.kind in FOR_THE_DINERS]:
        del shown[card]
        words = turn.words
        turn.say(
            join([words("table.hold_on", title=proposal.recipe.title), faults(words, unsafe)]),
            [[Button(words("dinner.button.another"), "another", card)]],
        )

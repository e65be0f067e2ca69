"""Open cards after the table has changed: this chat's are replaced, and the household's other chats are warned."""

from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial

from agent.dinner import Proposed, limits_of, order_of, propose
from agent.second_audit import audit_again
from bot.feature import Feature
from bot.features.meals.cards import close
from bot.notices.conversation import Undone
from bot.notices.pantry import Echoed
from bot.notices.people import TableChanged
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.buttons import another_button
from bot.views.card import faults
from kitchen import catalogue
from kitchen.actions.meals import NoCooking, ProposeDinner
from kitchen.audit import audit
from kitchen.audit.verdict import FOR_THE_DINERS
from kitchen.recipe import MealKind
from kitchen.recipes.proposal import Proposal
from kitchen.stock.verb import Verb
from kitchen.value import Value
from storage.records.households import groups_of
from storage.records.proposals import unsettled, waiting_today
from storage.redis.versioned_hash import MapField
from storage.request_context import Alarm, RestrictionsChanged

feature = Feature()

_STILL_TO_BE_COOKED = timedelta(hours=24)


class _Shown(Value):
    chat: int
    topic: int | None
    at: datetime


_SHOWN = MapField("shown_cards", _Shown, journaled=False)  # by card


@feature.hears(Proposed)
async def note_where(turn: Turn, proposed: Proposed) -> None:
    shown = turn.home.state.map(_SHOWN)
    for card in [card for card, where in shown.items() if turn.moment - where.at > _STILL_TO_BE_COOKED]:
        del shown[card]
    shown[proposed.proposal.id] = _Shown(chat=turn.caller.chat, topic=turn.caller.topic, at=turn.moment)


@feature.hears(TableChanged, Undone)
async def after_a_change(turn: Turn, _: object) -> None:
    await withdraw_unfit_cards(turn)


@feature.hears(RestrictionsChanged)
async def told_of_oneself(turn: Turn, _: RestrictionsChanged) -> None:
    await look_elsewhere(turn)


@feature.hears(Echoed)
async def say_what_a_card_now_lacks(turn: Turn, echoed: Echoed) -> None:
    """It stays open, since the food may have gone into it."""
    for card in waiting_today(turn) if echoed.verb in (Verb.FINISHED, Verb.WASTED, Verb.LEFT) else ():
        if proposal := await unsettled(turn, card):
            short = {fault.food for fault in (await audit_again(turn, proposal)).faults if fault.shortage}
            if foods := [catalogue.food(item.food) for item in echoed.items if item.food in short]:
                echoed.lines.append(
                    turn.words("dinner.now_lacks", title=turn.words.dish(proposal.recipe.title), foods=foods)
                )
                echoed.buttons.append([another_button(turn, card, anew=True)])


async def withdraw_unfit_cards(turn: Turn) -> None:
    for card in waiting_today(turn):
        if (proposal := await unsettled(turn, card)) and not await _fits(turn, proposal):
            await close(turn, proposal, "dinner.settled.replaced")
            turn.afterwards(partial(_replace, turn, proposal))
    turn.afterwards(partial(look_elsewhere, turn))


async def look_elsewhere(turn: Turn) -> None:
    """A card is confirmed after it is eaten, so a chat must hear at once when its open card is no longer safe."""
    for home in (turn.home, *await groups_of(turn.work, turn.person_id)):
        for card, where in home.state.map(_SHOWN).items():
            is_here = (where.chat, where.topic) == (turn.caller.chat, turn.caller.topic)
            if not is_here and turn.moment - where.at <= _STILL_TO_BE_COOKED:
                person = str(where.chat) if where.chat >= 0 else None
                alarm = Alarm(timer="table.recheck", argument=card, person=person, topic=where.topic)
                turn.set_timer(turn.moment, alarm, where.chat)


@feature.timer("table.recheck")
async def warn(turn: Turn, card: str) -> None:
    shown, proposal = turn.home.state.map(_SHOWN), await unsettled(turn, card)
    if not proposal or card not in shown:
        return
    found = (await audit_again(turn, proposal)).faults
    if unsafe := [fault for fault in found if fault.kind in FOR_THE_DINERS]:
        del shown[card]
        hold_on = turn.words("table.hold_on", title=turn.words.dish(proposal.recipe.title))
        turn.say(join([hold_on, faults(turn.words, unsafe)]), [[another_button(turn, card)]])


async def _replace(turn: Turn, withdrawn: Proposal) -> None:
    """Unless the same message has gone on to settle what that meal is."""
    kind = withdrawn.sitting.kind
    has_a_rival = any(card.kind is kind and card.meal != withdrawn.meal for card in waiting_today(turn).values())
    asked = [one.kind or MealKind.DINNER for one in turn.done if isinstance(one, ProposeDinner)]
    asked += [MealKind.DINNER for one in turn.done if isinstance(one, NoCooking)]
    if not has_a_rival and kind not in asked:
        await propose(turn, withdrawn)


async def _fits(turn: Turn, proposal: Proposal) -> bool:
    """A card may have been asked for beyond tonight's limits, so it is held only to those that have changed since."""
    order, recipe = await order_of(turn, proposal), proposal.recipe
    own = {"servings": recipe.servings, "minutes": recipe.minutes, "pans": recipe.pans + 2}
    held = own | {name: now for name, now in limits_of(order).items() if now != proposal.limits.get(name)}
    order = replace(order, servings=held["servings"], minutes=held["minutes"], pans=held["pans"])
    return audit(recipe, turn.home.pantry, order).passed

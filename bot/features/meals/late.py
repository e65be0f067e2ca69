"""Dinners that were cooked and never confirmed, which are how a pantry drifts; and evenings with no cooking."""

from collections.abc import Iterable, Mapping

from agent.dinner import DinnerWanted
from bot.feature import Feature
from bot.features.meals.proposing import close
from bot.features.meals.settling import another, confirm_buttons, cooked, cooked_with_other_amounts
from bot.turn import Turn
from kitchen.recall.terms import holds
from storage.records.dinners import dinner_log
from storage.records.proposals import await_an_answer, left_open, take_unanswered, unsettled, waiting, waiting_tonight

feature = Feature()


@feature.hears(DinnerWanted)
async def ask_about_the_last_card(turn: Turn, wanted: DinnerWanted) -> None:
    """Once, and only where nobody has logged a dinner since."""
    card_id = take_unanswered(turn)
    proposal = await unsettled(turn, card_id) if card_id else None
    if not proposal or not (evening := proposal.evening):
        return
    if all(dinner.at.date() < evening for dinner in dinner_log(turn.home).dinners.values()):
        wanted.avoid.append(proposal.recipe.title)
        await_an_answer(turn, proposal)
        turn.say(turn.words("dinner.left_open", title=proposal.recipe.title), [confirm_buttons(turn, proposal)])


@feature.phrase("cooked_yesterday")
async def said_cooked_yesterday(turn: Turn, _: Mapping[str, str]) -> bool:
    """Said of tonight's card, "we made that yesterday" asks for another."""
    tonight = waiting_tonight(turn)
    if earlier := left_open(turn):
        await cooked(turn, earlier[-1])
    elif tonight:
        await another(turn, next(reversed(tonight)))
    return bool(earlier or tonight)


@feature.phrase("no_cooking_yesterday")
async def said_not_cooked(turn: Turn, _: Mapping[str, str]) -> bool:
    await _close_all(turn, left_open(turn))
    turn.say(turn.words("dinner.nothing_to_take"))
    return True


@feature.phrase("cooked_dish_otherwise")
async def said_how_it_was_cooked(turn: Turn, slots: Mapping[str, str]) -> bool:
    """Booked as foods used, it would leave the card open, and a later tap would take them again."""
    named = _named(turn, slots["dish"])
    return bool(named) and await cooked_with_other_amounts(turn, named[-1], slots["changes"])


@feature.phrase("no_cooking")
async def nobody_cooks(turn: Turn, _: Mapping[str, str]) -> bool:
    await _close_all(turn, waiting_tonight(turn))
    turn.say(turn.words("dinner.night_off"))
    return True


async def _close_all(turn: Turn, cards: Iterable[str]) -> None:
    for card_id in cards:
        if proposal := await unsettled(turn, card_id):
            await close(turn, proposal, "dinner.settled.refused")


def _named(turn: Turn, dish: str) -> list[str]:
    return [key for key, card in waiting(turn).items() if holds(card.title, dish)]

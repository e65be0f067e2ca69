"""`/cook`: asking for a dinner, and showing the card or what is lacking."""

from collections.abc import Mapping

from agent.dinner import NothingToCook, Proposed, propose
from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.dinner.card import card, heading
from bot.markup import join
from bot.notices import CardDrawn, TableChanged
from bot.turn import Turn
from kitchen import catalogue
from kitchen.audit import audit
from kitchen.grammar.groceries import read_items
from storage.proposals import Proposal, settle, turned_down, unsettled, waiting
from storage.table import order_for

feature = Feature()

_MOST_NAMED = 8


@feature.command("cook")
async def cook(turn: Turn, wish: str) -> None:
    await propose(turn, wish[:200])


@feature.button("cook")
async def cook_tapped(turn: Turn, will_shop: str) -> None:
    await propose(turn, will_shop=bool(will_shop))


@feature.phrase("cook_and_shop")
async def cook_and_shop(turn: Turn, _: Mapping[str, str]) -> bool:
    await propose(turn, will_shop=True)
    return True


@feature.phrase("cook_with")
async def cook_with(turn: Turn, slots: Mapping[str, str]) -> bool:
    groceries = read_items(slots["foods"], turn.language, turn.today)
    if groceries.doubts or groceries.unread or not all(item.food in catalogue.foods() for item in groceries.items):
        return False
    await propose(turn, slots["foods"])
    return True


@feature.hears(Proposed)
async def show_card(turn: Turn, proposed: Proposed) -> None:
    proposal, words = proposed.proposal, turn.words
    await turn.announce(drawn := CardDrawn(proposal))
    source = words(f"dinner.from_the_book.{proposed.trouble}") if proposed.trouble else None
    if (proposal.recipe.dish or proposal.recipe.title) in turned_down(turn) and proposed.trouble:
        source = words("dinner.only_this")
    turn.say(
        join([card(words, proposal), join([*drawn.lines, source])], "\n\n"),
        [*rows(drawn.buttons, 2), *_choices(turn, proposal)],
        tag=proposal.id,
    )


@feature.hears(NothingToCook)
async def say_what_is_lacking(turn: Turn, nothing: NothingToCook) -> None:
    words, order = turn.words, nothing.order
    if not turn.home.pantry.lots:
        turn.say(words("dinner.empty_pantry"))
        return
    left_out = [catalogue.food(food) for food in nothing.left_out[:_MOST_NAMED]]
    ways = [words("dinner.with", items=missing, title=recipe.title) for recipe, missing in nothing.nearest]
    lines = [
        words("dinner.nothing", count=order.servings, minutes=order.minutes),
        words("dinner.left_out", foods=left_out) if left_out else None,
        words.bullets(ways),
    ]
    turn.say(join(lines), [[Button(words("dinner.button.will_shop"), "cook", 1)]])


async def replace_unfit_cards(turn: Turn) -> None:
    """After tonight or the table has changed: withdraw the open cards that no longer fit, and propose again."""
    await turn.announce(TableChanged())
    withdrawn = None
    for card_id in waiting(turn):
        if proposal := await unsettled(turn, card_id):
            order = await order_for(turn, will_shop=proposal.will_shop)
            if not audit(proposal.recipe, turn.home.pantry, order).passed:
                await close(turn, withdrawn := proposal, "dinner.settled.replaced")
    if withdrawn and not waiting(turn):
        await propose(turn, withdrawn.wish, will_shop=withdrawn.will_shop)


async def close(turn: Turn, proposal: Proposal, key: str) -> None:
    """Settle a card that was not cooked: it shrinks to its heading and loses its buttons."""
    await settle(turn, proposal)
    words = turn.words
    turn.edit(
        join([heading(words, proposal.recipe), words(key, name=turn.name or words("talk.someone"))]), tag=proposal.id
    )


def _choices(turn: Turn, proposal: Proposal) -> list[list[Button]]:
    words = turn.words
    return [
        [
            Button(words("dinner.button.another"), "another", proposal.id),
            Button(words("dinner.button.amounts"), "amounts", proposal.id),
        ],
        [
            Button(words("dinner.button.cooked"), "cooked", proposal.id, "success"),
            Button(words("talk.no"), "refuse", proposal.id, "danger"),
        ],
    ]

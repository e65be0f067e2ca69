"""`/cook`: asking for a dinner, and showing the card or what is lacking."""

from collections.abc import Mapping

from agent.dinner import NothingToCook, Proposed, propose
from agent.model.budget import Trouble
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.notices.meals import CardDrawn
from bot.notices.people import TableChanged
from bot.rendering.markup import join
from bot.turn import Turn
from bot.views.card import card, heading
from kitchen import catalogue, cookbook
from kitchen.audit import audit
from kitchen.cookbook.wish import Wish
from kitchen.grammar.groceries import read_items
from kitchen.recipes.proposal import Proposal
from kitchen.value import Refusal
from storage.records.proposals import settle, turn_down, turned_down, unsettled, waiting_tonight
from storage.records.table import order_for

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
    await propose_instead(turn, slots["foods"])
    return True


@feature.hears(Proposed)
async def show_card(turn: Turn, proposed: Proposed) -> None:
    proposal, words = proposed.proposal, turn.words
    await turn.announce(drawn := CardDrawn(proposal))
    is_news = proposed.trouble not in (None, Trouble.NO_MODEL)
    source = words(f"dinner.from_the_book.{proposed.trouble}") if is_news else None
    if (proposal.recipe.dish or proposal.recipe.title) in turned_down(turn) and proposed.trouble:
        source = words("dinner.only_this")
    elif proposed.trouble and _lacks_what_was_asked(turn, proposal):
        source = join([words("dinner.not_as_asked"), source])
    text = join([card(words, proposal), join([*drawn.lines, source])], "\n\n")
    turn.say(text, _keyboard(turn, drawn, unfolded=False), tag=proposal.id)


@feature.button("card_more")
async def unfold(turn: Turn, card_id: str) -> None:
    if not await turn.kept(Proposal, card_id):
        raise Refusal("dinner.card_gone")
    if proposal := await unsettled(turn, card_id):
        await turn.announce(drawn := CardDrawn(proposal))
        turn.edit_buttons(_keyboard(turn, drawn, unfolded=True))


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


async def propose_instead(turn: Turn, wish: str) -> None:
    """A wish turns tonight's last card down, so that one stays open and "I made it" needs no question."""
    latest = next(reversed(waiting_tonight(turn)), None)
    if latest and (proposal := await unsettled(turn, latest)):
        turn_down(turn, proposal.recipe)
        await close(turn, proposal, "dinner.settled.refused")
    await propose(turn, wish)


async def replace_unfit_cards(turn: Turn) -> None:
    """After tonight or the table has changed: withdraw the open cards that no longer fit, and propose again."""
    await turn.announce(TableChanged())
    withdrawn = None
    for card_id in waiting_tonight(turn):
        if proposal := await unsettled(turn, card_id):
            order = await order_for(turn, will_shop=proposal.will_shop)
            if not audit(proposal.recipe, turn.home.pantry, order).passed:
                await close(turn, withdrawn := proposal, "dinner.settled.replaced")
    if withdrawn and not waiting_tonight(turn):
        await propose(turn, withdrawn.wish, will_shop=withdrawn.will_shop)


async def close(turn: Turn, proposal: Proposal, key: str) -> None:
    """Settle a card that was not cooked: it shrinks to its heading and loses its buttons."""
    await settle(turn, proposal)
    words = turn.words
    turn.edit(
        join([heading(words, proposal.recipe), words(key, name=turn.name or words("talk.someone"))]), tag=proposal.id
    )


def _lacks_what_was_asked(turn: Turn, proposal: Proposal) -> bool:
    wanted = Wish.read(proposal.wish, turn.language).wanted
    if wanted.foods:
        used = [one.food for one in proposal.recipe.ingredients]
        return any(not any(catalogue.is_a(food, asked) for food in used) for asked in wanted.foods)
    named = {dish.id for dish in cookbook.dishes().values() if wanted.words_of(dish)}
    return bool(named) and not wanted.tags and proposal.recipe.dish in cookbook.dishes().keys() - named


def _keyboard(turn: Turn, drawn: CardDrawn, *, unfolded: bool) -> Keyboard:
    """What other features add waits behind one button, unless it has a style: then the card's text speaks of it."""
    words, card_id = turn.words, drawn.proposal.id
    amounts = Button(words("dinner.button.amounts"), "amounts", card_id)
    more = Button(words("dinner.button.more"), "card_more", card_id)
    return [
        *rows([button for button in drawn.buttons if button.style or unfolded], 2),
        [
            Button(words("dinner.button.cooked"), "cooked", card_id, "success"),
            Button(words("dinner.button.another"), "another", card_id),
        ],
        [amounts if unfolded else more, Button(words("talk.no"), "refuse", card_id, "danger")],
    ]

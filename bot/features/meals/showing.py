"""A card as a message: the recipe, what else it should say, and its buttons."""

from dataclasses import replace

from agent.dinner import Proposed
from agent.model.budget import Trouble
from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.meals.cards import open_card
from bot.notices.meals import CardDrawn
from bot.rendering.markup import Html
from bot.reply import Section
from bot.turn import Turn
from bot.views.buttons import another_button, cook_button
from bot.views.card import card
from kitchen import catalogue
from kitchen.actions.meals import AskAmounts, RejectCard, ShowCard, TakeCard, UnfoldCard
from kitchen.food import Aisle, Place
from kitchen.lexicon import kinship
from kitchen.stock.leftovers import is_leftover
from storage.records.proposals import beside, open_proposal, turned_down

feature = Feature()


@feature.hears(Proposed)
async def show(turn: Turn, proposed: Proposed) -> None:
    """The meal's other cards are drawn again, since each says what it must be kept from."""
    proposal = proposed.proposal
    text, keyboard = await _drawn(turn, proposed)
    if proposed.is_rewritten:
        turn.edit(text, keyboard, tag=proposal.id)
    else:
        _stop_offering_a_dinner(turn)
        turn.say(text, keyboard, tag=proposal.id)
    for other in await beside(turn, proposal.meal, but=proposal.id):
        turn.edit(*await _drawn(turn, Proposed(other)), tag=other.id)


@feature.does(ShowCard)
async def show_again(turn: Turn, _: ShowCard) -> None:
    proposal = await open_proposal(turn, await open_card(turn))  # it is the last word again
    turn.take_buttons(tag=proposal.id)
    await show(turn, Proposed(proposal))


@feature.does(UnfoldCard)
async def unfold(turn: Turn, asked: UnfoldCard) -> None:
    await turn.announce(drawn := CardDrawn(await open_card(turn, asked.card)))
    turn.edit_buttons(_keyboard(turn, drawn, unfolded=True))


@feature.hears(CardDrawn)
async def say_what_is_frozen(turn: Turn, drawn: CardDrawn) -> None:
    """Peas go in as they are; a chicken thigh does not cook through in the recipe's minutes."""
    raw = (
        catalogue.food(one.food)
        for one in drawn.proposal.recipe.ingredients
        if kinship.is_raw(one.food) or is_leftover(one.food)
    )
    frozen = [food for food in raw if (lots := turn.home.pantry.lots_of(food.id)) and lots[0].place is Place.FREEZER]
    if frozen := [food for food in frozen if food.aisle is not Aisle.FROZEN]:
        drawn.lines.append(turn.words("dinner.thaw_first", foods=frozen))


async def _drawn(turn: Turn, proposed: Proposed) -> tuple[Html, Keyboard]:
    await turn.announce(drawn := CardDrawn(proposed.proposal))
    text = card(turn.words, drawn.proposal, [*drawn.lines, _source(turn, proposed)])
    return text, _keyboard(turn, drawn, unfolded=False)


def _stop_offering_a_dinner(turn: Turn) -> None:
    """An earlier part of this answer may have a button that asks for the card which now follows it."""
    for at, part in enumerate(turn.reply.parts):
        if isinstance(part, Section) and part.joins_the_answer:
            kept = [[one for one in row if one != cook_button(turn)] for row in part.buttons]
            turn.reply.parts[at] = replace(part, buttons=kept)


def _source(turn: Turn, proposed: Proposed) -> Html | None:
    """Why the cookbook has answered."""
    proposal, trouble, words = proposed.proposal, proposed.trouble, turn.words
    if not trouble:
        return None
    if (proposal.recipe.dish or proposal.recipe.title) in turned_down(turn, proposal.sitting.kind):
        return words("dinner.only_this")
    return None if trouble is Trouble.NO_MODEL else words(f"dinner.from_the_book.{trouble}")


def _keyboard(turn: Turn, drawn: CardDrawn, *, unfolded: bool) -> Keyboard:
    """What other features add waits behind one button, unless it has a style: then the card's text speaks of it."""
    words, card_id = turn.words, drawn.proposal.id
    amounts = Button(words("dinner.button.amounts"), AskAmounts(card=card_id))
    more = Button(words("dinner.button.more"), UnfoldCard(card=card_id))
    return [
        *rows([button for button in drawn.buttons if button.style or unfolded], 2),
        [
            Button(words("dinner.button.cooked"), TakeCard(card=card_id), style="success"),
            another_button(turn, card_id),
        ],
        [amounts if unfolded else more, Button(words("talk.no"), RejectCard(card=card_id), style="danger")],
    ]

"""Offering the list what a card lacks or the pantry is running out of."""

from agent.second_audit import audit_again
from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.meals import CardCooked, CardDrawn
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import in_a_line
from bot.views.shopping import list_button, restock_button, suggest
from kitchen.actions.shopping import ListForCard, ListShortfall
from kitchen.lot import Item
from kitchen.recipes.proposal import Proposal
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.value import Refusal
from storage.records.proposals import waiting
from storage.records.shopping import shopping_list

feature = Feature()


@feature.describes(ListShortfall)
async def what_is_short(turn: Turn, shortfall: ListShortfall) -> Html:
    items = shopping_list(turn.home).lacking(shortfall.items) or shortfall.items
    return turn.words("list.action.top_up", items=in_a_line(turn.words, items))


@feature.does(ListShortfall)
async def top_up(turn: Turn, shortfall: ListShortfall) -> None:
    words = turn.words
    if listed := shopping_list(turn.home).top_up(shortfall.items):
        turn.say(join([words("list.added"), words.bullets(listed)]), [[list_button(words)]])
    else:
        turn.refuse(words("list.nothing_to_add"))


@feature.does(ListForCard)
async def top_up_for_a_card(turn: Turn, action: ListForCard) -> None:
    """What it lacks now, and not when it was drawn."""
    card = action.card or next(reversed(waiting(turn)), None)
    if not (proposal := await turn.kept(Proposal, card) if card else None):
        raise Refusal("list.no_card")
    await do(turn, ListShortfall(items=tuple((await audit_again(turn, proposal)).missing)))


@feature.hears(CardDrawn)
async def offer_what_is_missing(turn: Turn, drawn: CardDrawn) -> None:
    if shopping_list(turn.home).lacking(drawn.proposal.missing):
        listing = ListForCard(card=drawn.proposal.id)
        drawn.buttons.append(Button(turn.words("list.button.missing"), listing, style="success"))
    elif drawn.proposal.missing:
        drawn.lines.append(turn.words("list.already_listed"))


@feature.hears(Echoed)
async def after_a_booking(turn: Turn, echoed: Echoed) -> None:
    if echoed.verb is Verb.BOUGHT:
        return
    foods, rows_before = dict.fromkeys(item.food for item in echoed.items), len(echoed.buttons)
    await suggest(turn, foods, echoed.lines, echoed.buttons)
    if echoed.verb is Verb.FINISHED and len(echoed.buttons) == rows_before:
        gone = (Item(food=food) for food in foods if not is_leftover(food))
        if unlisted := shopping_list(turn.home).lacking(gone):
            echoed.buttons.append([restock_button(turn.words, unlisted)])


@feature.hears(CardCooked)
async def after_cooking(turn: Turn, cooked: CardCooked) -> None:
    foods = {one.food for one in cooked.proposal.recipe.ingredients if one.quantity.amount}
    await suggest(turn, foods, cooked.lines, cooked.buttons)

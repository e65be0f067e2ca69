"""The minimums, and offering the list what a card lacks or the pantry is running out of."""

from agent.second_audit import audit_again
from bot.buttons import Button, rows
from bot.execute import do
from bot.feature import Feature
from bot.notices.meals import CardCooked, CardDrawn
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import in_a_line
from bot.views.shopping import list_button, restock_button, suggest
from kitchen import catalogue
from kitchen.actions.shopping import DropMinimum, ListForCard, ListShortfall, SetMinimum, ShowMinimums
from kitchen.lot import Item
from kitchen.recipes.proposal import Proposal
from kitchen.shopping.restocking import MOST_MINIMUMS
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.value import Refusal
from storage.records.proposals import waiting
from storage.records.shopping import MINIMUMS, minimums, shopping_list

feature = Feature()

_MOST_BUTTONS = 12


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


@feature.does(ShowMinimums)
async def show_minimums(turn: Turn, _: ShowMinimums) -> None:
    words = turn.words
    items = [Item(food=food, quantity=least) for food, least in sorted(minimums(turn.home).items())]
    buttons = [
        Button(
            words("list.button.no_minimum", food=catalogue.food(one.food)),
            DropMinimum(foods=(one.food,)),
            style="danger",
        )
        for one in items[:_MOST_BUTTONS]
    ]
    said = join([words("list.minimum.title"), words.bullets(items)]) if items else words("list.minimum.none")
    turn.edit(said, rows(buttons, 2))


@feature.does(SetMinimum)
async def set_minimums(turn: Turn, action: SetMinimum) -> None:
    stored = turn.home.state.map(MINIMUMS)
    least = {item.food: catalogue.food(item.food).storable(item.quantity) for item in action.items}
    stored.update(least.items())
    if len(stored) > MOST_MINIMUMS:
        raise Refusal("list.minimum.too_many", most=MOST_MINIMUMS)
    lines: list[str] = [turn.words("list.minimum.set", items=[Item(food=one, quantity=least[one]) for one in least])]
    await suggest(turn, least, lines, buttons := list[list[Button]]())
    turn.say(join(lines), buttons)


@feature.describes(DropMinimum)
async def which_minimums(turn: Turn, action: DropMinimum) -> Html:
    return turn.words("list.action.drop_minimum", foods=[catalogue.food(food) for food in action.foods])


@feature.does(DropMinimum)
async def drop_minimums(turn: Turn, action: DropMinimum) -> None:
    for food in action.foods:
        turn.home.state.map(MINIMUMS).pop(food, None)
    if turn.tapped and turn.edits_the_tapped:
        await do(turn, ShowMinimums())
    turn.say(turn.words("list.minimum.dropped", foods=[catalogue.food(food) for food in action.foods]))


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

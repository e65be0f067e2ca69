"""`/minimum`, and offering the list what a card lacks or the pantry is running out of."""

from collections.abc import Collection, Mapping

from agent.tools.dinner import audit_again
from bot.buttons import Button, rows
from bot.feature import Feature
from bot.features.shopping.sheet import in_a_line, open_button, refresh, running_low
from bot.features.shopping.writing import undo_button_since, unread_lines
from bot.notices.meals import CardCooked, CardDrawn
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lots import token_of
from kitchen import catalogue
from kitchen.food import FoodId
from kitchen.grammar.groceries import read_items
from kitchen.lot import Item
from kitchen.recipes.proposal import Proposal
from kitchen.shopping.restocking import MOST_MINIMUMS, regulars
from kitchen.stock.leftovers import is_leftover
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.records.proposals import waiting
from storage.records.shopping import MINIMUMS, minimums, shopping_list

feature = Feature()

_ENTRIES_READ = 400  # for what is bought regularly
_MOST_BUTTONS = 12


class _Offer(Value):
    items: tuple[Item, ...] = ()
    proposal: Proposal | None = None  # what it lacks is worked out at the tap


@feature.command("minimum")
async def minimum(turn: Turn, text: str) -> None:
    groceries, words = read_items(text, turn.language, turn.today), turn.words
    if groceries.unread:
        turn.say(join([*unread_lines(turn, groceries.unread), words("stock.nothing_booked")]))
    elif doubt := next((one for one in groceries.doubts if one.item.food not in turn.home.pantry), None):
        raise Refusal("list.minimum.unclear", text=doubt.text, choices=doubt.choices)
    elif items := [*groceries.items, *(doubt.item for doubt in groceries.doubts)]:
        await _set_minimums(turn, items)
    else:
        turn.say(*_minimums(turn))


@feature.phrase("minimum_set")
async def keep_at_least(turn: Turn, slots: Mapping[str, str]) -> bool:
    if items := _foods(turn, slots["foods"]):
        await _set_minimums(turn, items)
    return bool(items)


@feature.phrase("minimum_drop")
async def no_minimum(turn: Turn, slots: Mapping[str, str]) -> bool:
    if items := _foods(turn, slots["foods"]):
        for item in items:
            turn.home.drawer.shelf(MINIMUMS).pop(item.food, None)
        turn.say(turn.words("list.minimum.dropped", foods=[catalogue.food(item.food) for item in items]))
    return bool(items)


@feature.button("minimum_drop")
async def no_minimum_tapped(turn: Turn, token: str) -> None:
    for food in minimums(turn.home):
        if token_of(food) == token:
            del turn.home.drawer.shelf(MINIMUMS)[food]
    turn.edit(*_minimums(turn))


@feature.hears(CardDrawn)
async def offer_what_is_missing(turn: Turn, drawn: CardDrawn) -> None:
    if shopping_list(turn.home).lacking(drawn.proposal.missing):
        card = await turn.keep(_Offer(proposal=drawn.proposal))
        drawn.buttons.append(Button(turn.words("list.button.missing"), "list_offer", card, "success"))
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
            echoed.buttons.append([await _offer_button(turn, unlisted)])


@feature.hears(CardCooked)
async def after_cooking(turn: Turn, cooked: CardCooked) -> None:
    foods = {one.food for one in cooked.proposal.recipe.ingredients if one.quantity.amount}
    await suggest(turn, foods, cooked.lines, cooked.buttons)


@feature.button("list_offer")
async def accepted(turn: Turn, card: str) -> None:
    if not (offer := await turn.kept(_Offer, card)):
        return
    await turn.drop(card)
    await _take_up(turn, offer)


async def list_what_the_card_lacks(turn: Turn) -> bool:
    """False where no recipe card is waiting."""
    card = next(reversed(waiting(turn)), None)
    if proposal := await turn.kept(Proposal, card) if card else None:
        await _take_up(turn, _Offer(proposal=proposal))
    return proposal is not None


async def _take_up(turn: Turn, offer: _Offer) -> None:
    words, shopping = turn.words, shopping_list(turn.home)
    before = shopping.copy()
    if listed := shopping.top_up((await audit_again(turn, offer.proposal)).missing if offer.proposal else offer.items):
        refresh(turn)
        buttons = [await undo_button_since(turn, before), open_button(words)]
        turn.say(join([words("list.added"), words.bullets(listed)]), [buttons])
    else:
        turn.say(words("list.nothing_to_add"), [[open_button(words)]])


async def suggest(turn: Turn, foods: Collection[FoodId], lines: list[str], buttons: list[list[Button]]) -> None:
    """Add to a message which of these foods are now worth buying, and a button that lists them."""
    words, families = turn.words, {family for food in foods for family in catalogue.lineage(food)}
    low = [item for item in running_low(turn) if item.food in families]
    gone = [food for food in foods if food not in turn.home.pantry and not _has_a_minimum(turn, food)]
    usual = regulars(await turn.home.ledger(-_ENTRIES_READ), turn.now) if gone else set()
    out = shopping_list(turn.home).lacking(Item(food=food) for food in sorted(gone) if food in usual)
    for key, items in (("list.under_minimum", low), ("list.run_out", out)):
        if items:
            lines.append(words(key, foods=in_a_line(words, [catalogue.food(item.food) for item in items])))
    if low or out:
        buttons.append([await _offer_button(turn, [*low, *out])])


async def _offer_button(turn: Turn, items: Collection[Item]) -> Button:
    return Button(turn.words("list.button.restock"), "list_offer", await turn.keep(_Offer(items=tuple(items))))


def _has_a_minimum(turn: Turn, food: FoodId) -> bool:
    return not minimums(turn.home).keys().isdisjoint(catalogue.lineage(food))


def _foods(turn: Turn, text: str) -> tuple[Item, ...]:
    groceries = read_items(text, turn.language, turn.today)
    known = {*turn.home.pantry.foods(), *minimums(turn.home)}
    are_known = all(item.food in catalogue.foods() or item.food in known for item in groceries.items)
    return groceries.items if are_known and not groceries.doubts and not groceries.unread else ()


async def _set_minimums(turn: Turn, items: Collection[Item]) -> None:
    words, shelf = turn.words, turn.home.drawer.shelf(MINIMUMS)
    shelf.update({item.food: catalogue.food(item.food).storable(item.quantity) for item in items})
    if len(shelf) > MOST_MINIMUMS:
        raise Refusal("list.minimum.too_many", most=MOST_MINIMUMS)
    lines: list[str] = [
        words("list.minimum.set", items=[Item(food=one.food, quantity=shelf[one.food]) for one in items])
    ]
    buttons: list[list[Button]] = []
    await suggest(turn, [item.food for item in items], lines, buttons)
    turn.say(join(lines), buttons)


def _minimums(turn: Turn) -> tuple[Html, list[list[Button]]]:
    words = turn.words
    items = [Item(food=food, quantity=least) for food, least in sorted(minimums(turn.home).items())]
    if not items:
        return words("list.minimum.none"), []
    buttons = [
        Button(
            words("list.button.no_minimum", food=catalogue.food(one.food)), "minimum_drop", token_of(one.food), "danger"
        )
        for one in items[:_MOST_BUTTONS]
    ]
    return join([words("list.minimum.title"), words.bullets(items)]), rows(buttons, 2)

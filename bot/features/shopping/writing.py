"""Putting things on the list, ticking them by name, and taking them off."""

from collections.abc import Sequence

from bot.buttons import Button
from bot.feature import Feature
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import in_a_line, some_of, unread_lines
from bot.views.shopping import list_button, named, telling
from kitchen import catalogue
from kitchen.actions.shopping import AddToList, ChangeList, ClearList, PutAway, RemoveFromList, TickList
from kitchen.food import FoodId
from kitchen.grammar.shopping import Wanted
from kitchen.grammar.shops import any_shop
from kitchen.shopping.shopping_list import ListLine
from kitchen.value import Refusal
from storage.home import SHOPS
from storage.records.shopping import WRITTEN, shopping_list

feature = Feature()

_MOST_ECHOED = 40
_MOST_DOUBTS = 3


@feature.describes(AddToList, ChangeList)
async def which_things(turn: Turn, action: AddToList | ChangeList) -> Html:
    names = in_a_line(turn.words, [named(turn.words, one.line) for one in action.things])
    return turn.words("list.action.top_up" if isinstance(action, AddToList) else "list.action.change", items=names)


@feature.does(AddToList)
async def add(turn: Turn, add: AddToList) -> None:
    if add.things:
        shop = any_shop(add.shop, turn.language)
        things = [one.but(line=one.line.but(shop=shop or one.line.shop)) for one in add.things]
        turn.home.state.map(SHOPS).update({one.line.food: shop for one in things if shop})
        turn.home.state.map(WRITTEN)[""] = turn.moment
        _write_down(turn, things)
    if add.unread:
        turn.refuse(join(unread_lines(turn, add.unread)))
    elif not add.things:
        turn.ask(turn.words("list.what"), about=add)


@feature.does(ChangeList)
async def change(turn: Turn, change: ChangeList) -> None:
    shopping, things = shopping_list(turn.home), change.things
    if change.misread:
        shopping.lower(change.misread)
    else:
        old = {line.food: line for one in things for line in shopping.called(one.line.food)}
        shopping.remove([line for line in shopping.lines.values() if line.food in old])
        things = tuple(one.but(line=one.line.in_place_of(old.get(one.line.food))) for one in things)
    _write_down(turn, things)


@feature.does(RemoveFromList)
async def remove(turn: Turn, remove: RemoveFromList) -> None:
    lines, unfound = _find(turn, remove.foods)
    shopping_list(turn.home).remove(lines)
    turn.say(join([telling(turn.words, "list.dropped", lines), unfound]))


@feature.describes(ClearList)
async def what_is_cleared(turn: Turn, clear: ClearList) -> Html:
    return turn.words("list.action.clear_ticked" if clear.only_ticked else "list.action.clear")


@feature.does(ClearList)
async def clear(turn: Turn, clear: ClearList) -> None:
    shopping = shopping_list(turn.home)
    if not (lines := shopping.ticked() if clear.only_ticked else list(shopping.lines.values())):
        raise Refusal("list.nothing_ticked" if clear.only_ticked else "list.nothing_to_buy")
    shopping.remove(lines)
    turn.say(telling(turn.words, "list.dropped", lines))


@feature.describes(TickList)
async def what_is_ticked(turn: Turn, tick: TickList) -> Html:
    key = "list.action.tick" if tick.ticked else "list.action.untick"
    return turn.words(key, foods=[catalogue.food(food) for food in tick.foods])


@feature.does(TickList)
async def tick(turn: Turn, tick: TickList) -> None:
    words, shopping, (lines, unfound) = turn.words, shopping_list(turn.home), _find(turn, tick.foods)
    for line in lines:
        shopping.tick(line.id, ticked=tick.ticked)
    put_away = Button(words("list.button.put_away", count=len(shopping.ticked())), PutAway(), style="success")
    said = telling(words, "list.ticked" if tick.ticked else "list.still_to_buy", lines)
    turn.say(join([said, unfound]), [[list_button(words), *([put_away] if tick.ticked else [])]])


def _write_down(turn: Turn, things: Sequence[Wanted]) -> None:
    """A doubt goes on the list as it was typed, so that nothing is forgotten, with a button for what was meant."""
    words = turn.words

    def meant(doubt: Wanted, choice: ListLine) -> Button:
        change = ChangeList(things=(Wanted(line=choice),), misread=doubt.line)
        return Button(words("list.button.meant", line=named(words, choice)), change)

    lines = [named(words, line) for line in shopping_list(turn.home).add(one.line for one in things)]
    doubts = [[meant(one, choice) for choice in one.choices] for one in things if one.choices]
    said = join([words("list.added"), words.bullets(some_of(words, lines, _MOST_ECHOED))])
    turn.say(said, [*doubts[:_MOST_DOUBTS], [list_button(words)]])


def _find(turn: Turn, foods: Sequence[FoodId]) -> tuple[list[ListLine], Html]:
    """The lines of these foods, and why not the others'. Refuses where none is found."""
    found, refusals = dict[str, ListLine](), list[Refusal]()
    for food in foods:
        try:
            found |= {line.id: line for line in shopping_list(turn.home).called(food)}
        except Refusal as refusal:
            refusals.append(refusal)
    if not found:
        raise refusals[0] if refusals else Refusal("list.which")
    return list(found.values()), in_a_line(turn.words, [*map(turn.words.refusal, refusals)], between="\n")

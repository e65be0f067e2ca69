"""From the trolley to the pantry. Whatever is bought comes off the list."""

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.buttons import cook_button
from bot.views.lists import in_a_line, some_of
from bot.views.lots import briefly
from bot.views.shopping import list_button, named, telling
from kitchen import catalogue
from kitchen.actions.conversation import Correct
from kitchen.actions.pantry import AddStock
from kitchen.actions.question import Choice
from kitchen.actions.shopping import CorrectShopping, EndShopping, PutAway, ShowList, Unpack
from kitchen.ledger import Reason
from kitchen.pantry import merged
from kitchen.quantity import SOME
from kitchen.shopping.packs import may_be_a_pack
from kitchen.shopping.shopping_list import ShoppingList
from kitchen.stock.verb import Verb
from kitchen.value import Refusal
from storage.home import PACKS
from storage.records import journal
from storage.records.shopping import SHEET, WRITTEN, is_shopping, list_for, shopping_list
from storage.request_context import Signed

feature = Feature()

_CROSSED_OFF = "crossed off"  # the lines that a booking has settled, until it is said back
_MOST_ECHOED = 60
_DAYS_WORTH_A_DATE = 14


@feature.describes(PutAway)
async def what_is_put_away(turn: Turn, put: PutAway) -> Html:
    words = turn.words
    some: dict[str, list[object]] = {
        "only": [*map(catalogue.food, put.only)],
        "but_for": [*map(catalogue.food, put.but_for)],
        "extra": [named(words, one.line) for one in put.extra],
    }
    details = [words(f"list.action.{key}", things=in_a_line(words, things)) for key, things in some.items() if things]
    return join([words("list.action.put_away"), *details], ", ")


@feature.does(PutAway)
async def put_away(turn: Turn, put: PutAway) -> None:
    """A list that has changed since it was drawn is only drawn again: nobody bought what they never saw."""
    shopping = shopping_list(turn.home)
    if put.everything and not (shopping.lines or put.extra):
        raise Refusal("list.nothing_to_buy")
    trip = _this_trip(turn)
    if put.edition not in ("", trip.edition()):
        turn.say(turn.words("list.changed"))
    else:
        only, left = ({line.food for one in some for line in shopping.called(one)} for some in (put.only, put.but_for))
        for line in list(shopping.lines.values()):
            if (put.everything and line.id in trip.lines) or line.food in only | left:
                shopping.tick(line.id, ticked=line.food not in left)
        shopping.put_in_the_trolley(one.line for one in put.extra)
        only |= {one.line.food for one in put.extra}
        ticked = [line for line in shopping.in_walking_order(turn.language) if line.ticked]
        lines = [line for line in ticked if not put.only or line.food in only]
        if not lines and not put.everything:
            raise Refusal("list.nothing_ticked")
        bought = [(line, item) for line in lines for item in line.bought(turn.home.dialect.pack(line.food))]
        items = tuple(item for _, item in bought)
        assumed = tuple(item for line, item in bought if line.amounts == (SOME,) and item.quantity != SOME)
        await do(turn, Unpack(foods=tuple(line.food for line in lines), items=items, assumed=assumed))
    if put.page is not None:
        await do(turn, ShowList(page=put.page))


@feature.describes(Unpack)
async def what_came_home(turn: Turn, unpack: Unpack) -> Html:
    return turn.words("list.action.unpack", foods=in_a_line(turn.words, [*map(catalogue.food, unpack.foods)]))


@feature.does(Unpack)
async def unpack(turn: Turn, unpack: Unpack) -> None:
    words, shopping, pantry = turn.words, shopping_list(turn.home), turn.home.pantry
    items = [item for item in unpack.items if item not in unpack.instead_of]
    if unpack.step and not unpack.instead_of:  # taking the shopping back has taken its ticks back too
        unticked = set(unpack.foods) - {line.food for line in shopping.ticked()}
        for line in [line for line in shopping.lines.values() if line.food in unticked]:
            shopping.tick(line.id, ticked=True)
    others = [line for line in shopping.ticked() if line.food in unpack.foods and not line.is_food]
    pantry.add(items, turn.today)
    pantry.take(item for item in unpack.instead_of if item not in unpack.items)
    entry = await turn.sign(Reason.COUNTED if unpack.instead_of else Reason.BOUGHT)
    turn.job.results.pop(_CROSSED_OFF, None)
    shopping.empty_trolley(unpack.foods, items, is_corrected=bool(unpack.step))
    lots = [briefly(turn, pantry.lot_for(item, turn.today), dated_within=_DAYS_WORTH_A_DATE) for item in unpack.items]
    lots = [Html(f"~{lot}") if item in unpack.assumed else lot for lot, item in zip(lots, unpack.items, strict=True)]
    left = [line for line in shopping.in_walking_order(turn.language) if not line.ticked]
    lines = [
        words("list.put_away") if lots else None,
        words.bullets(some_of(words, lots, _MOST_ECHOED)),
        telling(words, "list.crossed_off", others),
        telling(words, "list.still_to_buy", left),
    ]
    correct = Button(words("list.button.correct"), CorrectShopping(step=unpack.step or turn.step))
    buttons = [*([correct] if entry else []), *([list_button(words)] if shopping.lines else [])]
    turn.say(join(lines) or words("list.all_back"), [buttons])


@feature.does(CorrectShopping)
async def correct(turn: Turn, correct: CorrectShopping) -> None:
    """It is taken back and put away again; or, where that would undo more than the shopping, the difference is."""
    step = await journal.step(turn, correct.step)
    if not step or not (unpacked := [action for action in step.actions if isinstance(action, Unpack)]):
        raise Refusal("talk.already_undone" if step else "talk.too_old_to_undo")
    was = unpacked[-1]
    if correct.items is None:
        turn.ask(turn.words("list.what_differs"), about=correct.but(items=was.items))
        return
    again = was.but(items=correct.items, step=correct.step, instead_of=())
    if await _stands_alone(turn, step):
        await do(turn, Correct(step=correct.step, actions=(again,)))
    else:
        await do(turn, again.but(instead_of=was.items))
        turn.step = correct.step


@feature.does(EndShopping)
async def end_shopping(turn: Turn, end: EndShopping) -> None:
    words, shopping = turn.words, _this_trip(turn)
    if end.is_put_away:
        turn.say(words("list.all_put_away"), [[cook_button(turn), list_button(words)]])
    elif shopping.lines:
        everything = PutAway(everything=True, edition=shopping.edition())
        yes = Choice.of(words("list.button.got_all"), everything, word="yes")
        no = Choice.of(words("list.button.open"), ShowList(), word="no")
        turn.ask(telling(words, "list.got_all", shopping.in_walking_order(turn.language)), [yes, no])
    else:
        turn.ask(words("list.what_did_you_get"), about=AddStock(items=()))


@feature.hears(Signed)
async def cross_off(turn: Turn, signed: Signed) -> None:
    if signed.entry.reason is Reason.BOUGHT:
        bought, shopping = [move.change for move in signed.entry.moves], shopping_list(turn.home)
        turn.home.state.map(WRITTEN).clear()
        rounded_up = {line.food for line in shopping.ticked() if line.is_need}  # so many packs are not one
        packs = {item.food: item.quantity for item in merged(bought) if may_be_a_pack(item)}
        turn.home.state.map(PACKS).update({food: packs[food] for food in packs.keys() - rounded_up})
        turn.job.results[_CROSSED_OFF] = shopping.cross_off(bought)


@feature.hears(Echoed)
async def say_what_came_off(turn: Turn, echoed: Echoed) -> None:
    if (lines := turn.job.results.pop(_CROSSED_OFF, None)) and echoed.verb is Verb.BOUGHT:
        echoed.lines.append(telling(turn.words, "list.crossed_off", lines))


def _this_trip(turn: Turn) -> ShoppingList:
    """ "Everything" is one shop's lines while its list is the one on show."""
    return list_for(turn.home, turn.chat[SHEET].shop if is_shopping(turn) or turn.tapped else "")


async def _stands_alone(turn: Turn, step: journal.Step) -> bool:
    """Whether the step did nothing else, and none of its food has gone since."""
    trial, (first, *others) = turn.home.pantry.copy(), step.parts
    try:
        for entry_id in reversed(first.entries):
            entry, *_ = await turn.home.ledger(int(entry_id))
            trial.undo(entry.moves)
    except Refusal:
        return False
    return not others

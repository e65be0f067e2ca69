"""What Ubaldo reckons is left of the usual foods, at the weekly check and before a shop. Only a tap makes it so."""

from datetime import date, timedelta

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.notices.conversation import Finishing
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lists import in_a_line
from bot.views.shopping import list_button
from kitchen.actions.plan import ShopForPlan
from kitchen.actions.shopping import ShowList
from kitchen.actions.usual import AcceptGuesses, CheckByLot, NudgeGuess
from kitchen.ledger import Move, Reason
from kitchen.lot import Lot
from kitchen.stock.usual import MOST_GUESSED, Guess, make_so, past_saving
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.records.shopping import shopping_list
from storage.records.usual import habits, note_counted
from storage.redis.versioned_hash import ValueField

feature = Feature()

_GOOD_FOR = timedelta(days=2)
_QUIET_AFTER_ASKING = timedelta(days=3)


class _Reckoning(Value):
    day: date
    guesses: tuple[Guess, ...]
    spoiled: tuple[Lot, ...]


_NOT_BEFORE = ValueField("reckon_not_before", date.min, journaled=False)  # ahead of a shop


async def reckon(turn: Turn, *, for_a_shop: bool = False) -> bool:
    """Show the guesses, if one is far from the books; before a shop, if one also adds to the list."""
    guesses = (await habits(turn)).guesses()[:MOST_GUESSED]
    news = [guess for guess in guesses if guess.is_news]
    if not (shopping_list(turn.home).lacking(one for guess in news for one in guess.to_buy) if for_a_shop else news):
        return False
    sheet = _Reckoning(day=turn.today, guesses=guesses, spoiled=past_saving(turn.home.pantry, turn.today, guesses))
    turn.home.state[_NOT_BEFORE] = turn.today + _QUIET_AFTER_ASKING
    turn.say(*_drawn(turn, sheet, await turn.keep(sheet)))
    return True


@feature.hears(Finishing)
async def before_a_shop(turn: Turn, _: Finishing) -> None:
    """It reads the ledger, so it looks once a day at most, and not while they are in the shop."""
    is_going = any(
        isinstance(one, ShopForPlan) or (isinstance(one, ShowList) and one.page is None) for one in turn.done
    )
    if is_going and turn.today >= turn.home.state[_NOT_BEFORE] and not shopping_list(turn.home).ticked():
        turn.home.state[_NOT_BEFORE] = turn.today + timedelta(days=1)
        await reckon(turn, for_a_shop=True)


@feature.does(NudgeGuess)
async def nudge(turn: Turn, tap: NudgeGuess) -> None:
    sheet = await _kept(turn, tap.card)
    guesses = tuple(one.nudged(up=tap.up) if at == tap.line else one for at, one in enumerate(sheet.guesses))
    await turn.keep(sheet := sheet.but(guesses=guesses), tap.card)
    turn.edit(*_drawn(turn, sheet, tap.card))


@feature.does(AcceptGuesses)
async def accept(turn: Turn, tap: AcceptGuesses) -> None:
    sheet, pantry, words = await _kept(turn, tap.card), turn.home.pantry, turn.words
    current = {guess.left.food: guess.lots for guess in (await habits(turn)).guesses()}
    made = [one for one in sheet.guesses if current.get(one.left.food) == one.lots and make_so(one.moves(), pantry)]
    await turn.sign(Reason.COUNTED)
    binned = [lot for lot in sheet.spoiled if make_so([Move(before=lot)], pantry)]
    await turn.sign(Reason.WASTED)
    note_counted(turn, (lot.food for guess in made for lot in guess.lots))
    await turn.drop(tap.card)
    listed = shopping_list(turn.home).top_up(one for guess in made for one in guess.to_buy)
    passed = [words.name(one.left.food, one.left.name) for one in sheet.guesses if one not in made]
    lines: list[str] = [
        words("usual.done"),
        *(_line(turn, guess) for guess in made),
        *([words("usual.binned", lots=in_a_line(words, binned))] if binned else []),
        *([words("usual.changed_since", foods=passed)] if passed else []),
        *([words("usual.listed", items=listed)] if listed else []),
    ]
    buttons = [[_by_lot_button(turn), *([list_button(words)] if listed else [])]]
    await turn.announce(Echoed(Verb.LEFT, (), lines=lines, buttons=buttons))
    turn.edit(join(lines), buttons)


@feature.hears(Echoed)
async def note_a_count(turn: Turn, echoed: Echoed) -> None:
    if echoed.verb in (Verb.LEFT, Verb.HAVE):
        note_counted(turn, (item.food for item in echoed.items if item.quantity.amount))


async def _kept(turn: Turn, card: str) -> _Reckoning:
    if not (sheet := await turn.kept(_Reckoning, card)) or turn.today - sheet.day > _GOOD_FOR:
        raise Refusal("keeping.check.too_old")
    return sheet


def _drawn(turn: Turn, sheet: _Reckoning, card: str) -> tuple[Html, Keyboard]:
    words, buttons = turn.words, []
    for at, guess in enumerate(sheet.guesses):
        name = words.name(guess.left.food, guess.left.name)
        ways = [("less", False), ("more", True)][not guess.amount :]
        buttons.append(
            [
                Button(words(f"usual.button.{way}", food=name), NudgeGuess(card=card, line=at, up=up), clipped=True)
                for way, up in ways
            ]
        )
    lines = [
        words("usual.title"),
        *(_line(turn, guess) for guess in sheet.guesses),
        words("usual.spoiled", lots=in_a_line(words, sheet.spoiled)) if sheet.spoiled else None,
        words("usual.hint"),
    ]
    right = Button(words("usual.button.right"), AcceptGuesses(card=card), style="success")
    return join(lines), [*buttons, [right, _by_lot_button(turn)]]


def _line(turn: Turn, guess: Guess) -> Html:
    words, left = turn.words, guess.left
    said = words("usual.left", item=left) if guess.amount else words("usual.out", food=words.name(left.food, left.name))
    return join([said, "🛒" if guess.to_buy else None], " ")


def _by_lot_button(turn: Turn) -> Button:
    return Button(turn.words("usual.button.by_lot"), CheckByLot(), anew=True)

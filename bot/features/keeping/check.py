"""`/check`, and the same once a week unasked: the usual foods in one tap, or else the five most doubtful lots."""

from datetime import date

from bot.buttons import Button, Keyboard
from bot.feature import Feature
from bot.features.keeping.reckoning import reckon
from bot.notices.pantry import Echoed
from bot.rendering.markup import Html, join
from bot.turn import Turn
from bot.views.lots import briefly
from kitchen.actions.action import Action
from kitchen.actions.keeping import AnswerCheck, StartCheck
from kitchen.actions.usual import CheckByLot
from kitchen.ledger import Reason
from kitchen.lot import Item, Lot
from kitchen.stock.doubts import DAYS_BETWEEN_CHECKS, doubtful, halved, last_touched
from kitchen.stock.verb import Verb
from kitchen.value import Refusal, Value
from storage.records.usual import note_counted
from storage.redis.versioned_hash import MapField, ValueField
from storage.request_context import Signed

feature = Feature()


class _Checks(Value):
    last: date | None = None
    is_owed: bool = False  # someone has used the pantry since; a household that has fallen silent is left in peace


class _Asked(Value):
    lot: Lot
    answer: str = ""


class _Check(Value):
    asked: tuple[_Asked, ...]


_CHECKS = ValueField("checks", _Checks(), journaled=False)
_SEEN = MapField("seen", date, journaled=False)  # by lot


@feature.does(StartCheck, CheckByLot)
async def check(turn: Turn, asked: Action) -> None:
    if not await (_ask_by_lot if isinstance(asked, CheckByLot) else _ask)(turn, is_asked_for=True):
        raise Refusal("stock.empty")


@feature.does(AnswerCheck)
async def answered(turn: Turn, tap: AnswerCheck) -> None:
    card, answer = tap.card, tap.answer
    sheet = await turn.reopen(_Check, card, "keeping.check.too_old")
    asked, pantry = list(sheet.asked), turn.home.pantry
    if (one := asked[tap.line]).answer:
        return
    after = None
    if lot := pantry.lots.get(one.lot.id):
        after = None if answer == "gone" else halved(lot) if answer == "less" else lot
        pantry.replace(lot, after)
        await turn.sign(Reason.COUNTED)
        turn.home.state.map(_SEEN)[lot.id] = turn.today
        if pantry.lots_of(lot.food) == [lot]:
            note_counted(turn, [lot.food])
    _owe_a_check(turn)
    asked[tap.line] = _Asked(lot=after or one.lot, answer=answer if after else "gone")
    await turn.keep(sheet := _Check(asked=tuple(asked)), card)
    turn.edit(*await _drawn(turn, sheet, card))


@feature.hears(Signed)
async def pantry_changed(turn: Turn, _: Signed) -> None:
    _owe_a_check(turn)


def _owe_a_check(turn: Turn) -> None:
    checks = turn.home.state[_CHECKS]
    if not checks.is_owed:
        turn.home.state[_CHECKS] = _Checks(last=checks.last or turn.today, is_owed=True)


def is_check_owed(turn: Turn) -> bool:
    return turn.home.state[_CHECKS].is_owed and bool(turn.home.pantry.lots)


async def weekly_check(turn: Turn) -> None:
    checks = turn.home.state[_CHECKS]
    if checks.is_owed and checks.last and (turn.today - checks.last).days >= DAYS_BETWEEN_CHECKS:
        await _ask(turn, is_asked_for=False)


async def _ask(turn: Turn, *, is_asked_for: bool) -> bool:
    if await reckon(turn):
        turn.home.state[_CHECKS] = _Checks(last=turn.today)
        return True
    return await _ask_by_lot(turn, is_asked_for=is_asked_for)


async def _ask_by_lot(turn: Turn, *, is_asked_for: bool) -> bool:
    pantry, seen = turn.home.pantry, turn.home.state.map(_SEEN)
    for lot_id in seen.keys() - pantry.lots.keys():
        del seen[lot_id]
    known = last_touched(await turn.recent_entries())
    known |= {lot_id: max(day, known.get(lot_id, day)) for lot_id, day in seen.items()}
    if lots := doubtful(pantry, known, turn.today, is_asked_for=is_asked_for):
        sheet = _Check(asked=tuple(_Asked(lot=lot) for lot in lots))
        turn.home.state[_CHECKS] = _Checks(last=turn.today)
        turn.say(*await _drawn(turn, sheet, await turn.keep(sheet)))
    return bool(lots)


async def _drawn(turn: Turn, sheet: _Check, card: str) -> tuple[Html, Keyboard]:
    words = turn.words
    lines: list[str] = [words("keeping.check.title")]
    buttons: list[list[Button]] = []
    for at, one in enumerate(sheet.asked):
        lot = words.of(one.lot) if one.answer else briefly(turn, one.lot, dated_within=-1)
        lines.append(words(f"keeping.check.line.{one.answer or 'open'}", number=at + 1, lot=lot))
        if not one.answer:
            fields = {"number": at + 1, "food": words.name(one.lot.food, one.lot.name)}
            taps = [AnswerCheck(card=card, line=at, answer=answer) for answer in ("there", "less", "gone")]
            buttons.append(
                [Button(words(f"keeping.check.button.{tap.answer}", **fields), tap, clipped=True) for tap in taps]
            )
    if any(one.answer == "less" for one in sheet.asked):
        lines.append(words("keeping.check.halved"))
    if not buttons:
        lines.append(words("keeping.check.done"))
        fewer = tuple(Item(food=one.lot.food) for one in sheet.asked if one.answer != "there")
        await turn.announce(Echoed(Verb.LEFT, fewer, lines=lines, buttons=buttons))
    return join(lines), buttons

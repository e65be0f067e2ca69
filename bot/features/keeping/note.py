"""The daily note. A household has one timer, which is set again each day while there is anything to watch."""

from datetime import date, datetime, time, timedelta

from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.keeping.check import is_check_owed, weekly_check
from bot.notices.conversation import Undone
from bot.notices.household import ChatMoved, Exporting, HouseholdDeleted, Importing, SettingsDrawn, TimezoneChanged
from bot.rendering.markup import Html
from bot.turn import Turn
from bot.views.expiring import listing, use_up_button
from kitchen.actions.keeping import SetDailyNote, ShowDailyNote, ShowExpiring
from kitchen.importers.restoring import section
from kitchen.lot import Lot
from kitchen.people.task import on_the_clock
from kitchen.plan.reserving import reserve
from kitchen.stock.watch import DAYS_OF_WARNING, NoteTime, as_told, news, untold
from kitchen.value import Value
from storage.home import ADDRESS
from storage.records.plan import PLAN
from storage.records.table import order_for
from storage.records.usual import habits
from storage.redis.versioned_hash import ValueField
from storage.request_context import Alarm, Signed

feature = Feature()

_HOURS = (7, 8, 9, 12, 16, 17, 18, 19)
_MOST_LOTS = 6
_TOO_LATE = timedelta(hours=5)  # after an outage, a note in the night helps nobody


class _Notes(Value):
    """Where and when the next is due, and what the last ones named."""

    chat: int = 0
    due: datetime | None = None
    last: date | None = None
    told: frozenset[str] = frozenset()  # lots


_NOTE_TIME = ValueField("note_time", NoteTime())
_NOTES = ValueField("rounds", _Notes(), journaled=False)


@feature.timer("daily_note")
async def send_the_note(turn: Turn, _: str) -> None:
    state, today, words = turn.home.state, turn.today, turn.words
    if state[ADDRESS].chat != turn.caller.chat:  # this chat has joined another household since
        return
    wanted, notes = state[_NOTE_TIME], state[_NOTES]
    is_time = timedelta() <= turn.moment - on_the_clock(today, wanted.at, turn.now.tzinfo) < _TOO_LATE
    if wanted.is_on and is_time and notes.last != today and not state[PLAN].is_away(today):
        lots = await _news(turn, notes.told)
        still_due = notes.told.intersection(map(as_told, untold(turn.home.pantry, today, ())))
        state[_NOTES] = notes.but(last=today, told=still_due.union(map(as_told, lots)))
        if lots:
            text, buttons = listing(turn, words("keeping.note.title"), lots[:_MOST_LOTS], 0)
            more = [Button(words("keeping.button.all"), ShowExpiring())] if lots[_MOST_LOTS:] else []
            turn.say(text, [*buttons, [*use_up_button(turn, lots), *more, _picker_button(turn)]])
        else:  # the two together would not fit a phone
            await weekly_check(turn)
    _set_timer(turn)


@feature.hears(Signed)
async def set_if_unset(turn: Turn, _: Signed) -> None:
    """Most changes find the timer set, and cost nothing."""
    state = turn.home.state
    notes = state[_NOTES]
    is_set = notes.due and notes.chat == state[ADDRESS].chat and turn.moment - notes.due < _TOO_LATE
    if state[_NOTE_TIME].is_on and not is_set:
        _set_timer(turn)


@feature.hears(ChatMoved, TimezoneChanged, Undone)
async def set_again(turn: Turn, _: object) -> None:
    _set_timer(turn)


@feature.hears(HouseholdDeleted)
async def stop(turn: Turn, _: HouseholdDeleted) -> None:
    turn.cancel_timer(_alarm(turn.caller.chat))


@feature.hears(SettingsDrawn)
async def show_in_the_settings(turn: Turn, drawn: SettingsDrawn) -> None:
    drawn.lines.append(_state(turn))
    drawn.buttons.append([_picker_button(turn)])


@feature.does(ShowDailyNote)
async def show_note(turn: Turn, _: ShowDailyNote) -> None:
    turn.say(*_picker(turn))


@feature.does(SetDailyNote)
async def set_note(turn: Turn, wanted: SetDailyNote) -> None:
    _set_the_hour(turn, wanted.at or turn.home.state[_NOTE_TIME].at, is_on=wanted.is_on)
    turn.edit(*_picker(turn))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["daily_note"] = turn.home.state[_NOTE_TIME].model_dump(mode="json")


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    now = turn.home.state[_NOTE_TIME]
    if (wanted := section(importing.sections, "daily_note", NoteTime, now)) != now:
        _set_the_hour(turn, wanted.at, is_on=wanted.is_on)


async def _news(turn: Turn, told: frozenset[str]) -> list[Lot]:
    """Not what the plan will have eaten in time."""
    lots = news(untold(turn.home.pantry, turn.today, told), turn.today)
    if lots and (meals := turn.home.state[PLAN].to_cook(turn.today)):
        in_time = [meal for meal in meals if (meal.day - turn.today).days <= DAYS_OF_WARNING]
        free = reserve(in_time, turn.home.pantry, await order_for(turn)).free
        lots = [lot for lot in lots if lot.id in free.lots]
    return news(lots, turn.today, (await habits(turn)).guesses()) if lots else []


def _set_the_hour(turn: Turn, at: time, *, is_on: bool) -> None:
    turn.home.state[_NOTE_TIME] = NoteTime(at=time(at.hour, at.minute), is_on=is_on)
    _set_timer(turn)


def _set_timer(turn: Turn) -> None:
    state = turn.home.state
    chat, due = state[ADDRESS].chat, state[_NOTE_TIME].next_after(turn.now)
    has_dates = any(lot.expires and lot.expires >= turn.today for lot in turn.home.pantry.lots.values())
    if state[_NOTE_TIME].is_on and (has_dates or is_check_owed(turn)):
        turn.set_timer(due, _alarm(chat), chat)
        state[_NOTES] = state[_NOTES].but(chat=chat, due=due)
    elif state[_NOTES].due:
        turn.cancel_timer(_alarm(chat), chat)
        state[_NOTES] = state[_NOTES].but(due=None)


def _alarm(chat: int) -> Alarm:
    """A private chat's is its person's, so that the note is in their language."""
    return Alarm(timer="daily_note", person=str(chat) if chat >= 0 else None)


def _state(turn: Turn) -> Html:
    wanted = turn.home.state[_NOTE_TIME]
    return turn.words("keeping.note.on", hour=wanted.at) if wanted.is_on else turn.words("keeping.note.off")


def _picker_button(turn: Turn) -> Button:
    return Button(turn.words("keeping.button.note"), ShowDailyNote())


def _picker(turn: Turn) -> tuple[Html, Keyboard]:
    words = turn.words
    hours = [Button(words.clock(time(hour)), SetDailyNote(at=time(hour))) for hour in _HOURS]
    off = [Button(words("keeping.button.note_off"), SetDailyNote(is_on=False), style="danger")]
    text = words("keeping.note.about", state=_state(turn))
    return text, [*rows(hours, 4), off if turn.home.state[_NOTE_TIME].is_on else []]

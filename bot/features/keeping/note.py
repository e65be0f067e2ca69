"""The daily note. A household has one timer, which is set again each day while there is anything to watch."""

from collections.abc import Mapping
from datetime import date, datetime, time, timedelta

from pydantic import ValidationError

from bot.buttons import Button, Keyboard, rows
from bot.feature import Feature
from bot.features.keeping.check import is_check_owed, weekly_check
from bot.features.keeping.expiring import cook_button, listing
from bot.notices.household import ChatMoved, Exporting, HouseholdDeleted, Importing, SettingsDrawn, TimezoneChanged
from bot.rendering.markup import Html
from bot.turn import Turn
from kitchen.grammar.shopping import read_note_time
from kitchen.people.task import on_the_clock
from kitchen.stock.watch import NoteTime, is_news, to_save
from kitchen.value import Refusal, Value
from storage.home import ADDRESS
from storage.records.plan import PLAN
from storage.redis.versioned_hash import Slot
from storage.visit import Alarm, Signed

feature = Feature()

_HOURS = (7, 8, 9, 12, 16, 17, 18, 19)
_MOST_LOTS = 6
_TOO_LATE = timedelta(hours=5)  # after an outage, a note in the night helps nobody


class _Rounds(Value):
    chat: int = 0
    due: datetime | None = None
    last: date | None = None
    told: frozenset[str] = frozenset()  # lots


_NOTE_TIME = Slot("note_time", NoteTime())
_ROUNDS = Slot("rounds", _Rounds())


@feature.timer("daily_note")
async def do_the_rounds(turn: Turn, _: str) -> None:
    drawer, today, words = turn.home.drawer, turn.today, turn.words
    if drawer[ADDRESS].chat != turn.caller.chat:  # this chat has joined another household since
        return
    wanted, rounds = drawer[_NOTE_TIME], drawer[_ROUNDS]
    is_time = timedelta() <= turn.moment - on_the_clock(today, wanted.at, turn.now.tzinfo) < _TOO_LATE
    if wanted.is_on and is_time and rounds.last != today and not drawer[PLAN].is_away(today):
        lots = to_save(turn.home.pantry, today)
        drawer[_ROUNDS] = rounds.but(last=today, told=frozenset(lot.id for lot in lots))
        if has_news := is_news(lots, rounds.told, today):
            text, buttons = listing(turn, words("keeping.note.title"), lots[:_MOST_LOTS], 0)
            more = [Button(words("keeping.button.all"), "expiring", 0)] if lots[_MOST_LOTS:] else []
            turn.say(text, [*buttons, more, [cook_button(turn), _picker_button(turn)]])
        await weekly_check(turn, is_a_busy_day=has_news)
    _set_timer(turn)


@feature.hears(Signed)
async def keep_watch(turn: Turn, _: Signed) -> None:
    """Most changes find the timer set, and cost nothing."""
    drawer = turn.home.drawer
    rounds = drawer[_ROUNDS]
    is_set = rounds.due and rounds.chat == drawer[ADDRESS].chat and turn.moment - rounds.due < _TOO_LATE
    if drawer[_NOTE_TIME].is_on and not is_set:
        _set_timer(turn)


@feature.hears(ChatMoved)
async def follow_the_chat(turn: Turn, _: ChatMoved) -> None:
    _set_timer(turn)


@feature.hears(TimezoneChanged)
async def follow_the_clock(turn: Turn, _: TimezoneChanged) -> None:
    _set_timer(turn)


@feature.hears(HouseholdDeleted)
async def stop(turn: Turn, _: HouseholdDeleted) -> None:
    turn.cancel_timer(_alarm(turn.caller.chat))


@feature.hears(SettingsDrawn)
async def show_in_the_settings(turn: Turn, drawn: SettingsDrawn) -> None:
    drawn.lines.append(_state(turn))
    drawn.buttons.append([_picker_button(turn)])


@feature.command("note")
async def note(turn: Turn, text: str) -> None:
    if not text:
        turn.say(*_picker(turn))
    elif not await asked_for(turn, {"wish": text}):
        raise Refusal("keeping.note.which_hour")


@feature.phrase("note_set")
async def asked_for(turn: Turn, slots: Mapping[str, str]) -> bool:
    if wanted := read_note_time(slots["wish"], turn.home.drawer[_NOTE_TIME], turn.language, turn.now):
        _choose(turn, wanted)
        turn.say(*_picker(turn))
    return wanted is not None


@feature.phrase("note_off")
async def switch_off(turn: Turn, _: Mapping[str, str]) -> bool:
    await picked(turn, "")
    return True


@feature.phrase("note_on")
async def switch_on(turn: Turn, _: Mapping[str, str]) -> bool:
    _choose(turn, turn.home.drawer[_NOTE_TIME].but(is_on=True))
    turn.say(*_picker(turn))
    return True


@feature.button("note")
async def open_picker(turn: Turn, _: str) -> None:
    turn.say(*_picker(turn))


@feature.button("note_at")
async def picked(turn: Turn, hour: str) -> None:
    _choose(turn, NoteTime(at=time(int(hour))) if hour else turn.home.drawer[_NOTE_TIME].but(is_on=False))
    turn.edit(*_picker(turn))


@feature.hears(Exporting)
async def export(turn: Turn, exporting: Exporting) -> None:
    exporting.sections["daily_note"] = turn.home.drawer[_NOTE_TIME].model_dump(mode="json")


@feature.hears(Importing)
async def take_in(turn: Turn, importing: Importing) -> None:
    if section := importing.sections.get("daily_note"):
        try:
            wanted = NoteTime.model_validate(section)
        except ValidationError as error:
            raise Refusal("list.damaged", section="daily_note") from error
        _choose(turn, wanted.but(at=time(wanted.at.hour, wanted.at.minute)))


def _choose(turn: Turn, wanted: NoteTime) -> None:
    turn.home.drawer[_NOTE_TIME] = wanted
    _set_timer(turn)


def _set_timer(turn: Turn) -> None:
    drawer = turn.home.drawer
    chat, due = drawer[ADDRESS].chat, drawer[_NOTE_TIME].next_after(turn.now)
    has_dates = any(lot.expires and lot.expires >= turn.today for lot in turn.home.pantry.lots.values())
    if drawer[_NOTE_TIME].is_on and (has_dates or is_check_owed(turn)):
        turn.set_timer(due, _alarm(chat), chat)
        drawer[_ROUNDS] = drawer[_ROUNDS].but(chat=chat, due=due)
    elif drawer[_ROUNDS].due:
        turn.cancel_timer(_alarm(chat), chat)
        drawer[_ROUNDS] = drawer[_ROUNDS].but(due=None)


def _alarm(chat: int) -> Alarm:
    """A private chat's is its person's, so that the note is in their language."""
    return Alarm(timer="daily_note", person=str(chat) if chat >= 0 else None)


def _state(turn: Turn) -> Html:
    wanted = turn.home.drawer[_NOTE_TIME]
    return turn.words("keeping.note.on", hour=f"{wanted.at:%H:%M}") if wanted.is_on else turn.words("keeping.note.off")


def _picker_button(turn: Turn) -> Button:
    return Button(turn.words("keeping.button.note"), "note")


def _picker(turn: Turn) -> tuple[Html, Keyboard]:
    words = turn.words
    hours = [Button(f"{hour:02}:00", "note_at", hour) for hour in _HOURS]
    off = [Button(words("keeping.button.note_off"), "note_at", "", "danger")]
    text = words("keeping.note.about", state=_state(turn))
    return text, [*rows(hours, 4), off if turn.home.drawer[_NOTE_TIME].is_on else []]

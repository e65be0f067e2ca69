"""What Telegram says of who is in a group. It does not always tell when someone leaves, so it has to be asked."""

from dataclasses import dataclass
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.telegram.updates import is_in
from bot.turn import Turn
from storage.home import ADDRESS, Home
from storage.records.households import leave
from storage.redis.keys import key

_TIMEOUT_SECONDS = 5
_CACHED_SECONDS = 20


class Standing(Enum):
    IN = auto()
    LEFT = auto()
    SHUT = auto()  # Ubaldo is not in the group himself
    UNKNOWN = auto()  # Telegram did not answer
    WITHHELD = auto()  # it will not say: only an admin is sure of an answer. `standing` never returns this.


@dataclass(frozen=True, slots=True)
class Moved:
    to: int


async def standing(turn: Turn, home: Home, person: str) -> Standing:
    """Whoever Telegram says has left is taken out of the household. Where it will not say, the roster stands."""
    chat = home.state[ADDRESS].chat
    vouched = key("vouched", chat, person)
    if person in home.members and await turn.work.store.redis.exists(vouched):
        return Standing.IN
    answer = await ask(turn, chat, person)
    if isinstance(answer, Moved):
        answer = await ask(turn, answer.to, person)
    if answer is Standing.WITHHELD:
        return Standing.IN if person in home.members else Standing.LEFT
    if answer is Standing.LEFT:
        await leave(home, person)
    elif answer is Standing.IN and turn.app.settings.rate_limits:
        turn.work.queue(("SET", vouched, 1, "EX", _CACHED_SECONDS))
    return answer if isinstance(answer, Standing) else Standing.UNKNOWN


async def ask(turn: Turn, chat: int, person: str) -> Standing | Moved:
    async def call() -> Standing | Moved:
        try:
            said = await turn.app.bot.get_chat_member(chat, int(person), read_timeout=_TIMEOUT_SECONDS)
        except ChatMigrated as moved:
            return Moved(moved.new_chat_id)
        except (BadRequest, Forbidden) as refusal:
            is_shut = isinstance(refusal, Forbidden) or "chat not found" in refusal.message.lower()
            return Standing.SHUT if is_shut else Standing.WITHHELD
        except TelegramError:
            return Standing.UNKNOWN
        return Standing.IN if is_in(said) else Standing.LEFT

    return await turn.once(("standing", chat, person), call)


async def admins(turn: Turn) -> set[str] | None:
    """Of this group; None where Telegram does not answer."""

    async def call() -> set[str] | None:
        try:
            listed = await turn.app.bot.get_chat_administrators(turn.caller.chat, read_timeout=_TIMEOUT_SECONDS)
        except TelegramError:
            return None
        return {str(admin.user.id) for admin in listed}

    return await turn.once("admins", call)

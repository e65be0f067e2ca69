"""What Telegram says of who is in a group. It does not always tell when someone leaves, so it has to be asked."""

from dataclasses import dataclass
from enum import Enum, auto

from telegram.error import BadRequest, ChatMigrated, Forbidden, TelegramError

from bot.telegram.updates import is_in
from bot.turn import Turn
from storage.home import ADDRESS, Home
from storage.records.households import leave
from storage.redis.keys import key

_PATIENCE_SECONDS = 5
_BELIEVED_SECONDS = 20


class Standing(Enum):
    IN = auto()
    LEFT = auto()
    SHUT = auto()  # Ubaldo is not in the group himself
    UNKNOWN = auto()  # Telegram did not answer


@dataclass(frozen=True, slots=True)
class Moved:
    to: int


async def standing(turn: Turn, home: Home, person: str) -> Standing:
    """Whoever turns out to have left the group is taken out of its household."""
    chat = home.state[ADDRESS].chat
    vouched = key("vouched", chat, person)
    if person in home.members and await turn.work.store.redis.exists(vouched):
        return Standing.IN
    answer = await ask(turn, chat, person)
    if isinstance(answer, Moved):
        answer = await ask(turn, answer.to, person)
    if answer is Standing.LEFT:
        await leave(home, person)
    elif answer is Standing.IN and turn.app.settings.rate_limits:
        turn.work.queue(("SET", vouched, 1, "EX", _BELIEVED_SECONDS))
    return answer if isinstance(answer, Standing) else Standing.UNKNOWN


async def ask(turn: Turn, chat: int, person: str) -> Standing | Moved:
    async def call() -> Standing | Moved:
        try:
            said = await turn.app.bot.get_chat_member(chat, int(person), read_timeout=_PATIENCE_SECONDS)
        except ChatMigrated as moved:
            return Moved(moved.new_chat_id)
        except (BadRequest, Forbidden) as refusal:
            complaint = refusal.message.lower()
            if any(nobody in complaint for nobody in ("user not found", "member not found", "_id_invalid")):
                return Standing.LEFT
            return (
                Standing.SHUT if isinstance(refusal, Forbidden) or "chat not found" in complaint else Standing.UNKNOWN
            )
        except TelegramError:
            return Standing.UNKNOWN
        return Standing.IN if is_in(said) else Standing.LEFT

    return await turn.once(("standing", chat, person), call)


async def admins(turn: Turn) -> set[str] | None:
    """Of this group; None where Telegram does not answer."""

    async def call() -> set[str] | None:
        try:
            listed = await turn.app.bot.get_chat_administrators(turn.caller.chat, read_timeout=_PATIENCE_SECONDS)
        except TelegramError:
            return None
        return {str(admin.user.id) for admin in listed}

    return await turn.once("admins", call)

"""What a page of the screen sends: the third kind of entry in a chat's inbox, beside updates and timers."""

from kitchen.actions.action import AnyAction
from kitchen.value import Value
from storage.redis.keys import key
from storage.redis.versioned_hash import Command

_KEPT_SECONDS = 26 * 3600  # as long as the inbox knows the id


def answers_key(person: str) -> str:
    """How the keys begin."""
    return key("told", person)


class Told(Value):
    """The answer, which goes to the page in place of the chat."""

    text: str = ""  # Telegram HTML
    is_refused: bool = False
    asks: bool = False
    buttons: tuple[dict[str, str], ...] = ()  # as Telegram would get them, signed


class Submission(Value):
    """An action, or a command that was typed into a box, or a tap on a button of an earlier answer."""

    submission: str  # the page's own id for it; first, since that tells the kinds of entry apart
    person: str
    name: str
    home: str
    action: AnyAction | None = None
    shown: str = ""  # the version of what the page showed of all that the action would change
    typed: str = ""
    tap: str = ""

    @property
    def answer_key(self) -> str:
        return f"{answers_key(self.person)}:{self.submission}"

    def answered(self, told: Told) -> Command:
        return "SET", self.answer_key, told.model_dump_json(), "EX", _KEPT_SECONDS

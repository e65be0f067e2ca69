"""A visit as the bot sees it: the update, and the means to answer it. Answers leave only if the turn commits."""

from base64 import b64encode
from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from bot.buttons import Keyboard, Seal
from bot.markup import escape, split
from bot.outbox import Attachment, Letter
from bot.telegram.updates import Message, Update
from bot.words import Words
from kitchen.value import Value
from storage.drawer import Shelf
from storage.visit import CHAT, Visit

if TYPE_CHECKING:
    from bot.app import App
    from bot.errand import Errand

T = TypeVar("T")

_WAITS_FOR_AN_ANSWER = timedelta(minutes=15)
_NO_PREVIEW = {"is_disabled": True}


class Again(Exception):
    """Throw this turn away and start it afresh. What it has learnt must be in `errand.results`."""


class Question(Value):
    action: str
    argument: str
    until: datetime
    since: datetime | None = None


QUESTIONS = Shelf("questions", Question)  # by topic


@dataclass
class Turn(Visit):
    app: "App"
    errand: "Errand"

    @property
    def update(self) -> Update:
        return self.errand.update

    @property
    def tapped(self) -> Message | None:
        """The message whose button was tapped."""
        return self.update.callback_query.message if self.update.callback_query else None

    @property
    def words(self) -> Words:
        return Words(self.language)

    @property
    def seal(self) -> Seal:
        return Seal(self.room[CHAT].seal, self.home.id, self.person_id)

    async def announce(self, notice: object) -> None:
        for listener in self.app.features.listeners.get(type(notice), ()):
            await listener(self, notice)

    def say(self, text: str, buttons: Keyboard = (), *, tag: str | None = None) -> None:
        """A new message, in several where it is long. With a `tag` it can be edited in a later turn."""
        *first, last = split(escape(text))
        for part in first:
            self.post("sendMessage", message_thread_id=self.caller.topic, **self._body(part, ()))
        self.post("sendMessage", tag=tag, message_thread_id=self.caller.topic, **self._body(last, buttons))

    def edit(self, text: str, buttons: Keyboard = (), *, tag: str | None = None) -> None:
        """Rewrite the message with that tag, or else the one that was tapped. Where there is neither, say it."""
        parts = list(split(escape(text)))
        if len(parts) > 1 or not (tag or (self.tapped and self.tapped.text)):
            self.take_buttons(tag=tag)
            self.say(text, buttons, tag=tag)
        else:
            self.post("editMessageText", tag=tag, message_id=self._tapped_id, **self._body(parts[0], buttons))

    def take_buttons(self, *, tag: str | None = None) -> None:
        if tag or self.tapped:
            self.post("editMessageReplyMarkup", tag=tag, message_id=self._tapped_id)

    def send_file(
        self, name: str, content: bytes, caption: str = "", buttons: Keyboard = (), *, photo: bool = False
    ) -> None:
        attachment = Attachment(field="photo" if photo else "document", name=name, base64=b64encode(content).decode())
        self.post(
            "sendPhoto" if photo else "sendDocument",
            attachment=attachment,
            caption=escape(caption),
            parse_mode="HTML",
            message_thread_id=self.caller.topic,
            reply_markup=self.seal.markup(buttons) if any(buttons) else None,
        )

    def post(
        self,
        method: str,
        *,
        chat: int | None = None,
        tag: str | None = None,
        attachment: Attachment | None = None,
        **parameters: Any,
    ) -> None:
        """Any call that takes a `chat_id`, in order with the chat's other replies."""
        letter = Letter(method=method, parameters=parameters, tag=tag, attachment=attachment)
        self.work.queue(self.app.outbox.push(self.caller.chat if chat is None else chat, letter.model_dump_json()))

    def expect(self, action: str, argument: str = "") -> None:
        """Offer the person's next words here to the feature that answers `action`."""
        until = self.handled_at + _WAITS_FOR_AN_ANSWER
        question = Question(action=action, argument=argument, since=self.moment, until=until)
        self.seat.shelf(QUESTIONS)[str(self.caller.topic)] = question

    def take_question(self) -> Question | None:
        questions, topic = self.seat.shelf(QUESTIONS), str(self.caller.topic)
        question = questions.get(topic)
        if not question or (question.since and self.was_sent_before(question.since)):
            return None
        del questions[topic]
        return question if question.until > self.moment else None

    async def once(self, name: Hashable, slow: Callable[[], Awaitable[T]]) -> T:
        """A turn is done again after a conflict; a download or a lookup need not be."""
        if name not in self.errand.results:
            self.errand.results[name] = await slow()
        result: T = self.errand.results[name]
        return result

    @property
    def _tapped_id(self) -> int | None:
        return self.tapped.message_id if self.tapped else None

    def _body(self, text: str, buttons: Keyboard) -> dict[str, Any]:
        body: dict[str, Any] = {"text": text, "parse_mode": "HTML"}
        if "//" in text:
            body["link_preview_options"] = _NO_PREVIEW
        return body | {"reply_markup": self.seal.markup(buttons)} if any(buttons) else body

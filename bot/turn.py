"""A request as the bot sees it: the update, and the means to answer it. Answers leave only if the turn commits."""

from abc import ABC, abstractmethod
from base64 import b64encode
from collections.abc import Awaitable, Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any, TypeVar

from telegram import Message, Update

from bot.buttons import Keyboard, Seal
from bot.inbox_entry import InboxEntry
from bot.notices.conversation import Finishing
from bot.rendering.markup import Html, escape, plain
from bot.rendering.words import Words
from bot.reply import Call, Kind, Reply, Section
from bot.services import Services
from bot.telegram.outbound import Attachment, Method, OutboundCall
from kitchen.actions.action import Action, Outcome, Source
from kitchen.actions.question import Choice, Question
from kitchen.ledger import Entry
from kitchen.value import Refusal, Value, new_id
from storage.records.journal import Part
from storage.records.shopping import name_in_use
from storage.request_context import CHAT, RequestContext

T = TypeVar("T")
N = TypeVar("N")
V = TypeVar("V", bound=Value)
Handler = Callable[["Turn", str], Awaitable[None]]
# Returns False to say "not mine after all", having changed nothing.
PhraseHandler = Callable[["Turn", Mapping[str, str]], Awaitable[bool]]
Listener = Callable[["Turn", N], Awaitable[None]]
A = TypeVar("A", bound=Action)
ActionHandler = Callable[["Turn", A], Awaitable[None]]
Describer = Callable[["Turn", A], Awaitable[Html]]

_RECENT_ENTRIES = 400


@dataclass
class Handlers:
    """What the features answer to; `bot.feature` fills it."""

    handlers: dict[type[Action], ActionHandler[Any]] = field(default_factory=dict)
    describers: dict[type[Action], Describer[Any]] = field(default_factory=dict)
    commands: dict[str, Handler] = field(default_factory=dict)
    buttons: dict[str, Handler] = field(default_factory=dict)
    timers: dict[str, Handler] = field(default_factory=dict)
    phrases: dict[str, PhraseHandler] = field(default_factory=dict)
    listeners: dict[type, list[Listener[Any]]] = field(default_factory=dict)


class Host(Services, ABC):
    """The app as a turn sees it."""

    features: Handlers

    @abstractmethod
    async def execute(self, turn: "Turn", actions: Sequence[Action], source: Source) -> list[Outcome]: ...


@dataclass
class Turn(RequestContext):
    app: Host
    job: InboxEntry
    reply: Reply = field(default_factory=Reply, init=False)
    source: Source = field(default=Source.PERSON, init=False)  # of the action in hand
    done: list[Action] = field(default_factory=list, init=False)
    parts: list[Part] = field(default_factory=list, init=False)  # what those changed
    step: str = field(init=False)  # the journal's name for it all
    follows: str = field(default="", init=False)  # the step whose question this message has answered
    answered: Question | None = field(default=None, init=False)
    edits_the_tapped: bool = field(default=True, init=False)
    is_guessing: bool = field(default=False, init=False)  # so a question that is ignored was a wrong guess

    def __post_init__(self) -> None:
        super().__post_init__()
        self.step = self.caller.source or new_id()

    @property
    def update(self) -> Update:
        return self.job.update

    @property
    def tapped(self) -> Message | None:
        """The message whose button was tapped."""
        return self.update.effective_message if self.update.callback_query else None

    @property
    def redraws(self) -> bool:
        """Whether a page's own button was tapped, so that `edit` rewrites that page."""
        return bool(self.tapped) and self.edits_the_tapped

    @property
    def words(self) -> Words:
        return Words(self.language, self.home.dialect, partial(name_in_use, self.home))

    @property
    def seal(self) -> Seal:
        return Seal(self.chat[CHAT].seal, self.home.id, self.person_id)

    async def announce(self, notice: object) -> None:
        for listener in self.app.features.listeners.get(type(notice), ()):
            await listener(self, notice)

    async def execute(self, actions: Sequence[Action], source: Source) -> list[Outcome]:
        return await self.app.execute(self, actions, source)

    def afterwards(self, step: Callable[[], Awaitable[None]]) -> None:
        """Run this once all of the message's actions are done. It is not journaled."""
        self.reply.afterwards.append(step)

    async def finish(self) -> None:
        while self.reply.afterwards:
            await self.reply.afterwards.pop(0)()
        await self.announce(Finishing())
        await super().finish()

    def say(self, text: str, buttons: Keyboard = (), *, tag: str | None = None, key: str | None = None) -> None:
        """Add to the turn's one answer. With a `tag` it is a message of its own, which a later turn can edit."""
        self.reply.parts.append(Section(Kind.SAY, escape(text), buttons, tag, key or tag))

    def unsay(self, key: str) -> bool:
        """Take back what this turn was about to send under that key or tag. False where there is nothing."""
        unsent = self._unsent(key)
        self.reply.parts[:] = [part for part in self.reply.parts if part not in unsent]
        return bool(unsent)

    def _unsent(self, key: str) -> list[Section]:
        return [part for part in self.reply.parts if isinstance(part, Section) and part.key == key]

    def refuse(self, why: str, buttons: Keyboard = ()) -> None:
        """Say that a part of what was asked is not done. Raise `Refusal` where none of an action is."""
        self.reply.parts.append(Section(Kind.SAY if any(buttons) else Kind.REFUSE, escape(why), buttons))

    def ask(self, text: str, choices: Iterable[Choice] = (), *, about: Action | None = None) -> None:
        """End the answer with a question. A choice is picked by a tap or a word; other words go to `about`'s reader.

        With no text nothing is shown, and the next words may answer a page that has its own buttons.
        """
        labelled = tuple(choice.but(label=plain(choice.label)) for choice in choices)
        self.reply.questions.append(Question(text=str(escape(text)), choices=labelled, about=about))

    def edit(self, text: str, buttons: Keyboard = (), *, tag: str | None = None) -> None:
        """Rewrite the message with that tag, or else the one that was tapped. Where there is neither, say it."""
        if tag and (unsent := self._unsent(tag)):
            self.reply.parts[self.reply.parts.index(unsent[0])] = replace(unsent[0], text=escape(text), buttons=buttons)
        elif tag or (self.redraws and self.tapped and self.tapped.text):
            self.reply.parts.append(Section(Kind.EDIT, escape(text), buttons, tag, tag))
        else:
            self.say(text, buttons)

    def edit_buttons(self, buttons: Keyboard, *, tag: str | None = None) -> None:
        if tag or self.redraws:
            self.reply.parts.append(Section(Kind.EDIT, None, buttons, tag))

    def take_buttons(self, *, tag: str | None = None) -> None:
        self.edit_buttons((), tag=tag)

    def send_file(
        self, name: str, content: bytes, caption: str = "", buttons: Keyboard = (), *, photo: bool = False
    ) -> None:
        outbound = OutboundCall(
            method="sendPhoto" if photo else "sendDocument",
            text=escape(caption),
            message_thread_id=self.caller.topic,
            attachment=Attachment(name=name, base64=b64encode(content).decode()),
        )
        self.reply.parts.append(Call(self.caller.chat, outbound, buttons))

    def post(self, method: Method, **fields: Any) -> None:
        """A call that is no part of the turn's one answer, in order with it. `fields` are an `OutboundCall`'s."""
        outbound = OutboundCall(method=method, message_thread_id=self.caller.topic, **fields)
        self.reply.parts.append(Call(self.caller.chat, outbound))

    async def reopen(self, kind: type[V], card: str, refusal: str) -> V:
        """A card that was kept, or else that refusal."""
        if (kept := await self.kept(kind, card)) is None:
            raise Refusal(refusal)
        return kept

    async def recent_entries(self) -> list[Entry]:
        """Of the ledger: enough to tell the household's habits by."""
        return await self.home.ledger(-_RECENT_ENTRIES)

    async def once(self, name: Hashable, slow: Callable[[], Awaitable[T]]) -> T:
        """A turn is done again after a conflict; a download or a lookup need not be."""
        if name not in self.job.results:
            self.job.results[name] = await slow()
        result: T = self.job.results[name]
        return result

"""One person in one chat at one moment: everything that a command, a button or a tool may touch."""

from collections.abc import Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from functools import cache
from typing import Self, TypeVar
from zoneinfo import ZoneInfo

from kitchen.actions.action import Action, Outcome, Source
from kitchen.data import known
from kitchen.ledger import Entry, Reason
from kitchen.people.house import HouseRules, RulesInForce
from kitchen.people.person import Person
from kitchen.people.tonight import Tonight
from kitchen.recall.memory import Memory
from kitchen.region import Region, dialect_in_use
from kitchen.restrictions import Restrictions
from kitchen.value import Value, new_id
from storage import digests, scopes
from storage.home import ADDRESS, Address, Home, Member
from storage.redis.chat_queues import ChatQueues
from storage.redis.keys import key
from storage.redis.versioned_hash import MapField, ValueField, VersionedHash
from storage.redis.work import Work

V = TypeVar("V", bound=Value)

_NIGHT_ENDS = timedelta(hours=4)
_CLOCKS_MAY_DIFFER = timedelta(minutes=1)
_LONGEST_WAIT = timedelta(days=365)  # an earlier date is a wrong clock
_CARD_SECONDS = 14 * 24 * 3600


class Chat(Value):
    home: str = ""
    seal: str = ""  # signs the chat's buttons


class OpenSession(Value):
    """The current session of a chat, or of one topic in it."""

    evening: date
    number: int = 0


class Account(Value):
    """What Telegram has told of a person; what they told themselves is a `Person`."""

    name: str = ""
    spoken: str | None = None  # the language they last wrote in
    phone_language: str | None = None
    chats: frozenset[int] = frozenset()


class Alarm(Value):
    """What comes back to a chat when a timer is due."""

    timer: str
    argument: str = ""
    person: str | None = None
    topic: int | None = None


class Timer(Value):
    chat: int
    alarm: Alarm
    due: datetime | None  # None where it is not set


CHAT = ValueField("chat", Chat())
_OPEN_SESSIONS = MapField("sittings", OpenSession)
KEEPER = ValueField("keeper", "")  # of a card: the person whose turn made it
ACCOUNT = ValueField("account", Account(), journaled=False)
PERSON = ValueField("person", Person())
TONIGHT = ValueField("tonight", Tonight())
RULES = ValueField("rules", HouseRules())  # the installation's in `installation`, a household's own in its hash


@dataclass(frozen=True, slots=True)
class Caller:
    """Who is speaking, and where. `person` is None for an anonymous admin, a channel or a household's timer."""

    chat: int
    person: str | None
    name: str = ""
    language: str | None = None
    topic: int | None = None
    title: str = ""
    message: int | None = None
    sent: datetime | None = None  # Telegram does not date a tap
    digest: str = ""  # of the message's words

    @property
    def in_private(self) -> bool:
        return self.chat >= 0

    @property
    def source(self) -> str | None:
        """The message, as the ledger names it."""
        return None if self.message is None else f"{self.chat}:{self.message}"


@dataclass(frozen=True, slots=True)
class Signed:
    """Notice: the pantry has changed, in whatever way."""

    entry: Entry


@dataclass(frozen=True, slots=True)
class RestrictionsChanged:
    """Notice: the speaker's diets or allergies are not what they were when the turn began."""


@dataclass
class RequestContext:
    work: Work
    inbox: ChatQueues
    caller: Caller
    moment: datetime  # given as the present; for a message that has waited, it becomes when that was sent
    handled_at: datetime = field(init=False)  # the present, always
    installation: VersionedHash = field(init=False)  # `app:` state
    chat: VersionedHash = field(init=False)  # the chat's own
    profile: VersionedHash = field(init=False)  # `user:` state that follows the person
    member: VersionedHash = field(init=False)  # `user:` state that stays in this chat
    session: VersionedHash = field(init=False)
    session_id: str = field(init=False)
    home: Home = field(init=False)
    _restrictions: Restrictions = field(init=False)
    timers: list[Timer] = field(default_factory=list, init=False)  # set or cancelled in this turn
    exchange: Memory | None = field(default=None, init=False)  # the message, once a model has put it in the session

    def __post_init__(self) -> None:
        self.handled_at = self.moment
        if (sent := self.caller.sent) and _CLOCKS_MAY_DIFFER < self.moment - sent < _LONGEST_WAIT:
            self.moment = sent

    async def open(self, timezone: str) -> Self:
        """Read it all, founding a household in `timezone` for a chat that has none."""
        who = self.caller
        self.installation, self.chat, self.profile, self.member = await self.work.hashes(
            scopes.installation(),
            key("chat", who.chat),
            scopes.profile(self.person_id),
            scopes.member(self.person_id, who.chat),
        )
        self.member.journaled = False  # it only keeps track of the conversation
        self._note_account()
        if who.message is not None and who.digest:
            self.work.queue_regardless(digests.note(who.chat, self.person_id, who.message, who.digest))
        self._restrictions = self.person.restrictions
        if not self.chat[CHAT].home:
            self.chat[CHAT] = Chat(home=new_id(), seal=new_id() + new_id())
        self.home = await Home.open(self.work, self.chat[CHAT].home)
        if not self.home.state.exists:
            self.home.state[ADDRESS] = Address(
                chat=who.chat, title=who.title, timezone=timezone, language=self.language
            )
            self.home.settle_in(Region.guessed(timezone))
        dialect_in_use.set(self.home.dialect)
        if who.person and who.name and self.home.state[ADDRESS].chat == who.chat:
            self.join_household()
        await self.open_session()
        return self

    async def announce(self, notice: object) -> None:
        """Tell whoever is listening that something happened. The bot's features listen, and show it."""

    async def execute(self, actions: Sequence[Action], source: Source) -> list[Outcome]:
        """Have these carried out. Only the bot's turn can, since it has the handlers."""
        raise NotImplementedError

    @property
    def person_id(self) -> str:
        return self.caller.person or f"anonymous{self.caller.chat}"

    @property
    def person(self) -> Person:
        return self.profile[PERSON]

    @property
    def name(self) -> str:
        return self.person.name or self.profile[ACCOUNT].name or self.caller.name

    @property
    def language(self) -> str:
        account = self.profile[ACCOUNT]
        chosen = self.person.language or account.spoken or account.phone_language
        return chosen or self.home.state[ADDRESS].language

    @property
    def now(self) -> datetime:
        """In the household's time zone."""
        return self.moment.astimezone(ZoneInfo(self.home.state[ADDRESS].timezone))

    @property
    def today(self) -> date:
        return self.now.date()

    @property
    def tonight(self) -> Tonight:
        return self.session[TONIGHT]

    @property
    def rules(self) -> RulesInForce:
        """The household's own, over the installation's."""
        return self.home.state[RULES].over(self.installation[RULES])

    def was_sent_before(self, instant: datetime) -> bool:
        """Whether this message waited while that happened, and so cannot be about it."""
        return self.moment < self.handled_at and instant - self.moment > _CLOCKS_MAY_DIFFER

    def join_household(self) -> None:
        if self.home.members.get(self.person_id) != (member := Member(name=self.name)):
            self.home.members[self.person_id] = member

    async def sign(self, reason: Reason, *, note: str = "", undoes: str | None = None) -> Entry | None:
        """Put what was just done to the pantry in the ledger, under the speaker's name."""
        message = self.caller.source
        entry = self.home.sign(
            self.moment, self.person_id, self.name, reason, note=note, undoes=undoes, message=message
        )
        if entry:
            await self.announce(Signed(entry))
        return entry

    async def new_session(self) -> None:
        sessions, session = self.chat.map(_OPEN_SESSIONS), self._open()
        is_over = self.moment < self.handled_at and sessions.get(self._topic, session).evening > session.evening
        if not is_over:
            sessions[self._topic] = session.but(number=session.number + 1)
        await self.open_session()

    async def keep(self, card: Value, card_id: str | None = None) -> str:
        """Hold what a message's buttons refer to, in this chat alone, for two weeks."""
        if not card_id:
            self.work.create(self._card_key(card_id := new_id()))
        state = await self._card_state(card_id)
        if not state.exists:
            state[KEEPER] = self.person_id
        state.map(card_field(type(card)))[""] = card
        return card_id

    async def kept(self, kind: type[V], card_id: str) -> V | None:
        return (await self._card_state(card_id)).map(card_field(kind)).get("")

    async def drop(self, card_id: str) -> None:
        (await self._card_state(card_id)).empty()

    def set_timer(self, due: datetime, alarm: Alarm, chat: int | None = None) -> None:
        """Have `alarm` come back once, after a crash too. Setting the same alarm again moves it."""
        self.put_timer(Timer(chat=self.caller.chat if chat is None else chat, alarm=alarm, due=due))

    def cancel_timer(self, alarm: Alarm, chat: int | None = None) -> None:
        self.put_timer(Timer(chat=self.caller.chat if chat is None else chat, alarm=alarm, due=None))

    def put_timer(self, timer: Timer) -> None:
        chat, body, inbox = timer.chat, timer.alarm.model_dump_json(), self.inbox
        self.work.queue(inbox.set_timer(chat, body, timer.due) if timer.due else inbox.cancel_timer(chat, body))
        self.timers.append(timer)

    async def timer(self, chat: int, alarm: Alarm, upto: int | None = None) -> Timer:
        """As it stands after this turn's changes to timers, or the first `upto` of them."""
        own = [timer for timer in self.timers[:upto] if (timer.chat, timer.alarm) == (chat, alarm)]
        due = own[-1].due if own else await self.inbox.timer_due(chat, alarm.model_dump_json())
        return Timer(chat=chat, alarm=alarm, due=due)

    async def finish(self) -> None:
        """After the last change, and before the commit."""
        if self.person.restrictions != self._restrictions:
            await self.announce(RestrictionsChanged())
        assert not self.home.has_unsigned_moves, "every change to a pantry is a ledger entry"

    @property
    def _topic(self) -> str:
        return str(self.caller.topic or 0)

    def _open(self) -> OpenSession:
        evening = (self.now - _NIGHT_ENDS).date()
        last = self.chat.map(_OPEN_SESSIONS).get(self._topic)
        return last if last and last.evening == evening else OpenSession(evening=evening)

    async def open_session(self) -> None:
        session = self._open()
        self.session_id = f"{session.evening}.{self._topic}.{session.number}"
        self.session = await self.work.hash(scopes.session(self.caller.chat, self.session_id))
        self.session.lifetime = scopes.SESSION_SECONDS

    async def _card_state(self, card_id: str) -> VersionedHash:
        state = await self.work.hash(self._card_key(card_id))
        state.lifetime, state.journaled = _CARD_SECONDS, False
        return state

    def _card_key(self, card_id: str) -> str:
        return key("card", self.chat[CHAT].seal, card_id)

    def _note_account(self) -> None:
        who, account = self.caller, self.profile[ACCOUNT]
        if who.person and who.name:
            language = known(who.language) or account.phone_language
            if (account.name, account.phone_language) != (who.name, language) or who.chat not in account.chats:
                chats = account.chats | {who.chat}
                self.profile[ACCOUNT] = account.but(name=who.name, phone_language=language, chats=chats)


# ADK calls its services and tools with no way to hand them the turn that they are part of.
current_request: ContextVar[RequestContext] = ContextVar("request")


@cache
def card_field(kind: type[V]) -> MapField[V]:
    return MapField(kind.__name__, kind, journaled=False)

"""`/forget`: one thing, or after a tap everything about the person."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from hashlib import blake2s

from agent.tools.person import ForgettingWanted
from bot.buttons import Button
from bot.feature import Feature
from bot.features.household import backups
from bot.features.people.me import as_seen_here
from bot.features.people.telling import ask
from bot.notices.people import Forgetting, Unsaying
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.pages import Page
from bot.views.people import preference_line, restriction_lines
from kitchen.grammar import diets
from kitchen.people.preference import Preference
from kitchen.people.task import Task
from kitchen.people.told import Told
from kitchen.recall.ranking import closest
from kitchen.recall.terms import holds
from kitchen.restrictions import Restrictions
from kitchen.value import Refusal, Value, new_id
from storage.records import memories
from storage.records.forgetting import chats_of, erase_person
from storage.records.person import delete_task, speaker
from storage.redis.versioned_hash import Slot
from storage.scrubbing import scrub_soon
from storage.visit import PERSON

feature = Feature()

_A_PAGE = 8
_LONGEST_LABEL = 48
_LONGEST_QUERY = 200
_SHORTEST_UNSAID = 3  # "2" or "no" is in every other memory


class _Erasure(Value):
    """The question that a tap answers: an old button must not erase what was told since."""

    id: str = ""
    words: str = ""


_ERASURE = Slot("erasure", _Erasure())


@dataclass(frozen=True, slots=True)
class _Known:
    """One thing that can be forgotten; a bare string is the name."""

    label: Html
    what: str | Restrictions | Preference | Task

    @property
    def id(self) -> str:
        return blake2s(repr(self.what).encode(), digest_size=8).hexdigest()


@feature.command("forget")
async def forget(turn: Turn, what: str) -> None:
    if not await _forget(turn, what, at_once=True):
        raise Refusal("forget.unknown", what=what[:_LONGEST_LABEL])


@feature.phrase("forget.this")
async def said_forget(turn: Turn, slots: Mapping[str, str]) -> bool:
    """It asks, since "forget the onions" may be about dinner."""
    return await _forget(turn, slots["what"], at_once=False)


@feature.hears(ForgettingWanted)
async def wanted_by_the_model(turn: Turn, wanted: ForgettingWanted) -> None:
    if not await _forget(turn, wanted.what, at_once=False):
        turn.say(turn.words("forget.unknown", what=wanted.what))


@feature.button("forget_all")
async def forget_everything(turn: Turn, question: str) -> None:
    if turn.seat[_ERASURE].id != question:
        turn.take_buttons()
        if turn.seat[_ERASURE].id:
            turn.say(turn.words("forget.asked_again"))
        return
    turn.edit(with_the_backups(turn, turn.words("forget.all_gone")))
    chats = chats_of(turn)
    await turn.announce(Forgetting(chats))
    await erase_person(turn, chats)


@feature.button("forget_talk")
async def forget_what_was_said(turn: Turn, question: str) -> None:
    if (asked := turn.seat[_ERASURE]).id == question:
        del turn.seat[_ERASURE]
        await turn.announce(Unsaying(asked.words))
        turn.edit(with_the_backups(turn, turn.words("forget.talk_gone")))


@feature.button("forget_no")
async def keep_it(turn: Turn, question: str) -> None:
    if turn.seat[_ERASURE].id == question:
        del turn.seat[_ERASURE]
        turn.edit(turn.words("person.unchanged"))
    else:
        turn.take_buttons()


@feature.button("forget_which")
async def pick_one(turn: Turn, number: str) -> None:
    page, words = Page.of(list(_all_known(turn)), int(number), _A_PAGE), turn.words
    turning = [replace(button, personal=True) for button in page.buttons(words, "forget_which")]
    turn.edit(words("forget.which" if page.items else "forget.nothing_known"), [*map(_button, page.items), turning])


@feature.button("forget_one")
async def forget_one(turn: Turn, known_id: str) -> None:
    if known := next((known for known in _all_known(turn) if known.id == known_id), None):
        await _drop(turn, known)


async def _forget(turn: Turn, what: str, *, at_once: bool) -> bool:
    words, what = turn.words, what.strip(" .!")[:_LONGEST_QUERY]
    person, kind = speaker(turn), diets.meaning("keys", what)
    if not what or diets.meaning("answers", what) == "all":
        which = Button(words("forget.button.one"), "forget_which", 0, personal=True)
        turn.say(words("forget.everything"), [[which], _confirming(turn, "forget_all")])
        return True
    named = diets.read_list(what, turn.language, diets.anything) or diets.read_dropped(what, turn.language)
    dropped = person.among(named or person.restrictions_called(kind))
    if dropped != Restrictions():
        ask(turn, Told(allows=dropped))
    elif found := _matching(turn, what, kind):
        if at_once and len(found) == 1 and _is_plainly(found[0], what, kind):
            await _drop(turn, found[0])
        else:
            turn.say(words("forget.which"), [*map(_button, found[:_A_PAGE])])
    elif said := await memories.about(turn, what):
        turn.say(words("forget.talk", count=len(said), what=what), [_confirming(turn, "forget_talk", what)])
    else:
        return False
    return True


async def _drop(turn: Turn, known: _Known) -> None:
    """What it said leaves the memories too, or it would come back from there."""
    match known.what:
        case Restrictions() as dropped:
            ask(turn, Told(allows=dropped))
            return
        case Task() as task:
            delete_task(turn, task)
            said = task.text
        case Preference() as preference:
            turn.profile[PERSON] = turn.person.without_preference(preference)
            said = preference.value
        case name:
            turn.profile[PERSON], said = turn.person.but(name=""), name
    if len(said) >= _SHORTEST_UNSAID:
        await turn.announce(Unsaying(said))
    else:
        scrub_soon(turn)
    turn.edit(with_the_backups(turn, turn.words("forget.gone", what=known.label)))


def with_the_backups(turn: Turn, done: Html) -> Html:
    return join([done, turn.words("forget.backups", days=backups.KEPT)])


def _all_known(turn: Turn) -> Iterator[_Known]:
    words, person = turn.words, as_seen_here(turn)
    if person.name:
        yield _Known(words("person.line.name", name=person.name), person.name)
    for kind, held in person.restrictions:
        for one in (Restrictions(**{kind: frozenset({each})}) for each in sorted(held)):
            yield _Known(restriction_lines(words, one)[0], one)
    yield from (_Known(preference_line(words, preference), preference) for preference in person.preferences)
    yield from (_Known(words("tasks.to_do", text=task.text), task) for task in person.tasks)


def _matching(turn: Turn, what: str, kind: str | None) -> list[_Known]:
    known = list(_all_known(turn))
    if kind == "name":
        return [one for one in known if isinstance(one.what, str)]
    plainly = [one for one in known if _is_plainly(one, what, kind)]
    return plainly or [known[at] for at in closest(what, [plain(one.label) for one in known])]


def _is_plainly(known: _Known, what: str, kind: str | None) -> bool:
    return kind == "name" or holds(plain(known.label), what)


def _button(known: _Known) -> list[Button]:
    return [Button(plain(known.label)[:_LONGEST_LABEL], "forget_one", known.id, "danger", personal=True)]


def _confirming(turn: Turn, action: str, words: str = "") -> list[Button]:
    turn.seat[_ERASURE] = asked = _Erasure(id=new_id(), words=words)
    return [
        Button(turn.words(f"forget.button.{action}"), action, asked.id, "danger", personal=True),
        Button(turn.words("person.button.keep"), "forget_no", asked.id, personal=True),
    ]

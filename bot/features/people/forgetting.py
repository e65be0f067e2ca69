"""Forgetting one thing, or everything about a person."""

from collections.abc import Iterator
from dataclasses import dataclass
from hashlib import blake2s

from bot.buttons import Button
from bot.execute import do
from bot.feature import Feature
from bot.notices.people import Forgetting, TableChanged, Unsaying
from bot.rendering.markup import Html, join, plain
from bot.turn import Turn
from bot.views.pages import Page
from bot.views.people import as_seen_here, preference_line, restriction_lines, restriction_words, what_is_dropped
from kitchen.actions.people import EraseFact, EraseMe, EraseRestrictions, EraseTalk, Forget, ShowForgettable
from kitchen.grammar import diets
from kitchen.people.preference import Preference
from kitchen.people.task import Task
from kitchen.recall.ranking import closest
from kitchen.recall.terms import holds
from kitchen.restrictions import NOTHING, Restrictions
from kitchen.value import Refusal
from storage.backup.file import DAYS_KEPT
from storage.home import Home
from storage.records import memories
from storage.records.admissions import pass_of
from storage.records.forgetting import chats_of, erase_from_the_journal, erase_person
from storage.records.link import LINK
from storage.records.person import delete_task, speaker
from storage.redis.keys import key
from storage.request_context import CHAT, PERSON
from storage.scrubbing import scrub_soon

feature = Feature()

_A_PAGE = 8
_LONGEST_LABEL = 48
_LONGEST_QUERY = 200
_SHORTEST_UNSAID = 3  # "2" or "no" is in every other memory


@dataclass(frozen=True, slots=True)
class _Known:
    """One thing that can be forgotten; a bare string is the name."""

    label: Html
    what: str | Restrictions | Preference | Task

    @property
    def id(self) -> str:
        return blake2s(repr(self.what).encode(), digest_size=8).hexdigest()

    @property
    def erasure(self) -> EraseFact | EraseRestrictions:
        return EraseRestrictions(needs=self.what) if isinstance(self.what, Restrictions) else EraseFact(fact=self.id)


@feature.does(Forget)
async def find_what_is_meant(turn: Turn, forget: Forget) -> None:
    words, what = turn.words, forget.what.strip(" .!")[:_LONGEST_QUERY]
    person, kind = speaker(turn), diets.meaning("keys", what)
    if not what or diets.meaning("answers", what) == "all":
        turn.say(words("forget.everything"), [[Button(words("forget.button.one"), ShowForgettable())]])
        await do(turn, EraseMe())
    elif (named := person.restrictions & diets.read_named(what, turn.language)) != NOTHING:
        await do(turn, EraseRestrictions(needs=named))
    elif kind and person.restrictions_called(kind) != NOTHING:
        await do(turn, EraseRestrictions(all_of=kind))
    elif found := _matching(turn, what, kind):
        if forget.at_once and len(found) == 1 and _is_plainly(found[0], what, kind):
            await do(turn, found[0].erasure)
        else:
            turn.say(words("forget.which"), [*map(_button, found[:_A_PAGE])])
    elif await memories.about(turn, what):
        await do(turn, EraseTalk(words=what))
    else:
        raise Refusal("forget.unknown", what=what[:_LONGEST_LABEL])


@feature.does(ShowForgettable)
async def show(turn: Turn, show: ShowForgettable) -> None:
    page, words = Page.of(list(_all_known(turn)), show.page, _A_PAGE), turn.words
    turning = page.buttons(words, lambda number: ShowForgettable(page=number))
    turn.edit(words("forget.which" if page.items else "forget.nothing_known"), [*map(_button, page.items), turning])


@feature.describes(EraseFact)
async def which_fact(turn: Turn, erase: EraseFact) -> Html:
    return turn.words("forget.action.this", what=_fact(turn, erase).label)


@feature.does(EraseFact)
async def erase_a_fact(turn: Turn, erase: EraseFact) -> None:
    match (known := _fact(turn, erase)).what:
        case Task() as task:
            delete_task(turn, task)
            said = task.text
        case Preference() as preference:
            turn.profile[PERSON], said = turn.person.without_preference(preference), preference.value
        case _:
            turn.profile[PERSON], said = turn.person.but(name=""), turn.person.name
    await _unsay(turn, said)
    _say_gone(turn, turn.words("forget.gone", what=known.label))


@feature.describes(EraseRestrictions)
async def which_restrictions(turn: Turn, erase: EraseRestrictions) -> Html:
    return turn.words("forget.action.restrictions", what=what_is_dropped(turn, erase.needs, erase.all_of))


@feature.does(EraseRestrictions)
async def erase_restrictions(turn: Turn, erase: EraseRestrictions) -> None:
    _say_gone(turn, turn.words("forget.gone", what=what_is_dropped(turn, erase.needs, erase.all_of)))
    dropped = (turn.person.restrictions & erase.needs) | turn.person.restrictions_called(erase.all_of)
    turn.profile[PERSON] = turn.person.allowing(dropped)
    await erase_from_the_journal(turn, [one for _, some in dropped for one in some])
    for said in restriction_words(turn.words, dropped):
        await _unsay(turn, plain(said))
    await turn.announce(TableChanged())


@feature.does(EraseTalk)
async def erase_talk(turn: Turn, erase: EraseTalk) -> None:
    await turn.announce(Unsaying(erase.words))
    await erase_from_the_journal(turn, [erase.words])
    _say_gone(turn, turn.words("forget.talk_gone"))


@feature.does(EraseMe)
async def erase_everything(turn: Turn, _: EraseMe) -> None:
    _say_gone(turn, turn.words("forget.all_gone"))
    chats = chats_of(turn)
    states = await turn.work.hashes(*(key("chat", chat) for chat in chats))
    homes = {home for state in states for home in (state[CHAT].home, state[LINK].own) if home}
    homes |= (await pass_of(turn.work, turn.person_id)).groups
    await turn.announce(Forgetting(chats, [await Home.open(turn.work, home) for home in sorted(homes)]))
    await erase_person(turn, chats)


async def _unsay(turn: Turn, said: str) -> None:
    """It leaves the memories too, or it would come back from there."""
    await erase_from_the_journal(turn, [said])
    if len(said) >= _SHORTEST_UNSAID:
        await turn.announce(Unsaying(said))
    else:
        scrub_soon(turn)


def _say_gone(turn: Turn, done: Html) -> None:
    turn.edit(join([done, turn.words("forget.backups", days=DAYS_KEPT)]))


def _fact(turn: Turn, erase: EraseFact) -> _Known:
    if not (known := next((known for known in _all_known(turn) if known.id == erase.fact), None)):
        raise Refusal("talk.settled")
    return known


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
    return [Button(plain(known.label)[:_LONGEST_LABEL], known.erasure, style="danger")]

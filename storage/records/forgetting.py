"""Erasing a person's own state, or one thing that they said."""

import json
from collections.abc import Collection, Iterable

from kitchen.recall.terms import holds
from kitchen.recipes.proposal import Proposal
from storage import scopes
from storage.digests import digests_key
from storage.home import ADDRESS, Home
from storage.records.journal import JOURNAL
from storage.records.link import LINK
from storage.records.person import delete_task
from storage.records.proposals import stop_waiting
from storage.records.table import DINERS, FAMILY_SIZE
from storage.records.transcripts import mentions
from storage.redis import dead_letters
from storage.redis.chat_queues import ChatQueues
from storage.redis.keys import key
from storage.redis.versioned_hash import VersionedHash
from storage.request_context import ACCOUNT, CHAT, KEEPER, RequestContext, card_field

_CARDS_OF_ACTIONS = ("Step", "Pending", "Stored")  # a journal's step, a question, a button


def chats_of(request: RequestContext) -> frozenset[int]:
    person = request.person
    told_in = [*(one.chat for one in person.preferences), *(task.chat for task in person.tasks)]
    return frozenset({request.caller.chat, *request.profile[ACCOUNT].chats, *told_in})


async def erase_person(request: RequestContext, chats: Iterable[int]) -> None:
    """What belongs to a household stays, without their name on its history; they remain its member under their
    Telegram name."""
    for task in request.person.tasks:
        delete_task(request, task)
    homes: set[str] = set()
    for chat in chats:
        member_state, chat_state = await request.work.hashes(scopes.member(request.person_id, chat), key("chat", chat))
        member_state.empty()
        homes |= {chat_state[CHAT].home, chat_state[LINK].own}
        request.work.queue(("DEL", digests_key(chat, request.person_id)))
        for card_id, card in (await _their_cards(request, chat)).items():
            card.empty()
            stop_waiting(chat_state, card_id)
        if chat >= 0 and chat_state.exists:
            _clear_the_chat(chat_state)
    for home_id in sorted(homes - {""}):
        home = await Home.open(request.work, home_id)
        await _unname(request, home)
        if home.state[ADDRESS].chat >= 0:  # in a group's, the others still cook for those who eat there
            home.state.map(DINERS).clear()
            del home.state[FAMILY_SIZE]
        for diner in list(home.state.map(DINERS).values()):
            if diner.only_confided and diner.confided_by == {request.person_id}:
                del home.state.map(DINERS)[diner.id]
    request.profile.empty()


async def erase_from_the_journal(request: RequestContext, phrases: Collection[str]) -> None:
    """The speaker's steps, lines, questions and buttons that hold any of these, in all their chats.

    A step that changed the person holds all that was then known of them, wherever that was told.
    """

    def holds_one(stored: str | None) -> bool:
        return stored is not None and any(one in stored or mentions(json.loads(stored), one) for one in phrases)

    for chat in chats_of(request):
        for card in (await _their_cards(request, chat)).values():
            if any(holds_one(card.text(kind, "")) for kind in _CARDS_OF_ACTIONS):
                card.empty()
        lines = (await request.work.hash(scopes.member(request.person_id, chat))).map(JOURNAL)
        for step in [step for step, line in lines.items() if holds_one(line.model_dump_json())]:
            del lines[step]


async def erase_wishes(request: RequestContext, chats: Iterable[int], words: str) -> None:
    """From the speaker's recipe cards, which can still be cooked."""
    for chat in chats:
        for card in (await _their_cards(request, chat)).values():
            proposals = card.map(card_field(Proposal))
            if (proposal := proposals.get("")) and holds(proposal.wish, words):
                proposals[""] = proposal.but(wish="")


async def erase_set_aside(
    request: RequestContext, chats: Collection[int], outbox: ChatQueues, words: str | None = None
) -> None:
    """The speaker's updates and the replies to their chats, which name nobody: all, or those that hold `words`."""
    for entry in await dead_letters.entries(request.work.store):
        is_a_reply = entry.queues == outbox.key and int(entry.chat) in chats
        is_theirs = is_a_reply or request.person_id in (entry.person, entry.chat)
        if is_theirs and (words is None or mentions(json.loads(entry.body), words)):
            request.work.queue(dead_letters.drop(entry))


async def _their_cards(request: RequestContext, chat: int) -> dict[str, VersionedHash]:
    """By id. One that was stored without its keeper may be theirs."""
    if not (seal := (await request.work.hash(key("chat", chat)))[CHAT].seal):
        return {}
    prefix = key("card", seal, "")
    names = {name async for name in request.work.store.redis.scan_iter(f"{prefix}*", count=5000)}
    cards = await request.work.hashes(*names)
    return {
        card.key.removeprefix(prefix): card for card in cards if chat >= 0 or card[KEEPER] in ("", request.person_id)
    }


def _clear_the_chat(chat_state: VersionedHash) -> None:
    """Of a private chat, only its household stays."""
    chat, link = chat_state[CHAT], chat_state[LINK]
    chat_state.empty()
    chat_state[CHAT], chat_state[LINK] = chat, link


async def _unname(request: RequestContext, home: Home) -> None:
    if member := home.members.get(request.person_id):
        home.members[request.person_id] = member.but(name=request.caller.name)
    for entry in await home.ledger():
        if entry.person == request.person_id and entry.name:
            home.rewrite(entry.but(name=""))

"""Who may come in: the owner, those who were invited, and the members of a group's household."""

import hmac
import secrets
from collections.abc import Mapping
from datetime import datetime, timedelta

from kitchen.value import Refusal, Value
from storage.redis.keys import key
from storage.redis.versioned_hash import MapField, ValueField, VersionedHash
from storage.redis.work import Work

INVITATION_LASTS = timedelta(days=7)
MOST_INVITATIONS = 10  # open at once, for each person
PEOPLE = key("people")  # a set: everyone who has a pass


class Pass(Value):
    invited: bool = False
    barred: bool = False
    groups: frozenset[str] = frozenset()  # the households of the groups that they are in


class Invitation(Value):
    sender: str
    until: datetime


class _Ownership(Value):
    owner: str | None = None
    code: str = ""  # of the link that makes its first user the owner


PASS = ValueField("pass", Pass())
_OWNERSHIP = ValueField("ownership", _Ownership())
_INVITATIONS = MapField("invitations", Invitation)  # by code


def pass_key(person: str) -> str:
    return key("admission", person)


async def pass_of(work: Work, person: str) -> Pass:
    return (await work.hash(pass_key(person)))[PASS]


async def amend_pass(work: Work, person: str, **changes: object) -> None:
    """With no change, this still puts a newcomer on the owner's list."""
    state = await work.hash(pass_key(person))
    if not state.exists:
        state.map(PASS.map)[""] = state[PASS]
        work.queue(("SADD", PEOPLE, person))
    state[PASS] = state[PASS].but(**changes)


async def owner(work: Work) -> str | None:
    return (await _ownership(work))[_OWNERSHIP].owner


async def owners_code(work: Work) -> str | None:
    """The same until it is used; then None."""
    state = await _ownership(work)
    if state[_OWNERSHIP] == _Ownership():
        state[_OWNERSHIP] = _Ownership(code=secrets.token_urlsafe(16))
    return state[_OWNERSHIP].code or None


async def invitations(work: Work, now: datetime) -> Mapping[str, Invitation]:
    """Those that can still be used, by code, oldest first."""
    by_code = await _invitations(work)
    for code in [code for code, invitation in by_code.items() if invitation.until <= now]:
        del by_code[code]
    return dict(sorted(by_code.items(), key=lambda item: item[1].until))


async def invite(work: Work, sender: str, now: datetime) -> str:
    """The code of a new invitation, for one person."""
    if sum(one.sender == sender for one in (await invitations(work, now)).values()) >= MOST_INVITATIONS:
        raise Refusal("access.too_many_invitations", most=MOST_INVITATIONS)
    code = secrets.token_hex(12)
    (await _invitations(work))[code] = Invitation(sender=sender, until=now + INVITATION_LASTS)
    return code


async def revoke(work: Work, code: str) -> None:
    (await _invitations(work)).pop(code, None)


async def redeem(work: Work, person: str, code: str, now: datetime) -> None:
    """Let in whoever shows a good code, and spend it. Only the owner's invitation lifts a bar."""
    ownership, held = await _ownership(work), await pass_of(work, person)
    invitation = (await invitations(work, now)).get(code)
    if code and hmac.compare_digest(code.encode(), ownership[_OWNERSHIP].code.encode()):
        ownership[_OWNERSHIP] = _Ownership(owner=person)
    elif (
        not invitation
        or held.invited
        or invitation.sender == person
        or (held.barred and invitation.sender != ownership[_OWNERSHIP].owner)
    ):
        return
    await revoke(work, code)
    await amend_pass(work, person, invited=True, barred=False)


async def bar(work: Work, person: str, now: datetime) -> None:
    """Shut someone out, and the links that they made with them."""
    await amend_pass(work, person, invited=False, barred=True)
    for code, invitation in (await invitations(work, now)).items():
        if invitation.sender == person:
            await revoke(work, code)


async def _ownership(work: Work) -> VersionedHash:
    return await work.hash(key("ownership"))


async def _invitations(work: Work) -> dict[str, Invitation]:
    return (await work.hash(key("invitations"))).map(_INVITATIONS)

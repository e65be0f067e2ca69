"""Who an invitation lets in, and for how long."""

from datetime import UTC, datetime, timedelta

import pytest

from kitchen.value import Refusal
from storage.records import admissions
from storage.records.admissions import INVITATION_LASTS, MOST_INVITATIONS, PEOPLE, Pass, bar, invite, pass_of, redeem
from storage.redis.keys import key
from storage.redis.work import Work

NOW = datetime(2026, 3, 10, tzinfo=UTC)
OWNER, MARCO, EVE = "1", "2", "3"
INVITED, BARRED, STRANGER = Pass(invited=True), Pass(barred=True), Pass()


@pytest.fixture
async def work(fake_store):
    work = Work(fake_store)
    await redeem(work, OWNER, await admissions.owners_code(work), NOW)
    return work


async def still_open(work, now=NOW):
    return list(await admissions.invitations(work, now))


async def test_the_owners_code_is_long_and_the_same_until_it_is_used(fake_store):
    work = Work(fake_store)
    code = await admissions.owners_code(work)
    assert 22 <= len(code) <= 64  # 128 bits, and what a /start link can carry
    await redeem(work, EVE, code[:-1], NOW)
    assert (await admissions.owner(work), await admissions.owners_code(work)) == (None, code)
    await redeem(work, OWNER, code, NOW)
    await redeem(work, EVE, code, NOW)
    assert (await admissions.owner(work), await admissions.owners_code(work)) == (OWNER, None)
    assert [await pass_of(work, person) for person in (OWNER, EVE)] == [INVITED, STRANGER]


async def test_no_code_at_all_does_not_match_the_owners_spent_one(work):
    await redeem(work, EVE, "", NOW)
    assert (await admissions.owner(work), await pass_of(work, EVE)) == (OWNER, STRANGER)


async def test_an_invitation_opens_until_its_last_moment(work):
    code = await invite(work, OWNER, NOW)
    assert await still_open(work, NOW + INVITATION_LASTS - timedelta(seconds=1)) == [code]
    await redeem(work, EVE, code, NOW + INVITATION_LASTS)
    assert await pass_of(work, EVE) == STRANGER


async def test_an_invitation_is_not_spent_on_its_sender_or_on_someone_who_is_in(work):
    code = await invite(work, MARCO, NOW)
    await redeem(work, MARCO, code, NOW)
    await redeem(work, OWNER, code, NOW)
    assert (await pass_of(work, MARCO), await still_open(work)) == (STRANGER, [code])
    await redeem(work, EVE, code, NOW)
    assert (await pass_of(work, EVE), await still_open(work)) == (INVITED, [])
    assert await admissions.owner(work) == OWNER


async def test_only_the_owners_invitation_lifts_a_bar(work):
    await redeem(work, EVE, await invite(work, OWNER, NOW), NOW)
    await bar(work, EVE, NOW)
    await redeem(work, EVE, await invite(work, MARCO, NOW), NOW)
    assert await pass_of(work, EVE) == BARRED
    await redeem(work, EVE, await invite(work, OWNER, NOW), NOW)
    assert await pass_of(work, EVE) == INVITED


async def test_a_bar_revokes_that_persons_invitations_and_no_others(work):
    marcos, _ = await invite(work, MARCO, NOW), await invite(work, EVE, NOW)
    await bar(work, EVE, NOW)
    assert await still_open(work) == [marcos]


async def test_each_person_may_have_only_so_many_invitations_open(work):
    codes = [await invite(work, MARCO, NOW - timedelta(minutes=ago)) for ago in range(MOST_INVITATIONS)]
    with pytest.raises(Refusal) as refused:
        await invite(work, MARCO, NOW)
    assert (refused.value.reason, refused.value.details) == ("access.too_many_invitations", {"most": MOST_INVITATIONS})
    assert await still_open(work) == codes[::-1]
    await invite(work, OWNER, NOW)
    await admissions.revoke(work, codes[0])
    assert await invite(work, MARCO, NOW) in await still_open(work)


async def test_a_newcomer_is_on_the_owners_list_and_an_old_hand_keeps_their_pass(work, fake_store):
    await admissions.amend_pass(work, MARCO)
    await work.commit()
    await admissions.amend_pass(work := Work(fake_store), OWNER)
    assert await fake_store.redis.smembers(PEOPLE) == {OWNER, MARCO}
    assert (await work.hash(admissions.pass_key(MARCO))).exists
    assert await pass_of(work, OWNER) == INVITED


async def test_the_owner_passes_and_invitations_stay_where_a_release_stored_them(work, fake_store):
    await invite(work, OWNER, NOW)
    await work.commit()
    assert await fake_store.redis.exists(key("ownership"), key("admission", OWNER), key("invitations")) == 3

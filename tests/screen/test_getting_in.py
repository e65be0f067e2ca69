"""Who gets in to the screen, and what a request must be."""

import json
from base64 import urlsafe_b64decode
from datetime import timedelta
from urllib.parse import parse_qs, urlsplit

import pytest

from bot.screen.entrance import Entrance
from bot.server_settings import ServerSettings

MINI_APP = pytest.mark.parametrize("web_url", ["https://kitchen.test/ubaldo"])
AN_ID = "0123456789abcdef"


def code(link):
    return link.partition("link=")[2]


async def test_a_link_begins_one_session_and_is_none_itself(site, anna):
    link = await site.link(anna)
    assert link.startswith(f"{site.url}/#")  # so no log or proxy ever sees its code
    async with site.http.get(f"{site.url}/page/list", headers={"Authorization": f"Bearer {code(link)}"}) as response:
        assert response.status == 401
    phone = await site.sign_in(link=code(link))
    assert (await phone.page("list")).h1.text == "List"
    assert not await site.sign_in(link=code(link))
    assert not await site.sign_in(link=phone.token)


async def test_a_session_is_too_long_to_guess_and_nothing_short_of_it_gets_in(site, anna):
    token = (await site.phone(anna)).token
    person, _, secret = token.partition(".")
    assert len(urlsafe_b64decode(secret)) * 8 == 192
    for tried, status in [(token, 200), (token[:-1], 401), (f"{person}.", 401), (f"7.{secret}", 401), ("", 401)]:
        async with site.http.get(f"{site.url}/page/list", headers={"Authorization": f"Bearer {tried}"}) as response:
            assert response.status == status


async def test_links_and_sessions_run_out(site, anna):
    phone, link = await site.phone(anna), await site.link(anna)
    site.place.now += timedelta(minutes=11)
    assert not await site.sign_in(link=code(link))
    assert (await phone.ask("page/list"))[0] == 200
    site.place.now += timedelta(days=30)
    assert (await phone.ask("page/list"))[0] == 401


async def test_signing_out_ends_ones_own_sessions_and_links(site, family):
    anna, marco = family
    hers, his, link = await site.phone(anna), await site.phone(marco), await site.link(anna)
    assert "signed out" in (await anna.say("/web off")).text
    assert [(await phone.ask("page/list"))[0] for phone in (hers, his)] == [401, 200]
    assert not await site.sign_in(link=code(link))


async def test_being_forgotten_ends_the_sessions_and_erases_their_answers(site, anna):
    phone = await site.phone(anna)
    await phone.post(command="guest", words="Pina, vegan")
    assert await site.place.store.redis.keys("*told*")
    await anna.tap((await anna.say("/forget everything"))[-1], "danger")
    assert (await phone.ask("page/people"))[0] == 401
    assert not await site.place.store.redis.keys("*told*")


async def test_a_group_never_sees_a_link_and_the_store_keeps_no_token(site, family):
    link = await site.link(family[0])
    phone = await site.sign_in(link=code(link))
    assert "in private" in family[0].shown[-1].text
    assert code(link) not in repr(family[0].shown)
    redis = site.place.store.redis
    (sessions,) = await redis.keys("*screens*")
    assert phone.token.partition(".")[2] not in repr(await redis.hgetall(sessions))


@pytest.mark.parametrize("from_private", [False, True])
async def test_whoever_has_left_is_out_at_the_next_request(site, family, anna, from_private):
    seat = family[0]
    await seat.say("/buy eggs")
    if from_private:
        await anna.tap((await anna.say("/home"))[-1], "Casa")
    phone = await site.phone(anna if from_private else seat)
    line = (await phone.page("list")).select_one(".tick")
    site.place.telegram.members[seat.chat["id"]][seat.user["id"]] = "left"
    assert await phone.ask("page/list") == (403, "")
    assert await phone.ask("do", {"id": AN_ID} | json.loads(line["data-do"])) == (403, "")


async def test_telegram_is_not_asked_at_every_look_but_a_farewell_counts_at_once(site, family):
    marco, app = family[1], site.place.app
    phone = await site.phone(marco)
    app.settings = app.settings.model_copy(update={"ubaldo_rate_limits": "on"})
    entrance, calls = Entrance(app), site.place.telegram.calls
    visitor, since = await entrance.visitor(phone.token), len(calls)
    assert all([await entrance.look_as(visitor) for _ in range(3)])
    assert [name for name, _ in calls[since:]] == ["getChatMember"]
    site.place.telegram.members[marco.chat["id"]][marco.user["id"]] = "left"
    await marco.say(left_chat_member=marco.user)
    assert not await entrance.look_as(visitor)


async def test_a_long_list_leads_to_its_page_of_the_screen(site, anna):
    await anna.say("/buy eggs, milk, rice, bread, lemons, leeks, figs, pears, plums, butter, salt, flour, sugar")
    assert f"{site.url}/#list?link=" in (await anna.tap((await anna.say("/list"))[-1], "screen")).text


@MINI_APP
async def test_a_proxy_may_keep_the_prefix_and_the_metrics_are_not_public(site):
    paths = ("", "ubaldo/", "ubaldo/screen.js", "metrics")
    assert [(await site.http.head(f"{site.url}/{path}")).status for path in paths] == [200, 200, 200, 404]


@MINI_APP
async def test_the_mini_app_opens_from_the_menu_from_private_and_from_a_group(site, anna, family):
    await anna.say("/add 2 lemons")
    await family[0].say("/add 6 eggs")
    menu = dict(site.place.telegram.calls)["setChatMenuButton"]["menu_button"]
    assert menu["web_app"]["url"] == "https://kitchen.test/ubaldo/"
    assert "lemons" in (await (await site.sign_in(init_data=site.signed(anna.user))).page("pantry")).text

    await family[0].say("/web")
    (start,) = parse_qs(urlsplit(anna.shown[-1].buttons[0]["web_app"]["url"]).query)["start"]
    phone = await site.sign_in(init_data=site.signed(anna.user), home=start.split("_")[1])
    assert "eggs" in (await phone.page("pantry")).select_one(".what").text

    site.place.telegram.me["has_main_web_app"] = True
    await site.place.start()
    assert (await family[0].say("/web"))[-1].buttons[0]["url"] == f"https://t.me/ubaldo_bot?startapp={start}"


@MINI_APP
async def test_only_telegrams_fresh_word_for_a_member_begins_a_session(site, anna, family):
    await anna.say("/pantry")
    homes = {
        chat: (await site.place.store.redis.hgetall(f"ubaldo:chat:{chat}"))
        for chat in (anna.chat["id"], family[0].chat["id"])
    }
    hers, theirs = (
        next(json.loads(text)["home"] for text in fields.values() if '"home"' in text) for fields in homes.values()
    )
    stranger, marco = site.place.person("Eve").user, family[1].user
    assert await site.sign_in(init_data=site.signed(marco), home=theirs)
    for init_data, home in [
        (site.signed(stranger), theirs),
        (site.signed(stranger), ""),
        (site.signed(marco), hers),
        (site.signed(marco), "no such home"),
        (site.signed(marco, token="43:other"), theirs),
        (site.signed(marco, age=3601), theirs),
        (site.signed(stranger).replace(str(stranger["id"]), str(marco["id"])), theirs),
        ("hash=é", theirs),
        ("", theirs),
    ]:
        assert not await site.sign_in(init_data=init_data, home=home)
    before = site.signed(marco, age=5)
    await family[1].say("/web off")
    assert not await site.sign_in(init_data=before, home=theirs)


async def test_a_request_from_another_site_or_under_another_name_is_refused(site, anna):
    phone, add = await site.phone(anna), {"id": AN_ID, "command": "add", "words": "6 eggs"}
    assert (await phone.ask("do", add, Origin="http://elsewhere.test"))[0] == 403
    assert (await phone.ask("page/list", Host="elsewhere.test"))[0] == 421
    assert (await phone.ask("do", add, **{"Content-Type": "text/plain"}))[0] == 415
    assert await anna.stock() == {}
    assert (await phone.ask("do", add, Origin=site.url))[0] == 200
    async with site.http.get(site.url) as response:
        assert "default-src 'none'; script-src 'self';" in response.headers["Content-Security-Policy"]
        assert "frame-ancestors 'none'" in response.headers["Content-Security-Policy"]


@pytest.mark.parametrize(
    "sent",
    [
        {"action": ["family.delete", {}]},
        {"action": ["talk.undo", {"step": "1"}]},
        {"action": ["list.tick_line", {"line": 3}]},
        {"action": ["list.tick_line"]},
        {"action": 7},
        {"command": "invite"},
        {"command": "add", "tap": "x"},
        {"command": "add", "id": "a:b"},
        {},
    ],
)
async def test_only_what_a_page_sends_is_taken(site, anna, sent):
    assert (await (await site.phone(anna)).ask("do", {"id": AN_ID} | sent))[0] == 400


async def test_an_action_must_come_back_as_it_was_drawn_for_that_person(site, family):
    await family[0].say("/buy eggs")
    hers, his = [await site.phone(seat) for seat in family]
    drop = (await hers.page("list")).select_one("li > button")
    assert (await his.send(drop)).refused
    assert (await hers.send(drop, foods=["egg", "no_such_food"])).refused
    assert (await hers.post(tap="0000000000:!family.delete:")).refused
    assert not (await hers.send(drop)).refused


async def test_sizes_and_rates_are_limited(site, anna):
    phone = await site.phone(anna)
    assert (await phone.ask("do", {"id": AN_ID, "command": "add", "words": "x" * 200_001}))[0] == 413
    statuses = [(await phone.ask("session", {"link": "1.wrong"}))[0] for _ in range(31)]
    assert statuses == [401] * 30 + [429]


async def test_refused_sign_ins_through_the_same_proxy_keep_no_member_out(site, anna):
    phone = await site.phone(anna)
    for _ in range(31):
        await phone.ask("session", {"link": "1.wrong"})
    assert (await (await site.phone(anna)).page("list")).h1.text == "List"


@MINI_APP
async def test_one_persons_sign_ins_are_limited(site, anna):
    phone = await site.phone(anna)
    statuses = [(await phone.ask("session", {"init_data": site.signed(anna.user)}))[0] for _ in range(30)]
    assert statuses == [200] * 29 + [429]


async def test_a_password_is_not_queued(site, anna):
    answer = await (await site.phone(anna)).post(command="buy", words="my password is hunter22")
    assert answer.refused
    assert not await site.place.store.redis.keys("*seen:screen*")


async def test_a_password_in_any_field_of_a_form_is_not_queued(site, anna):
    phone = await site.phone(anna)
    pin = ["plan.pin", {"day": "2026-03-11", "dish": "my password is hunter22"}]
    assert "password" in (await phone.post(action=pin)).text
    assert not await site.place.store.redis.keys("*seen:screen*")


async def test_with_no_address_web_says_what_to_set(anna):
    assert "UBALDO_WEB_URL" in (await anna.say("/web")).text


@pytest.mark.parametrize(
    ("settings", "port", "url"),
    [
        ({}, None, None),
        ({"ubaldo_port": 81}, 81, "http://127.0.0.1:81"),
        ({"ubaldo_port": 81, "ubaldo_host": "0.0.0.0"}, 81, None),
        ({"ubaldo_webhook_url": "https://a.test/hook"}, 8080, None),
        ({"ubaldo_web_url": "http://nas.test:9000/"}, 9000, "http://nas.test:9000"),
        ({"ubaldo_web_url": "https://a.test:8443"}, 8080, "https://a.test:8443"),
    ],
)
def test_nothing_listens_unless_asked(settings, port, url):
    server = ServerSettings(**settings)
    assert (server.port, server.screen_url) == (port, url)

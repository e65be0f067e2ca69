"""The guard on links, against a web in memory."""

import asyncio
import gzip

import pytest

from bot.web.links import MOST_MEGABYTES
from tests.rig.web import ALSO_PUBLIC, PUBLIC, Web


async def test_a_page_is_asked_of_the_address_that_was_checked_under_its_own_name():
    web = Web()
    web.serve("/old", status=301, location="/gricia")
    web.serve("/gricia", gzip.compress(b"<html>"), content_encoding="gzip")
    page = await web.fetch("https://ricette.test/old")
    assert (page.address, page.content) == ("https://ricette.test/gricia", b"<html>")
    asked = {
        (request.url.host, request.headers["Host"], request.extensions["sni_hostname"]) for request in web.requests
    }
    assert asked == {(PUBLIC, "ricette.test", "ricette.test")}


@pytest.mark.parametrize(
    "address",
    [
        *("127.0.0.9", "10.1.2.3", "172.16.0.9", "192.168.7.7", "169.254.7.7", "100.64.0.9", "0.0.0.0", "224.0.0.9"),
        *(
            "192.0.0.99",
            "::1",
            "fe80::9",
            "fd12::9",
            "ff02::9",
            "::ffff:10.1.2.3",
            "64:ff9b::a01:203",
            "2002:a01:203::",
        ),
    ],
)
async def test_a_private_address_is_refused_typed_resolved_or_redirected_to(address):
    web = Web(inside=[address], mixed=[PUBLIC, address])
    typed = f"http://[{address}]/" if ":" in address else f"http://{address}/"
    for link in (typed, "http://inside.test/", "http://mixed.test/"):
        assert await web.refusal(link) == "link.private"
        web.serve("/away", status=302, location=link)
        assert await web.refusal("http://ricette.test/away") == "link.private"
    assert {request.url.path for request in web.requests} == {"/away"}


async def test_a_name_that_turns_private_between_redirects_is_refused():
    web, answers = Web(), iter([[PUBLIC], ["10.1.2.3"]])
    web.serve("/", status=302, location="/again")

    async def fickle(host):
        return next(answers)

    web.resolve = fickle
    assert await web.refusal("http://ricette.test/") == "link.private"
    assert len(web.requests) == 1


@pytest.mark.parametrize(
    ("link", "reason"),
    [
        ("file:///recipes.txt", "link.invalid"),
        ("http://anna:secret@ricette.test/", "link.invalid"),
        ("http://", "link.invalid"),
        ("http://ricette.test:port/", "link.invalid"),
        ("http://ricette.test:8123/", "link.private"),
        ("http://nowhere.test/", "link.unreachable"),
    ],
)
async def test_only_the_web_is_reached(link, reason):
    web = Web()
    assert await web.refusal(link) == reason
    assert not web.requests


async def test_the_next_address_is_tried_where_one_is_down():
    web = Web(both=[ALSO_PUBLIC, PUBLIC])
    web.down.add(ALSO_PUBLIC)
    web.serve("/", b"here")
    assert (await web.fetch("http://both.test/")).content == b"here"


async def test_size_time_and_redirects_have_limits():
    web, megabyte = Web(), bytes(2**20)
    web.serve("/big", *[megabyte] * (MOST_MEGABYTES + 1))
    web.serve("/bomb", gzip.compress(megabyte * (MOST_MEGABYTES + 1)), content_encoding="gzip")
    web.serve("/slow", b"<html>", asyncio.Event().wait)
    web.serve("/loop", status=302, location="/loop")
    assert await web.refusal("http://ricette.test/big") == "link.too_big"
    assert await web.refusal("http://ricette.test/bomb") == "link.too_big"
    assert await web.refusal("http://ricette.test/slow", seconds=0.01) == "link.slow"
    assert await web.refusal("http://ricette.test/loop") == "link.redirects"
    assert await web.refusal("http://ricette.test/gone") == "link.refused"

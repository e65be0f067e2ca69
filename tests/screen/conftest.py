"""The screen on a port of its own, in front of the whole bot."""

import asyncio
import hmac
import json
import re
import secrets
import shutil
from dataclasses import dataclass
from urllib.parse import urlencode

import aiohttp
import pytest
from aiohttp import web
from aiohttp.test_utils import unused_port
from bs4 import BeautifulSoup

from bot.server_settings import ServerSettings
from bot.serving.routes import listening, routes


@dataclass
class Site:
    place: object
    url: str
    http: aiohttp.ClientSession

    async def link(self, seat):
        """It comes in private, wherever it was asked for."""
        await seat.say("/web browser")
        return re.search(r"http\S+", self.place.telegram.shown[seat.user["id"]][-1].text)[0]

    async def sign_in(self, **proof):
        """None where it is refused."""
        async with self.http.post(f"{self.url}/session", json=proof) as response:
            assert response.status in (200, 401)
            return Phone(self, (await response.json())["token"]) if response.status == 200 else None

    async def phone(self, seat):
        return await self.sign_in(link=(await self.link(seat)).partition("link=")[2])

    def signed(self, user, token="42:token", age=0, **more):
        """What Telegram gives a Mini App."""
        fields = {"auth_date": int(self.place.now.timestamp()) - age, "signature": "x", "user": json.dumps(user)} | more
        lines = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
        secret = hmac.new(b"WebAppData", token.encode(), "sha256").digest()
        return urlencode(fields | {"hash": hmac.new(secret, lines.encode(), "sha256").hexdigest()})


@dataclass
class Phone:
    """What the script does, without a browser."""

    site: Site
    token: str

    async def ask(self, path, body=None, **headers):
        headers = {"Authorization": f"Bearer {self.token}"} | headers
        method, url = "GET" if body is None else "POST", f"{self.site.url}/{path}"
        async with self.site.http.request(method, url, json=body, headers=headers) as response:
            return response.status, await response.text()

    async def page(self, path):
        status, text = await self.ask(f"page/{path}")
        assert status == 200
        return BeautifulSoup(text, "lxml")

    async def post(self, **sent):
        status, text = await self.ask("do", {"id": secrets.token_hex(12)} | sent)
        assert status == 200
        answer = json.loads(text)
        shown = BeautifulSoup(answer["html"], "lxml")
        shown.refused, shown.asks = answer["refused"], answer["asks"]
        return shown

    async def send(self, element, **fields):
        """A button, or a form with these fields filled in."""
        sent = json.loads(element["data-do"])
        (sent["action"][1] if "action" in sent else sent).update(fields)
        return await self.post(**sent)


@pytest.fixture
def web_url():
    """None for the address that the port alone gives."""


@pytest.fixture
async def site(trattoria, monkeypatch, web_url):
    monkeypatch.setenv("UBALDO_PORT", str(port := unused_port()))
    monkeypatch.setenv("UBALDO_WEB_URL", web_url or "")
    working = asyncio.Lock()

    @web.middleware
    async def with_a_worker(request, handler):
        answering = asyncio.ensure_future(handler(request))
        while request.path.endswith("/do") and not (await asyncio.wait([answering], timeout=0.003))[0]:
            async with working:
                await trattoria.settle()
        return await answering

    served = routes(trattoria.app, ServerSettings(), None)
    served.middlewares.append(with_a_worker)
    async with listening(served, "127.0.0.1", port), aiohttp.ClientSession() as http:
        yield Site(trattoria, f"http://127.0.0.1:{port}", http)


@pytest.fixture
def anna(trattoria):
    return trattoria.person("Anna", "en")


@pytest.fixture
async def family(trattoria, anna):
    """Anna's and Marco's seats in their group."""
    return await trattoria.group(anna, trattoria.person("Marco", "en"))


@pytest.fixture
async def browse():
    """Opens an address in a new phone, 360 px wide. An error of the script or of the policy fails the test."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("there is no Chromium on PATH")
    from playwright.async_api import async_playwright

    errors = []

    async def browse(address, width=360, **options):
        context = await browser.new_context(viewport={"width": width, "height": 720}, locale="en-GB", **options)
        context.set_default_timeout(20_000)
        await context.route("https://telegram.org/**", lambda route: route.fulfill(body=TELEGRAMS_SCRIPT))
        page = await context.new_page()
        page.on("pageerror", errors.append)
        page.on("console", lambda line: "Content Security Policy" in line.text and errors.append(line.text))
        await page.goto(address)
        return page

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium)
        yield browse
        await browser.close()
    assert not errors


TELEGRAMS_SCRIPT = "window.Telegram = {WebApp: {expand() { document.body.dataset.expanded = 'yes' }}}"

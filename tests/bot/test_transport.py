import asyncio
import json
import logging
import os
import socket
from contextlib import asynccontextmanager

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram import Bot, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import Forbidden, NetworkError, RetryAfter, TelegramError, TimedOut

from bot.telegram.transport import AiohttpRequest

SECRET = "AAH-very_secret"
RESULTS = {
    "getMe": {"id": 42, "is_bot": True, "first_name": "Ubaldo", "username": "ubaldo_bot"},
    "getFile": {"file_id": "f", "file_unique_id": "u", "file_path": "documents/più caffè.csv"},
    "getUpdates": [],
}
MESSAGE = {"message_id": 1, "date": 1, "chat": {"id": 7, "type": "private"}}


class Api:
    """A Bot API that records what it is sent; `fault` answers in its place."""

    def __init__(self):
        self.fault, self.calls, self.peers = None, [], set()

    async def handle(self, request):
        self.peers.add(request.transport.get_extra_info("peername"))
        if request.method == "GET":
            return web.Response(body=request.path.encode())
        form = {}
        for name, value in (await request.clone(client_max_size=2**23).post()).items():
            form[name] = value
            if isinstance(value, web.FileField):
                with value.file:
                    form[name] = (value.filename, value.file.read())
        self.calls.append(form)
        answer = self.fault and await self.fault(request)
        if answer is not None:
            return answer
        return web.json_response({"ok": True, "result": RESULTS.get(request.path.rpartition("/")[2], MESSAGE)})


@pytest.fixture(autouse=True)
def no_proxies(monkeypatch):
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)


@pytest.fixture
async def api():
    fake = Api()
    async with RawTestServer(fake.handle) as server:
        fake.url = f"http://127.0.0.1:{server.port}"
        yield fake


@pytest.fixture
def nowhere():
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{deaf.getsockname()[1]}"


@asynccontextmanager
async def bot_at(url):
    request = AiohttpRequest()
    try:
        async with Bot(f"42:{SECRET}", f"{url}/bot", f"{url}/file/bot", request, request) as bot:
            yield bot
    finally:
        await request.shutdown()


@pytest.fixture
async def bot(api):
    async with bot_at(api.url) as bot:
        yield bot


def whole_chain(error):
    return f"{error!r} {error} {whole_chain(error.__cause__)} {whole_chain(error.__context__)}" if error else ""


async def test_text_and_buttons_arrive_as_written(api, bot):
    text = "più 🍝 a+b=c&d; 100% %41 #1 ?\r\n" + "".join(map(chr, range(1, 256)))
    buttons = InlineKeyboardMarkup([[InlineKeyboardButton("Sì", callback_data="a&b")]])
    assert (await bot.send_message(7, text, reply_markup=buttons)).message_id == 1
    assert api.calls[-1]["text"] == text
    assert json.loads(api.calls[-1]["reply_markup"]) == buttons.to_dict()


async def test_one_connection_serves_request_after_request(api, bot):
    for _ in range(3):
        await bot.send_message(7, "ciao")
    assert len(api.peers) == 1


@pytest.mark.parametrize(("name", "arrives"), [("più caffè.json", "più caffè.json"), ('a"b\nc.csv', 'a"b c.csv')])
async def test_a_document_arrives_with_its_name_and_caption(api, bot, name, arrives):
    content = bytes(range(256)) * 5000
    await bot.send_document(7, content, filename=name, caption="Ecco, è qui")
    assert api.calls[-1] == {"chat_id": "7", "caption": "Ecco, è qui", "document": (arrives, content)}


async def test_a_file_is_downloaded_unchanged(bot):
    content = await (await bot.get_file("f")).download_as_bytearray()
    assert content.decode() == f"/file/bot42:{SECRET}/documents/più caffè.csv"


@pytest.mark.parametrize(
    ("status", "more", "error"), [(429, {"parameters": {"retry_after": 3}}, RetryAfter), (403, {}, Forbidden)]
)
@pytest.mark.filterwarnings("ignore::telegram.warnings.PTBDeprecationWarning")
async def test_telegrams_refusals_keep_their_kind(api, bot, status, more, error):
    async def refuse(_):
        return web.json_response({"ok": False, "description": "no", **more}, status=status)

    api.fault = refuse
    with pytest.raises(error):
        await bot.send_message(7, "ciao")


async def test_a_slow_answer_times_out_but_a_long_poll_is_waited_for(api, bot):
    api.fault = lambda _: asyncio.sleep(0.2)
    with pytest.raises(TimedOut) as caught:
        await bot.send_message(7, "ciao", read_timeout=0.05)
    assert SECRET not in whole_chain(caught.value)
    assert await bot.get_updates(timeout=5, read_timeout=0.05) == ()


async def hang_up(request):
    request.transport.close()


async def talk_nonsense(request):
    request.transport.write(f"what is {request.path}\r\n\r\n".encode())
    request.transport.close()


async def quote_the_url(request):
    return web.Response(status=502, text=f"<p>Cannot reach {request.url}</p>")


async def ask_for_a_login(request):
    return web.Response(text=f"<a href='/login?next={request.path.replace(':', '%3A')}'>")


async def redirect(request):
    return web.Response(status=307, headers={"Location": request.path})


@pytest.mark.parametrize("fault", [hang_up, talk_nonsense, quote_the_url, ask_for_a_login, redirect])
async def test_a_failure_is_not_retried_and_never_shows_the_token(api, bot, fault, caplog):
    caplog.set_level(logging.DEBUG, "telegram")
    api.fault, api.calls = fault, []
    with pytest.raises(TelegramError if fault is ask_for_a_login else NetworkError) as caught:
        await bot.send_message(7, "ciao")
    assert SECRET not in whole_chain(caught.value) + caplog.text
    assert len(api.calls) == 1
    api.fault = None
    assert await bot.send_message(7, "ciao")


@pytest.mark.parametrize(("url", "cause"), [(None, "ClientConnectorError"), ("http://127.0.0.1:port", "ValueError")])
async def test_an_unreachable_server_is_a_network_error_that_names_its_cause(nowhere, url, cause):
    with pytest.raises(NetworkError, match=cause) as caught:
        async with bot_at(url or nowhere):
            pass
    assert SECRET not in whole_chain(caught.value)


async def test_the_environments_proxy_is_read_once_and_used(api, nowhere, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", api.url.removeprefix("http://"))
    async with bot_at(nowhere) as bot:
        monkeypatch.delenv("HTTP_PROXY")
        await bot.send_message(7, "ciao")
    assert api.calls[-1]["text"] == "ciao"


async def test_no_proxy_is_obeyed(api, nowhere, monkeypatch):
    monkeypatch.setenv("HTTP_PROXY", nowhere)
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    async with bot_at(api.url) as bot:
        assert bot.username == "ubaldo_bot"


async def test_a_bot_works_again_after_a_shutdown(bot):
    await bot.shutdown()
    with pytest.raises(NetworkError):
        await bot.send_message(7, "ciao")
    await bot.initialize()
    assert await bot.send_message(7, "ciao")

"""`ubaldo setup`, and what the first start says of a Bot API that it cannot trust."""

import datetime
import io
import json
import os
import ssl
import stat

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from bot import console
from bot.cli import setup
from bot.opening import open_telegram
from bot.settings import Settings, read
from kitchen.value import Refusal
from tests.rig.model import draft
from tests.rig.provider import Provider, failed, said
from tests.rig.telegram import ME

TOKEN = "42:AAH-the_right_one"


async def bot_api(request):
    is_right = TOKEN in request.path
    return web.json_response({"ok": is_right, "result": ME}, status=200 if is_right else 401)


@pytest.fixture(autouse=True)
def dotenv(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.upper().startswith(("UBALDO_", "TELEGRAM_", "GOOGLE_", "LC_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("LANG", "C")
    monkeypatch.setattr(console, "start_logging", lambda _: None)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


@pytest.fixture
async def gemini(monkeypatch):
    async with Provider().serving() as provider:
        monkeypatch.setenv("UBALDO_MODEL_URL", provider.url)
        yield provider


@pytest.fixture
async def answer(monkeypatch, capsys, gemini):
    async def answer(*lines):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        await setup.run(None, read(Settings, **setup.REPLACES))
        return capsys.readouterr().out

    async with RawTestServer(bot_api) as server:
        monkeypatch.setenv("TELEGRAM_API_URL", f"http://127.0.0.1:{server.port}")
        yield answer


async def test_only_a_token_and_a_key_that_work_are_written_and_neither_is_shown(answer, gemini, dotenv):
    recipe = json.dumps(draft("Frittata", ("uova", 2, "piece")))
    gemini.answers = [failed(400, "API key not valid."), said("Mah."), said(recipe), said('{"note": "Bene."}')]
    pasted = f"Use this token to access the HTTP API: {TOKEN} Keep your token secure"
    shown = await answer("hello", "42:AAH-the_wrong_one", pasted, "AIza-wrong", 'GOOGLE_API_KEY="AIza-right"')
    assert dotenv.read_text() == f"TELEGRAM_BOT_TOKEN={TOKEN}\nGOOGLE_API_KEY=AIza-right\n"
    assert stat.S_IMODE(dotenv.stat().st_mode) == 0o600
    assert (shown.count("FAIL"), "@ubaldo_bot" in shown, "AAH" in shown, "AIza" in shown) == (3, True, False, False)


async def test_a_broken_token_is_replaced_and_the_rest_of_the_file_stays(answer, dotenv):
    dotenv.write_text("TELEGRAM_BOT_TOKEN=oops\r\n# mine\r\nGOOGLE_API_KEY=old", encoding="utf-8-sig")
    assert "Ready" in await answer(TOKEN, "")
    assert dotenv.read_text().splitlines() == [f"TELEGRAM_BOT_TOKEN={TOKEN}", "# mine", "GOOGLE_API_KEY=old"]


async def test_with_both_skipped_nothing_is_written(answer, dotenv):
    assert "chats in the terminal" in await answer()
    assert not dotenv.exists()


async def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(tmp_path):
    key, name = ec.generate_private_key(ec.SECP256R1()), x509.Name.from_rfc4514_string("CN=proxy")
    valid = [datetime.datetime(year, 1, 1, tzinfo=datetime.UTC) for year in (2020, 2100)]
    certificate = x509.CertificateBuilder(name, name, key.public_key(), 1, *valid).sign(key, hashes.SHA256())
    pem = serialization.Encoding.PEM
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    (tmp_path / "server.pem").write_bytes(certificate.public_bytes(pem) + secret)
    (context := ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)).load_cert_chain(tmp_path / "server.pem")
    await (server := RawTestServer(bot_api)).start_server(ssl=context)
    settings = read(Settings, telegram_bot_token=TOKEN, telegram_api_url=f"https://127.0.0.1:{server.port}")
    with pytest.raises(Refusal) as refused:
        await open_telegram(settings).__aenter__()
    await server.close()
    line = console.words().refusal(refused.value)
    assert ("is not trusted" in line, "self-signed" in line, "AAH" in line) == (True, True, False)

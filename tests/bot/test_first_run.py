"""What a newcomer meets: the chat at a keyboard, and the doctor."""

import os
import pty
import select
import signal
import subprocess
import sys
import termios
from functools import partial

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.cli import doctor
from bot.settings import Settings

UP, CTRL_D = "\x1b[A", "\x04"


@pytest.fixture(autouse=True)
def _bare(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.startswith(("UBALDO_", "TELEGRAM_", "GOOGLE_", "OPENAI_", "OTEL_", "REDIS_", "LC_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("UBALDO_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("LANG", "C.UTF-8")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.chdir(tmp_path)


class Keyboard:
    def __init__(self):
        self.ours, self.his = pty.openpty()
        command = [sys.executable, "-c", "import sys, bot.cli; sys.exit(bot.cli.main([]))"]
        # A test run that was started in the background ignores SIGINT, and so would its child.
        heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
        self.process = subprocess.Popen(command, stdin=self.his, stdout=self.his, preexec_fn=heed)

    def until_the_prompt(self):
        shown = b""
        while not shown.endswith(b"\n> "):
            assert select.select([self.ours], [], [], 120)[0], shown
            shown += os.read(self.ours, 4096)
        return shown.decode(errors="replace")

    def press(self, keys):
        os.write(self.ours, keys.encode())


@pytest.fixture
def keyboard():
    yield (keyboard := Keyboard())
    keyboard.process.kill()
    keyboard.process.wait()
    os.close(keyboard.ours)
    os.close(keyboard.his)


def test_the_chat_says_that_it_has_no_model_and_the_up_arrow_repeats_a_line(keyboard):
    assert "GOOGLE_API_KEY" in keyboard.until_the_prompt()
    for keys in ("/add 6 eggs\n", f"{UP}\n", "/pantry\n"):
        keyboard.press(keys)
        shown = keyboard.until_the_prompt()
    assert "12 eggs" in shown


@pytest.mark.parametrize(
    ("keys", "status"), [("Quit\n", 0), (CTRL_D, 0), (None, 130)], ids=["quit", "end", "interrupt"]
)
def test_however_the_chat_is_left_the_terminal_echoes_again(keyboard, keys, status):
    keyboard.until_the_prompt()
    if keys:
        keyboard.press(keys)
    else:
        keyboard.process.send_signal(signal.SIGINT)
    assert keyboard.process.wait(120) == status
    assert termios.tcgetattr(keyboard.his)[3] & termios.ECHO


@pytest.fixture
def examine(tmp_path, capsys):
    async def examine(*lines):
        (tmp_path / ".env").write_text("\n".join(lines))
        return await doctor.run(None, Settings()), capsys.readouterr().out

    return examine


@pytest.mark.parametrize(
    ("line", "status", "named"),
    [
        ("GEMINI_API_KEY=secret", 0, "GEMINI_API_KEY"),
        ("UBALDO_TIMEZON=Europe/Paris", 0, "UBALDO_TIMEZON"),
        ("UBALDO_MODEL=llama3", 0, "openai/"),
        ("UBALDO_PERSON_CALLS=secret", 1, "UBALDO_PERSON_CALLS"),
        ("UBALDO_PORT=0", 1, "UBALDO_PORT"),
        ("UBALDO_WHISPER_MODEL=small", 1, "UBALDO_WHISPER_MODEL"),
    ],
)
async def test_the_doctor_names_a_setting_that_would_not_work(examine, monkeypatch, line, status, named):
    monkeypatch.setitem(sys.modules, "faster_whisper", None)
    found, said = await examine(line)
    assert (found, named in said, "secret" in said) == (status, True, False)


async def test_the_example_as_it_comes_needs_no_warning(examine, request):
    status, said = await examine((request.config.rootpath / ".env.example").read_text())
    assert (status, "warn" in said) == (0, False)


@pytest.mark.parametrize("hears_all", [True, False])
async def test_the_doctor_tells_of_privacy_mode(examine, hears_all):
    async def answer(request):
        me = {"id": 1, "is_bot": True, "first_name": "U", "username": "my_bot"}
        me["can_read_all_group_messages"] = hears_all
        hook = {"url": "", "has_custom_certificate": False, "pending_update_count": 0}
        return web.json_response({"ok": True, "result": me if request.path.endswith("getMe") else hook})

    app = web.Application()
    app.router.add_post("/{call:.*}", answer)
    async with TestServer(app) as telegram:
        status, said = await examine("TELEGRAM_BOT_TOKEN=1:a", f"TELEGRAM_API_URL={telegram.make_url('')}")
    assert (status, "@my_bot" in said, "/setprivacy" in said) == (0, True, not hears_all)

import contextlib
import os
import shutil
import signal
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest
from redis import Redis

from storage.embedded import NoServer, ensure_server, release

REAL = shutil.which("valkey-server") or shutil.which("redis-server")
pytestmark = pytest.mark.skipif(not REAL, reason="needs valkey-server or redis-server on PATH")

ROOT = Path(__file__).parents[2]
COMMAND = """
import pathlib, signal, sys
from storage.embedded import ensure_server, release, server
signal.signal(signal.SIGINT, lambda *_: None)
folder, server._LINGER_SECONDS = pathlib.Path(sys.argv[1]), float(sys.argv[2])
print(ensure_server(folder, sys.exit), flush=True)
sys.stdin.read()
release(folder)
"""


def never():
    pytest.fail("nothing should be installed")


def ask(url, *command):
    with Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*command)


def pid(url):
    return ask(url, "INFO")["process_id"]


def socket_of(url):
    return Path(Redis.from_url(url).get_connection_kwargs()["path"])


def is_running(process_id):
    with contextlib.suppress(ProcessLookupError):
        os.kill(process_id, 0)
        return True
    return False


def ends(process_id):
    deadline = time.monotonic() + 10
    while is_running(process_id) and time.monotonic() < deadline:
        time.sleep(0.01)
    return not is_running(process_id)


def crash(url):
    os.kill(server := pid(url), signal.SIGKILL)
    assert ends(server)


def refusal(folder, on_install=never):
    with pytest.raises(NoServer) as caught:
        ensure_server(folder, on_install)
    return caught.value.reason, caught.value.details


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


@pytest.fixture
def folder(tmp_path):
    yield (folder := tmp_path / "data")
    release(folder)


@pytest.fixture
def saved(folder):
    """A folder that holds two eggs, and whose server has stopped."""
    ask(ensure_server(folder, never), "SET", "eggs", 2)
    release(folder)
    return folder


@pytest.fixture
def command(folder):
    """Starts another process that prints the URL and holds the server until its input is closed."""
    with contextlib.ExitStack() as stack:

        def start(linger=60):
            words = [sys.executable, "-c", COMMAND, str(folder), str(linger)]
            pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
            return stack.enter_context(subprocess.Popen(words, cwd=ROOT, start_new_session=True, **pipes))

        yield start


def url_of(process):
    return process.stdout.readline().strip()


@pytest.fixture
def on_path(tmp_path, monkeypatch):
    """Leaves on PATH only a stand-in, which has a version and fails with a line of log."""

    def put(version, log=""):
        body = f'[ "$1" = --version ] && echo "Redis server v={version} sha=0" || echo "1:M 1 Jan 00:00:00.0 # {log}"'
        monkeypatch.setenv("PATH", str(script(tmp_path / "bin" / "redis-server", body).parent))

    return put


@pytest.mark.parametrize("name", ["a 'b\" 5%41 #?è", "long " * 30])
def test_the_server_is_private_and_durable_wherever_the_folder_is(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("d") / name
    url = ensure_server(folder, never)
    try:
        settings = {"port": "0", "appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction"}
        assert ask(url, "CONFIG GET", *settings) == settings
        assert {stat.S_IMODE(path.stat().st_mode) for path in (folder / "store", socket_of(url).parent)} == {0o700}
    finally:
        release(folder)
    assert socket_of(url).parent.exists() == socket_of(url).is_relative_to(folder)


def test_asking_twice_gives_one_server_and_one_release_stops_it(folder):
    server = pid(ensure_server(folder, never))
    assert pid(ensure_server(folder / ".." / "data", never)) == server
    release(folder)
    assert not is_running(server)


def test_commands_that_start_together_share_a_server_until_the_last_leaves(command):
    commands = [command() for _ in range(3)]
    (url,) = {url_of(process) for process in commands}
    server = pid(url)
    for process in commands:
        assert pid(url) == server
        process.communicate()
    assert not is_running(server)


def test_neither_ctrl_c_nor_the_killing_of_its_starter_stops_the_server(folder, command):
    starter = command()
    server = pid(url_of(starter))
    os.killpg(starter.pid, signal.SIGINT)
    os.killpg(starter.pid, signal.SIGKILL)
    starter.wait()
    assert pid(ensure_server(folder, never)) == server


def test_a_server_stays_while_it_is_held_and_stops_by_itself_once_abandoned(command):
    user = command(linger=0)
    server = pid(url_of(user))
    time.sleep(0.6)
    assert is_running(server)
    user.kill()
    assert ends(server)


def test_a_server_whose_folder_is_deleted_stops(folder):
    server = pid(ensure_server(folder, never))
    shutil.rmtree(folder)
    assert ends(server)


def test_a_server_whose_socket_is_deleted_is_replaced(saved):
    url = ensure_server(saved, never)
    socket_of(url).unlink()
    assert ask(ensure_server(saved, never), "GET", "eggs") == "2"


@pytest.mark.parametrize(
    "end", [b"", b"*", b"*3\r\n$3\r\nSE", b"*1\r\n$5\r\nMULTI\r\n", b"*3\r\n" + bytes(9000)], ids=len
)
def test_a_killed_server_comes_back_at_its_address_with_every_write(folder, end):
    url = ensure_server(folder, never)
    ask(url, "SET", "eggs", 2)
    crash(url)
    (journal,) = folder.rglob("*.incr.aof")
    journal.write_bytes(journal.read_bytes() + end)
    assert ensure_server(folder, never) == url
    assert ask(url, "INCR", "eggs") == 3
    crash(url)
    assert ask(ensure_server(folder, never), "GET", "eggs") == "3"


def test_loading_is_waited_out(folder, tmp_path, monkeypatch):
    ask(ensure_server(folder, never), "EVAL", "for i = 1, 3000 do redis.call('SET', i, i) end", 0)
    release(folder)
    slow = script(tmp_path / "bin" / "valkey-server", f'exec "{REAL}" "$@" --key-load-delay 50')
    monkeypatch.setenv("PATH", str(slow.parent))
    assert ask(ensure_server(folder, never), "DBSIZE") == 3000


def test_data_from_a_newer_server_is_refused_and_left_as_it_is(saved):
    (base,) = saved.rglob("*.base.rdb")
    base.write_bytes(b"REDIS0999" + base.read_bytes()[9:])
    (saved / "store" / "written-by").write_text("Redis 99.0.0")
    before = {path: path.read_bytes() for path in base.parent.iterdir()}
    reason, details = refusal(saved)
    assert (reason, details["written_by"]) == ("store.other_server", "Redis 99.0.0")
    assert {path: path.read_bytes() for path in base.parent.iterdir()} == before


@pytest.mark.parametrize("version", ["6.2.0", "7.0.0"])
def test_the_folders_own_server_steps_in_for_one_that_is_too_old(saved, on_path, version):
    script(saved / "valkey" / "bin" / "valkey-server", f'exec "{REAL}" "$@"')
    on_path(version, "Can't handle RDB format version 12")
    assert ask(ensure_server(saved, never), "GET", "eggs") == "2"


def test_a_server_that_will_not_start_is_quoted(folder, on_path):
    on_path("7.2.0", "No space left on device")
    assert refusal(folder) == ("store.would_not_start", {"detail": "No space left on device"})


def test_a_failed_install_is_announced_and_leaves_no_half_server(folder, on_path, tmp_path, monkeypatch):
    on_path("6.0.16")
    monkeypatch.setattr(sys, "executable", str(script(tmp_path / "python", '/bin/mkdir "$3"; exit 1')))
    announced = []
    assert refusal(folder, lambda: announced.append(True)) == ("store.no_server", {})
    assert announced == [True]
    assert {path.name for path in folder.iterdir()} == {"store", "install.log"}


def test_a_folder_that_cannot_be_written_is_named(folder):
    folder.write_text("a file")
    assert refusal(folder) == ("store.unwritable", {"path": str(folder)})


def test_windows_is_told_that_there_is_no_server(folder, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert refusal(folder) == ("store.no_server", {})


def test_the_package_imports_without_fcntl():
    check = "import sys; sys.modules['fcntl'] = None; import storage.embedded"
    assert subprocess.run([sys.executable, "-c", check], cwd=ROOT).returncode == 0

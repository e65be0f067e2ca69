"""Joining, starting and leaving the server of one data folder."""

import contextlib
import fcntl
import hashlib
import os
import re
import shutil
import socket
import stat
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from storage.embedded import supervisor
from storage.embedded.programs import NoServer, Program, programs

_LINGER_SECONDS = 15.0  # long enough for a restart after a crash to find the server running
_SILENT_SECONDS = 30.0
_POLL_SECONDS = 0.005
_LONGEST_SOCKET = 100  # macOS allows 103 bytes, Linux 107
_SETTINGS = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    "aof-load-truncated": "yes",
    "save": "",
    "maxmemory-policy": "noeviction",
    "hash-max-listpack-value": "4096",  # a card or a pantry is then one block, without a table and its pointers
    "loglevel": "warning",
}
_UNREADABLE = re.compile("Can't handle RDB format|Wrong signature|Bad file format|Unknown command")
_LOG_PREFIX = re.compile(r"^\d+:\w .*? [#*.-] ")

_holds: dict[Path, BinaryIO] = {}


class Server:
    def __init__(self, data_dir: Path) -> None:
        self._folder = data_dir.expanduser().resolve() / "store"
        self._log = self._folder / "server.log"
        self._journal = self._folder / "appendonlydir"
        self._written_by = self._folder / "written-by"
        self.socket = self._folder / "socket"
        if len(bytes(self.socket)) > _LONGEST_SOCKET or not str(self.socket).isprintable():
            # Not TMPDIR, which may be long too, and may differ between two commands.
            digest = hashlib.sha256(bytes(self._folder)).hexdigest()[:20]
            self.socket = Path("/tmp", f"ubaldo-{os.getuid()}-{digest}", "socket")

    def join(self, on_install: Callable[[], None], damaged_to: Path | None) -> None:
        self._folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        _make_private(self._folder)
        with self._lock(supervisor.TURN, fcntl.LOCK_EX):
            for name in (supervisor.USERS, supervisor.ALIVE):
                (self._folder / name).touch()
            if not self._comes_up():
                try:
                    self._start_any(on_install)
                except NoServer:
                    if not damaged_to or not self._journal.exists():
                        raise
                    self._start_empty(on_install, damaged_to)
            (self._folder / supervisor.STARTED).touch()
            earlier = _holds.get(self._folder)
            _holds[self._folder] = self._lock(supervisor.USERS, fcntl.LOCK_SH)
            if earlier:
                earlier.close()

    def leave(self) -> None:
        if not (hold := _holds.pop(self._folder, None)):
            return
        hold.close()
        # Whatever goes wrong here, the supervisor stops the server a little later.
        with contextlib.suppress(OSError), self._lock(supervisor.TURN, fcntl.LOCK_EX):
            if not supervisor.is_held(self._folder / supervisor.USERS):
                self._ask(b"SHUTDOWN")
                deadline = time.monotonic() + supervisor.STOP_SECONDS
                while self._is_alive() and time.monotonic() < deadline:
                    time.sleep(_POLL_SECONDS)

    def _lock(self, name: str, how: int) -> BinaryIO:
        file = (self._folder / name).open("a+b")
        try:
            fcntl.flock(file, how)
        except BaseException:
            file.close()
            raise
        return file

    def _is_alive(self) -> bool:
        return supervisor.is_held(self._folder / supervisor.ALIVE)

    def _ask(self, command: bytes) -> bytes:
        """The start of the server's answer, or nothing."""
        with contextlib.suppress(OSError), socket.socket(socket.AF_UNIX) as line:
            line.settimeout(1)
            line.connect(bytes(self.socket))
            line.sendall(command + b"\r\n")
            return line.recv(64)
        return b""

    def _comes_up(self) -> bool:
        """Wait until the server answers or is gone, for however long it says that it is loading."""
        last_heard = time.monotonic()
        while self._is_alive():
            answer = self._ask(b"PING")
            if answer.startswith(b"-LOADING"):
                last_heard = time.monotonic()
            elif answer:
                return True
            elif time.monotonic() - last_heard > _SILENT_SECONDS:
                raise self._failure()
            time.sleep(_POLL_SECONDS)
        return False

    def _start_any(self, on_install: Callable[[], None]) -> None:
        """Start the first program that can: the one on PATH may be older than the one that wrote the data."""
        for journal in self._journal.glob("*.incr.aof"):
            _trim_torn_end(journal)
        failures = []
        for program in programs(self._folder.parent, on_install):
            self._launch(program)
            if self._comes_up():
                self._written_by.write_text(program.release)
                return
            failures.append(self._failure(program))
        raise failures[-1]

    def _start_empty(self, on_install: Callable[[], None], damaged_to: Path) -> None:
        """Move the journal aside and start without it. If that fails too, it was not at fault and goes back."""
        if supervisor.is_held(self._folder / supervisor.USERS):  # that bot would serve the empty store
            raise NoServer("backup.still_serving")
        self._journal.rename(damaged_to)
        try:
            self._start_any(on_install)
        except NoServer:
            shutil.rmtree(self._journal, ignore_errors=True)
            damaged_to.rename(self._journal)
            raise

    def _launch(self, program: Program) -> None:
        _make_private(self.socket.parent)
        for stale in (self.socket, self._folder / supervisor.STARTED):
            stale.unlink(missing_ok=True)
        with contextlib.suppress(FileNotFoundError):
            self._log.replace(self._folder / "previous.log")
        settings = _SETTINGS | {"unixsocket": str(self.socket)}
        command = [program.path, *(word for name, value in settings.items() for word in (f"--{name}", value))]
        with self._lock(supervisor.ALIVE, fcntl.LOCK_EX) as alive, self._log.open("ab") as log:
            watch = [self._folder, self.socket, alive.fileno(), _LINGER_SECONDS]
            subprocess.run(
                [sys.executable, "-I", "-S", supervisor.__file__, *map(str, watch), *command],
                cwd=self._folder,
                env=os.environ | {"LC_ALL": "C"},  # newer servers refuse to start in a locale that is not installed
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=[alive.fileno()],
                start_new_session=True,
                umask=0o077,
            )

    def _failure(self, program: Program | None = None) -> NoServer:
        log, writer = _text(self._log), _text(self._written_by)
        # The server's own advice for a file that it cannot read is to "fix" it, which would cut it short.
        if program and writer not in ("", program.release) and _UNREADABLE.search(log):
            return NoServer("store.other_server", written_by=writer, found=program.release)
        if _UNREADABLE.search(log):
            return NoServer("store.damaged", path=str(self._folder.parent / "backups"))
        return NoServer("store.would_not_start", detail=_LOG_PREFIX.sub("", log.rpartition("\n")[2]))


def _text(path: Path) -> str:
    return path.read_text(errors="replace").strip() if path.exists() else ""


def _make_private(folder: Path) -> None:
    folder.mkdir(mode=0o700, exist_ok=True)
    found = folder.lstat()
    if found.st_uid != os.getuid():  # a server run by another user, even root, would lock the owner out of the files
        raise NoServer("store.unwritable", path=str(folder))
    if stat.S_IMODE(found.st_mode) != 0o700:
        folder.chmod(0o700)


def _trim_torn_end(journal: Path) -> None:
    """The server drops a half-written command, unless it ends in its opening star or in a power cut's zeros."""
    with journal.open("r+b") as file:
        size = end = file.seek(0, os.SEEK_END)
        while end:
            start = file.seek(max(0, end - 4096))
            kept = file.read(end - start).rstrip(b"\0*")  # a whole command ends in a line break
            end = start + len(kept)
            if kept:
                break
        if end < size:
            file.truncate(end)

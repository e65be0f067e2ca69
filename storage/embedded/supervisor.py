"""Runs the server, and stops it once nobody can want it; a script that needs only the standard library.

It lives in a session of its own, so no signal meant for a command (Ctrl-C, Ctrl-Z, a killed process group) reaches
the server. Three file locks, which the kernel drops however their holder dies, say all there is to know.
"""

import contextlib
import fcntl
import os
import select
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

TURN = "turn.lock"  # held by whoever is joining, leaving, starting or stopping the server
USERS = "users.lock"  # shared by the processes that use the server
ALIVE = "alive.lock"  # held by the supervisor and the server, so that two servers never write one file
STARTED = "started"  # no lock: it exists once the present server has answered

_LOOK_SECONDS = 0.25
STOP_SECONDS = 10


@contextlib.contextmanager
def attempt(lock: Path) -> Iterator[bool]:
    """Hold the lock if nobody else does, and tell which."""
    with lock.open("rb") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            taken = False
        else:
            taken = True
        yield taken


def is_held(lock: Path) -> bool:
    with attempt(lock) as taken:
        return not taken


def _watch(server: subprocess.Popen[bytes], folder: Path, socket: Path, alive: int, ended: int, linger: float) -> None:
    """Return when the server has ended or has lost its folder or its socket."""
    last_used = time.monotonic()
    while server.poll() is None and os.path.samestat(os.fstat(alive), (folder / ALIVE).stat()):
        if (folder / STARTED).exists() and not socket.exists():  # swept out of /tmp: nobody can connect
            return
        with attempt(folder / TURN) as my_turn:
            if not my_turn or is_held(folder / USERS):
                last_used = time.monotonic()
            elif time.monotonic() - last_used > linger:
                _stop(server)  # within the turn, so that nobody joins a server that is leaving
        select.select([ended], [], [], _LOOK_SECONDS)


def _stop(server: subprocess.Popen[bytes]) -> None:
    server.terminate()
    with contextlib.suppress(subprocess.TimeoutExpired):
        server.wait(STOP_SECONDS)
    server.kill()  # loses nothing: every acknowledged write is on disk
    server.wait()


def _keep(folder: Path, socket: Path, alive: int, linger: float, command: list[str]) -> None:
    ended, lifeline = os.pipe()  # reads as closed the moment the server is gone
    server = subprocess.Popen(command, pass_fds=[alive, lifeline])
    os.close(lifeline)
    try:
        with contextlib.suppress(FileNotFoundError):
            _watch(server, folder, socket, alive, ended, linger)
    finally:
        _stop(server)
        if socket.parent != folder:
            with contextlib.suppress(OSError):
                socket.parent.rmdir()


if __name__ == "__main__" and os.fork() == 0:  # the parent exits, so the starter has no child to wait for
    _keep(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4]), sys.argv[5:])

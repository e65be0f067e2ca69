"""The server programs that can be had on this machine."""

import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from kitchen.value import Refusal

_OLDEST_MAJOR = 7  # an older server would not see the data's folder, and would start empty
_INSTALL_SECONDS = 600


class NoServer(Refusal):
    """The embedded store cannot run."""


class Program(NamedTuple):
    path: str
    release: str  # "Valkey 9.1.0"


def programs(data_dir: Path, on_install: Callable[[], None]) -> Iterator[Program]:
    """Those on PATH, then the folder's own, which is installed if there is no other."""
    own = data_dir / "valkey"
    own_path = str(own / "bin" / "valkey-server")
    found = False
    for name in ("valkey-server", "redis-server", own_path):
        if program := _usable(name):
            found = True
            yield program
    if not found:
        on_install()
        _install(own)
        if not (program := _usable(own_path)):
            raise NoServer("store.no_server")
        yield program


def _usable(name: str) -> Program | None:
    if not (found := shutil.which(name)):
        return None
    path = str(Path(found).absolute())
    try:
        banner = subprocess.run([path, "--version"], stdin=subprocess.DEVNULL, capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    match = re.search(r"(\w+) (?:server )?v=((\d+)\S*)", banner.decode(errors="replace"))
    return Program(path, f"{match[1]} {match[2]}") if match and int(match[3]) >= _OLDEST_MAJOR else None


def _install(prefix: Path) -> None:
    # Built aside and moved in whole, so that an interrupted download is never taken for a server.
    with tempfile.TemporaryDirectory(prefix="download-", dir=prefix.parent) as scratch:
        built = Path(scratch, "prefix")
        command = [sys.executable, "-P", str(Path(__file__).with_name("download.py")), str(built), scratch]
        with (prefix.parent / "install.log").open("wb") as log:
            try:
                subprocess.run(
                    command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, timeout=_INSTALL_SECONDS, check=True
                )
            except (OSError, subprocess.SubprocessError) as error:
                raise NoServer("store.no_server") from error
        shutil.rmtree(prefix, ignore_errors=True)
        built.rename(prefix)

"""A private Redis or Valkey server for a data folder, shared by every command that uses the folder."""

import sys
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote

from storage.embedded.programs import NoServer

__all__ = ["NoServer", "ensure_server", "has_store", "release"]


def has_store(data_dir: Path) -> bool:
    """Whether a server has ever run in the folder. Creates nothing."""
    try:
        return (data_dir / "store").is_dir()
    except OSError:  # it may be there, and opening it will say what is wrong
        return True


def ensure_server(data_dir: Path, on_install: Callable[[], None], damaged_to: Path | None = None) -> str:
    """Find or start the folder's server and hold it until `release` or exit; its URL is the same every time.

    With `damaged_to`, a journal that no server can load is moved there, and the server starts empty.
    """
    if sys.platform == "win32":
        raise NoServer("store.no_server")
    from storage.embedded.server import Server  # needs fcntl, which Windows lacks

    try:
        server = Server(data_dir)
        server.join(on_install, damaged_to)
    except OSError as error:
        raise NoServer("store.unwritable", path=str(error.filename or data_dir)) from error
    return f"unix://{quote(str(server.socket))}"


def release(data_dir: Path) -> None:
    """Let go of the folder's server, and stop it unless another process holds it."""
    if sys.platform != "win32":
        from storage.embedded.server import Server

        Server(data_dir).leave()

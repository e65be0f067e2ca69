"""Zip and gzip, unpacked in memory and never past a limit."""

import gzip
import io
import lzma
import zipfile
import zlib
from pathlib import PurePosixPath

from kitchen.importers.limits import MEGABYTE, MOST_MEMBERS, MOST_UNPACKED_BYTES, check_size
from kitchen.value import Refusal

_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError, OverflowError)
# The standard library unpacks the other methods without a bound.
_BOUNDED = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)


def is_zip(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def is_gzip(content: bytes) -> bool:
    return content.startswith(b"\x1f\x8b")


class Allowance:
    """The bytes that one upload may still unpack to. Archives inside an archive share it."""

    def __init__(self) -> None:
        self.left = MOST_UNPACKED_BYTES

    def spend(self, size: int) -> None:
        self.left -= size
        if self.left < 0:
            raise Refusal("file.unpacks_too_big", most=MOST_UNPACKED_BYTES // MEGABYTE)


class Archive:
    """A zip whose members are unpacked only when they are read, so that its photos cost nothing."""

    def __init__(self, content: bytes, allowance: Allowance | None = None) -> None:
        check_size(len(content))
        self.allowance = allowance or Allowance()
        # Counted before the directory is parsed, which costs an object for each entry.
        if content.count(b"PK\x01\x02") > MOST_MEMBERS:
            raise Refusal("file.too_many_members", most=MOST_MEMBERS)
        try:
            self._zip = zipfile.ZipFile(io.BytesIO(content))
        except _DAMAGE:
            raise Refusal("file.bad_archive") from None

    def names(self) -> list[str]:
        """The files, without folders and what macOS adds."""
        return [name for name in self._zip.namelist() if not name.endswith("/") and not _is_litter(name)]

    def read(self, name: str) -> bytes:
        member = self._zip.getinfo(name)
        if member.flag_bits & 1:
            raise Refusal("file.locked")
        if member.compress_type not in _BOUNDED:
            raise Refusal("file.bad_archive")
        self.allowance.spend(member.file_size)
        try:
            with self._zip.open(member) as stream:
                return stream.read(member.file_size + 1)
        except _DAMAGE:
            raise Refusal("file.bad_archive") from None


def gunzip(content: bytes, allowance: Allowance | None = None) -> bytes:
    allowance = allowance or Allowance()
    parts = []
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(content)) as stream:
            while part := stream.read(MEGABYTE):
                allowance.spend(len(part))
                parts.append(part)
    except _DAMAGE:
        raise Refusal("file.bad_archive") from None
    return b"".join(parts)


def _is_litter(name: str) -> bool:
    return name.startswith("__MACOSX/") or PurePosixPath(name).name.startswith(("._", ".DS_Store"))

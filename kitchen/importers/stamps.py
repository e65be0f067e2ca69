"""The codes in the spreadsheet that Ubaldo writes, which say where a sheet and each of its rows come from."""

import hashlib
import re
from collections.abc import Iterable
from typing import Self

from kitchen.value import Value

# A letter comes first, so that no spreadsheet takes it for a number or a date. In the header it follows a word.
_CODE = re.compile(r"(?:\w+ )?u([0-9a-f]{6})-(\d{1,9})(?:-([0-9a-f]{12}))?", re.IGNORECASE)


class Stamp(Value):
    home: str
    place: int  # how many entries the ledger had

    @classmethod
    def of(cls, home_id: str, place: int) -> Self:
        return cls(home=hashlib.blake2s(home_id.encode(), digest_size=3).hexdigest(), place=place)

    def code(self, lot_id: str = "") -> str:
        return f"u{self.home}-{self.place}-{lot_id}".rstrip("-")


def find_stamp(rows: Iterable[Iterable[object]]) -> tuple[Stamp, int] | None:
    """The first stamp, and its column."""
    for cells in rows:
        for index, cell in enumerate(cells):
            if isinstance(cell, str) and (found := _CODE.fullmatch(cell)):
                return Stamp(home=found[1].lower(), place=int(found[2])), index
    return None


def lot_coded(cell: str) -> str:
    """The lot's id, or nothing."""
    return (found[3] or "").lower() if (found := _CODE.fullmatch(cell)) else ""

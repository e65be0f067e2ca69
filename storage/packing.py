"""Records that are kept for years, deflated one by one against what they all have in common."""

import zlib
from base64 import b64decode, b64encode
from typing import TypeVar

from kitchen.value import Value

V = TypeVar("V", bound=Value)

_RAW = -15  # no header and no checksum
# Part of the stored format: with any other bytes here, what is stored cannot be read.
_COMMON = (
    b" about would could should there their what when where which with have from this that they your you just because"
    b" tonight tomorrow yesterday week dinner something nothing really and the for are not but was will like make"
    b" della delle degli nella sulla quello quella questo questa anche sempre quando perch\xc3\xa9 ancora adesso"
    b" allora stasera domani ieri oggi settimana qualcosa niente tutto tutti molto come cosa sono siamo abbiamo fatto"
    b" fare mangiare comprato cucina cena casa prima dopo senza"
    b" con per che non una un di il la le si ti mi \xc3\xa8 Ubaldo, "
    b'"undoes":"undone"wasted"moved"counted"cooked"used"note":"spot":"frozen":"thawed":"opened":"unit_price":"own:'
    b'"container""piece""freezer"},"unit":"ml"},"place":"cupboard","use_by":true}},{"before":{"id":"'
    b'"text":"answer":"}}],"message":"-100{"id":"","at":"2027-01-01T18:00:00Z","person":"","name":"",'
    b'"reason":"bought","moves":[{"after":{"id":"","food":"","quantity":{"amount":"500","unit":"g"},'
    b'"place":"fridge","bought":"2026-12-10","expires":"2026-11-20","estimated":true},"after":{"id":"'
)


def pack(value: Value) -> str:
    deflater = zlib.compressobj(9, wbits=_RAW, memLevel=4, zdict=_COMMON)
    return b64encode(
        deflater.compress(value.model_dump_json(exclude_defaults=True).encode()) + deflater.flush()
    ).decode()


def unpack(kind: type[V], stored: str) -> V:
    """Also takes plain JSON, as format 1 stored it."""
    if stored.startswith("{"):
        return kind.model_validate_json(stored)
    return kind.model_validate_json(zlib.decompressobj(_RAW, _COMMON).decompress(b64decode(stored)))

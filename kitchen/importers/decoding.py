"""Text from bytes, in whichever encoding an editor or a spreadsheet saved it."""

import re
import unicodedata

from kitchen.importers.limits import check_size
from kitchen.value import Refusal

# After a byte order mark, the first that fits: Excel's "CSV UTF-8", "CSV" and "CSV (Macintosh)".
# A statistical detector does worse on small files: it takes the UTF-8 of "€3,00" for Windows text.
_ENCODINGS = ("utf-8", "cp1252", "mac_roman")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCED = re.compile(r"\s*+```\w*\n(.*)\n```\s*+", re.DOTALL)  # as copied from a chat
_SAMPLE = 65_536


def decode(content: bytes) -> str:
    """With composed accents and "\\n" for every line end. Refuses what is empty, too big or not text."""
    from bs4 import UnicodeDammit

    check_size(len(content))
    decoded = UnicodeDammit(content, user_encodings=_ENCODINGS).unicode_markup or ""
    text = _TERMINAL_COLOUR.sub("", decoded).replace("\ufeff", "").replace("\x00", "")
    if not text.strip():
        raise Refusal("file.empty")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise Refusal("file.not_text")
    text = _CONTROL.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCED.fullmatch(text)
    return unicodedata.normalize("NFC", fenced[1] if fenced else text)

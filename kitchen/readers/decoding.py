"""Text from bytes, in whichever encoding an editor or a spreadsheet saved it."""

import codecs
import re
import unicodedata
from contextlib import suppress

from kitchen.readers.limits import check_size
from kitchen.value import Refusal

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# Excel's "CSV", "CSV (Macintosh)" and "CSV (MS-DOS)".
_CODE_PAGES = ("cp1252", "mac_roman", "cp850")
_LIKELY = re.compile(r"(?<=[A-Za-z])[àèéìòù](?![A-Z])|(?<=[A-Z])[ÀÈÉÌÒÙ](?![a-z])|(?<=[a-z])[’ñçûîôêäöü][a-z]|[€£½¼¾°]")
_ENCODED_TWICE = re.compile("[ÂÃ][\x80-\xbf€ˆ‰Œ’™]|â€.")
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f\x7f]")
_TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]{0,20}m")
_FENCED = re.compile(r"\s*+```\w*\n(.*)\n```\s*+", re.DOTALL)  # as copied from a chat
_SAMPLE = 65_536


def decode(content: bytes) -> str:
    """With composed accents and "\\n" for every line end. Refuses what is empty, too big or not text."""
    check_size(len(content))
    text = _TERMINAL_COLOUR.sub("", _text(content)).replace("\ufeff", "").replace("\x00", "")
    if not text.strip():
        raise Refusal("file.empty")
    sample = text[:_SAMPLE]
    if len(_CONTROL.findall(sample)) > 1 + len(sample) // 50:
        raise Refusal("file.not_text")
    text = _CONTROL.sub("", text).replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    fenced = _FENCED.fullmatch(text)
    return unicodedata.normalize("NFC", fenced[1] if fenced else text)


def _text(content: bytes) -> str:
    if wide := _wide_encoding(content):
        return content.decode(wide, errors="replace")
    try:
        return content.decode() if content.isascii() else _ENCODED_TWICE.sub(_repaired, content.decode())
    except UnicodeDecodeError:
        pass
    sample = content[:_SAMPLE]
    page = max(_CODE_PAGES, key=lambda page: len(_LIKELY.findall(sample.decode(page, errors="replace"))))
    # A file that two programs wrote to has lines in both encodings.
    return _ENCODED_TWICE.sub(_repaired, content.removeprefix(codecs.BOM_UTF8).decode(page, errors="replace"))


def _wide_encoding(content: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:_SAMPLE:2], content[1:_SAMPLE:2]
    if odd.count(0) * 2 > len(odd) and not even.count(0):
        return "utf-16-le"
    return "utf-16-be" if even.count(0) * 2 > len(even) and not odd.count(0) else None


def _repaired(garbled: re.Match[str]) -> str:
    """UTF-8 that a spreadsheet opened as Windows text and saved again."""
    with suppress(UnicodeError):
        return garbled[0].encode("cp1252").decode("utf-8")
    return garbled[0]

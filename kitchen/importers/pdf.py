"""A PDF as its text and as pictures of its pages, which any model with eyes can read."""

from typing import NamedTuple

from kitchen.importers.limits import MOST_PAGES, check_size
from kitchen.importers.pictures import as_jpeg
from kitchen.value import Refusal

_PIXELS_A_PAGE = 3_000_000
_LONGEST_SIDE = 16_000
_MOST_CHARACTERS_A_PAGE = 50_000


class Pages(NamedTuple):
    text: str  # empty for a scan
    pictures: list[bytes]


def is_pdf(content: bytes) -> bool:
    return content[:1024].lstrip().startswith(b"%PDF-")


def read_pdf(content: bytes) -> Pages:
    import pypdfium2

    check_size(len(content))
    texts, pictures = [], []
    try:
        with pypdfium2.PdfDocument(content) as document:
            if len(document) > MOST_PAGES:
                raise Refusal("file.too_many_pages", most=MOST_PAGES)
            for page in document:
                width, height = page.get_size()
                scale = min((_PIXELS_A_PAGE / (width * height)) ** 0.5, _LONGEST_SIDE / max(width, height))
                pictures.append(as_jpeg(page.render(scale=scale).to_pil().convert("RGB")))
                texts.append(page.get_textpage().get_text_bounded()[:_MOST_CHARACTERS_A_PAGE])
    except (pypdfium2.PdfiumError, ValueError, ZeroDivisionError) as error:
        raise Refusal("file.locked" if "password" in str(error).lower() else "file.bad_pdf") from None
    return Pages("\n".join(line for text in texts for line in text.splitlines()), pictures)

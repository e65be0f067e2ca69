"""How much a file may ask of Ubaldo. Each limit is well above what a household brings."""

from kitchen.value import Refusal

MEGABYTE = 2**20
MOST_BYTES = 20 * MEGABYTE  # what Telegram lets a bot download
MOST_UNPACKED_BYTES = 100 * MEGABYTE
MOST_MEMBERS = 10_000
MOST_DEPTH = 64
MOST_VALUES = 3_000_000  # in one JSON document: more than 20 MB of our own export holds
MOST_ROWS = 10_000
MOST_COLUMNS = 200
MOST_PIXELS = 110_000_000
MOST_PIXELS_UNSCALED = 30_000_000
MOST_PAGES = 10
MOST_AUDIO_MINUTES = 5


def check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise Refusal("file.too_big", most=MOST_BYTES // MEGABYTE)


def check_rows(count: int, *, slack: bool = False) -> None:
    """`slack` leaves room for titles and headers, while they cannot yet be told from food."""
    if count > MOST_ROWS + 200 * slack:
        raise Refusal("file.too_many_rows", most=MOST_ROWS)


def check_columns(count: int) -> None:
    if count > MOST_COLUMNS:
        raise Refusal("file.too_many_columns", most=MOST_COLUMNS)

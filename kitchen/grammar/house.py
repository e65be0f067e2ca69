"""Time zones, as people name them."""

from functools import cache
from zoneinfo import available_timezones

from kitchen.data import LANGUAGES, read_toml
from kitchen.lexicon.text import fold
from kitchen.lexicon.words import data


def read_zone(text: str) -> str | None:
    """A time zone by its name or its city: "Europe/London", "new york", "Londra", "eastern time"."""
    wanted = "_".join(fold(text).strip(" .!").split()).removesuffix("_zone").removesuffix("_time")
    within = (zone for name, zone in _cities().items() if wanted.endswith(f"_{name}"))  # Duluth, Minnesota
    wanted = (_cities().get(wanted) or next(within, wanted)).lower()
    return max((zone for zone in zones() if wanted in (zone.lower(), zone.lower().rpartition("/")[2])), default=None)


@cache
def zones() -> frozenset[str]:
    """Of places only: "EST" knows no summer time, and "Etc/GMT+1" is an hour behind Greenwich."""
    return frozenset(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/")) | {"UTC"}


@cache
def _cities() -> dict[str, str]:
    cities = {city: zone for language in LANGUAGES for city, zone in data(language, "regions")["zones"].items()}
    return cities | {place: zone for zone, places in read_toml("zones.toml").items() for place in places.split()}

"""Taking back one change to a stored value, where someone may have changed it again since."""

import json
from typing import Any

from kitchen.value import Value
from storage.redis.versioned_hash import REVERTING, VersionedHash

_ABSENT: Any = object()


class Overtaken(Exception):
    """The very part that was changed has been changed again."""


class Change(Value):
    """One value of a hash, as JSON. None is "not there"."""

    state: str
    map: str
    item: str
    before: str | None
    after: str | None


def revert(state: VersionedHash, change: Change) -> None:
    """Leave the value as if the change had never been made, or raise `Overtaken` and leave it alone."""
    texts = change.before, change.after, state.text(change.map, change.item)
    if texts[2] == change.after:
        text = change.before
    elif (map_field := REVERTING.get(change.map)) and map_field.revert:
        value = map_field.revert(*(text and map_field.adapter.validate_json(text) for text in texts))
        text = None if value is None else map_field.dump(value)
    else:
        merged = _merged(*(_ABSENT if text is None else json.loads(text) for text in texts))
        text = None if merged is _ABSENT else json.dumps(merged)
    state.set_text(change.map, change.item, text)


def _merged(before: Any, after: Any, now: Any) -> Any:
    if _plain(before) in (_plain(after), _plain(now)):
        return now
    if _plain(now) == _plain(after):
        return before
    if all(isinstance(value, dict) for value in (before, after, now)):
        parts = {key: _merged(*(one.get(key, _ABSENT) for one in (before, after, now))) for key in before | after | now}
        return {key: part for key, part in parts.items() if part is not _ABSENT}
    if all(isinstance(value, list) for value in (before, after, now)):
        return _merged_list(before, after, now)
    raise Overtaken


def _merged_list(before: list[Any], after: list[Any], now: list[Any]) -> list[Any]:
    """A record is not put back beside a newer one, which may have taken its day or its number."""
    added, removed = _without(after, before), _without(before, after)
    if any(isinstance(one, dict) for one in _without(now, after)) and (removed or _without(added, now)):
        raise Overtaken
    merged = _without(now, added)
    for one in _without(removed, merged):
        merged.insert(before.index(one), one)
    return merged


def _without(values: list[Any], others: list[Any]) -> list[Any]:
    unwanted = list(map(_plain, others))
    return [value for value in values if _plain(value) not in unwanted]


def _plain(value: Any) -> Any:
    """For comparing: each process writes a set of words in an order of its own."""
    if isinstance(value, dict):
        return {key: _plain(part) for key, part in value.items()}
    if isinstance(value, list):
        return sorted(value) if all(isinstance(part, str) for part in value) else list(map(_plain, value))
    return value

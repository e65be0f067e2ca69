"""One Redis hash with a version. It holds value fields (one value each) and map fields (values by id)."""

import json
from collections.abc import Callable, Iterator, Mapping, MutableMapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain
from operator import is_
from typing import Any, Generic, NamedTuple, TypeVar, overload

from pydantic import JsonValue, TypeAdapter

from kitchen.value import new_id

T = TypeVar("T")
Command = tuple[str | int | float | bytes, ...]

Revert = Callable[[T | None, T | None, T | None], T | None]

REVERTING: "dict[str, MapField[Any]]" = {}  # by name, since the journal stores only that
VERSION = "/version"
_FIELDS_A_COMMAND = 500  # Lua cannot unpack many thousands of arguments


class MapField(Generic[T]):
    """Immutable values of one type, by id.

    Undo takes back what an action did to them, unless they are not `journaled`: those only keep track of the
    conversation. Where a value has changed again since, `revert(before, after, now)` says what it becomes; without one,
    the parts that nobody has touched since are taken back.
    """

    def __init__(
        self,
        name: str,
        kind: type[T],
        *,
        journaled: bool = True,
        revert: Revert[T] | None = None,
        default: T | None = None,
    ) -> None:
        self.name, self._kind, self.journaled, self.revert, self.default = name, kind, journaled, revert, default
        if revert:
            assert REVERTING.setdefault(name, self) is self, f"two reverting fields are called {name}"

    @cached_property
    def adapter(self) -> TypeAdapter[T]:
        return TypeAdapter(self._kind)

    def dump(self, value: T) -> str:
        """Defaults are half of a value's JSON, and only an undo that merges it part by part needs them."""
        return self.adapter.dump_json(value, exclude_defaults=bool(self.revert) or not self.journaled).decode()


class LazyMapField(MapField[T]):
    """One that may hold thousands, of which a turn wants a few: each is parsed when it is asked for."""


class LazyMap(MutableMapping[str, T]):
    """One turn's view of a lazy map field."""

    def __init__(self, map_field: MapField[T], texts: dict[str, str], parsed: dict[str, T]) -> None:
        self._map, self._parsed = map_field, parsed
        self.held: dict[str, str | T] = dict(texts)  # a text is a value that this turn has not changed

    def __getitem__(self, item: str) -> T:
        if not isinstance(held := self.held[item], str):
            return held
        if item not in self._parsed:
            self._parsed[item] = self._map.adapter.validate_json(held)
        return self._parsed[item]

    def __setitem__(self, item: str, value: T) -> None:
        self.held[item] = value

    def __delitem__(self, item: str) -> None:
        del self.held[item]

    def __iter__(self) -> Iterator[str]:
        return iter(self.held)

    def __len__(self) -> int:
        return len(self.held)


class ValueField(Generic[T]):
    """One immutable value, and what it is until someone sets it."""

    def __init__(self, name: str, default: T, *, journaled: bool = True, revert: Revert[T] | None = None) -> None:
        self.name, self.default = name, default
        self.map = MapField(name, type(default), journaled=journaled, revert=revert, default=default)


@dataclass(slots=True)
class Contents:
    """A hash at one version, shared by every turn that reads it. A value field is a map whose one id is empty."""

    version: str = ""
    stored: dict[str, dict[str, str]] = field(default_factory=dict)
    parsed: dict[str, dict[str, Any]] = field(default_factory=dict)

    @classmethod
    def of(cls, fields: Mapping[str, str]) -> "Contents":
        contents = cls(fields.get(VERSION, ""))
        for name, text in fields.items():
            map_field, _, item = name.partition("/")
            if map_field:
                contents.stored.setdefault(map_field, {})[item] = text
        return contents

    def values(self, map_field: MapField[T]) -> dict[str, T]:
        if not (stored := self.stored.get(map_field.name)):
            return {}
        if len(self.parsed.get(map_field.name, ())) < len(stored):
            self.parsed[map_field.name] = {item: map_field.adapter.validate_json(text) for item, text in stored.items()}
        return self.parsed[map_field.name]

    def view(self, map_field: MapField[T]) -> MutableMapping[str, T]:
        """A copy to change."""
        if isinstance(map_field, LazyMapField):
            return LazyMap(map_field, self.stored.get(map_field.name, {}), self.parsed.setdefault(map_field.name, {}))
        return self.values(map_field).copy() if map_field.name in self.stored else {}

    def beside(self, name: str, view: Mapping[str, Any]) -> tuple[Mapping[str, Any], Mapping[str, Any]]:
        """What a view began with and what it holds now, to be compared by identity."""
        if type(view) is LazyMap:  # `isinstance` is slow for an abstract base class
            return self.stored.get(name, {}), view.held
        return self.parsed.get(name, {}), view

    def __len__(self) -> int:
        return 1 + sum(map(len, self.stored.values()))


class Snapshot(NamedTuple):
    """A hash at some point of a turn."""

    loaded: Contents
    contents: Contents
    emptied: bool = False
    held: Mapping[str, dict[str, Any]] = {}  # by map, for those that were in use


class VersionedHash:
    """One turn's view of a hash. What is changed in it is written when the work commits."""

    def __init__(self, key: str, contents: Contents) -> None:
        self.key, self.version = key, contents.version
        self.lifetime: int | None = None  # seconds from its last change
        self.journaled = True
        self._loaded = self._contents = contents
        self._emptied = False
        self.as_read = Snapshot(contents, contents)
        self._open: dict[str, tuple[MapField[Any], MutableMapping[str, Any]]] = {}

    @property
    def exists(self) -> bool:
        return bool(self.version)

    @overload
    def map(self, map_field: LazyMapField[T]) -> LazyMap[T]: ...  # type: ignore[overload-overlap]

    @overload
    def map(self, map_field: MapField[T]) -> dict[str, T]: ...

    def map(self, map_field: MapField[T]) -> MutableMapping[str, T]:
        """Put, replace and delete as you like."""
        if not (opened := self._open.get(map_field.name)):
            opened = self._open[map_field.name] = map_field, self._contents.view(map_field)
        return opened[1]

    def copy_of(self, map_field: MapField[T]) -> dict[str, T]:
        """For a caller that only reads. Unlike `map`, it adds nothing to what savepoints and the commit compare."""
        if opened := self._open.get(map_field.name):
            return dict(opened[1])
        return self._contents.values(map_field).copy() if map_field.name in self._contents.stored else {}

    def __getitem__(self, value_field: ValueField[T]) -> T:
        if value_field.name in self._open:
            values = self._open[value_field.name][1]
        elif value_field.name in self._contents.stored:
            values = self._contents.parsed.get(value_field.name) or self._contents.values(value_field.map)
        else:
            return value_field.default
        value: T = values.get("", value_field.default)
        return value

    def __setitem__(self, value_field: ValueField[T], value: T) -> None:
        if value is not (before := self[value_field]) and value != before:
            self.map(value_field.map)[""] = value

    def __delitem__(self, value_field: ValueField[T]) -> None:
        self.map(value_field.map).clear()

    def empty(self) -> None:
        """Delete everything in it."""
        for _, values in self._open.values():
            values.clear()
        self._loaded = self._contents = Contents()
        self._emptied = True

    def values_as_json(self) -> dict[str, JsonValue]:
        """Every value field as JSON, for a reader that does not know their types."""
        stored = self._now().stored
        return {name: json.loads(items[""]) for name, items in stored.items() if "" in items}

    def set_from_json(self, name: str, value: JsonValue) -> None:
        """Set a value field from JSON, for a writer that does not know its type."""
        now = self._now()
        now.stored[name] = {"": json.dumps(value)}
        now.parsed.pop(name, None)
        self._open.pop(name, None)
        self._contents = now

    @property
    def is_emptied(self) -> bool:
        return self._emptied

    def text(self, name: str, item: str) -> str | None:
        """One value as JSON, for a reader that does not know its type."""
        if name not in self._open:
            return self._contents.stored.get(name, {}).get(item)
        map_field, view = self._open[name]
        return _text(map_field, view.get(item))

    def set_text(self, name: str, item: str, text: str | None) -> None:
        """Put or delete one value, for a writer that does not know its type."""
        if name in self._open:
            map_field, view = self._open[name]
            if text is None:
                view.pop(item, None)
            else:
                view[item] = map_field.adapter.validate_json(text)
            return
        old = self._contents
        items = {key: kept for key, kept in (old.stored.get(name, {}) | {item: text}).items() if kept is not None}
        parsed = {other: values for other, values in old.parsed.items() if other != name}
        self._contents = Contents(old.version, old.stored | {name: items}, parsed)

    def snapshot(self) -> Snapshot:
        if not self._open and self._contents is self.as_read.contents:
            return self.as_read
        held = {name: dict(_held(view)) for name, _, view in self._in_use()}
        return Snapshot(self._loaded, self._contents, self._emptied, held)

    def roll_back(self, to: Snapshot) -> None:
        """In place, so that whoever holds one of its maps sees the earlier values."""
        self._loaded, self._contents, self._emptied = to.loaded, to.contents, to.emptied
        for name, (map_field, view) in self._open.items():
            _held(view).clear()
            _held(view).update(to.held[name] if name in to.held else _held(to.contents.view(map_field)))

    def changed_since(self, then: Snapshot) -> Iterator[tuple[str, str, str | None, str | None]]:
        """The map, id, and JSON before and after of each journaled value that is not what it was."""
        for name, (map_field, view) in self._open.items() if self.journaled else ():
            if not (view or name in then.held or name in then.contents.stored):
                continue
            if map_field.journaled:
                old, new = then.held[name] if name in then.held else _held(then.contents.view(map_field)), _held(view)
                for item in old.keys() | new.keys():
                    before, after = old.get(item, map_field.default), new.get(item, map_field.default)
                    if before is not after and before != after:
                        yield name, item, _text(map_field, before), _text(map_field, new.get(item))

    def changes(self) -> tuple[list[Command], Contents]:
        """The commands that write what has changed, and the contents after them."""
        if self._contents is self._loaded and not (self._emptied or (self._open and self._is_touched())):
            return [], self._loaded
        after = self._now()
        put: list[tuple[str, str]] = []
        gone: list[str] = []
        for name, new in after.stored.items():
            old = self._loaded.stored.get(name, {})
            if old is not new:
                put += [(f"{name}/{item}", text) for item, text in new.items() if old.get(item) is not text]
                gone += [f"{name}/{item}" for item in old.keys() - new.keys()]
        if not (put or gone):
            return ([("DEL", self.key)] if self._emptied else []), self._loaded
        after.version = new_id()  # never a counter: after a restore or a failover, a number would come round again
        commands: list[Command] = [("DEL", self.key)] if self._emptied else []
        commands += [("HSET", self.key, *chain(*some)) for some in _batches([*put, (VERSION, after.version)])]
        commands += [("HDEL", self.key, *some) for some in _batches(gone)]
        return commands + ([("EXPIRE", self.key, self.lifetime)] if self.lifetime else []), after

    def _in_use(self) -> list[tuple[str, MapField[Any], MutableMapping[str, Any]]]:
        """The open maps, but for the many that were empty and still are."""
        stored = self._contents.stored
        return [(name, map_field, view) for name, (map_field, view) in self._open.items() if name in stored or view]

    def _is_touched(self) -> bool:
        """Most hashes of a turn are only read, and this is cheaper than listing their changes."""
        for name, _, view in self._in_use():
            old, values = self._contents.beside(name, view)
            if list(values) != list(old) or not all(map(is_, values.values(), old.values())):
                return True
        return False

    def _now(self) -> Contents:
        before = self._contents
        after = Contents(before.version, dict(before.stored), dict(before.parsed))
        for name, map_field, view in self._in_use():
            (old, values), texts = before.beside(name, view), before.stored.get(name, {})
            changed = {item: view[item] for item, value in values.items() if item not in old or old[item] is not value}
            if changed or len(values) != len(texts):
                written = {item: map_field.dump(value) for item, value in changed.items()}
                parsed = before.parsed.get(name, {}) | changed
                after.stored[name] = {item: written.get(item) or texts[item] for item in values}
                after.parsed[name] = {item: parsed[item] for item in values if item in parsed}
        return after


def _held(view: MutableMapping[str, Any]) -> MutableMapping[str, Any]:
    return view.held if type(view) is LazyMap else view


def _text(map_field: MapField[Any], value: object) -> str | None:
    if value is None or (isinstance(map_field, LazyMapField) and isinstance(value, str)):
        return value
    return map_field.dump(value)


def _batches(items: list[T]) -> Iterator[list[T]]:
    return (items[start : start + _FIELDS_A_COMMAND] for start in range(0, len(items), _FIELDS_A_COMMAND))

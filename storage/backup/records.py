"""From the store to records and back, each in one step."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, model_validator

from storage.redis.keys import PREFIX, key
from storage.redis.store import Store

# Leases, pacing and the like belong to the processes that were running.
_PASSING = re.compile(rf"{PREFIX}((alarm|baton|daily|probe)(:|$)|(in|out)box:.*:(holders$|pace|tries:))")
# What a store holds after a bot has started and nobody has come in.
_BLANK = frozenset({key("format"), key("ownership")})
_A_COMMAND = 1000

Row = Annotated[list[str], Field(min_length=1)]


class Record(BaseModel):
    """One key. A row is a value, a member, a field and its value, a score and its member, or a stream's entry."""

    key: str = Field(pattern=f"^{PREFIX}")
    type: Literal["string", "hash", "set", "list", "zset", "stream"]
    expires_in_ms: int | None = Field(default=None, gt=0, lt=2**53)
    rows: list[Row]

    @model_validator(mode="after")
    def _can_be_written(self) -> Self:
        """Redis does not roll back, so whatever it would refuse is refused here."""
        widths = {len(row) for row in self.rows}
        if self.type == "stream":
            ids = [tuple(map(int, row[0].split("-"))) for row in self.rows]
            sound = all(width % 2 and width > 1 for width in widths) and ids == sorted(set(ids))
        else:
            sound = widths == {2 if self.type in ("hash", "zset") else 1}
        if not sound or (self.type == "zset" and any(float(score) != float(score) for score, _ in self.rows)):
            raise ValueError("rows that do not fit the type")
        return self

    def commands(self) -> Iterator[tuple[str | int, ...]]:
        verb = {"string": "SET", "hash": "HSET", "set": "SADD", "list": "RPUSH", "zset": "ZADD", "stream": "XADD"}[
            self.type
        ]
        step = 1 if self.type == "stream" else _A_COMMAND
        for start in range(0, len(self.rows), step):
            yield verb, self.key, *chain(*self.rows[start : start + step])
        if self.expires_in_ms:
            yield "PEXPIRE", self.key, self.expires_in_ms


async def snapshot(store: Store) -> list[Record]:
    """The server answers nobody else meanwhile; updates wait, and none is lost."""
    script = Path(__file__).with_name("snapshot.lua").read_text(encoding="utf-8")
    found: Any = await store.redis.eval(script, 0, f"{PREFIX}*")
    return [
        Record.model_construct(key=name, type=kind, expires_in_ms=ms if ms > 0 else None, rows=_rows(kind, value))
        for name, kind, ms, value in sorted(found)
        if ms and not _PASSING.match(name)
    ]


async def is_blank(store: Store) -> bool:
    async for name in store.redis.scan_iter(f"{PREFIX}*", count=1000):
        if name not in _BLANK and not _PASSING.match(name) and not re.match(f"{PREFIX}(in|out)box:", name):
            return False
    return True


async def is_served(store: Store) -> bool:
    """Whether a worker is running: each subscribes to the inbox's channel."""
    return bool(await store.redis.pubsub_channels(f"{key('inbox')}*"))


async def replace_all(store: Store, records: Sequence[Record]) -> None:
    """One transaction. Keys that are not Ubaldo's are left alone."""
    async with store.redis.pipeline(transaction=True) as transaction:
        async for name in store.redis.scan_iter(f"{PREFIX}*", count=1000):
            transaction.unlink(name)
        for command in chain.from_iterable(record.commands() for record in records):
            transaction.execute_command(*command)
        await transaction.execute()


def _rows(kind: str, value: Any) -> list[list[str]]:
    match kind:
        case "string":
            return [[value]]
        case "hash":
            return sorted(map(list, zip(value[::2], value[1::2], strict=True)))
        case "zset":
            return [[str(score), member] for member, score in zip(value[::2], value[1::2], strict=True)]
        case "stream":
            return [[entry, *fields] for entry, fields in value]
    return [[member] for member in value]

"""One update's budget of model calls, its deadline, and what has been answered so far."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, TypeVar

from storage.request_context import current_request

T = TypeVar("T")

MOST_CALLS = 6


class Trouble(StrEnum):
    """Why the model gave no answer."""

    NO_MODEL = "no_model"
    KEY = "key"  # refused, or not served in this country or without billing
    RETIRED = "retired"
    QUOTA = "quota"  # the provider's, or prepaid credit
    RATIONED = "rationed"  # our own
    SLOW = "slow"
    DOWN = "down"
    REJECTED = "rejected"  # the provider did not accept the request
    EMPTY = "empty"  # blocked, cut off or blank
    GAVE_UP = "gave_up"  # the turn's calls are spent


class NoAnswer(Exception):
    def __init__(self, trouble: Trouble) -> None:
        super().__init__(trouble)
        self.trouble = trouble


@dataclass(frozen=True, slots=True)
class ModelWanted:
    """Notice: the model is about to be asked. A listener may raise `NoAnswer`."""


@dataclass(frozen=True, slots=True)
class ModelUsed:
    """Notice: a call has ended. One that is `replayed` was made in an attempt that did not commit."""

    role: str
    seconds: float
    tokens_in: int = 0
    tokens_out: int = 0
    trouble: Trouble | None = None
    replayed: bool = False
    reason: str = field(default="", repr=False)  # the provider's words; they may quote a message or a key


class CallBudget:
    """After a conflict the turn is done again, and gets the same answers without the model being asked twice."""

    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._deadline: float | None = None
        self._answers: list[tuple[ModelUsed, Any]] = []
        self._replay: deque[tuple[ModelUsed, Any]] | None = None
        self._unfinished = False
        self.calls_left = MOST_CALLS

    def rewind(self, *, unfinished: bool = False) -> None:
        """An attempt that was cut short, rather than in conflict, may go on asking once its answers run out."""
        self._unfinished = unfinished
        self._deadline = None if unfinished else self._deadline
        self._replay = deque(self._answers) if self._answers else None
        self.calls_left = MOST_CALLS

    async def call(self, role: str, ask: Callable[[float], Awaitable[tuple[ModelUsed, T]]]) -> T:
        """`ask` is given the seconds that are left, and reports a failure in its `ModelUsed`."""
        if self.calls_left <= 0:
            raise NoAnswer(Trouble.GAVE_UP)
        self.calls_left -= 1
        answer: T
        if self._replay is None or (self._unfinished and not self._replay):
            self._deadline = self._deadline or time.monotonic() + self._seconds
            used, answer = await ask(self._deadline - time.monotonic())
            self._answers.append((replace(used, replayed=True), answer))
        elif self._replay and self._replay[0][0].role == role:
            used, answer = self._replay.popleft()
        else:
            raise NoAnswer(Trouble.GAVE_UP)
        await current_request.get().announce(used)
        if used.trouble:
            raise NoAnswer(used.trouble)
        return answer


current_budget: ContextVar[CallBudget] = ContextVar("budget")

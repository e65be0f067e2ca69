"""Which of two installations with one token gives way, so that a household is not split between two stores."""

import math

LISTEN_SECONDS = 0.5  # long enough for a rival to answer the first poll
DOUBT_SECONDS = 3.0
_NEW_SECONDS = 90  # longer than a rival with a webhook takes to set it again


class Rivalry:
    """Telegram ends a poll with a conflict when another begins, so both sides meet conflicts.

    A new process holds out for as long as it had polled before the dispute, so the later of two stops first. One that
    is no longer new never stops, and nobody does for a single conflict, which may follow any takeover.
    """

    def __init__(self, now: float) -> None:
        """`now` is the time of the first poll."""
        self._started, self._dispute_began, self._last = now, now, -math.inf
        self.conflicts = 0  # since the last long calm
        self.doubt_until = now + LISTEN_SECONDS  # until then, updates may be another's and are left with Telegram

    def must_give_way(self, now: float) -> bool:
        """Count a conflict."""
        calm, self._last = now - self._last, now
        self.conflicts = 1 if calm > _NEW_SECONDS else self.conflicts + 1
        if calm > DOUBT_SECONDS:  # a rival that is restarted again and again must not wear this one down
            self._dispute_began = now
        undisturbed = self._dispute_began - self._started
        # Only the newcomer holds back. If both did, the waiting updates would end every poll before it met a conflict.
        if undisturbed < 2 * LISTEN_SECONDS:
            self.doubt_until = now + DOUBT_SECONDS
        return undisturbed < _NEW_SECONDS and now - self._dispute_began > undisturbed

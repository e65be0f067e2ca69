"""A point in a turn, to go back to after a refusal or to list what has changed since."""

from storage.redis.reverting import Change
from storage.visit import Timer, Visit


class Savepoint:
    def __init__(self, visit: Visit) -> None:
        self._visit, self._home, self._session = visit, visit.home, (visit.session, visit.session_id)
        self._drawers = {drawer.key: drawer.snapshot() for drawer in visit.work.opened}
        self._commands, self._timers, self._entries = (
            len(visit.work.commands),
            len(visit.timers),
            len(visit.home.signed),
        )

    def roll_back(self) -> None:
        visit = self._visit
        for drawer in visit.work.opened:
            drawer.roll_back(self._drawers.get(drawer.key, drawer.as_read))
        del visit.work.commands[self._commands :], visit.timers[self._timers :], self._home.signed[self._entries :]
        self._home.read_the_pantry_again()
        visit.home, (visit.session, visit.session_id) = self._home, self._session

    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(drawer=drawer.key, shelf=shelf, item=item, before=before, after=after)
            for drawer in self._visit.work.opened
            for shelf, item, before, after in drawer.changed_since(self._drawers.get(drawer.key, drawer.as_read))
        )

    def entries(self) -> tuple[str, ...]:
        """Of the ledger."""
        return tuple(entry.id for entry in self._home.signed[self._entries :])

    async def timers(self) -> tuple[tuple[Timer, Timer], ...]:
        """Each that was set or cancelled, as it was and as it is."""
        visit = self._visit
        touched = {(timer.chat, timer.alarm): timer for timer in visit.timers[self._timers :]}
        return tuple([(await visit.timer(*which, upto=self._timers), timer) for which, timer in touched.items()])

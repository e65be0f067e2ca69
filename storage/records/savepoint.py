"""A point in a turn, to go back to after a refusal or to list what has changed since."""

from storage.redis.reverting import Change
from storage.request_context import RequestContext, Timer


class Savepoint:
    def __init__(self, request: RequestContext) -> None:
        self._request, self._home, self._session = request, request.home, (request.session, request.session_id)
        self._hashes = {state.key: state.snapshot() for state in request.work.opened}
        self._commands, self._timers, self._entries = (
            len(request.work.commands),
            len(request.timers),
            len(request.home.signed),
        )

    def roll_back(self) -> None:
        request = self._request
        for state in request.work.opened:
            state.roll_back(self._hashes.get(state.key, state.as_read))
        del request.work.commands[self._commands :], request.timers[self._timers :], self._home.signed[self._entries :]
        self._home.read_the_pantry_again()
        request.home, (request.session, request.session_id) = self._home, self._session

    def changes(self) -> tuple[Change, ...]:
        return tuple(
            Change(state=state.key, map=name, item=item, before=before, after=after)
            for state in self._request.work.opened
            for name, item, before, after in state.changed_since(self._hashes.get(state.key, state.as_read))
        )

    def entries(self) -> tuple[str, ...]:
        """Of the ledger."""
        return tuple(entry.id for entry in self._home.signed[self._entries :])

    async def timers(self) -> tuple[tuple[Timer, Timer], ...]:
        """Each that was set or cancelled, as it was and as it is."""
        request = self._request
        touched = {(timer.chat, timer.alarm): timer for timer in request.timers[self._timers :]}
        return tuple([(await request.timer(*which, upto=self._timers), timer) for which, timer in touched.items()])

"""A transport that answers for Telegram inside the process, so it has nothing to open, close or wait for."""

from telegram.request import BaseRequest


class StandIn(BaseRequest):
    """A subclass gives `do_request`."""

    @property
    def read_timeout(self) -> None:
        return None

    async def initialize(self) -> None:
        pass

    async def shutdown(self) -> None:
        pass

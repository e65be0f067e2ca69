"""A web in memory: names are resolved by a table, and no socket is opened."""

import httpx
import pytest

from bot.web.links import Fetcher
from kitchen.value import Refusal

PUBLIC, ALSO_PUBLIC = "11.22.33.44", "2a00:1:2::3"


class Web(httpx.AsyncBaseTransport):
    def __init__(self, **hosts):
        self.hosts = {"ricette.test": [PUBLIC]} | {f"{name}.test": found for name, found in hosts.items()}
        self.pages, self.requests, self.down = {}, [], set()

    def serve(self, path, *chunks, status=200, **headers):
        self.pages[path] = status, {name.replace("_", "-"): value for name, value in headers.items()}, chunks

    async def resolve(self, host):
        if host not in self.hosts:
            raise OSError("no such host")
        return self.hosts[host]

    async def handle_async_request(self, request):
        if request.url.host in self.down:
            raise httpx.ConnectError("down")
        self.requests.append(request)
        status, headers, chunks = self.pages.get(request.url.path, (404, {}, ()))

        async def body():
            for chunk in chunks:
                yield chunk if isinstance(chunk, bytes) else await chunk()

        return httpx.Response(status, headers=headers, content=body())

    async def fetch(self, link, seconds=5):
        return await Fetcher(self.resolve, self, seconds).fetch(link)

    async def refusal(self, link, **options):
        with pytest.raises(Refusal) as refused:
            await self.fetch(link, **options)
        return refused.value.reason

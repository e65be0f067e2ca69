"""Fetching a page that someone linked, without letting the link reach anything private."""

import asyncio
import socket
import zlib
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from ipaddress import IPv6Address, ip_address, ip_network

import httpx

from kitchen.value import Refusal

MOST_MEGABYTES = 5
MOST_REDIRECTS = 5
SECONDS = 15

_PORTS = {"http": 80, "https": 443}
_GLOBAL_UNICAST = ip_network("2000::/3")
# Older Pythons call most of this block global.
_PROTOCOL_ASSIGNMENTS = ip_network("192.0.0.0/24")
_HEADERS = {
    "User-Agent": "Mozilla/5.0 (compatible; Ubaldo recipe import)",
    "Accept": "text/html,application/xhtml+xml,application/ld+json;q=0.9,*/*;q=0.5",
    "Accept-Encoding": "gzip",
    # Connections are pooled by address, and one that is kept would skip the next host's certificate.
    "Connection": "close",
}

Resolver = Callable[[str], Awaitable[Sequence[str]]]


@dataclass(frozen=True, slots=True)
class Page:
    address: str
    content: bytes


async def fetch(link: str) -> Page:
    async with httpx.AsyncHTTPTransport() as transport:
        return await Fetcher(_system_resolver, transport).fetch(link)


async def _system_resolver(host: str) -> list[str]:
    found = await asyncio.get_running_loop().getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return list(dict.fromkeys(str(address[0]) for *_, address in found))


@dataclass(frozen=True, slots=True)
class Fetcher:
    """Resolves each host once and connects to the address that it checked, so DNS cannot change its answer between."""

    resolve: Resolver
    transport: httpx.AsyncBaseTransport
    seconds: float = SECONDS

    async def fetch(self, link: str) -> Page:
        try:
            async with asyncio.timeout(self.seconds):
                return await self._follow(httpx.URL(link))
        except TimeoutError:
            raise Refusal("link.slow", seconds=SECONDS) from None
        except (httpx.InvalidURL, ValueError):
            raise Refusal("link.invalid") from None
        except (httpx.HTTPError, OSError, zlib.error):
            raise Refusal("link.unreachable") from None

    async def _follow(self, url: httpx.URL) -> Page:
        for _ in range(MOST_REDIRECTS + 1):
            response = await self._get(url)
            try:
                if response.has_redirect_location:
                    url = url.join(response.headers["Location"])
                elif response.is_success:
                    return Page(str(url), await _body(response))
                else:
                    raise Refusal("link.refused", status=response.status_code)
            finally:
                await response.aclose()
        raise Refusal("link.redirects", most=MOST_REDIRECTS)

    async def _get(self, url: httpx.URL) -> httpx.Response:
        if url.scheme not in _PORTS or not url.raw_host or url.userinfo:
            raise Refusal("link.invalid")
        if url.port not in (None, *_PORTS.values()):
            raise Refusal("link.private")
        host = url.raw_host.decode("ascii")
        addresses = [host] if _is_address(host) else await self.resolve(host)
        if not all(map(_is_public, addresses)):
            raise Refusal("link.private")
        for address in addresses:
            request = httpx.Request(
                "GET",
                url.copy_with(host=address),
                headers={"Host": url.netloc.decode("ascii"), **_HEADERS},
                # An address that never answers leaves time for the next.
                extensions={"sni_hostname": host, "timeout": {"connect": self.seconds / 3}},
            )
            try:
                return await self.transport.handle_async_request(request)
            except (httpx.ConnectError, httpx.ConnectTimeout):
                continue
        raise Refusal("link.unreachable")


async def _body(response: httpx.Response) -> bytes:
    """Unpacked here, a bounded piece at a time: httpx would unpack a whole bomb before it could be measured."""
    most = MOST_MEGABYTES * 2**20
    packed = "gzip" in response.headers.get("Content-Encoding", "").lower()
    unpacker = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    body, received = bytearray(), 0
    async for chunk in response.aiter_raw():
        received += len(chunk)
        body += unpacker.decompress(chunk, most + 1 - len(body)) if packed else chunk
        if max(received, len(body)) > most:
            raise Refusal("link.too_big", megabytes=MOST_MEGABYTES)
    return bytes(body)


def _is_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        # The forms that wrap an IPv4 address (mapped, NAT64, 6to4, Teredo) could wrap a private one.
        return address in _GLOBAL_UNICAST and address.is_global and not (address.sixtofour or address.teredo)
    return address.is_global and not address.is_multicast and address not in _PROTOCOL_ASSIGNMENTS

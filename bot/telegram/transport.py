"""python-telegram-bot's requests, sent through aiohttp, which costs less CPU than httpx."""

import io
import re
import ssl
import urllib.request
from contextvars import ContextVar
from functools import cache, lru_cache
from http import HTTPStatus
from typing import Any

import aiohttp
import certifi
from telegram.error import NetworkError, TimedOut
from telegram.request import BaseRequest, RequestData
from yarl import URL

_READ_SECONDS = 15.0
_WRITE_SECONDS = _CONNECT_SECONDS = _POOL_SECONDS = 5.0
_UPLOAD_SECONDS = 120.0
_CONNECTIONS = 256
_FORM = {"Content-Type": "application/x-www-form-urlencoded"}
_TOKEN = re.compile(rb"bot\d+(?::|%3A)[\w-]+", re.IGNORECASE)

# Where it is False, a send returns True, as the library allows.
wants_the_message: ContextVar[bool] = ContextVar("wants_the_message", default=True)


class AiohttpRequest(BaseRequest):
    """A pool of connections to the Bot API, whose errors never hold the URL, since the URL holds the token."""

    def __init__(self) -> None:
        self._session: aiohttp.ClientSession | None = None
        self._proxies: dict[tuple[str, str], str | None] = {}

    @property
    def read_timeout(self) -> float:
        return _READ_SECONDS

    async def initialize(self) -> None:
        if self._session is None:
            self._session = aiohttp.ClientSession(
                connector=aiohttp.TCPConnector(limit=_CONNECTIONS, ttl_dns_cache=60, ssl=_trusted()),
                cookie_jar=aiohttp.DummyCookieJar(),
                headers={"User-Agent": self.USER_AGENT},
            )

    async def shutdown(self) -> None:
        session, self._session = self._session, None
        if session is not None:
            await session.close()

    async def do_request(
        self,
        url: str,
        method: str,
        request_data: RequestData | None = None,
        read_timeout: Any = BaseRequest.DEFAULT_NONE,
        write_timeout: Any = BaseRequest.DEFAULT_NONE,
        connect_timeout: Any = BaseRequest.DEFAULT_NONE,
        pool_timeout: Any = BaseRequest.DEFAULT_NONE,
    ) -> tuple[int, bytes]:
        if self._session is None:
            raise NetworkError("The transport is not initialized")
        uploads = request_data is not None and request_data.contains_files
        timeout = _timeout(
            _given(read_timeout, _READ_SECONDS),
            # A download has no overall limit: it may take long, so long as bytes keep coming.
            None if method == "GET" else _given(write_timeout, _UPLOAD_SECONDS if uploads else _WRITE_SECONDS),
            _given(connect_timeout, _CONNECT_SECONDS),
            _given(pool_timeout, _POOL_SECONDS),
        )
        failure: NetworkError
        try:
            address = URL(url)
            async with self._session.request(
                method,
                address,
                data=_body(request_data) if request_data else None,
                headers=None if uploads or not request_data else _FORM,
                timeout=timeout,
                proxy=self._proxy(address),
                allow_redirects=False,
            ) as response:
                payload = await response.read()
        except TimeoutError:
            failure = TimedOut()
        except Exception as error:  # anything let through would be quoted whole by the library
            failure = NetworkError(_cause(error))
        else:
            if response.status != HTTPStatus.OK or (method == "POST" and not payload.startswith(b"{")):
                payload = _TOKEN.sub(b"bot<token>", payload)  # error pages quote the URL, and the library logs them
            return response.status, payload
        raise failure  # outside the handlers, so that the original is not even its context

    @staticmethod
    def parse_json_payload(payload: bytes) -> dict[str, Any]:
        """Telegram answers a send with the whole message, which is slow to make objects of. At most its id is read."""
        answer = BaseRequest.parse_json_payload(payload)
        match answer:
            case {"result": {"message_id": number, "date": date, "chat": {"id": chat, "type": kind}}}:
                sent = {"message_id": number, "date": date, "chat": {"id": chat, "type": kind}}
                return {"result": sent if wants_the_message.get() else True}
        return answer

    def _proxy(self, address: URL) -> str | None:
        """Looked up once a host: aiohttp's `trust_env` would do it in a thread on every request."""
        scheme, host = origin = address.scheme, address.host_port_subcomponent or ""
        if origin not in self._proxies:
            proxies = {} if urllib.request.proxy_bypass(host) else urllib.request.getproxies()
            proxy = proxies.get(scheme) or proxies.get("all")
            self._proxies[origin] = f"http://{proxy}" if proxy and "://" not in proxy else proxy
        return self._proxies[origin]


@cache
def _trusted() -> ssl.SSLContext:
    """The system's authorities and certifi's, since python.org's Python for macOS comes with none."""
    context = ssl.create_default_context()
    context.load_verify_locations(certifi.where())
    return context


def _given(seconds: object, default: float) -> float | None:
    return seconds if seconds is None or isinstance(seconds, int | float) else default


@lru_cache(maxsize=32)
def _timeout(
    read: float | None, write: float | None, connect: float | None, pool: float | None
) -> aiohttp.ClientTimeout:
    # aiohttp cannot time a write alone, so a stalled one is caught by the sum of the four.
    return aiohttp.ClientTimeout(
        total=_sum(read, write, connect, pool), connect=_sum(connect, pool), sock_connect=connect, sock_read=read
    )


def _sum(*limits: float | None) -> float | None:
    return None if None in limits else sum(filter(None, limits))


def _body(request: RequestData) -> bytes | aiohttp.FormData:
    if not request.contains_files:
        return URL.build(query=request.json_parameters).raw_query_string.encode()  # yarl quotes in C, urllib does not
    form = aiohttp.FormData(request.json_parameters, quote_fields=False)
    for name, (filename, content, kind) in request.multipart_data.items():
        stream = io.BytesIO(content) if isinstance(content, bytes) else content
        form.add_field(name, stream, filename=re.sub(r"[\x00-\x1f\x7f]", " ", filename), content_type=kind)
    return form


def _cause(error: Exception) -> str:
    """Only the parts of an error that cannot hold a URL."""
    name = type(error).__name__
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        return f"{name}: {error.certificate_error}"
    if isinstance(error, aiohttp.ClientConnectorError):
        return f"{name}: {error.strerror}"
    if isinstance(error, aiohttp.ClientResponseError):
        return f"{name}: {error.status}"
    return name

"""Open Food Facts' product API, version 2. Its data is under the Open Database License."""

import asyncio
from dataclasses import dataclass
from importlib.metadata import version

import httpx

from kitchen.importers.barcodes import FIELDS, product_of
from kitchen.importers.products import Barcode, Product
from kitchen.importers.record import Record
from kitchen.importers.safe_json import read_json
from kitchen.value import Refusal

READS_A_MINUTE = 15  # its limit for one address
_SECONDS = 8
_MOST_BYTES = 2**20


@dataclass(frozen=True, slots=True)
class OpenFoodFacts:
    address: str
    contact: str  # it asks every client for one, to write to before it blocks

    async def product(self, code: Barcode, language: str) -> Product | None:
        """None where it does not know the code. Where it cannot say, a refusal."""
        try:
            async with asyncio.timeout(_SECONDS):
                status, body = await self._get(code, language)
            answer = Record(read_json(body) if status == httpx.codes.OK else None)
        except (TimeoutError, httpx.HTTPError, Refusal):
            raise Refusal("barcodes.unreachable") from None
        if status == httpx.codes.TOO_MANY_REQUESTS:
            raise Refusal("barcodes.busy")
        if status != httpx.codes.NOT_FOUND and not answer.has("status"):
            raise Refusal("barcodes.unreachable")
        return product_of(answer.get("product"), language)

    async def _get(self, code: Barcode, language: str) -> tuple[int, bytes]:
        agent = f"Ubaldo/{version('ubaldo')} ({self.contact})"
        url = f"{self.address.rstrip('/')}/api/v2/product/{code}"
        fields = ",".join((f"product_name_{language}", *FIELDS))
        async with (
            httpx.AsyncClient(headers={"User-Agent": agent}, timeout=_SECONDS) as client,
            client.stream("GET", url, params={"fields": fields, "lc": language}) as response,
        ):
            body = b""
            async for chunk in response.aiter_bytes():
                if len(body := body + chunk) > _MOST_BYTES:
                    raise Refusal("barcodes.unreachable")
            # A redirect sends the code to a sister database: it is a cosmetic or a pet food.
            return httpx.codes.NOT_FOUND if response.is_redirect else response.status_code, body

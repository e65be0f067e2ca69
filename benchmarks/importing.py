"""Time and memory of the file readers, of their refusals, and what a big import costs another chat.

python -m benchmarks.importing
"""

import asyncio
import csv
import io
import json
import logging
import random
import tempfile
import time
import zipfile
from collections.abc import Iterator
from datetime import date, timedelta
from pathlib import Path

import openpyxl
from PIL import Image

from bot.runtime.sandbox import in_the_sandbox
from kitchen import catalogue
from kitchen.importers import limits
from kitchen.importers.files import File
from kitchen.importers.uploads import read_uploads
from kitchen.value import Refusal
from storage import embedded
from storage.redis.connection import connect
from tests.rig.people import Trattoria

TODAY = date(2026, 3, 10)


def pantries(count: int) -> dict[str, bytes]:
    """One seeded pantry in each format. A tenth of its names are outside the catalogue, which costs the most."""
    chance, names = random.Random(1), [food.name("it") for food in catalogue.foods().values()]
    rows = [
        [
            chance.choice(names) if at % 10 else "conserva " + "".join(chance.choices("bcdaeiou", k=8)),
            chance.randint(1, 900),
            "g",
            str(TODAY + timedelta(days=chance.randint(1, 400))),
        ]
        for at in range(count)
    ]
    header, book = ["nome", "quantità", "unità", "scadenza"], openpyxl.Workbook()
    csv.writer(table := io.StringIO(), delimiter=";").writerows([header, *rows])
    for row in (header, *rows):
        book.worksheets[0].append(row)
    book.save(workbook := io.BytesIO())
    return {
        "csv": table.getvalue().encode(),
        "xlsx": workbook.getvalue(),
        "json": json.dumps([dict(zip(header, row, strict=True)) for row in rows]).encode(),
        "text": "\n".join(f"{amount} g di {name} scade il {day}" for name, amount, _, day in rows).encode(),
    }


def past_the_limits() -> Iterator[tuple[str, bytes]]:
    def zipped(members: dict[str, bytes]) -> bytes:
        with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
            for name, content in members.items():
                archive.writestr(name, content)
        return saved.getvalue()

    def filled(piece: bytes) -> bytes:
        return piece * (limits.MOST_BYTES // len(piece) - 20)

    yield "20 MB of rows", b"name,amount\n" + filled(b"rice,1\n")
    yield "20 MB of list lines", filled(b"2 eggs\n")
    yield "20 MB in one row", b"name,amount\n" + filled(b"ab,")
    yield "20 MB of nesting", filled(b"[")
    yield "20 MB of JSON values", b"[" + filled(b"{},") + b"{}]"
    yield "a zip that unpacks to 200 MB", zipped({"a.csv": bytes(200 * limits.MEGABYTE)})
    yield "a zip of 20,000 files", zipped({f"{number}.csv": b"" for number in range(20_000)})
    yield "a workbook of 10 million cells", zipped({"xl/workbook.xml": b"", "xl/worksheets/a.xml": b"<c/>" * 10**7})
    Image.new("1", (20_000, 20_000)).save(picture := io.BytesIO(), "PNG")
    yield "a PNG of 400 megapixels", picture.getvalue()


def measure(content: bytes) -> tuple[str, float, int]:
    """Runs in the sandbox: the outcome, processor seconds, and the process's peak in megabytes (Linux)."""
    read_uploads([File("warm", "nome;quantità\nconserva;1".encode())], "it", TODAY, {})
    began = time.process_time()
    try:
        outcome = f"{len(read_uploads([File('file', content)], 'it', TODAY, {}).reading.lines)} lines"
    except Refusal as refusal:
        outcome = refusal.reason
    peak = Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0]
    return outcome, time.process_time() - began, int(peak) // 1024


async def beside_another_chat(url: str) -> None:
    trattoria = await Trattoria(connect(url)).start()
    anna, marco = trattoria.person(), trattoria.person("Marco")
    serving = asyncio.create_task(trattoria.app.run())

    async def marcos_waits(what: str, until: str) -> None:
        began, waits = time.monotonic(), []
        while not (anna.shown and anna.shown[-1].button(until)) if until else len(waits) < 50:
            asked, before = time.monotonic(), len(marco.shown)
            await marco.post("/pantry")
            while len(marco.shown) == before:  # noqa: ASYNC110
                await asyncio.sleep(0.001)
            waits.append((time.monotonic() - asked) * 1000)
        median, longest = sorted(waits)[len(waits) // 2], max(waits)
        print(f"{what:32} {time.monotonic() - began:5.1f} s; another chat waits {median:.0f} ms, at most {longest:.0f}")

    await marco.post("/pantry")
    await asyncio.sleep(1)
    await marcos_waits("nothing else going on", "")
    await anna.post(document=anna.upload(pantries(5000)["xlsx"]))
    await marcos_waits("5,000 rows of XLSX to a preview", "success")
    await anna.press(anna.shown[-1])
    await marcos_waits("the tap that books them", "Annulla")
    serving.cancel()
    await asyncio.wait([serving])


async def main() -> None:
    from benchmarks.importing import measure  # by the name under which another process finds it

    files = [(f"{kind}, {count} rows", content) for count in (500, 5000) for kind, content in pantries(count).items()]
    for name, content in (*sorted(files), *past_the_limits()):
        outcome, seconds, megabytes = await in_the_sandbox(measure, content)
        print(f"{name:32} {seconds:5.2f} s {megabytes:4} MB  {outcome}")
    with tempfile.TemporaryDirectory() as folder:
        try:
            await beside_another_chat(embedded.ensure_server(Path(folder), lambda: None))
        finally:
            embedded.release(Path(folder))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    asyncio.run(main())

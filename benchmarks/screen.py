"""How much a phone downloads, and how long it waits, before it can use a pantry of 1,000 lots.

    python -m benchmarks.screen

Each run is a new `ubaldo web` and a new profile of the Chromium on PATH, on loopback.
"""

import os
import shutil
import subprocess
import tempfile
from itertools import cycle, islice
from pathlib import Path

from aiohttp.test_utils import unused_port
from playwright.sync_api import sync_playwright

from benchmarks.stage import UBALDO
from kitchen import catalogue

WATCH = """new MutationObserver(() => document.querySelector(".amount") && requestAnimationFrame(
    () => setTimeout(() => (window.painted ??= performance.now()))))
    .observe(document, {childList: true, subtree: true})"""
FIGURES = """() => [document.querySelector("[type=search]").placeholder, Math.round(painted), performance.getEntries()
    .filter((one) => !one.name.endsWith("/chat")).reduce((sum, one) => sum + (one.transferSize ?? 0), 0)]"""


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        env = os.environ | {
            "UBALDO_DATA_DIR": folder,
            "REDIS_URL": "",
            "UBALDO_PORT": str(unused_port()),
            "LC_ALL": "en",
        }
        foods = enumerate(islice(cycle(catalogue.foods().values()), 1000))
        rows = [f'"{food.name("en")}",{100 + at},g,2040-01-{at % 27 + 1:02}' for at, food in foods]
        (sheet := Path(folder, "pantry.csv")).write_text("\n".join(["name,amount,unit,expires", *rows]), "utf-8")
        subprocess.run([*UBALDO, "import", sheet], env=env, check=True, stdout=subprocess.DEVNULL)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for _ in range(5):
            with subprocess.Popen([*UBALDO, "web"], env=env, stdout=subprocess.PIPE, text=True) as server:
                try:
                    page = browser.new_page(viewport={"width": 360, "height": 740})
                    page.add_init_script(WATCH)
                    page.goto(next(server.stdout or ()).split()[-1])
                    page.wait_for_function("() => window.painted")
                    print("{}: painted after {} ms and {} bytes".format(*page.evaluate(FIGURES)))
                    page.close()
                finally:
                    server.terminate()


if __name__ == "__main__":
    main()

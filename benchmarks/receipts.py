"""How many receipts agree with their total: `python -m benchmarks.receipts FOLDER`.

FOLDER is parser-stores/src/test/resources/testfiles of github.com/EricCheung3/op-backend, whose texts came from OCR.
"""

import re
from collections import Counter
from contextlib import suppress
from datetime import date

from benchmarks.halves import half_asked_for
from kitchen.food import OWN
from kitchen.importers.files import File, read_files
from kitchen.importers.reading import Doubt, Reading
from kitchen.value import Refusal

GROCERS = {"_99supermarket", "blushlaneorganicmarket", "costco", "lucky97", "nofrills", "planetorganic", "rcss"}
GROCERS |= {"safeway", "saveonfoods", "sobeys", "tandt", "walmart"}
# Apart from the reader's own idea of a total, so that one which it overlooks counts against it.
A_TOTAL = re.compile(rb"(?:total|\bbal|balance due)\W*\d+ ?\. ?\d ?\d", re.IGNORECASE)


def main() -> None:
    paths, asked = half_asked_for(__doc__, "*.txt")
    counts = Counter[str]()
    for path in paths:
        if path.relative_to(asked.folder).parts[0] not in GROCERS or not A_TOTAL.search(content := path.read_bytes()):
            continue
        reading = Reading()
        with suppress(Refusal):
            reading = read_files([File(path.name, content)], "en", date(2026, 3, 10), {})
        bill = reading.bill
        agrees = bool(bill and bill.total == bill.added)
        counts["receipts with a total"] += 1
        counts["read as a receipt"] += bool(bill)
        counts["agree with the total or the subtotal"] += agrees
        counts["agree with the total"] += agrees and not bill.is_subtotal
        counts["disagree, and name a row"] += bool(bill) and not agrees and any(map(bill.suspects, reading.rows))
        for line in reading.lines if bill else ():
            is_sure = Doubt.FOOD not in line.doubts and not line.item.food.startswith(OWN)
            counts["rows of food"] += 1
            counts["rows whose food has no mark"] += is_sure
            if asked.rows and is_sure:
                print(f"{line.source}\t{line.item.food}")
    for what, count in counts.items():
        print(f"{count:5}  {what}")


if __name__ == "__main__":
    main()

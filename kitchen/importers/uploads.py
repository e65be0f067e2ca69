"""Whatever was sent together, read as far as it can be without a model."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date

from kitchen.importers.archive import is_gzip, is_zip
from kitchen.importers.barcodes import barcodes_in
from kitchen.importers.files import File, read_files
from kitchen.importers.limits import MOST_PAGES
from kitchen.importers.pdf import is_pdf, read_pdf
from kitchen.importers.pictures import as_jpeg, is_picture, open_picture
from kitchen.importers.products import Barcode
from kitchen.importers.reading import Reading
from kitchen.importers.receipt import Lesson, printed_rows, read_receipt
from kitchen.importers.recipes import Recipes, read_recipes
from kitchen.value import Refusal

_LIGHT_BYTES = 4096


@dataclass(slots=True)
class Uploads:
    reading: Reading = field(default_factory=Reading)
    recipes: Recipes | None = None
    barcodes: list[Barcode] = field(default_factory=list)
    pictures: list[bytes] = field(default_factory=list)  # JPEGs that only a model can read
    printed: Reading | None = None  # what the text of a PDF among them gives, for when there is no model


def is_light(files: Sequence[File]) -> bool:
    """Whether they are read in a moment. Of what is packed, the size tells nothing."""
    is_packed = any(test(file.content) for file in files for test in (is_zip, is_gzip, is_picture, is_pdf))
    return not is_packed and sum(len(file.content) for file in files) <= _LIGHT_BYTES


def read_uploads(files: Sequence[File], language: str, today: date, lessons: Mapping[str, Lesson]) -> Uploads:
    uploads, pantry_files = Uploads(), []
    for file in files:
        if is_picture(file.content):
            picture = open_picture(file.content)
            uploads.barcodes += (codes := barcodes_in(picture))
            uploads.pictures += [] if codes else [as_jpeg(picture)]
        elif is_pdf(file.content):
            pages = read_pdf(file.content)
            uploads.pictures += pages.pictures
            if rows := printed_rows(pages.text):
                uploads.printed = (uploads.printed or Reading()) + read_receipt(rows, lessons, language)
        elif more := read_recipes(file.name, file.content, language):
            so_far = uploads.recipes or Recipes(())
            uploads.recipes = Recipes(so_far.found + more.found, so_far.skipped + more.skipped)
        else:
            pantry_files.append(file)
        if len(uploads.pictures) > MOST_PAGES:
            raise Refusal("file.too_many_pages", most=MOST_PAGES)
    uploads.reading = read_files(pantry_files, language, today, lessons)
    if pantry_files and uploads.reading == Reading():
        raise Refusal("file.no_food")
    return uploads

import re

import pytest

from tests.docs.manual import PAGES, ROOT


def anchors(page):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_within_the_project_leads_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)', page.read_text()):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_source_file_and_benchmark_that_is_named_exists(page):
    text = page.read_text()
    paths = re.findall(r"`((?:agent|benchmarks|bot|deploy|kitchen|storage|tests)/[^` ]*)`", text)
    modules = [name.replace(".", "/") + "*" for name in re.findall(r"python -m (benchmarks\.[\w.]+)", text)]
    assert [path for path in paths + modules if not any(ROOT.glob(re.sub("<.*?>", "*", path)))] == []


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"](docs/{page.name})" not in PAGES[0].read_text()] == []

"""The manual agrees with the code."""

import re

import pytest

import hestia
from hestia import brain
from tests.support.manual import DOCS, current

ROOT = DOCS.parent
PAGES = sorted([*DOCS.rglob("*.md"), *ROOT.glob("*.md")])


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_generated_parts_are_current(page):
    assert page.read_text() == current(page.read_text()), "Run script/docs."


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", page.read_text())

    for name, anchor in links:
        target = page.parent / (name or page.name)
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name}#{anchor}"


def test_the_readme_leads_to_every_page():
    readme = (ROOT / "README.md").read_text()
    names = [page.relative_to(ROOT).as_posix() for page in DOCS.rglob("*.md")]

    assert [name for name in names if f"({name})" not in readme] == []


def test_the_code_names_only_pages_that_exist():
    files = [*ROOT.glob("*.yaml"), *ROOT.glob("deploy/*"), *ROOT.glob("src/**/*.[pty][yoa]*")]
    text = "".join(file.read_text() for file in files if file.suffix != ".pyc")
    names = set(re.findall(r"\bdocs/[\w/-]+\.md", text))

    assert names
    assert [name for name in names if not (ROOT / name).exists()] == []


def test_contributors_are_sent_to_files_that_exist():
    text = (DOCS / "contributing.md").read_text()
    paths = {path for path in re.findall(r"`(\w+/[\w/.]*)`", text) if "spelling" not in path}
    places = [ROOT, ROOT / "src/hestia"]

    def exists(path):
        return any((place / f"{path}{end}").exists() for place in places for end in ("", ".py"))

    assert paths
    assert [path for path in paths if not exists(path)] == []


@pytest.mark.parametrize(("package", "page"), [(hestia, "python.md"), (brain, "bundles.md")])
def test_every_public_name_is_in_the_manual(package, page):
    text = (DOCS / "reference" / page).read_text()

    assert [name for name in package.__all__ if not re.search(rf"`{name}[`(]", text)] == []

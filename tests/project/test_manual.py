"""What the manual points to is there: pages, headings, files, commands and options."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))


def links(page):
    for target in re.findall(r"\]\((?!https?:)(.+?)\)", page.read_text()):
        path, _, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.+)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def options(text):
    return set(re.findall(r"(?<![\w-])--[a-z][a-z0-9-]*", text))


@pytest.fixture(scope="module")
def known_options(helps):
    return {command: options(text) for command, text in helps.items()}


@every_page
def test_links_lead_somewhere(page):
    broken = [
        (path, anchor) for path, anchor in links(page) if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert not broken


def test_every_page_is_linked_to():
    assert not set(PAGES[1:]) - {path for page in PAGES for path, _ in links(page) if path != page}


@every_page
def test_files_that_are_named_exist(page):
    folders = "apps|benchmarks|include|models|packaging|samples|scripts|src|tests|training|web"
    named = re.findall(rf"`((?:{folders})/[\w./-]*)[` ]", page.read_text())
    assert not [path for path in named if "NAME" not in path and not (ROOT / path).exists()]


@every_page
def test_commands_have_the_options_shown(page, known_options):
    text = page.read_text().replace("\\\n", "")
    for command, rest in re.findall(r"\bridgeq (\w+)([^`|\n]*)", text):
        if command in known_options:
            assert options(rest) <= known_options[command], f"ridgeq {command}{rest}"


@pytest.mark.parametrize(
    "name", ["command-line", "evaluation", "formats", "matching", "reports", "service", "training"]
)
def test_options_named_alone_exist(name, known_options):
    spans = re.findall(r"`(--[^`]*)`", (ROOT / "docs" / f"{name}.md").read_text())
    assert options(" ".join(spans)) <= set().union(*known_options.values())


def test_every_command_is_listed_once(helps):
    table = (ROOT / "docs" / "command-line.md").read_text().split("## ")[0]
    cells = re.findall(r"^\| (`.+?) \|", table, re.MULTILINE)
    assert sorted(re.findall(r"`(\w+)`", "".join(cells))) == sorted(helps)

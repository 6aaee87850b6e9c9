"""Dependencies point one way. All of src/ is on one include path, so the compiler alone would not tell."""

import graphlib
import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {file.parent.name: file.parent for file in (ROOT / "src").rglob("CMakeLists.txt")}
LAB = {name for name, folder in FOLDERS.items() if folder.parent.name == "lab"}


def uses(module):
    [listed] = re.findall(r"ridgeq_module\((.*?)\)", (FOLDERS[module] / "CMakeLists.txt").read_text(), re.DOTALL)
    return set(re.findall(r"\bridgeq_(\w+)", listed))


def below(module):
    return set().union(*({used} | below(used) for used in uses(module)))


def includes(folder):
    for file in folder.rglob("*.[ch]*"):
        for header in re.findall(r'^#include "(.+?)"', file.read_text(), re.MULTILINE):
            yield file.relative_to(ROOT), header


def module_of(header):
    return header.removeprefix("lab/").split("/")[0]


def test_no_module_rests_on_itself():
    order = list(graphlib.TopologicalSorter({module: uses(module) for module in FOLDERS}).static_order())
    assert sorted(order) == sorted(FOLDERS)


@pytest.mark.parametrize("module", sorted(FOLDERS))
def test_a_module_includes_only_what_it_uses(module):
    allowed = below(module) | {module}
    strays = [pair for pair in includes(FOLDERS[module]) if module_of(pair[1]) in FOLDERS.keys() - allowed]
    assert not strays


def test_the_product_does_not_need_the_lab():
    for module in FOLDERS.keys() - LAB:
        assert not uses(module) & LAB, module
        assert not [pair for pair in includes(FOLDERS[module]) if pair[1].startswith("ridgeq/lab/")]


@pytest.mark.parametrize("folder", ["apps", "include", "python", "src/capi", "src/service"])
def test_fronts_see_only_public_headers(folder):
    # The service also takes plumbing from io.
    allowed = {Path(folder).name} | ({"io"} if folder == "src/service" else set())
    assert not [pair for pair in includes(ROOT / folder) if module_of(pair[1]) in FOLDERS.keys() - allowed]


def test_the_architecture_page_has_every_module():
    page = (ROOT / "docs" / "architecture.md").read_text()
    assert not [module for module in FOLDERS if f"{module}/`" not in page]

"""Dependencies point one way. All of src/ is on one include path, so the compiler alone would not tell."""

import graphlib
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
FOLDERS = {file.parent.name: file.parent for file in (ROOT / "src").rglob("CMakeLists.txt")}
LAB, CORE = ({name for name, folder in FOLDERS.items() if folder.parent.name == part} for part in ("lab", "core"))
PORTABLE = {name for name, folder in FOLDERS.items() if " PORTABLE" in (folder / "CMakeLists.txt").read_text()}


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
    return re.sub(r"^(core|lab|nfiq2)/", "", header).split("/")[0]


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


def test_the_core_takes_nothing_from_outside():
    assert all(below(module) <= CORE for module in CORE)
    assert CORE <= PORTABLE


@pytest.mark.parametrize("module", sorted(PORTABLE))
def test_portable_code_includes_only_highway_and_the_standard_library_without_files_or_threads(module):
    for file in FOLDERS[module].rglob("*.[ch]pp"):
        for header in re.findall(r"^#include <(.+?)>", file.read_text(), re.MULTILINE):
            assert re.fullmatch(r"hwy/.*|[a-z_]+", header), file
            assert header not in {"filesystem", "fstream", "iostream", "mutex", "thread"}, file


@pytest.mark.parametrize("module", sorted(CORE))
def test_the_core_uses_no_function_that_c_libraries_round_differently(module):
    for file in FOLDERS[module].rglob("*.[ch]pp"):
        found = re.findall(r"std::(a?(?:sin|cos|tan)[h2]?|exp2?|log\w?\w?|pow|hypot|lerp)\(", file.read_text())
        assert not found or file.name == "portable_math.cpp", file


def test_no_two_types_have_one_name():
    declaration = re.compile(r"^\s*(?:struct|class|enum class|enum) (?:RIDGEQ_API )?([A-Z]\w+) [{:]", re.MULTILINE)
    files = [file for folder in ("src", "include", "apps", "python") for file in (ROOT / folder).rglob("*.[ch]pp")]
    counts = Counter(name for file in files for name in declaration.findall(file.read_text()))
    # Each public job has these in its own namespace.
    assert {name for name, count in counts.items() if count > 1} == {"Options", "Result", "Summary"}


@pytest.mark.parametrize("folder", ["apps", "include", "python", "src/capi", "src/service"])
def test_interfaces_see_only_public_headers(folder):
    # The programs also take plumbing from io.
    allowed = {Path(folder).name} | ({"base", "io"} if folder in ("apps", "src/service") else set())
    assert not [pair for pair in includes(ROOT / folder) if module_of(pair[1]) in FOLDERS.keys() - allowed]


def test_the_architecture_page_has_every_module():
    page = (ROOT / "docs" / "architecture.md").read_text()
    assert not [module for module in FOLDERS if f"{module}/`" not in page]

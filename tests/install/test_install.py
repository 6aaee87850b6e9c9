"""Installs the build, moves it, and uses it as the docs say."""

import gzip
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
CONSUMER = Path(__file__).parent / "consumer"
SAMPLE = ROOT / "samples" / "finger.jpg"


def run(*command, status=0, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done.stdout.decode()


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", ROOT / "build", "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def consumer(prefix):
    build = prefix.parent / "consumer"
    run("cmake", "-S", CONSUMER, "-B", build, "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", build)
    return build


@pytest.fixture(scope="module")
def score(prefix):
    return json.loads(run(prefix / "bin" / "ridgeq", "score", SAMPLE, "--format", "json"))["score"]


def check_camera(program, score, **options):
    y, u, v = np.moveaxis(np.asarray(Image.open(SAMPLE).convert("YCbCr")), 2, 0)
    frame = y.tobytes() + np.dstack([v, u])[::2, ::2].tobytes()
    found = re.match(r"score (\d+) in frame 2\n", run(program, input=bytes(len(frame)) + frame, **options))
    assert int(found[1]) == pytest.approx(score, abs=5)


def test_the_docs_show_this_consumer():
    page = (ROOT / "docs" / "libraries.md").read_text()
    for name in ["CMakeLists.txt", "camera.c", "score.cpp"]:
        assert (CONSUMER / name).read_text() in page, name


def test_cpp_through_find_package(consumer, score):
    assert run(consumer / "score", SAMPLE).startswith(f"score {score}\n")
    run(consumer / "score", "missing.jpg", status=2)


def test_c_through_find_package(consumer, score):
    check_camera(consumer / "camera", score)


def test_c_through_pkg_config(prefix, score, tmp_path):
    found = next(prefix.rglob("ridgeq.pc")).parent
    environment = os.environ | {"PKG_CONFIG_PATH": str(found), "LD_LIBRARY_PATH": str(found.parent)}
    command = re.search(r"^cc camera\.c .*", (ROOT / "docs" / "libraries.md").read_text(), re.MULTILINE)[0]
    shutil.copy(CONSUMER / "camera.c", tmp_path)
    run("sh", "-c", command + " -std=c99 -pedantic -Wall -Werror", cwd=tmp_path, env=environment)
    check_camera(tmp_path / "camera", score, env=environment)


def test_the_library_exports_all_of_the_c_header_and_no_dependency(prefix):
    exported = run("nm", "-D", "--defined-only", "--format=just-symbols", next(prefix.rglob("libridgeq.so"))).split()
    assert all(re.match(r"ridgeq_|_Z(T.)?NK?6ridgeq", name) for name in exported)
    declared = re.findall(r"(ridgeq_\w+)\(", (prefix / "include" / "ridgeq" / "ridgeq.h").read_text())
    assert {name for name in exported if name.startswith("ridgeq_")} == set(declared)


def test_the_library_exports_only_what_the_public_headers_name(prefix):
    headers = " ".join(file.read_text() for file in (prefix / "include").rglob("*.h*"))
    symbols = run("nm", "-DC", "--defined-only", "--format=just-symbols", next(prefix.rglob("libridgeq.so")))
    names = set(re.findall(r"ridgeq::((?:\w+::)*\w+)", symbols))
    assert names
    assert {part for name in names for part in name.split("::")} <= set(re.findall(r"\w+", headers))
    assert "cv::" not in symbols


def test_the_core_is_small_needs_only_highway_and_runs_the_c_example(score, tmp_path):
    run("strip", ROOT / "build" / "libridgeq_core.so", "-o", tmp_path / "libridgeq_core.so.0")
    assert (tmp_path / "libridgeq_core.so.0").stat().st_size <= 3_000_000
    needed = set(re.findall(r"NEEDED +(?:lib)?([\w+]+)", run("objdump", "-p", tmp_path / "libridgeq_core.so.0")))
    assert needed - {"ld", "c", "m", "gcc_s", "stdc++"} == {"hwy"}
    library = [f"-L{ROOT / 'build'}", "-lridgeq_core", f"-Wl,-rpath,{tmp_path}"]
    run("cc", CONSUMER / "camera.c", f"-I{ROOT / 'include'}", "-o", tmp_path / "camera", *library)
    check_camera(tmp_path / "camera", score)


def test_nfiq2_is_off_the_path(prefix):
    assert os.listdir(prefix / "bin") == ["ridgeq"]
    assert "Usage: nfiq2" in run(prefix / "libexec" / "ridgeq" / "nfiq2")


def test_the_man_page_has_every_command_and_option(prefix):
    page = gzip.decompress((prefix / "share/man/man1/ridgeq.1.gz").read_bytes()).decode().replace("\\-", "-")
    commands = re.findall(r"^  ([a-z]\S*)  ", run(prefix / "bin" / "ridgeq", "--help"), re.MULTILINE)
    assert "score" in commands
    for command in commands:
        section = page.split(f".SS ridgeq {command}\n")[1].split("\n.S")[0]
        for flag in set(re.findall(r"--[a-z-]+", run(prefix / "bin" / "ridgeq", command, "--help"))) - {"--help"}:
            assert flag in section, command


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("sc", "score"), ("score x.png --min", "--min-score"), ("score --input p", "photo print"), ("score x", "")],
)
def test_completion(prefix, typed, offered):
    script = """source "$0"; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
                _ridgeq ridgeq "${@: -1}" "${@: -2:1}"; echo "${COMPREPLY[*]}" """
    completion = prefix / "share/bash-completion/completions/ridgeq"
    assert run("bash", "-c", script, completion, "ridgeq", *typed.split()).strip() == offered


def test_pip_is_told_which_packages_are_missing(tmp_path):
    if "ID=debian" not in Path("/etc/os-release").read_text().splitlines():
        pytest.skip("the packages are Debian's")
    listed = (ROOT / "scripts/packages/build.txt").read_text().split()
    states = "".join(f"{'config-files' if name in ('g++', 'libhwy-dev') else 'installed'}/{name};" for name in listed)
    (tmp_path / "dpkg-query").write_text(f"#!/bin/sh\nprintf '{states}'")
    (tmp_path / "dpkg-query").chmod(0o755)
    environment = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    command = ["cmake", "-S", ROOT, "-B", tmp_path / "build", "-DSKBUILD=2"]
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert "sudo apt-get install --no-install-recommends g++ libhwy-dev python3-dev\n" in done.stderr

"""Every command that writes, on a full disk, into a closed pipe, when it is stopped, and onto its own input."""

import os
import resource
import shutil
import signal
import subprocess

import pytest

# Each writes to standard output, unless it is given -o.
PRINTING = [
    "score prints",
    "best prints",
    "minutiae prints",
    "template one.xyt",
    "match prints",
    "evaluate --quality scores.csv --comparisons pairs.csv --resamples 0",
    "manual",
    "nfiq2 -F -m iso.rqm prints",
]
WRITING = [
    *(f"{command} -o out/earlier.txt" for command in PRINTING),
    "report prints -o out/earlier.txt",
    "convert mclfiq -o out/new.rqm",
    "train --model sharpness --samples 80 -o out/earlier.txt",
    "score prints --explain out",
    "best prints --out out",
    "prepare prints --out out",
    "segment prints --out out",
    "evaluate --quality scores.csv --comparisons pairs.csv --resamples 0 --plots out",
    "synth --kind print --fingers 1 --out out",
    "synth --kind scene --scenes 1 --size 192x256 --out out",
    "experiment --prints prints --synthetic 0 --out out/new",
]


@pytest.fixture(scope="module")
def originals(ridgeq, tmp_path_factory):
    folder = tmp_path_factory.mktemp("originals")
    for command in (
        "synth --kind print --fingers 4 --captures 3 --quality 50-100 --out prints",
        "score prints --format csv -o scores.csv",
        "match prints -o pairs.csv",
        "convert mclfiq -o iso.rqm",
    ):
        ridgeq(*command.split(), cwd=folder)
    shutil.rmtree(folder / "prints/truth")
    shutil.copy(folder / "iso.rqm", folder / "model")
    shutil.copy(folder / "prints/0001_1.png", folder / "print")
    (folder / "one.xyt").write_text("10 20 30 40\n50 90 70 80\n")
    (folder / "list.txt").write_text("print\n")
    (folder / "link").symlink_to("print")
    (folder / "out").mkdir()
    (folder / "out/earlier.txt").write_text("earlier")
    return folder


@pytest.fixture
def work(originals, tmp_path):
    return shutil.copytree(originals, tmp_path / "work", symlinks=True)


def contents(folder):
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def failure_of(command):
    return 1 if command.startswith("nfiq2") else 2


@pytest.mark.parametrize("command", WRITING)
def test_without_room_nothing_changes(ridgeq, originals, work, command):
    def leave_little_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (40, 40))

    done = ridgeq(*command.split(), cwd=work, preexec_fn=leave_little_room, status=failure_of(command))
    assert "cannot write out/" in done.stderr
    assert contents(work) == contents(originals)


@pytest.mark.parametrize("command", [*PRINTING, "convert qmf -o new.rqm"])
def test_standard_output_that_takes_nothing(program, work, command):
    def run(output):
        return subprocess.run([program, *command.split()], cwd=work, stdout=output, stderr=subprocess.PIPE, check=False)

    with open("/dev/full", "wb") as full:
        done = run(full)
    assert done.returncode == failure_of(command)
    assert b"No space left" in done.stderr

    reading, writing = os.pipe()
    os.close(reading)
    done = run(writing)
    os.close(writing)
    assert done.returncode == -signal.SIGPIPE
    assert b"pipe" not in done.stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
@pytest.mark.parametrize("command", ["score --list", "minutiae --list", "report --list", "nfiq2 -F -m iso.rqm -f"])
def test_a_stopped_run_leaves_nothing(program, originals, work, command, stop):
    os.mkfifo(work / "pipe")
    words = [program, *command.split(), "pipe", "-o", "out/earlier.txt"]
    # The list opens only once the program reads it, which is after it has begun its output.
    with (
        subprocess.Popen(words, cwd=work, preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL)) as process,
        (work / "pipe").open("w") as pipe,
    ):
        process.send_signal(stop)
        pipe.close()  # The thread sanitizer holds a signal back until a read returns.
        assert process.wait(20) == -stop
    assert contents(work) == contents(originals)


@pytest.mark.parametrize(
    "command",
    [
        "score print -o link",
        "score link -o print",
        "score - -o print",
        "score --list list.txt -o list.txt",
        "score --list list.txt -o print",
        "score print --model model -o model",
        "score -o prints/0001_1.png prints/0001_2.png",
        "score print --explain out -o out/print-explained.png",
        "best print -o print",
        "best -o print",
        "best print --model model -o model",
        "minutiae print -o print",
        "template one.xyt -o one.xyt",
        "match prints --pairs pairs.csv -o pairs.csv",
        "match . -o print",
        "evaluate --quality scores.csv --comparisons pairs.csv -o scores.csv",
        "evaluate --quality scores.csv --comparisons pairs.csv -o page --html ./page",
        "report print -o print",
        "report --list list.txt -o list.txt",
        "report print --model model -o model",
        "report --scores scores.csv -o scores.csv",
        "convert iso.rqm -o iso.rqm",
        "train --model qmf --captures prints --comparisons pairs.csv -o pairs.csv",
        "nfiq2 -m iso.rqm print -o link",
        "nfiq2 -m iso.rqm print -o iso.rqm",
        "synth --kind print --out prints",
        "experiment --prints prints --out .",
    ],
)
def test_no_output_replaces_an_input(ridgeq, originals, work, command):
    with (work / "print").open("rb") as piped:
        done = ridgeq(*command.split(), cwd=work, stdin=piped, status=failure_of(command))
    assert any(cause in done.stderr for cause in ("an input", "same file", "overwritten", "new or empty")), done.stderr
    assert contents(work) == contents(originals)


@pytest.mark.parametrize("command", ["prepare --masks --out", "segment --picture --out", "score --explain"])
def test_odd_names_and_links_each_get_their_own_results(program, work, command):
    odd = work / "odd"
    (odd / "sub").mkdir(parents=True)
    names = ["a.png", "A.png", "sub/a.png", "a-1.png", "a.regions.png", "a.regions~1.png", "-x", "a\n\x1b.png"]
    names += ["é" * 125 + "1.png", "é" * 125 + "2.png", os.fsdecode(b"\xff.png")]
    for name in names:
        shutil.copy(work / "print", odd / name)
    (odd / "up").symlink_to("..")
    (odd / "loop.png").symlink_to("loop.png")
    before = contents(odd)

    done = subprocess.run([program, *command.split(), odd, "-r", odd], capture_output=True, check=False)
    assert done.returncode == 1
    assert b"loop.png: Too many levels of symbolic links" in done.stdout + done.stderr
    assert b"\x1b" not in done.stdout + done.stderr
    after = contents(odd)
    assert before.items() <= after.items()
    assert len(after) - len(before) == len(names) * (1 if "explain" in command else 2)

"""The examples that end each command's help, run by a shell as they stand."""

import os
import shutil
import subprocess

import pytest

# These would take minutes, or never end, or need NIST's model. Each gets as far as an obstacle in its work.
OBSTACLES = {
    "convert": "cannot read nist_plain_tir-ink.txt",
    "experiment": "need a new or empty folder",
    "nfiq2": "cannot read nist_plain_tir-ink.txt",
    "serve": "there is no model",
    "train": "name a file",
}
STAND_INS = """
ffmpeg() { printf 'YUV4MPEG2 W64 H64 Cmono\\nFRAME\\n'; head -c 4096 /dev/zero; }
man() { grep '^.TH RIDGEQ'; cat >/dev/null; }
"""


def examples(text):
    return [line.strip() for line in text.split("Examples:\n")[1].splitlines() if line.strip()]


@pytest.fixture(scope="module")
def desk(ridgeq, sample, tmp_path_factory):
    """A folder with the inputs that the examples name."""
    desk = tmp_path_factory.mktemp("desk")
    for folder in ["prints", "scans", "archive", "synthetic"]:
        ridgeq("synth", "--kind", "print", "--fingers", 3, "--captures", 2, "--quality", 90, "--out", desk / folder)
    for name in ["finger.jpg", "hand.jpg", "frames/1.jpg", "photos/0001_1.jpg"]:
        (desk / name).parent.mkdir(exist_ok=True)
        shutil.copy(sample, desk / name)
    ridgeq("prepare", sample, "--format", "wsq", "--out", desk)
    (desk / "finger-1.wsq").rename(desk / "print.wsq")
    ridgeq("score", "prints", "--format", "csv", "-o", "scores.csv", cwd=desk)
    (desk / "enrolled").mkdir()
    (desk / "enrolled" / "1.xyt").write_text("10 20 30\n50 90 200\n")
    return desk


def shell(line, folder, program):
    path = {"PATH": f"{program.parent}:{os.environ['PATH']}"}
    command = ["bash", "-o", "pipefail", "-c", STAND_INS + line]
    return subprocess.run(command, cwd=folder, env=os.environ | path, capture_output=True, text=True, check=False)


def test_the_quick_examples_work(helps, desk, program, tmp_path):
    for command in helps.keys() - OBSTACLES.keys():
        folder = tmp_path / command
        if command == "synth":
            folder.mkdir()
        else:
            shutil.copytree(desk, folder)
        assert examples(helps[command]), command
        for line in examples(helps[command]):
            done = shell(line, folder, program)
            assert done.returncode == 0, (line, done.stderr)


@pytest.mark.parametrize("command", OBSTACLES)
def test_the_other_examples_are_understood(command, helps, program, tmp_path):
    for name in ["results", "mclfiq.rqm", "quick.rqm", "mine.rqm"]:
        (tmp_path / name / "taken").mkdir(parents=True)
    lines = [line for line in examples(helps[command]) if line.startswith("ridgeq")]
    assert lines
    for line in lines:
        assert OBSTACLES[command] in shell(line + (" --model none" * (command == "serve")), tmp_path, program).stderr


@pytest.mark.parametrize("name", ["default", "default-photo"])
def test_a_file_holds_one_of_the_default_models_or_both(ridgeq, sample, tmp_path, name):
    out = tmp_path / "my model.rqm"
    ridgeq("convert", name, "--out", out)
    assert ridgeq("score", sample, "--model", out).stdout == ridgeq("score", sample).stdout


@pytest.mark.parametrize(
    ("arguments", "remedy"),
    [
        (["score", "--list", "absent.txt"], "No such file or directory; check the path"),
        (["score", "a.png", "-o", "."], "Is a directory; name a file"),
        (["prepare", "a.png", "--out", "a.png"], "a.png: Not a directory; check the path"),
        (["score", "a.png", "--hand", "both"], "give one of left|right"),
        (["synth", "--out", "new", "--kind", "scene", "--size", "0x5"], "give WIDTHxHEIGHT"),
    ],
)
def test_errors_say_what_to_do(ridgeq, tmp_path, arguments, remedy):
    (tmp_path / "a.png").touch()
    assert remedy in ridgeq(*arguments, status=2, cwd=tmp_path).stderr

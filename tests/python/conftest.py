from pathlib import Path

import pytest

import ridgeq


@pytest.fixture(scope="session")
def prints(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prints")
    ridgeq.synth(folder, kind="print", fingers=4, captures=3, quality=(60, 100))
    return sorted(folder.glob("*.png"))


@pytest.fixture(scope="session")
def photo():
    return Path(__file__).resolve().parents[2] / "samples" / "finger.jpg"


@pytest.fixture(scope="session")
def command_line(ridgeq):
    """The command line, under a name that does not hide the package."""
    return ridgeq

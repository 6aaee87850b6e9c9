import csv
import io
import shutil
from pathlib import Path

import pytest

RELEASE = Path(__file__).parents[1] / "release"


@pytest.fixture(scope="session")
def rows(ridgeq):
    """The rows that a command prints as CSV."""

    def run(command, *arguments, **options):
        as_csv = ["--format", "csv"] if command in ("score", "best", "evaluate") else []
        return list(csv.DictReader(io.StringIO(ridgeq(command, *as_csv, *arguments, **options).stdout)))

    return run


@pytest.fixture(scope="session")
def scan():
    return RELEASE / "captures/print-optical.png"


@pytest.fixture(scope="session")
def hand(ridgeq, tmp_path_factory):
    """A photo of four fingers."""
    folder = tmp_path_factory.mktemp("hand")
    options = ["--shot", "four_fingers", "--careful", "--scenes", 1, "--seed", 3]
    ridgeq("synth", "--kind", "scene", *options, "--out", folder)
    return Path(shutil.move(next(folder.glob("*.jpg")), folder / "hand.jpg"))

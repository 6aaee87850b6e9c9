import os
import re
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PROGRAM = Path(os.environ.get("RIDGEQ_BUILD", ROOT / "build")) / "ridgeq"


@pytest.fixture(scope="session")
def ridgeq():
    def run(*arguments, status=0, **options):
        done = subprocess.run([PROGRAM, *map(str, arguments)], capture_output=True, text=True, check=False, **options)
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def shared():
    folder = Path(os.environ.get("RIDGEQ_SHARED", ROOT.parent / "shared"))
    if not (folder / "prints").exists():
        pytest.skip(f"needs the real validation data in {folder}")
    return folder


@pytest.fixture(scope="session")
def program():
    return PROGRAM


@pytest.fixture(scope="session")
def sample():
    return ROOT / "samples" / "finger.jpg"


@pytest.fixture(scope="session")
def helps(ridgeq):
    """Each command's --help."""
    commands = re.findall(r"^  (\w+)  ", ridgeq("--help").stdout, re.MULTILINE)
    assert "score" in commands
    return {command: ridgeq(command, "--help").stdout for command in commands}

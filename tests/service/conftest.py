import contextlib
import subprocess

import pytest


@pytest.fixture(scope="package")
def serve(program):
    """Starts the service on a free port, and gives its URL. It must end cleanly, having said nothing more."""

    @contextlib.contextmanager
    def running(*options, cwd=None):
        command = [program, "serve", "--port", "0", *map(str, options)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, cwd=cwd) as process:
            try:
                yield process.stdout.readline().split()[-1]
            finally:
                process.terminate()
            assert process.communicate(timeout=20) == ("", "")
            assert process.returncode == 0

    return running


@pytest.fixture(scope="package")
def url(serve):
    with serve() as address:
        yield address

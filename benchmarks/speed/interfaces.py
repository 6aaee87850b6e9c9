"""Scoring through C, Python, Dask and the service."""

import contextlib
import http.client
import json
import os
import subprocess
import sys
import time
import urllib.parse
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from measuring import CORES, PROGRAM, Cost, least, output, own_peak_megabytes, run

from .commands import Jobs, on_files
from .inputs import Inputs, some
from .job import Job, Peer

CLIENTS = 64


def kinds(inputs: Inputs) -> dict[str, list[Path]]:
    return {"prints": inputs.prints, "photos": inputs.photos}


def command_line(inputs: Inputs, files: list[Path]) -> Peer:
    return Peer("`score`", on_files(inputs, "score", files))


def in_python(inputs: Inputs, front: str, files: list[Path]) -> Callable[[int], Cost]:
    path = f"PYTHONPATH={Path(__file__).parents[1]}:{Path(PROGRAM).with_name('python')}"

    @cache
    def cost(count: int) -> Cost:
        command = ["env", path, sys.executable, "-m", "speed.in_python", front, str(inputs.list_of(some(files, count)))]

        def once() -> Cost:
            return Cost(*map(float, run(command).output.split()))

        # Starting these takes longer than a small job does.
        return once() if count < len(files) or front == "dask" else least(once)

    return cost


def python(inputs: Inputs) -> Jobs:
    for unit, files in kinds(inputs).items():
        through_c = in_python(inputs, "c", files)
        yield Job("C and C++", len(files), unit, through_c, command_line(inputs, files))
        yield Job("Python", len(files), unit, in_python(inputs, "python", files), Peer("C and C++", through_c))


def dask(inputs: Inputs) -> Jobs:
    yield Job(
        "Dask, two workers",
        3000,
        "prints",
        in_python(inputs, "dask", inputs.prints),
        command_line(inputs, inputs.prints),
    )


@dataclass(frozen=True)
class Service:
    process: int
    address: str

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection(self.address, timeout=60)

    def cost(self) -> Cost:
        threads = Path(f"/proc/{self.process}/task").glob("*/schedstat")
        return Cost(
            sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6, own_peak_megabytes(self.process)
        )


@contextlib.contextmanager
def serving() -> Iterator[Service]:
    os.sched_setaffinity(0, CORES[-1:])
    with subprocess.Popen([PROGRAM, "serve", "--port", "0", "-j", "1"], stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        os.sched_setaffinity(0, CORES[:1])
        try:
            yield Service(process.pid, urllib.parse.urlsplit(process.stdout.readline().split()[-1]).netloc)
        finally:
            process.terminate()


def ask(connection: http.client.HTTPConnection, file: Path) -> object:
    connection.request("POST", "/v1/score?" + urllib.parse.urlencode({"file": file}), file.read_bytes())
    return json.load(connection.getresponse())


def served(files: list[Path]) -> Cost:
    with serving() as service, contextlib.closing(service.connect()) as connection:
        for file in files:
            if not isinstance(answer := ask(connection, file), list):
                raise SystemExit(f"the service refused {file}: {answer}")
        return service.cost()


def serve(inputs: Inputs) -> Jobs:
    for unit, files in kinds(inputs).items():

        def cost(count: int, files: list[Path] = files) -> Cost:
            return least(lambda: served(some(files, count)))

        yield Job("`serve`", len(files), unit, cost, command_line(inputs, files))


def load(inputs: Inputs) -> Iterator[str]:
    """Many clients for a minute, whose answers must be the command line's."""
    files, expected = inputs.photos, dict[Path, list[object]]()
    for row in map(json.loads, output(PROGRAM, "score", "--format", "json", *files).splitlines()):
        expected.setdefault(Path(row["file"]), []).append(row)

    with serving() as service, ThreadPoolExecutor(CLIENTS) as pool:
        end = time.monotonic() + 60

        def client(number: int) -> list[bool]:
            connection, answers = service.connect(), list[bool]()
            while time.monotonic() < end:
                file = files[(number + len(answers)) % len(files)]
                answers.append(ask(connection, file) == expected[file])
            return answers

        clients = pool.map(client, range(CLIENTS))
        time.sleep(10)
        early = own_peak_megabytes(service.process)
        answers = [answer for each in clients for answer in each]
        late = own_peak_megabytes(service.process)
    yield f"{CLIENTS} clients sent photos for a minute, and {sum(answers):,} of {len(answers):,} answers were right."
    yield f"The service's peak memory was {early:.0f} MB after ten seconds, and {late:.0f} MB at the end."


PARTS = [python, serve, dask]

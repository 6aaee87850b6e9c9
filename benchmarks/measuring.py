"""What the benchmark scripts share: running programs, timing them on one core, and error rates."""

import csv
import io
import math
import os
import subprocess
import tempfile
import time
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

PROGRAM = str(Path(__file__).resolve().parents[1] / "build" / "ridgeq")
CORES = sorted(os.sched_getaffinity(0))

Row = dict[str, str]


def output(*command: object) -> str:
    return subprocess.run([*map(str, command)], check=True, capture_output=True, text=True).stdout


def rows(table: str) -> list[Row]:
    return list(csv.DictReader(io.StringIO(table)))


def equal_error_rate(mated: list[float], others: list[float]) -> float:
    """In per cent: the least, over all thresholds, of the greater of the two error rates."""
    mated, others = sorted(mated), sorted(others)
    return 100 * min(max(bisect_left(mated, t) / len(mated), 1 - bisect_left(others, t) / len(others)) for t in mated)


@dataclass(frozen=True)
class Run:
    cpu_ms: float
    wall_ms: float
    output: str

    def column(self, name: str) -> list[str]:
        return [row[name] for row in rows(self.output)]


def run(command: Sequence[str | Path], cores: int = 1, keep_output: bool = True) -> Run:
    os.sched_setaffinity(0, CORES[-cores:])
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as remarks:
        start = time.perf_counter()
        sink = output if keep_output else subprocess.DEVNULL
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=sink, stderr=remarks)
        _, status, usage = os.wait4(process.pid, 0)
        wall = time.perf_counter() - start
        if status != 0:
            remarks.seek(0)
            raise SystemExit(f"{remarks.read()}failed: {' '.join(map(str, command))}")
        output.seek(0)
        return Run(1000 * (usage.ru_utime + usage.ru_stime), 1000 * wall, output.read())


def best(command: Sequence[str | Path], runs: int) -> Run:
    return min((run(command) for _ in range(runs)), key=lambda result: result.cpu_ms)


@dataclass(frozen=True)
class Cost:
    cpu_ms: float
    megabytes: float = math.nan


def least(measure: Callable[[], Cost]) -> Cost:
    """The quickest of up to five tries. Long ones are steady enough, and are not repeated."""
    costs = [measure()]
    while len(costs) < 5 and sum(cost.cpu_ms for cost in costs) < 1000:
        costs.append(measure())
    return min(costs, key=lambda cost: cost.cpu_ms)


def cost_of(*command: object, cores: int = 1) -> Cost:
    # Through GNU time, since a child of this process would count Python's memory as its own.
    with tempfile.NamedTemporaryFile("r") as report:
        done = run(["time", "-f", "%M", "-o", report.name, *map(str, command)], cores, keep_output=False)
        return Cost(done.cpu_ms, int(report.read()) * 1024 / 1e6)


def own_peak_megabytes(process: int | str = "self") -> float:
    return int(Path(f"/proc/{process}/status").read_text().split("VmHWM:")[1].split()[0]) * 1024 / 1e6

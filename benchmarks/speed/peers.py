"""Other programs that do the same jobs. One that the environment does not name is left out."""

import os
import shutil
from collections.abc import Callable
from functools import cache
from pathlib import Path

from matcher import read, time_nbis
from measuring import Cost, Run, cost_of, least, run

from .inputs import Inputs, some
from .job import Peer

NFIQ2_BIN, NFIQ2_MODEL, NBIS_BIN = map(os.environ.get, ("NFIQ2_BIN", "NFIQ2_MODEL", "NBIS_BIN"))
NFIQ2_FLAGS = ["-F", "-m", NFIQ2_MODEL or ""]


@cache
def nist_run(inputs: Inputs, files: tuple[Path, ...]) -> Run:
    return run([NFIQ2_BIN or "", *NFIQ2_FLAGS, "-q", "-f", inputs.list_of(files)])


def nist(inputs: Inputs, files: list[Path]) -> Peer | None:
    if not (NFIQ2_BIN and NFIQ2_MODEL):
        return None
    return Peer("NIST's `nfiq2`", lambda count: Cost(nist_run(inputs, tuple(some(files, count))).cpu_ms))


@cache
def nbis_seconds(inputs: Inputs, pairs: int) -> tuple[float, float]:
    folder, table = inputs.pairs_of(pairs)
    return time_nbis(Path(NBIS_BIN or ""), folder, read(table), inputs.new_folder())


def mindtct(inputs: Inputs) -> Peer | None:
    def cost(prints: int) -> Cost:
        whole, comparing = nbis_seconds(inputs, 10 * prints)
        return Cost(1000 * (whole - comparing))

    return Peer("MINDTCT", cost) if NBIS_BIN else None


def nbis(inputs: Inputs) -> Peer | None:
    return Peer("NBIS", lambda pairs: Cost(1000 * nbis_seconds(inputs, pairs)[0])) if NBIS_BIN else None


def on_the_path(program: str, arguments: Callable[[int], list[object]]) -> Peer | None:
    if not shutil.which(program):
        return None
    return Peer(f"`{program}`", lambda count: least(lambda: cost_of(program, *arguments(count))))

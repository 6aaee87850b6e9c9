#!/usr/bin/env python3
"""Equal error rates and CPU times of `ridgeq match`, beside NBIS's MINDTCT and BOZORTH3, on one core.

NBIS_BIN=/opt/nbis/bin benchmarks/matcher.py ../shared

DATA holds prints/SET/*.png and reference/SET/nbis.csv, whose pairs and scores are used. Without NBIS_BIN, only ridgeq
is timed.
"""

import argparse
import csv
import os
import tempfile
from pathlib import Path

import numpy as np
from measuring import PROGRAM, best, equal_error_rate, output

Rows = list[dict[str, str]]


def seconds(*command: str | Path, runs: int = 1) -> float:
    """The least CPU time of some runs."""
    return best(command, runs).cpu_ms / 1000


def read(table: Path) -> Rows:
    with table.open() as file:
        return list(csv.DictReader(file))


def error_rate(rows: Rows) -> float:
    return equal_error_rate(*([float(row["score"]) for row in rows if row["mated"] == flag] for flag in "10"))


def time_ridgeq(prints: Path, pairs: Path, work: Path) -> tuple[float, float]:
    """The whole process, and the comparisons alone: a fifth of what listing each pair six times adds."""
    header, *lines = pairs.read_text().splitlines(keepends=True)
    (work / "repeated.csv").write_text(header + "".join(lines * 6))
    repeated = seconds(PROGRAM, "match", prints, "-j1", "--pairs", work / "repeated.csv", runs=3)
    whole = seconds(PROGRAM, "match", prints, "-j1", "--pairs", pairs, "-o", work / "ours.csv", runs=3)
    return whole, (repeated - whole) / 5


def time_nbis(tools: Path, prints: Path, rows: Rows, work: Path) -> tuple[float, float]:
    """Both programs, and BOZORTH3 alone, in one process. MINDTCT is given WSQ."""
    output(
        PROGRAM, "prepare", prints, "--input", "print", "--ppi", 500, "--position", 1, "--format", "wsq", "--out", work
    )
    names = {row[side] for row in rows for side in ("probe", "reference")}
    extraction = sum(seconds(tools / "mindtct", work / f"{Path(name).stem}-1.wsq", work / name) for name in names)
    (work / "mates").write_text("".join(f"{work / row['probe']}.xyt\n{work / row['reference']}.xyt\n" for row in rows))
    comparison = seconds(tools / "bozorth3", "-A", "maxfiles=1000000", "-M", work / "mates")
    return extraction + comparison, comparison


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    data = parser.parse_args().data
    tools = os.environ.get("NBIS_BIN")
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    print(f"{'':16}{'EER, %':>20}{'a comparison, us':>20}{'whole job, s':>20}\n{'set':16}" + "    ridgeq      NBIS" * 3)
    results = []
    for prints in sorted((data / "prints").iterdir()):
        pairs = data / "reference" / prints.name / "nbis.csv"
        rows = read(pairs)
        with tempfile.TemporaryDirectory() as name:
            ours = time_ridgeq(prints, pairs, Path(name))
            theirs = time_nbis(Path(tools), prints, rows, Path(name)) if tools else (np.nan, np.nan)
            errors = error_rate(read(Path(name) / "ours.csv")), error_rate(rows)
        results.append([*errors, 1e6 * ours[1] / len(rows), 1e6 * theirs[1] / len(rows), ours[0], theirs[0]])
        print(f"{prints.name:16}" + "".join(f"{value:10.2f}" for value in results[-1]), flush=True)
    print(f"{'mean':16}" + "".join(f"{value:10.2f}" for value in np.mean(results, axis=0)))


if __name__ == "__main__":
    main()

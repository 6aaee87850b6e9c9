#!/usr/bin/env python3
"""Compare the 69 ISO measures of synthetic samples with those of real ones, as `ridgeq score --measures` gives them.

benchmarks/synth.py photo REAL_FOLDER -- --light flash --quality 40-100
benchmarks/synth.py print REAL_FOLDER... -- --quality 30-100

Options after `--` go to `ridgeq synth`. The distance is Kolmogorov and Smirnov's: 0 for the same distribution, 1 for
two that do not overlap.
"""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from measuring import PROGRAM
from numpy.typing import NDArray

FIRST_MEASURE = "FDA_Bin10_0"
MEASURES = 69
Table = NDArray[np.float64]


def measure(kind: str, folders: list[Path]) -> tuple[list[str], Table]:
    """The measures' names, and a row for each finger that has them all."""
    command = [str(PROGRAM), "score", "--model", "mclfiq", "--input", kind, "--measures", "--format", "csv"]
    command += ["--ppi", "500"] if kind == "print" else []
    output = subprocess.run([*command, *map(str, folders)], check=True, stdout=subprocess.PIPE, text=True).stdout
    header, *rows = csv.reader(output.splitlines())
    first = header.index(FIRST_MEASURE)
    columns = slice(first, first + MEASURES)
    return header[columns], np.array([row[columns] for row in rows if all(row[columns])], dtype=np.float64)


def distances(one: Table, other: Table) -> Table:
    def distance(a: Table, b: Table) -> float:
        both = np.concatenate([a, b])
        shares = [np.searchsorted(np.sort(side), both, side="right") / len(side) for side in (a, b)]
        return float(np.abs(shares[0] - shares[1]).max())

    return np.array([distance(a, b) for a, b in zip(one.T, other.T, strict=True)])


def main() -> None:
    split = sys.argv.index("--") if "--" in sys.argv else len(sys.argv)
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("kind", choices=["photo", "print"])
    parser.add_argument("real", type=Path, nargs="+")
    parser.add_argument("--fingers", type=int, default=150)
    arguments = parser.parse_args(sys.argv[1:split])

    sets = []
    for folder in arguments.real:
        names, table = measure(arguments.kind, [folder])
        sets.append(table)
    real = np.concatenate(sets)
    with tempfile.TemporaryDirectory() as scratch:
        command = [str(PROGRAM), "synth", "--out", scratch, "--kind", arguments.kind, "--framing", "fingertip"]
        command += ["--fingers", str(arguments.fingers), "--captures", "2", *sys.argv[split + 1 :]]
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
        _, synthetic = measure(arguments.kind, [Path(scratch)])

    apart = distances(real, synthetic)
    print(f"{'measure':<40}{'distance':>9}{'real: 10, 50, 90 %':>30}{'synthetic: 10, 50, 90 %':>30}")
    for index, name in enumerate(names):
        deciles = [np.percentile(table[:, index], [10, 50, 90]) for table in (real, synthetic)]
        print(f"{name:<40}{apart[index]:>9.2f}" + "".join(f"{value:>10.3g}" for value in np.concatenate(deciles)))

    low, high = np.percentile(synthetic, [1, 99], axis=0)
    print(f"\n{len(real)} real and {len(synthetic)} synthetic samples")
    print(f"distance: median {np.median(apart):.2f}, greatest {apart.max():.2f} ({names[int(apart.argmax())]})")
    print(f"real values within the synthetic 1st to 99th percentile: {np.mean((real >= low) & (real <= high)):.1%}")
    if len(sets) > 1:
        each = [np.median(distances(one, np.concatenate(sets[:i] + sets[i + 1 :]))) for i, one in enumerate(sets)]
        print(f"for scale, the median distance of one real set from the others: {min(each):.2f} to {max(each):.2f}")


if __name__ == "__main__":
    main()

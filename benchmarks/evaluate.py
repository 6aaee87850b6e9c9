#!/usr/bin/env python3
"""Time `ridgeq evaluate` beside `sort` on one file of comparisons, both on one core.

benchmarks/evaluate.py --comparisons 10000000
"""

import argparse
import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from measuring import PROGRAM

CAPTURES = 10
ROWS_AT_ONCE = 200_000


def write_tables(folder: Path, comparisons: int, fingers: int, mated_share: float) -> None:
    """Pairs in random order, whose mated scores follow the lower quality."""
    random = np.random.default_rng(1)
    quality = random.integers(0, 101, fingers * CAPTURES)
    names = [f"{sample // CAPTURES}_{sample % CAPTURES}.png" for sample in range(len(quality))]
    rows = (f"prints/{name},{score}\n" for name, score in zip(names, quality, strict=True))
    (folder / "quality.csv").write_text("file,score\n" + "".join(rows))
    with (folder / "comparisons.csv").open("w") as file:
        file.write("probe,reference,mated,score\n")
        for start in range(0, comparisons, ROWS_AT_ONCE):
            count = min(ROWS_AT_ONCE, comparisons - start)
            probe = random.integers(0, len(names), count)
            mate = probe // CAPTURES * CAPTURES + (probe + random.integers(1, CAPTURES, count)) % CAPTURES
            other = (probe + random.integers(CAPTURES, len(names) - CAPTURES, count)) % len(names)
            mated = random.random(count) < mated_share
            reference = np.where(mated, mate, other)
            score = random.normal(20, 6, count) + mated * (10 + np.minimum(quality[probe], quality[reference]))
            columns = zip(probe.tolist(), reference.tolist(), mated.tolist(), score.tolist(), strict=True)
            file.writelines(f"{names[a]},{names[b]},{m:d},{s:.4f}\n" for a, b, m, s in columns)


def cost(*command: str | Path) -> tuple[float, float]:
    """CPU seconds and peak megabytes."""
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, env={**os.environ, "LC_ALL": "C"})
    _, status, usage = os.wait4(process.pid, 0)
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--comparisons", type=int, default=10_000_000)
    parser.add_argument("--fingers", type=int, default=10_000)
    parser.add_argument("--mated-share", type=float, default=0.1)
    arguments = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_tables(folder, arguments.comparisons, arguments.fingers, arguments.mated_share)
        comparisons = folder / "comparisons.csv"
        ours = cost(PROGRAM, "evaluate", "--quality", folder / "quality.csv", "--comparisons", comparisons)
        theirs = cost("sort", comparisons)
    print(f"ridgeq evaluate {ours[0]:6.2f} s {ours[1]:6.0f} MB\nsort            {theirs[0]:6.2f} s {theirs[1]:6.0f} MB")
    print(f"ratio {ours[0] / theirs[0]:.2f}")


if __name__ == "__main__":
    main()

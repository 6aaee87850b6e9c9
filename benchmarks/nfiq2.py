#!/usr/bin/env python3
"""Run `ridgeq nfiq2` and NIST's nfiq2 side by side, with the same model file, and print a table.

    NFIQ2_BIN=/usr/local/nfiq2/bin/nfiq2 benchmarks/nfiq2.py --model nist_plain_tir-ink.txt --png prints --wsq wsq

Times are of the whole process on one core, in CPU time, the best of several runs. Only the figure for two threads is
wall time, so it needs two idle cores. GNU time must be installed.
"""

import argparse
import os
import tempfile
from collections.abc import Sequence
from pathlib import Path

from measuring import PROGRAM, Run, best, peak_megabytes, run, write_list


def compare(what: str, ours: float, theirs: float) -> None:
    print(f"| {what} | {ours:.2f} ms | {theirs:.1f} ms | {theirs / ours:.1f} |", flush=True)


def mean_time(result: Run) -> float:
    times = [float(cell) for cell in result.column("NFIQ2v2.3.0Speed") if cell != "NA"]
    return sum(times) / len(times) * result.cpu_ms / result.wall_ms  # The tools' clocks include waiting for the core.


def compare_batches(name: str, count: int, ours: Sequence[str], theirs: Sequence[str], peer_runs: int) -> None:
    our_run, their_run = best([*ours, "-q"], 5), best([*theirs, "-q"], peer_runs)
    if our_run.column("QualityScore") != their_run.column("QualityScore"):
        raise SystemExit(f"the scores of the {name} files differ")
    compare(f"{count} {name} files, a print", our_run.cpu_ms / count, their_run.cpu_ms / count)
    compare("of which measures and forest", mean_time(our_run), mean_time(their_run))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--model", required=True, help="the information file of NIST's 2.3 model")
    parser.add_argument("--png", required=True, type=Path, help="a folder of prints, searched recursively")
    parser.add_argument("--wsq", type=Path, help="a folder of WSQ prints")
    parser.add_argument("--ridgeq", default=PROGRAM)
    parser.add_argument("--peer-runs", type=int, default=1)
    options = parser.parse_args()
    ours = [options.ridgeq, "nfiq2", "-F", "-m", options.model]
    theirs = [os.environ.get("NFIQ2_BIN", "nfiq2"), "-F", "-m", options.model]
    prints = sorted(options.png.rglob("*.png"))

    with tempfile.TemporaryDirectory() as scratch:
        listing, compact = Path(scratch, "list"), str(Path(scratch, "nist.rqm"))
        print("| | ridgeq | NIST | ratio |\n|---|---|---|---|")
        for name, files in (("PNG", prints), ("WSQ", sorted(options.wsq.rglob("*.wsq")) if options.wsq else [])):
            if files:
                batch = write_list(listing, files)
                compare_batches(name, len(files), ours + batch, theirs + batch, options.peer_runs)

        one = [str(prints[0])]
        their_start = best(theirs + one, 3).cpu_ms
        run([options.ridgeq, "convert", options.model, "--out", compact])
        compare("one file", best(ours + one, 10).cpu_ms, their_start)
        compare("one file, converted model", best([*ours, "-m", compact, *one], 20).cpu_ms, their_start)

        batch = write_list(listing, prints)
        walls = [[run([*ours, "-j", str(n), *batch], 2).wall_ms for n in (1, 2)] for _ in range(5)]
        one_thread, two_threads = map(min, zip(*walls, strict=True))
        print(f"\nTwo threads: {one_thread / two_threads:.2f} times one ({two_threads:.0f} ms, {one_thread:.0f} ms).")
        print(f"Peak memory of NIST's tool for one file: {peak_megabytes(theirs + one, 1):.0f} MB.")
        for files in (prints, prints * 10):
            peak = peak_megabytes([*ours, "-j", "2", "-av", *write_list(listing, files)], 2)
            print(f"Peak memory for {len(files)} files on two threads: {peak:.1f} MB.")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Measure what the photo pipeline achieves: advice and matching.

    benchmarks/photos.py advice PHOTOS/labelled-a PHOTOS/labelled-b
    benchmarks/photos.py sweeps
    benchmarks/photos.py matching PHOTOS/ten-fingers PHOTOS/ten-fingers-scans --matcher PROGRAM

A matcher takes a folder of 500 ppi PNG prints and a CSV file of pairs, and prints `probe,reference,score`.
"""

import argparse
import itertools
import tempfile
from collections import Counter
from pathlib import Path

from measuring import PROGRAM, equal_error_rate, output, rows

LABELS = {"blur": "blurred", "dark": "too_dark", "glare": "glare", "good": ""}
CAUSES = {
    "blur": "blurred",
    "motion": "blurred",
    "darkness": "too_dark",
    "glare": "glare",
    "distance": "too_far",
    "cut-off": "cut_off",
    "roll": "rolled",
    "low-contrast": "low_contrast",
    "none": "",
}
CLEAR_STRENGTHS = (75, 85, 95)


def first_advice(*paths: Path) -> Counter[str]:
    """Counts the first code of each file's best finger."""
    scored = sorted(rows(output(PROGRAM, "score", "--format", "csv", *paths)), key=lambda row: int(row["score"] or -1))
    by_file = {row["file"]: row["feedback"].split(";")[0] if row["score"] else row["status"] for row in scored}
    return Counter(by_file.values())


def report(name: str, expected: str, given: Counter[str]) -> None:
    others = ", ".join(f"{count} {code or 'none'}" for code, count in given.items() if code != expected)
    print(f"| {name} | {expected or 'none'} | {given[expected]} of {given.total()} | {others} |", flush=True)


def advice(folders: list[Path]) -> None:
    for label, code in LABELS.items():
        report(label, code, first_advice(*(photo for folder in folders for photo in folder.glob(f"{label}-*"))))


def sweeps(work: Path) -> None:
    for cause, code in CAUSES.items():
        folders = [work / f"{cause}-{strength}" for strength in CLEAR_STRENGTHS]
        for folder, strength in zip(folders, CLEAR_STRENGTHS, strict=True):
            fault = [] if cause == "none" else [f"--{cause}", strength]
            sample = ["--seed", 1000 + strength, "--fingers", 7, "--captures", 3, "--quality", "85-100"]
            output(PROGRAM, "synth", "--out", folder, *sample, *fault)
        report(cause, code, first_advice(*folders))


def matching(photos: Path, scans: Path, matcher: str, work: Path) -> None:
    names = {}
    for kind, folder in (("photo", photos), ("scan", scans)):
        output(PROGRAM, "prepare", folder, "--out", work / kind)
        prints = sorted((work / kind).glob("*-1.png"))
        names[kind] = [path.rename(work / f"{path.stem}-{kind}.png").name for path in prints]
    for title, pairs in (
        ("photo against photo", itertools.combinations(names["photo"], 2)),
        ("photo against scan", itertools.product(names["photo"], names["scan"])),
    ):
        (work / "pairs.csv").write_text("probe,reference\n" + "".join(f"{a},{b}\n" for a, b in pairs))
        scores: dict[bool, list[float]] = {True: [], False: []}
        for row in rows(output(matcher, work, work / "pairs.csv")):
            scores[row["probe"].split("_")[0] == row["reference"].split("_")[0]].append(float(row["score"]))
        mated, others = scores[True], scores[False]
        print(f"| {title} | {len(mated)} | {len(others)} | {equal_error_rate(mated, others):.1f} % |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=("advice", "sweeps", "matching"))
    parser.add_argument("paths", type=Path, nargs="*")
    parser.add_argument("--matcher")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        match options.figure:
            case "advice":
                advice(options.paths)
            case "sweeps":
                sweeps(Path(work))
            case "matching":
                matching(options.paths[0], options.paths[1], options.matcher, Path(work))


if __name__ == "__main__":
    main()

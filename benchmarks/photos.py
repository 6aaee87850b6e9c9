#!/usr/bin/env python3
"""Measure what the photo pipeline achieves: advice and matching.

    benchmarks/photos.py advice PHOTOS/labelled-a PHOTOS/labelled-b
    benchmarks/photos.py sweeps
    benchmarks/photos.py matching PHOTOS/ten-fingers PHOTOS/more-fingers --matcher PROGRAM...
    benchmarks/photos.py matching PHOTOS/ten-fingers --scans PHOTOS/ten-fingers-scans --matcher PROGRAM...
    benchmarks/photos.py reduce PHOTOS/ten-fingers PHOTOS/more-fingers --out FOLDER

A matcher takes a folder of 500 ppi PNG prints and a CSV file of pairs, and prints `probe,reference,score`.
"""

import argparse
import itertools
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from measuring import PROGRAM, equal_error_rate, output, rows
from PIL import Image, ImageFilter, ImageOps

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


def first_advice(*arguments: object) -> Counter[str]:
    """Counts the first code of each file's best finger. One that is accepted has none."""
    command = [PROGRAM, "score", "--format", "csv", *map(str, arguments)]
    table = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    scored = sorted(rows(table), key=lambda row: int(row["score"] or -1))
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
        report(cause, code, first_advice(*folders, *(["--min-score", 101] if code else [])))


def reduce(folders: list[Path], out: Path) -> None:
    """Writes copies with the few pixels and the soft, faint ridges of real photos of four fingers."""
    random = np.random.default_rng(1)
    out.mkdir(parents=True, exist_ok=True)
    for row in rows(output(PROGRAM, "score", "--format", "csv", *folders)):
        ppi = min(float(row["ppi"]), max(random.lognormal(np.log(400), 0.3), 260))
        photo = ImageOps.scale(ImageOps.exif_transpose(Image.open(row["file"])), ppi / float(row["ppi"]))
        photo = photo.convert("RGB").filter(ImageFilter.GaussianBlur(ppi / 500 * random.uniform(0.8, 1.4)))
        shading = np.asarray(photo.filter(ImageFilter.GaussianBlur(ppi / 80)), float)
        detail = (np.asarray(photo) - shading) * random.uniform(0.5, 0.95)
        noise = random.normal(0, 1.5, (photo.height, photo.width, 1))
        copy = Image.fromarray((shading + detail + noise).clip(0, 255).round().astype(np.uint8))
        copy.save(out / Path(row["file"]).name, quality=90)


def matching(photos: list[Path], scans: list[Path], matchers: list[str], preparation: str, work: Path) -> None:
    def prints_of(kind: str, folders: list[Path]) -> list[str]:
        """A capture without a finger counts as a blank print."""
        output(PROGRAM, "prepare", *folders, "--out", work / kind, "--preparation", preparation)
        names = []
        for stem in sorted(path.stem for folder in folders for path in folder.iterdir()):
            made = work / kind / f"{stem}-1.png"
            names.append(f"{stem}-{kind}.png")
            (Image.open(made) if made.exists() else Image.new("L", (300, 300), 255)).save(work / names[-1])
        return names

    probes = prints_of("photo", photos)
    pairs = itertools.product(probes, prints_of("scan", scans)) if scans else itertools.combinations(probes, 2)
    (work / "pairs.csv").write_text("probe,reference\n" + "".join(f"{a},{b}\n" for a, b in pairs))
    for matcher in matchers:
        scores: dict[bool, list[float]] = {True: [], False: []}
        for row in rows(output(matcher, work, work / "pairs.csv")):
            scores[row["probe"].split("_")[0] == row["reference"].split("_")[0]].append(float(row["score"]))
        mated, others = scores[True], scores[False]
        print(
            f"{Path(matcher).stem}: {len(mated)} mated pairs, {len(others)} others: EER "
            f"{equal_error_rate(mated, others):.1f} %; 1 % of the others exceed {np.percentile(others, 99):.0f}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figure", choices=("advice", "sweeps", "matching", "reduce"))
    parser.add_argument("paths", type=Path, nargs="*")
    parser.add_argument("--scans", type=Path, nargs="+", default=[])
    parser.add_argument("--matcher", nargs="+", default=[])
    parser.add_argument("--preparation", default="learned")
    parser.add_argument("--out", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as work:
        match options.figure:
            case "advice":
                advice(options.paths)
            case "sweeps":
                sweeps(Path(work))
            case "matching":
                matching(options.paths, options.scans, options.matcher, options.preparation, Path(work))
            case "reduce":
                reduce(options.paths, options.out)


if __name__ == "__main__":
    main()

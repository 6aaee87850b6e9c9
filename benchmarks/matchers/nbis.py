#!/usr/bin/env python3
"""NBIS as a matcher for `ridgeq experiment`. NBIS_BIN names the folder of mindtct and bozorth3."""

import argparse
import csv
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image


def extract(programs: Path, image: Path, folder: Path) -> Path:
    """The minutiae file of a print. MINDTCT reads no PNG, so it gets a JPEG of the highest quality."""
    root = folder / image.name
    Image.open(image).convert("L").save(f"{root}.jpg", quality=100, dpi=(500, 500))
    subprocess.run([programs / "mindtct", f"{root}.jpg", root], check=True)
    return Path(f"{root}.xyt")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prints", type=Path)
    parser.add_argument("pairs", type=Path)
    arguments = parser.parse_args()
    programs = Path(os.environ["NBIS_BIN"])
    with arguments.pairs.open(newline="") as file:
        pairs = [(row["probe"], row["reference"]) for row in csv.DictReader(file)]
    with tempfile.TemporaryDirectory() as scratch:
        names = {name for pair in pairs for name in pair}
        minutiae = {name: extract(programs, arguments.prints / name, Path(scratch)) for name in names}
        mates = Path(scratch) / "mates.lis"
        mates.write_text("".join(f"{minutiae[name]}\n" for pair in pairs for name in pair))
        command: list[str | Path] = [programs / "bozorth3", "-A", f"maxfiles={2 * len(pairs) + 1}", "-M", mates]
        scores = subprocess.check_output(command, text=True).split()
    table = csv.writer(sys.stdout)
    table.writerow(["probe", "reference", "score"])
    table.writerows([*pair, score] for pair, score in zip(pairs, scores, strict=True))


if __name__ == "__main__":
    main()

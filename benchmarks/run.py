#!/usr/bin/env python3
"""Time every command and front on one core, on a large input and a tenth of it, as docs/figures/speed.md shows.

    .venv/bin/python benchmarks/run.py [PART...]

It needs the build and the environment of scripts/test. Inputs are synthetic, from a new seed each time, unless given.
NFIQ2_BIN names NIST's nfiq2, NFIQ2_MODEL the information file of its 2.3 model, and NBIS_BIN the folder of NBIS's
programs; what needs one of them is left out without it.
"""

import argparse
import os
import random
import tempfile
from pathlib import Path

from speed import commands, interfaces, job, singles
from speed.inputs import Inputs, images_in

JOBS = {part.__name__: part for part in [*commands.PARTS, *interfaces.PARTS]}
TEXTS = {part.__name__: part for part in [*singles.PARTS, interfaces.load]}
USUAL = [name for name in [*JOBS, *TEXTS] if name != "load"]


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", default=USUAL, help=f"{', '.join(USUAL)}; and load, if named"
    )
    parser.add_argument("--prints", type=Path, help="a folder of 500 ppi prints, searched recursively")
    parser.add_argument("--photos", type=Path, help="a folder of photos, searched recursively")
    parser.add_argument("--large-photo", type=Path, help="a JPEG file")
    parser.add_argument("--seed", type=int, default=random.randrange(1000, 1_000_000))
    given = parser.parse_args()
    if unknown := set(given.parts) - {*JOBS, *TEXTS}:
        parser.error(f"there is no part {', '.join(unknown)}; --help lists them")
    for folder in (given.prints, given.photos):
        if folder and not images_in(folder):
            parser.error(f"there are no images in {folder}")
    return given


def main() -> None:
    given = arguments()
    os.environ["LC_ALL"] = "C"  # The fastest setting of sort.
    with tempfile.TemporaryDirectory() as work:
        inputs = Inputs(Path(work), given.seed, given.prints, given.photos, given.large_photo)
        print(f"Seed {given.seed}.")
        if parts := [JOBS[name] for name in given.parts if name in JOBS]:
            print(f"\n{job.HEADER}")
        for part in parts:
            for each in part(inputs):
                print(each.row(), flush=True)
        for name in given.parts:
            if name in TEXTS:
                print("", *TEXTS[name](inputs), sep="\n", flush=True)


if __name__ == "__main__":
    main()

"""Compares the scoring core under qemu with the one of this machine. `check` builds both, and runs this."""

import argparse
import csv
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

BUILD = Path(__file__).resolve().parents[2] / "build"
ISO_MEASURES = slice(3, 3 + 69)


def synthetic(kind: str, folder: Path) -> list[Path]:
    out = folder / kind
    subprocess.run([BUILD / "ridgeq", "synth", "--kind", kind, "--fingers", "4", "--out", out], check=True)
    return sorted(path for path in out.iterdir() if path.suffix in (".png", ".jpg"))


def as_pnm(images: list[Path], mode: str, folder: Path) -> list[Path]:
    copies = [folder / f"{mode}-{index}.pnm" for index in range(len(images))]
    for image, copy in zip(images, copies, strict=True):
        ImageOps.exif_transpose(Image.open(image)).convert(mode).save(copy)
    return copies


def rows_of(*command: str | Path) -> list[list[str]]:
    text = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    return list(csv.reader(text.replace("-nan", "nan").splitlines()))


def agree(model: str, kind: str, files: list[Path], tolerance: int) -> bool:
    """A photo's measures need not be identical, since they are of a print that OpenCV has helped to make."""
    here = rows_of(BUILD / "aarch64/driver-here", model, *files)
    there = rows_of("qemu-aarch64", BUILD / "aarch64/driver", model, *files)
    if [row[0] for row in here] != [row[0] for row in there]:
        print(f"{model}, {kind}: the numbers of fingers differ")
        return False
    pairs = list(zip(here, there, strict=True))
    gaps = [abs(int(a[1]) - int(b[1])) for a, b in pairs]
    same_feedback = sum(a[2] == b[2] for a, b in pairs)
    same_measures = sum(a[ISO_MEASURES] == b[ISO_MEASURES] for a, b in pairs)
    print(
        f"{model}, {len(pairs)} {kind}: same score {gaps.count(0)}, greatest gap {max(gaps)}, "
        f"same feedback {same_feedback}, identical ISO measures {same_measures}",
        flush=True,
    )
    return max(gaps) <= tolerance and (kind == "photos" or same_measures == len(pairs))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--prints", nargs="*", type=Path, help="500 ppi prints; synthetic ones unless given")
    parser.add_argument("--photos", nargs="*", type=Path, help="synthetic ones unless given")
    parser.add_argument("--nfiq2", nargs="*", default=[], help="NFIQ 2 models, whose scores must be identical")
    parser.add_argument("--models", nargs="*", default=["default", "mclfiq", "qmf", "sharpness", "brisque"])
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        prints = as_pnm(synthetic("print", folder) if given.prints is None else given.prints, "L", folder)
        photos = as_pnm(synthetic("photo", folder) if given.photos is None else given.photos, "RGB", folder)
        runs = [(model, "prints", prints, 0) for model in given.nfiq2]
        runs += [(model, "prints", prints, 1) for model in given.models]
        runs += [(model, "photos", photos, 1) for model in given.models]
        verdicts = [agree(model, kind, files, tolerance) for model, kind, files, tolerance in runs if files]
    return 0 if all(verdicts) else 1


if __name__ == "__main__":
    sys.exit(main())

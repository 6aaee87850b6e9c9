"""Compares the core on ARM and in WebAssembly with that of this machine. `check` builds all three, and runs this."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageOps

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build" / "portable"
OTHERS: dict[str, list[str | Path]] = {
    "ARM": ["qemu-aarch64", BUILD / "arm/driver"],
    "WebAssembly": ["node", BUILD / "wasm/driver.js"],
}


def as_pnm(images: list[Path], folder: Path) -> list[Path]:
    copies = [folder / f"{index}-{image.stem}.pnm" for index, image in enumerate(images)]
    for image, copy in zip(images, copies, strict=True):
        pixels = ImageOps.exif_transpose(Image.open(image))
        pixels.convert("L" if pixels.mode == "L" else "RGB").save(copy)
    return copies


def rows_of(*command: str | Path) -> list[str]:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout.splitlines()


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("images", nargs="*", type=Path, help="prints and photos; synthetic ones unless given")
    parser.add_argument("--models", nargs="*", default=["default", "mclfiq"], help="names, or .rqm files")
    given = parser.parse_args()
    differences = 0
    with tempfile.TemporaryDirectory() as folder:
        files = as_pnm(given.images or sorted((ROOT / "tests/release/captures").iterdir()), Path(folder))
        for model in given.models:
            here = rows_of(BUILD / "here", model, *files)
            for name, command in OTHERS.items():
                there = rows_of(*command, model, *files)
                different = [(a, b) for a, b in zip(here, there, strict=True) if a != b]
                print(f"{model}, {name}: {len(here) - len(different)} of {len(here)} rows are identical", flush=True)
                print(*(row for pair in different[:3] for row in pair), sep="\n", end="\n" if different else "")
                differences += len(different)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())

#!/usr/bin/env python3
"""Measure the default model's spread, steadiness and fairness, as docs/figures/default.md gives them.

    benchmarks/default.py --prints SETS --photos FOLDER

SETS has a folder of 500 ppi PNG prints for each sensor. CWSQ names NBIS's cwsq, for the row on WSQ.
"""

import argparse
import itertools
import os
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import numpy as np
from measuring import PROGRAM, output, rows
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter, ImageFont

RANDOM = np.random.default_rng(1)
Pixels = NDArray[np.float64]


def scores(files: Sequence[Path], *options: str) -> Pixels:
    """Of each file's first finger; 0 where it has none."""
    table = output(PROGRAM, "score", "-j1", "--format", "csv", *options, *files)
    first = {row["file"]: float(row["score"] or 0) for row in reversed(rows(table))}
    return np.array([first[str(file)] for file in files])


def picture(pixels: Pixels) -> Image.Image:
    return Image.fromarray(pixels.round().clip(0, 255).astype(np.uint8))


def cropped(image: Image.Image) -> Image.Image:
    left, top, right, bottom = RANDOM.integers(1, 6, 4).tolist()
    return image.crop((left, top, image.width - right, image.height - bottom))


def noisy(image: Image.Image, deviation: float) -> Image.Image:
    pixels = np.asarray(image, dtype=np.float64)
    return picture(pixels + RANDOM.normal(0, deviation, pixels.shape))


CHANGES: dict[str, Callable[[Image.Image], Image.Image]] = {
    "crop of 1 to 5 pixels a side": cropped,
    "blur 0.7": lambda image: image.filter(ImageFilter.GaussianBlur(0.7)),
    "blur 1.5": lambda image: image.filter(ImageFilter.GaussianBlur(1.5)),
    "noise 5": lambda image: noisy(image, 5),
    "noise 20": lambda image: noisy(image, 20),
    "darkened to 60 %": lambda image: picture(0.6 * np.asarray(image, dtype=np.float64)),
}


def steadiness(files: Sequence[Path], work: Path, *options: str) -> None:
    before = scores(files, *options)

    def report(name: str, copies: Sequence[Path]) -> None:
        rise = scores(copies, *options) - before
        print(f"| {name} | {rise.mean():+.1f} | {abs(rise).mean():.1f} | {(rise > 2).mean():.0%} | {rise.max():+.0f} |")

    print(f"\n| change, {len(files)} files | mean | mean size | rises above 2 | greatest |\n|---|---|---|---|---|")
    copies = [work / f"{number}.bmp" for number in range(len(files))]
    for name, change in CHANGES.items():
        for file, copy in zip(files, copies, strict=True):
            change(Image.open(file)).save(copy)
        report(name, copies)
    if "print" in options and "CWSQ" in os.environ:
        for file, copy in zip(files, copies, strict=True):
            image = Image.open(file)
            copy.write_bytes(image.tobytes())
            shape = f"{image.width},{image.height},8,500"
            subprocess.run([os.environ["CWSQ"], "0.75", "wsq", copy, "-raw_in", shape], check=True)
        report("WSQ at 0.75 bits", [copy.with_suffix(".wsq") for copy in copies])


def decoys() -> Iterator[tuple[str, Image.Image]]:
    """Drawn in other ways than those of the training."""
    y, x = np.indices((400, 340), dtype=np.float64)
    for period in (6, 8, 9, 10, 12, 16):
        grain = RANDOM.normal(0, 1, x.shape)
        speckle = picture(RANDOM.uniform(0, 255, x.shape))
        yield "noise", speckle.resize((340, 400), box=(0, 0, 340 * 6 / period, 400 * 6 / period))
        yield "noise", picture(128 + 5 * period * grain).filter(ImageFilter.GaussianBlur(period / 8))
        for rough in (0, 25):
            angle = RANDOM.uniform(0, np.pi)
            warp = np.sin(2 * np.pi * (x * np.cos(angle) + y * np.sin(angle)) / period)
            weft = np.sin(2 * np.pi * (y * np.cos(angle) - x * np.sin(angle)) / period)
            yield "gratings", picture(128 + 100 * warp + rough * grain)
            yield "rings", picture(128 + 100 * np.sin(2 * np.pi * np.hypot(x - 170, y - 190) / period) + rough * grain)
            yield "cloth", picture(128 + 60 * warp + 40 * weft + rough * grain)
            yield "cloth", picture(128 + 90 * warp * weft + rough * grain)
        for size in (period + 2, 2 * period):
            page = Image.new("L", (340, 400), 245)
            lines = ("".join(RANDOM.choice(list("etaoinshrdlucmfwyp   "), 90)) for _ in range(50))
            ImageDraw.Draw(page).text((4, 4), "\n".join(lines), 20, ImageFont.load_default(size), spacing=2)
            yield "text", page


def not_fingerprints(work: Path) -> None:
    kinds: dict[str, list[Path]] = {}
    for number, (kind, image) in enumerate(decoys()):
        kinds.setdefault(kind, []).append(work / f"decoy-{number}.bmp")
        image.save(kinds[kind][-1])
    print("\n| picture | count | highest as a print | highest as a photo |\n|---|---|---|---|")
    for kind, files in kinds.items():
        as_print, as_photo = scores(files, "--input", "print", "--ppi", "500"), scores(files, "--input", "photo")
        print(f"| {kind} | {len(files)} | {as_print.max():.0f} | {as_photo.max():.0f} |")


def skin_tones(work: Path) -> None:
    print("\n| quality | skin tone | mean score | median mated score |\n|---|---|---|---|")
    for quality, tone in itertools.product(("80-100", "40-79", "0-39"), (0, 50, 100)):
        folder = work / f"tone-{quality}-{tone}"
        options = f"--fingers 40 --captures 3 --seed 9 --quality {quality} --skin-tone {tone} --framing fingertip -j1"
        output(PROGRAM, "synth", "--out", folder, *options.split())
        pairs = rows(output(PROGRAM, "match", "-j1", folder))
        mated = np.median([float(pair["score"]) for pair in pairs if pair["mated"] == "1"])
        mean = scores(sorted(folder.glob("*.jpg")), "--input", "photo").mean()
        print(f"| {quality} | {tone} | {mean:.1f} | {mated:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--prints", type=Path, required=True)
    parser.add_argument("--photos", type=Path, required=True)
    arguments = parser.parse_args()
    chosen: list[Path] = []
    print("| set | 5 % | 25 % | 50 % | 75 % | 95 % |\n|---|---|---|---|---|---|")
    photos = sorted(arguments.photos.glob("*.jpg"))
    for folder in [*sorted(arguments.prints.iterdir()), arguments.photos]:
        files = photos if folder == arguments.photos else sorted(folder.glob("*.png"))
        chosen += [] if folder == arguments.photos else files[:: len(files) // 16][:16]
        print(f"| {folder.name} |", *(f"{q:.0f} |" for q in np.percentile(scores(files), [5, 25, 50, 75, 95])))
    with tempfile.TemporaryDirectory() as scratch:
        work = Path(scratch)
        steadiness(chosen, work, "--input", "print", "--ppi", "500")
        steadiness(photos, work, "--input", "photo")
        not_fingerprints(work)
        skin_tones(work)


if __name__ == "__main__":
    main()

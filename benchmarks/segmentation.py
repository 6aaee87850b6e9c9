#!/usr/bin/env python3
"""Measure the figures of docs/figures/segmentation.md again.

benchmarks/segmentation.py residue faint minutiae codes real-codes matcher --prints FOLDER

FOLDER holds a folder of real prints for each set, named FINGER_IMPRESSION.png. `minutiae` and `codes` need none.
"""

import argparse
import tempfile
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from measuring import PROGRAM, output, rows
from residue_pairs import CONDITIONS, Mask, lay_beside, outline_of, read_grey, ridge_swing

AS_PRINTS = ("--input", "print", "--ppi", "500")
METHODS = ("context", "paper")
CAUSES = {
    "too_dry": "dry",
    "too_wet": "wet",
    "small_area": "partial",
    "off_centre": "off-centre",
    "low_contrast": "low-contrast",
    "residue": "residue",
}


def ridgeq(*arguments: object) -> str:
    return output(PROGRAM, *arguments)


def synthesise(out: Path, fingers: int, seed: int, *options: object) -> None:
    ridgeq("synth", "--kind", "print", "--out", out, "--fingers", fingers, "--captures", 2, "--seed", seed, *options)


def feedback(folder: Path) -> dict[str, list[str]]:
    scored = rows(ridgeq("score", folder, *AS_PRINTS, "--format", "csv"))
    return {Path(row["file"]).name: row["feedback"].split(";") if row["feedback"] else [] for row in scored}


def residue(sets: list[Path], scratch: Path) -> None:
    random = np.random.default_rng(4)
    truths: list[tuple[str, str, Mask, Mask]] = []
    for folder in sets:
        paths = sorted(folder.glob("*.png"))
        for condition in CONDITIONS * 6:
            first, second = random.choice(len(paths), 2, replace=False)
            pair = lay_beside(paths[first], paths[second], condition, random)
            pair.picture.save(scratch / f"{len(truths)}.png", compress_level=1)
            truths.append((condition, folder.name, pair.finger, pair.residue))
    for method in METHODS:
        ridgeq("segment", scratch, *AS_PRINTS, "--method", method, "--out", scratch / method)
        shares: dict[str, list[tuple[float, float]]] = {name: [] for name in ("all", *CONDITIONS)}
        for index, (condition, name, finger, left) in enumerate(truths):
            mask = read_grey(scratch / method / f"{index}.png") > 127
            for group in ("all", condition, name):
                shares.setdefault(group, []).append((mask[finger].mean(), mask[left].sum() / max(left.sum(), 1)))
        print(f"{method:<18}finger kept  residue kept  pairs within 97 and 3 %")
        for group, values in shares.items():
            kept, stray = np.array(values).T
            within = np.mean((kept >= 0.97) & (stray <= 0.03))
            print(f"  {group:<16}{kept.mean():>11.1%}{stray.mean():>14.1%}{within:>10.0%}")
    found = [("residue" in codes) for codes in feedback(scratch).values()]
    print(f"pairs with the code `residue`: {np.mean(found):.1%}")


def faint(sets: list[Path], scratch: Path) -> None:
    print(f"{'kept of the finger, and of its faintest fifth':<46}" + "".join(f"{method:>16}" for method in METHODS))
    for folder in sets:
        paths = sorted(folder.glob("*.png"))[::5]
        greys = [read_grey(path) for path in paths]
        fingers = [outline_of(grey) for grey in greys]
        swings = [ridge_swing(grey) for grey in greys]
        fifths = [f & (swing < np.percentile(swing[f], 20)) for f, swing in zip(fingers, swings, strict=True)]
        line = f"{folder.name:<46}"
        for method in METHODS:
            out = scratch / folder.name / method
            ridgeq("segment", *paths, *AS_PRINTS, "--method", method, "--out", out)
            masks = [read_grey(out / path.name) > 127 for path in paths]
            for areas in (fingers, fifths):
                line += f"{np.mean([mask[area].mean() for mask, area in zip(masks, areas, strict=True)]):>8.1%}"
        print(line)


def minutiae(_: list[Path], scratch: Path) -> None:
    prints = scratch / "prints"
    for strength in (40, 70):
        synthesise(prints, 60, 600 + strength, "--quality", "30-100", "--residue", strength)
        tables = [scratch / f"{name}.csv" for name in ("unsegmented", *METHODS, "mask-alone")]
        masks = [scratch / f"{strength}-{method}" for method in METHODS]
        ridgeq("minutiae", prints, *AS_PRINTS, "-o", tables[0])
        for method, table, folder in zip(METHODS, tables[1:], masks, strict=False):
            ridgeq("minutiae", prints, *AS_PRINTS, "--segment", "--method", method, "-o", table)
            ridgeq("segment", prints, *AS_PRINTS, "--method", method, "--out", folder)
        mask_of = {path.name: read_grey(path) > 127 for path in masks[0].glob("*.png")}
        inside = ["file,x,y,angle"]
        for row in rows(tables[0].read_text()):
            if mask_of[Path(row["file"]).name][int(row["y"]), int(row["x"])]:
                inside.append(",".join(row[column] for column in ("file", "x", "y", "angle")))
        tables[-1].write_text("\n".join(inside))
        print(f"--residue {strength}")
        for judged in (["--minutiae", *tables], ["--masks", *masks]):
            print(ridgeq("evaluate", "--truth", prints, *judged, "--format", "csv").replace(f"{scratch}/", ""))


def codes(_: list[Path], scratch: Path) -> None:
    """A clear case is a good press but for one strong cause. Residue must also show, on 40 square millimetres."""
    cases: dict[str, list[list[str]]] = {}
    for seed, (code, cause) in enumerate([*CAUSES.items(), ("none", "dry")]):
        strength = {"residue": 55, "low_contrast": 95, "none": 0}.get(code, 85)
        synthesise(scratch, 60, 1000 + seed, "--quality", "70-100", f"--{cause}", strength)
        truth = rows((scratch / "truth" / "samples.csv").read_text())
        given = feedback(scratch)
        cases[code] = [given[row["file"]] for row in truth if code != "residue" or int(row["residue_pixels"]) > 15500]
    print("code          cases   given  given first  given in the other cases")
    for code in CAUSES:
        own = cases[code]
        others = [code in given for other, all_given in cases.items() if other != code for given in all_given]
        found, first = np.mean([code in given for given in own]), np.mean([given[:1] == [code] for given in own])
        print(f"{code:<14}{len(own):>5}{found:>8.1%}{first:>13.1%}{np.mean(others):>10.1%}")
    print(f"good prints without a code: {np.mean([not given for given in cases['none']]):.1%}")


def real_codes(sets: list[Path], _: Path) -> None:
    """A real print is good if its mean mated score is in the better half of its set, and poor in the worst tenth."""
    counts: dict[str, Counter[str]] = {"good": Counter(), "all": Counter(), "poor": Counter()}
    for folder in sets:
        given = feedback(folder)
        mated: dict[str, list[float]] = {name: [] for name in given}
        for row in rows(ridgeq("match", folder, *AS_PRINTS)):
            for side in ("probe", "reference") if row["mated"] == "1" else ():
                mated[Path(row[side]).name].append(float(row["score"]))
        ranked = sorted(given, key=lambda name: float(np.mean(mated[name])))
        for group, names in (
            ("good", ranked[len(ranked) // 2 :]),
            ("all", ranked),
            ("poor", ranked[: len(ranked) // 10]),
        ):
            for name in names:
                counts[group].update(["prints", *given[name], *(["any"] if given[name] else [])])
    for group, count in counts.items():
        print(
            group,
            count["prints"],
            *(f"{code} {count[code] / count['prints']:.1%}" for code in ("any", *CAUSES)),
            sep="  ",
        )


def matcher(sets: list[Path], scratch: Path) -> None:
    print("equal error rate    whole  segmented")
    rates = []
    for folder in sets:
        quality = scratch / "quality.csv"
        quality.write_text("file,score\n" + "".join(f"{p},{i}\n" for i, p in enumerate(sorted(folder.glob("*.png")))))
        rate = []
        for options in (["--no-segment"], []):
            ridgeq("match", folder, *AS_PRINTS, *options, "-o", scratch / "pairs.csv")
            summary = ridgeq(
                "evaluate",
                "--quality",
                quality,
                "--comparisons",
                scratch / "pairs.csv",
                "--resamples",
                0,
                "--format",
                "csv",
            )
            rate.append(float(rows(summary)[0]["eer"]))
        rates.append(rate)
        print(f"{folder.name:<18}{rate[0]:>7.2%}{rate[1]:>11.2%}")
    print("{:<18}{:>7.2%}{:>11.2%}".format("mean", *np.mean(rates, axis=0)))


def main() -> None:
    parts: list[Callable[[list[Path], Path], None]] = [residue, faint, minutiae, codes, real_codes, matcher]
    by_name = {part.__name__.replace("_", "-"): part for part in parts}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("figures", nargs="+", choices=list(by_name))
    parser.add_argument("--prints", type=Path)
    arguments = parser.parse_args()
    if arguments.prints is None and set(arguments.figures) - {"minutiae", "codes"}:
        parser.error("these figures need real prints; give --prints")
    sets = sorted(path for path in arguments.prints.iterdir() if path.is_dir()) if arguments.prints else []
    for name in arguments.figures:
        with tempfile.TemporaryDirectory() as scratch:
            by_name[name](sets, Path(scratch))
        print()


if __name__ == "__main__":
    main()

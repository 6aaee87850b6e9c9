"""Real prints laid beside fainter ones, with the outline of each found apart from ridgeq."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Grey = NDArray[np.float32]
Mask = NDArray[np.bool_]

CONDITIONS = ("plain", "light press", "hard press", "uneven light")


def mean_around(values: Grey, radius: int) -> Grey:
    side = 2 * radius + 1
    sums = np.pad(np.pad(values, radius, mode="reflect").cumsum(0, dtype=np.float64).cumsum(1), ((1, 0), (1, 0)))
    window = sums[side:, side:] - sums[:-side, side:] - sums[side:, :-side] + sums[:-side, :-side]
    return np.asarray(window / side**2, dtype=np.float32)


def ridge_swing(grey: Grey) -> Grey:
    """The local deviation of what is finer than two ridges."""
    detail = mean_around(grey, 1) - mean_around(grey, 5)
    return np.sqrt(np.maximum(mean_around(detail * detail, 6), 0))


def outline_of(grey: Grey) -> Mask:
    """Where ridges have a third of the print's usual swing, without lines and specks, and drawn in to their ends."""
    swing = ridge_swing(grey)
    ridges = swing > np.percentile(swing, 90) / 3
    return mean_around((mean_around(ridges.astype(np.float32), 20) > 0.6) * np.float32(1), 5) > 0.99


def read_grey(path: Path) -> Grey:
    return np.asarray(Image.open(path).convert("L"), dtype=np.float32)


def paper_of(grey: Grey, outline: Mask) -> float:
    return float(np.median(grey[~outline]) if (~outline).mean() > 0.15 else np.percentile(grey, 90))


def pressed(grey: Grey, paper: float, condition: str) -> Grey:
    """A light press has thinner and fainter ridges, and a hard one thicker ridges."""
    neighbours = np.stack([np.roll(grey, step, axis) for step in (-1, 1) for axis in (0, 1)])
    if condition == "light press":
        return np.asarray(paper - 0.7 * (paper - (grey + neighbours.max(0)) / 2), dtype=np.float32)
    return np.minimum(grey, neighbours.min(0)) if condition == "hard press" else grey


@dataclass
class Pair:
    picture: Image.Image
    finger: Mask
    residue: Mask


def lay_beside(first: Path, second: Path, condition: str, random: np.random.Generator) -> Pair:
    """`second` at 30 to 55 % of the contrast of `first`, from half under it to clear of it."""
    grey, other = read_grey(first), read_grey(second)
    other = np.asarray(Image.fromarray(other).resize(grey.shape[::-1])) if other.shape != grey.shape else other
    finger, earlier = outline_of(grey), outline_of(other)
    paper = paper_of(grey, finger)
    grey = pressed(grey, paper, condition)
    ink = (paper_of(other, earlier) - other) * np.minimum(3 * mean_around(earlier.astype(np.float32), 12), 1)
    ink *= random.uniform(0.3, 0.55) * grey[finger].std() / other[earlier].std()

    shift = int(random.uniform(0.5, 1.1) * finger.any(0).sum())
    left, right = ((0, 0), (0, shift)), ((0, 0), (shift, 0))
    own, theirs = (left, right) if random.random() < 0.5 else (right, left)
    light = np.pad(grey, own, constant_values=paper) * (1 - np.pad(ink, theirs) / paper)
    if condition == "uneven light":
        y, x = np.indices(light.shape)
        angle = random.uniform(0, 2 * np.pi)
        slope = x * np.cos(angle) + y * np.sin(angle)
        light *= 0.65 + 0.35 * (slope - slope.min()) / np.ptp(slope)
    finger = np.pad(finger, own)
    # A print's last ridges lie outside its outline, so the residue is counted from two ridges away.
    beside = mean_around(finger.astype(np.float32), 16) > 0.01
    return Pair(Image.fromarray(light.clip(0, 255).round().astype(np.uint8)), finger, np.pad(earlier, theirs) & ~beside)

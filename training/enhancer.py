"""Trains the network that reads a photo's ridges, on synthetic photos, and writes it to models/.

    python training/enhancer.py

It needs PyTorch, NumPy and a configured build folder, and runs on one core. See docs/models/enhancer.md.
"""

import math
import random

import torch
from loop import Batch, Recipe, Task, address, main
from network import Network
from torch import Tensor
from torch.nn import functional

CELL = 4
GRID = (92, 70)  # Rows and columns of cells: the longest fingertip.
# The channels of EnhancerInput, in src/core/contactless/prepare/enhancer_input.hpp.
PIXELS, ON_FINGER, CONTRAST, BRIGHTNESS, ACROSS, CHANNELS = 16, 16, 17, 18, 20, 22
MIRRORED_PIXELS = [CELL * row + column for row in range(CELL) for column in reversed(range(CELL))]
USUAL_PERIOD = 6


def smoothed(cells: Tensor, passes: int) -> Tensor:
    for _ in range(passes):
        cells = functional.avg_pool2d(cells, 3, 1, 1)
    return cells


def wave_of(ridges: Tensor) -> Tensor:
    """For each cell, a vector at twice the angle across the ridges, and the logarithm of their frequency."""
    padded = functional.pad(ridges, (1, 1, 1, 1))
    dx, dy = padded[..., 1:-1, 2:] - padded[..., 1:-1, :-2], padded[..., 2:, 1:-1] - padded[..., :-2, 1:-1]
    steps = (ridges - padded[..., 1:-1, :-2]).square() + (ridges - padded[..., :-2, 1:-1]).square()
    terms = torch.cat([dx * dx - dy * dy, 2 * dx * dy, dx * dx + dy * dy, steps, ridges * ridges], 1)
    sums = smoothed(functional.avg_pool2d(terms, CELL), 1)
    wide = smoothed(sums[:, 3:], 1) + 1e-6
    # A wave of k radians a pixel has steps of 2 sin(k / 2) times its height.
    radians = 2 * ((wide[:, :1] / wide[:, 1:]).sqrt() / 2).clamp(0.1, 0.95).asin()
    return torch.cat([sums[:, :2] / (sums[:, 2:3] + 1e-6), (radians * USUAL_PERIOD / math.tau).log()], 1)


class Enhancement(Task):
    """Each cell gives the true ridges' height at its pixels, their wave, and how well that height is known."""

    batch_size = 8

    def draw(self, batch: int) -> Batch:
        cells = torch.zeros(self.batch_size, *GRID, CHANNELS)
        ridges = torch.zeros(self.batch_size, 1, CELL * GRID[0], CELL * GRID[1])
        for i in range(self.batch_size):
            self.library.fingertip_sample(*self.key(batch, i), *GRID, address(cells[i]), address(ridges[i]))
        # How much a ridge swells is of no use to a matcher, so the crests are evened out.
        truth = torch.cat([functional.pixel_unshuffle((1.6 * ridges).tanh(), CELL), wave_of(ridges)], 1)
        return cells.bfloat16(), truth.permute(0, 2, 3, 1).contiguous().bfloat16()

    def vary(self, batch: Batch) -> Batch:
        cells, truth = batch
        if random.random() < 0.5:
            cells, truth = (each.flip(2)[..., [*MIRRORED_PIXELS, *range(PIXELS, each.shape[3])]] for each in batch)
            cells[..., ACROSS] *= -1
            truth[..., PIXELS + 1] *= -1
        # Real skin and cameras tie contrast and brightness to the ridges less closely than the generator does.
        shifts = torch.zeros(len(cells), 1, 1, CHANNELS)
        shifts[..., [CONTRAST, BRIGHTNESS]] = torch.randn(len(cells), 1, 1, 2) * torch.tensor([0.15, 0.3])
        cells = cells + shifts.bfloat16() * cells[..., ON_FINGER, None]
        return cells.permute(0, 3, 1, 2), truth.permute(0, 3, 1, 2).float()

    def losses(self, output: Tensor, batch: Batch) -> dict[str, Tensor]:
        heights, doubled, frequency, odds = output[:, : PIXELS + 4].float().split([PIXELS, 2, 1, 1], 1)
        true_heights, true_doubled, true_frequency = batch[1].split([PIXELS, 2, 1], 1)
        finger = batch[0][:, ON_FINGER, None].float()
        with torch.no_grad():
            pairs = ((heights, true_heights), (heights, heights), (true_heights, true_heights))
            sums = smoothed(torch.cat([(a * b).mean(1, keepdim=True) for a, b in pairs], 1) * finger, 2)
            correlation = (sums[:, :1] / ((sums[:, 1:2] + 0.002) * sums[:, 2:] + 1e-6).sqrt()).clamp(0, 1)
        errors = {
            "heights": 3 * (heights - true_heights).square().mean(1, keepdim=True),
            "orientation": functional.smooth_l1_loss(doubled, true_doubled, reduction="none", beta=0.15)
            * (0.2 + correlation),
            "frequency": 2 * (frequency - true_frequency).abs() * (0.1 + correlation),
            "confidence": functional.binary_cross_entropy_with_logits(odds, correlation, reduction="none"),
        }
        return {name: (error * finger).sum() / finger.sum() for name, error in errors.items()}


def make_enhancer() -> Network:
    return Network(down=[(32, 1), (48, 1), (64, 2)], up=[(48, 1), (32, 1)], inputs=CHANNELS, outputs=32, stride=1)


if __name__ == "__main__":
    main(__doc__, "", {"enhancer": Recipe(make_enhancer, Enhancement, steps=11000, uses=4, pool=800)})

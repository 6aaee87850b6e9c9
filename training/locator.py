"""Trains the locator's two networks on synthetic scenes and writes them to models/.

    python training/locator.py

It needs PyTorch, NumPy and a configured build folder, and runs on one core. See docs/models/locator.md.
"""

import random

import torch
from loop import Batch, Recipe, Task, address, main
from network import Network
from torch import Tensor
from torch.nn import functional

CELL = 4
OVERVIEW_SIZES = [(144, 192)] * 5 + [(128, 224), (128, 224), (160, 160), (112, 256), (144, 208)]
CLOSE_UP_SIZE = (96, 64)
MOST_FINGERTIPS = 5


def recolour(pictures: Tensor) -> Tensor:
    """Varies contrast, saturation and hue, so that a picture seen again is not quite the same."""
    mixing = torch.eye(4).repeat(len(pictures), 1, 1)
    mixing[:, :3, :3] *= torch.exp(0.2 * torch.randn(len(pictures), 1, 1))
    mixing[:, 1:3, 1:3] += 0.13 * torch.randn(len(pictures), 2, 2)
    return (pictures.flatten(1, 2) @ mixing.bfloat16()).view(pictures.shape).permute(0, 3, 1, 2)


class Detection(Task):
    """Each cell says whether it lies in a fingertip's core, and votes for that fingertip's end, direction and width."""

    batch_size = 16

    def draw(self, batch: int) -> Batch:
        width, height = random.choice(OVERVIEW_SIZES)
        pictures = torch.empty(self.batch_size, height, width, 4)
        fingertips = torch.zeros(self.batch_size, MOST_FINGERTIPS, 7)
        for i in range(self.batch_size):
            self.library.overview_sample(
                *self.key(batch, i), width, height, address(pictures[i]), address(fingertips[i])
            )
        return pictures.bfloat16(), fingertips

    def vary(self, batch: Batch) -> Batch:
        pictures, fingertips = batch[0], batch[1].clone()
        for axis, dimension in enumerate((2, 1)):
            if random.random() < 0.5:
                pictures = pictures.flip(dimension)
                fingertips[..., axis] = pictures.shape[dimension] - 1 - fingertips[..., axis]
                fingertips[..., 2 + axis] *= -1
        if random.random() < 0.5:
            pictures, fingertips = pictures.transpose(1, 2), fingertips[..., [1, 0, 3, 2, 4, 5, 6]]
        return recolour(pictures), fingertips

    def losses(self, output: Tensor, batch: Batch) -> dict[str, Tensor]:
        output = output[:, :6].float()
        tip_x, tip_y, towards_x, towards_y, length, width, weight = batch[1].permute(2, 0, 1)[..., None, None]
        width, length = width.clamp(min=1), length.clamp(min=1)
        to_tip_x = tip_x - (CELL * torch.arange(output.shape[3]) + (CELL - 1) / 2)
        to_tip_y = tip_y - (CELL * torch.arange(output.shape[2])[:, None] + (CELL - 1) / 2)
        along = (to_tip_x * towards_x + to_tip_y * towards_y) / length * 2 - 1
        across = (to_tip_x * towards_y - to_tip_y * towards_x) / width * 2
        radius = along.square() + across.square()
        core = (1.7 - 2 * radius).clamp(0, 1) * (weight > 0)
        cells = length * width / CELL**2

        # A small fingertip counts for nearly as much as a large one, and so do the cells around it.
        emphasis = ((radius < 3) * weight.abs() * (60 / cells) ** 0.75).amax(1)
        emphasis = torch.where(emphasis > 0, emphasis, 0.7) * ~((radius < 1.3) & (weight < 0)).any(1)
        target = core.amax(1)
        surprise = functional.binary_cross_entropy_with_logits(output[:, 0], target, reduction="none")
        score = (surprise * (output[:, 0].sigmoid() - target).abs() * emphasis).sum() / (20 * len(output))

        votes = (1 - radius).clamp(min=0) * weight.abs()
        votes = votes / (votes.sum((2, 3), keepdim=True) + 0.1)
        sample, finger, row, column = votes.nonzero(as_tuple=True)
        wanted = (to_tip_x / width, to_tip_y / width, towards_x, towards_y, (width / 24).log())
        truth = torch.stack([each.expand_as(votes)[sample, finger, row, column] for each in wanted], 1)
        errors = (output[sample, 1:6, row, column] - truth).abs() @ torch.tensor([1, 1, 1, 1, 2.0])
        return {"score": score, "pose": 0.3 * (errors * votes[sample, finger, row, column]).sum() / len(output)}


class Tracing(Task):
    """Each cell of two by two pixels gives their mask, whether it lies before the joint, and votes on what it shows."""

    batch_size = 32

    def draw(self, batch: int) -> Batch:
        pictures = torch.empty(self.batch_size, *CLOSE_UP_SIZE, 4)
        masks, before = torch.zeros(2, self.batch_size, *CLOSE_UP_SIZE)
        kinds = [
            self.library.close_up_sample(*self.key(batch, i), *map(address, (pictures[i], masks[i], before[i])))
            for i in range(self.batch_size)
        ]
        return pictures.bfloat16(), masks.half(), functional.avg_pool2d(before, 2), torch.tensor(kinds)

    def vary(self, batch: Batch) -> Batch:
        pictures, masks, before = (each.flip(2) for each in batch[:3]) if random.random() < 0.5 else batch[:3]
        return recolour(pictures), masks.float(), before, batch[3]

    def losses(self, output: Tensor, batch: Batch) -> dict[str, Tensor]:
        output = output[:, :7].float()
        _, masks, before, kinds = batch
        real, nail_side = (kinds > 0).float(), (kinds == 2).float()
        entropy = functional.binary_cross_entropy_with_logits
        masks = functional.pixel_unshuffle(masks[:, None], 2)
        seen = torch.where(batch[0][:, 3, ::2, ::2] > 0, 1, 0.3) * real[:, None, None]
        near = seen * torch.where(before > -10, 1, 0.15)
        return {
            "mask": 12 * entropy(output[:, :4], masks, near[:, None]),
            "joint": 10 * entropy(output[:, 4], (before / 3 + 0.5).clamp(0, 1), masks.mean(1) * seen),
            "verdict": 0.6 * entropy(output[:, 5].mean((1, 2)), real * 0.99 + 0.005),
            "side": 0.6 * entropy(output[:, 6].mean((1, 2)), nail_side * 0.99 + 0.005, real),
        }


def make_detector() -> Network:
    return Network(down=[(16, 0), (32, 1), (48, 1), (64, 2), (96, 1)], up=[(64, 2), (48, 2), (32, 1)])


def make_tracer() -> Network:
    return Network(down=[(16, 0), (32, 1), (48, 1), (64, 1)], up=[(48, 1), (32, 1), (16, 1)])


RECIPES = {
    "detector": Recipe(make_detector, Detection, steps=21000, uses=3),
    "tracer": Recipe(make_tracer, Tracing, steps=13000, uses=2),
}

if __name__ == "__main__":
    main(__doc__, "locator-", RECIPES)

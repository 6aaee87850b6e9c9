"""The convolutional networks, their optimiser, and the file that src/core/nn/network.cpp reads."""

import struct
import zlib
from collections.abc import Iterable
from dataclasses import astuple, dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

CHANNEL_GROUP = 16


@dataclass(frozen=True)
class Shape:
    """Layer::Shape of src/core/nn/network.hpp."""

    source: int
    skip: int
    inputs: int
    outputs: int
    kernel: int
    stride: int
    pools: bool
    relu: bool


class Network(nn.Module):
    """A U-shaped network. Each level of `down` halves the picture and each of `up` doubles it again.

    Both give a level's channels and its number of residual layers. The deepest level is also told its own mean, and so
    sees everything. `stride` is that of the first level.
    """

    def __init__(
        self,
        down: list[tuple[int, int]],
        up: list[tuple[int, int]],
        inputs: int = 4,
        outputs: int = CHANNEL_GROUP,
        stride: int = 2,
    ) -> None:
        super().__init__()
        self.inputs = inputs
        self.shapes: list[Shape] = []
        self.layers = nn.ModuleList()
        levels = [0]
        for channels, depth in down:
            levels.append(self._deepen(self._add(levels[-1], channels, stride=2 if levels[-1] else stride), depth))
        deepest = levels.pop()
        context = self._add(deepest, down[-1][0], kernel=1, pools=True, relu=False)
        last = self._add(deepest, down[-1][0], skip=context)
        for channels, depth in up:
            coarse = self._add(last, channels, kernel=1, relu=False)
            last = self._deepen(self._add(levels.pop(), channels, kernel=1, skip=coarse), depth)
        self._add(last, outputs, kernel=1, relu=False)

    def _add(
        self,
        source: int,
        outputs: int,
        *,
        kernel: int = 3,
        stride: int = 1,
        skip: int = 0,
        pools: bool = False,
        relu: bool = True,
    ) -> int:
        inputs = self.shapes[source - 1].outputs if source else self.inputs
        self.shapes.append(Shape(source, skip, inputs, outputs, kernel, stride, pools, relu))
        convolution = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=not relu)
        self.layers.append(nn.Sequential(convolution, nn.BatchNorm2d(outputs)) if relu else convolution)
        return len(self.shapes)

    def _deepen(self, last: int, depth: int) -> int:
        for _ in range(depth):
            last = self._add(last, self.shapes[last - 1].outputs, skip=last)
        return last

    def forward(self, picture: Tensor) -> Tensor:
        tensors = [picture]
        for shape, layer in zip(self.shapes, self.layers, strict=True):
            source = tensors[shape.source]
            result = layer(source.mean((2, 3), keepdim=True) if shape.pools else source)
            if shape.skip:
                skip = tensors[shape.skip]
                if skip.shape[2] not in (1, result.shape[2]):
                    skip = functional.interpolate(skip, scale_factor=2)[:, :, : result.shape[2], : result.shape[3]]
                result += skip
            tensors.append(result.relu_() if shape.relu else result)
        return tensors[-1]

    def to_bytes(self) -> bytes:
        """Its model file's parameters, with weights of one byte and the batch normalisations folded in."""
        self.eval()
        file = b"ridgeqN2"
        for shape, layer in zip(self.shapes, self.layers, strict=True):
            folded = nn.utils.fuse_conv_bn_eval(*layer) if isinstance(layer, nn.Sequential) else layer
            state = folded.state_dict()
            weights = state["weight"].permute(0, 2, 3, 1).flatten(1)
            steps = (weights.abs().amax(1) / 127).clamp(min=1e-4).half()
            levels = (weights / steps[:, None]).round().clamp(-127, 127).to(torch.int8)
            file += struct.pack("<8h", *astuple(shape))
            for group in zip(
                *(each.split(CHANNEL_GROUP) for each in (state["bias"].half(), steps, levels)), strict=True
            ):
                file += b"".join(each.t().contiguous().numpy().tobytes() for each in group)
        self.train()
        return file


def model_file(name: str, description: str, parameters: bytes) -> bytes:
    """A model file of format 2 for photos, without measures, version or threshold; see docs/model-files.md."""

    def listed(items: bytes) -> bytes:
        return struct.pack("<I", len(items)) + items

    fields = [name.encode(), description.encode(), b"", b"convolutions", parameters]
    body = struct.pack("<II", 2, 1) + b"".join(map(listed, fields)) + b"\x01" + listed(b"") + b"\xff\x00"
    return b"\x89RQM\r\n\x1a\n" + struct.pack("<I", zlib.crc32(body)) + body


class Muon:
    """Momentum whose step is made orthogonal for each layer. It needs far fewer samples here than Adam does."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.momenta = {weight: torch.zeros_like(weight) for weight in weights}

    @torch.no_grad()
    def step(self, rate: float, decay: float) -> None:
        for weight, momentum in self.momenta.items():
            assert weight.grad is not None
            momentum.lerp_(weight.grad, 0.08)
            step = weight.grad.lerp(momentum, 0.92).flatten(1)
            step = (step / (step.norm() + 1e-12)).bfloat16()
            for _ in range(5):  # Newton-Schulz iterations.
                gram = step @ step.T
                step = 3.4445 * step + (2.0315 * gram @ gram - 4.775 * gram) @ step
            weight.mul_(1 - rate * decay).sub_(step.view(weight.shape), alpha=rate)

"""The training loop that all the convolutional networks share."""

import argparse
import ctypes
import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from network import Muon, Network, model_file
from torch import Tensor

ROOT = Path(__file__).resolve().parent.parent
REPORT_EVERY = 500

Batch = tuple[Tensor, ...]


def address(tensor: Tensor) -> ctypes.c_void_p:
    return ctypes.c_void_p(tensor.data_ptr())


class Task:
    """What one network learns. Pictures are stored by row, column and channel."""

    batch_size: int

    def __init__(self, library: Path, seed: int) -> None:
        self.library = ctypes.CDLL(str(library))
        self.seed = seed

    def key(self, batch: int, sample: int) -> tuple[ctypes.c_uint64, ctypes.c_uint64]:
        return ctypes.c_uint64(self.seed), ctypes.c_uint64(batch * self.batch_size + sample)

    def draw(self, batch: int) -> Batch:
        raise NotImplementedError

    def vary(self, batch: Batch) -> Batch:
        raise NotImplementedError

    def losses(self, output: Tensor, batch: Batch) -> dict[str, Tensor]:
        raise NotImplementedError


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], Network]
    task: type[Task]
    steps: int
    uses: int  # Drawing a sample costs as much as learning from it, so each is used a few times, with variations.
    pool: int = 200  # The batches that are kept for that.


def pace(step: int, steps: int) -> float:
    """The share of the full learning rate: a short rise, a plateau, and a long straight fall."""
    return min((step + 1) / 60, 1, 0.01 + (1 - step / steps) / 0.7)


def train(recipe: Recipe, task: Task, steps: int, seed: int, out: Path) -> None:
    network = recipe.network().to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    hidden = [weight for layer in network.layers[1:-1] for weight in layer.parameters() if weight.dim() == 4]
    muon = Muon(hidden)
    adam = torch.optim.Adam([weight for weight in network.parameters() if weight not in muon.momenta], fused=True)
    pool: list[Batch] = []
    totals: dict[str, float] = defaultdict(float)
    for step in range(steps):
        fresh = step % recipe.uses == 0 or step < recipe.pool // 4
        if fresh:
            pool = [*pool[1 - recipe.pool :], task.draw(step)]
        batch = task.vary(pool[-1] if fresh else random.choice(pool))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(batch[0])
        losses = task.losses(output, batch)
        network.zero_grad()
        torch.autograd.backward(list(losses.values()))
        torch.nn.utils.clip_grad_norm_(network.parameters(), 3)
        muon.step(rate=0.012 * pace(step, steps), decay=0.03)
        adam.param_groups[0]["lr"] = 0.004 * pace(step, steps)
        adam.step()

        for name, loss in losses.items():
            totals[name] += loss.item() / REPORT_EVERY
        if (step + 1) % REPORT_EVERY == 0 or step + 1 == steps:
            figures = ", ".join(f"{name} {total:.4f}" for name, total in totals.items())
            print(f"{out.stem} {step + 1}/{steps}: {figures}; {time.process_time():.0f} s", flush=True)
            totals.clear()
            out.write_bytes(model_file(out.stem, f"Trained on synthetic scenes, seed {seed}", network.to_bytes()))


def main(description: str | None, prefix: str, recipes: dict[str, Recipe]) -> None:
    """Trains each of `recipes` into PREFIXNAME.rqn."""
    parser = argparse.ArgumentParser(description=description, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=recipes, help="train one of the networks")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, help="in place of the recipe's, for a quick trial")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--out", type=Path, default=ROOT / "models", help="the folder to write to")
    options = parser.parse_args()

    subprocess.run(["cmake", "--build", options.build, "--target", "training_samples"], check=True)
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    for name in [options.only] if options.only else recipes:
        random.seed(options.seed)
        torch.manual_seed(options.seed)
        recipe = recipes[name]
        task = recipe.task(options.build.resolve() / "libtraining_samples.so", options.seed)
        train(recipe, task, options.steps or recipe.steps, options.seed, options.out / f"{prefix}{name}.rqn")

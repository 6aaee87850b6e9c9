"""Trains the locator's two networks on synthetic scenes and writes them to models/.

    python training/locator.py

It needs PyTorch, NumPy and a configured build folder, and runs on one core. See docs/models/locator.md.
"""

import argparse
import random
import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from locator_data import Batch, Detection, Task, Tracing
from locator_network import Muon, Network, make_detector, make_tracer, model_file

ROOT = Path(__file__).resolve().parent.parent
POOL = 200
REPORT_EVERY = 500


@dataclass(frozen=True)
class Recipe:
    network: Callable[[], Network]
    task: type[Task]
    steps: int
    uses: int  # Drawing a scene costs as much as learning from it, so each is used a few times, flipped and recoloured.


RECIPES = {
    "detector": Recipe(make_detector, Detection, steps=21000, uses=3),
    "tracer": Recipe(make_tracer, Tracing, steps=12000, uses=2),
}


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
        fresh = step % recipe.uses == 0 or step < POOL // 4
        if fresh:
            pool = [*pool[1 - POOL :], task.draw(step)]
        batch = task.vary(pool[-1] if fresh else random.choice(pool))
        with torch.autocast("cpu", torch.bfloat16):
            output = network(batch[0])
        losses = task.losses(output[:, :6].float(), batch)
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--only", choices=RECIPES, help="train one of the networks")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--steps", type=int, help="in place of the recipe's, for a quick trial")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="the build folder")
    parser.add_argument("--out", type=Path, default=ROOT / "models", help="the folder to write to")
    options = parser.parse_args()

    subprocess.run(["cmake", "--build", options.build, "--target", "locator_samples"], check=True)
    options.out.mkdir(parents=True, exist_ok=True)
    torch.set_num_threads(1)
    for name in [options.only] if options.only else RECIPES:
        random.seed(options.seed)
        torch.manual_seed(options.seed)
        recipe = RECIPES[name]
        task = recipe.task(options.build.resolve() / "liblocator_samples.so", options.seed)
        train(recipe, task, options.steps or recipe.steps, options.seed, options.out / f"locator-{name}.rqn")


if __name__ == "__main__":
    main()

"""A job at two sizes, beside its peer, as a row of a table."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from measuring import Cost

HEADER = """\
| job | large input | small | large | growth | each | memory, small | large | peer | its time | ratio |
|---|---|--:|--:|--:|--:|--:|--:|---|--:|--:|"""


@dataclass(frozen=True)
class Peer:
    name: str
    cost: Callable[[int], Cost]


@dataclass(frozen=True)
class Job:
    name: str
    count: int
    unit: str
    cost: Callable[[int], Cost]  # Of that many units.
    peer: Peer | None = None

    def row(self) -> str:
        tenth = max(round(self.count / 10), 1)
        small, large = self.cost(tenth), self.cost(self.count)
        each = large.cpu_ms / self.count
        cells = [self.name, f"{self.count:,} {self.unit}", duration(small.cpu_ms), duration(large.cpu_ms)]
        cells += [f"{each / (small.cpu_ms / tenth):.2f}", duration(each), memory(small), memory(large)]
        return table_row(*cells, *beside(large, self.peer, self.count))


def beside(ours: Cost, peer: Peer | None, count: int) -> list[str]:
    if not peer:
        return ["", "", ""]
    theirs = peer.cost(count)
    return [peer.name, duration(theirs.cpu_ms), three_digits(theirs.cpu_ms / ours.cpu_ms)]


def table_row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


def three_digits(value: float) -> str:
    return f"{value:.{2 if value < 10 else 1 if value < 100 else 0}f}"


def duration(ms: float) -> str:
    for unit, size in (("s", 1000), ("ms", 1), ("µs", 1e-3)):
        if ms >= 0.9995 * size:
            return f"{three_digits(ms / size)} {unit}"
    return f"{three_digits(ms * 1e6)} ns"


def memory(cost: Cost) -> str:
    return "" if math.isnan(cost.megabytes) else f"{cost.megabytes:.0f} MB"

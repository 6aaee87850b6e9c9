"""The jobs of the command line."""

from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path

from measuring import PROGRAM, Cost, cost_of, least
from PIL import Image

from . import peers
from .inputs import Inputs, some
from .job import Job, Peer

Jobs = Iterator[Job]


def ridgeq(inputs: Inputs, command: str, *arguments: object) -> Cost:
    """On one thread. In `command`, OUT stands for a new folder."""

    def once() -> Cost:
        words = [word.replace("OUT", str(inputs.new_folder())) for word in command.split()]
        return cost_of(PROGRAM, *words, *arguments, *([] if words[0] == "evaluate" else ["-j", 1]))

    return least(once)


@cache
def batch_cost(inputs: Inputs, command: str, files: tuple[Path, ...]) -> Cost:
    return ridgeq(inputs, command, "--list", inputs.list_of(files))


def on_files(inputs: Inputs, command: str, files: list[Path]) -> Callable[[int], Cost]:
    return lambda count: batch_cost(inputs, command, tuple(some(files, count)))


def batch(inputs: Inputs, command: str, kind: str, peer: Peer | None = None, count: int = 0) -> Job:
    files = {"prints": lambda: inputs.prints, "photos": lambda: inputs.photos, "templates": lambda: inputs.templates}[
        kind
    ]()
    return Job(f"`{command.split(' --out')[0]}`", count or len(files), kind, on_files(inputs, command, files), peer)


def score(inputs: Inputs) -> Jobs:
    yield batch(inputs, "score", "prints", peers.nist(inputs, inputs.prints))
    yield batch(inputs, "score --model qmf", "prints", peers.nist(inputs, inputs.prints))
    yield batch(inputs, "score", "photos")


def photo(inputs: Inputs) -> Jobs:
    width, height = Image.open(inputs.large_photo).size
    djpeg = peers.on_the_path("djpeg", lambda _: ["-outfile", "/dev/null", inputs.large_photo])
    yield Job(
        "`score`, one JPEG", width * height, "pixels", lambda n: ridgeq(inputs, "score", inputs.photo_of(n)), djpeg
    )


def nfiq2(inputs: Inputs) -> Jobs:
    for unit, files in (("prints", inputs.prints), ("WSQ prints", inputs.wsq)) if peers.NFIQ2_MODEL else ():

        def cost(count: int, files: list[Path] = files) -> Cost:
            return ridgeq(inputs, "nfiq2", *peers.NFIQ2_FLAGS, "-f", inputs.list_of(some(files, count)))

        yield Job("`nfiq2`", len(files), unit, cost, peers.nist(inputs, files))


def prepare(inputs: Inputs) -> Jobs:
    yield batch(inputs, "prepare --out OUT", "prints")
    yield batch(inputs, "prepare --out OUT", "photos")


def segment(inputs: Inputs) -> Jobs:
    yield batch(inputs, "segment --out OUT", "prints")


def minutiae(inputs: Inputs) -> Jobs:
    yield batch(inputs, "minutiae", "prints", peers.mindtct(inputs), count=200)


def template(inputs: Inputs) -> Jobs:
    yield batch(inputs, "template", "templates", count=2000)


def match(inputs: Inputs) -> Jobs:
    def cost(pairs: int) -> Cost:
        folder, table = inputs.pairs_of(pairs)
        return ridgeq(inputs, "match", folder, "--pairs", table)

    yield Job("`match`, ten pairs a print", 2000, "pairs", cost, peers.nbis(inputs))


def best(inputs: Inputs) -> Jobs:
    yield Job("`best`, four fingers at 1080p", 100, "frames", lambda n: ridgeq(inputs, "best", inputs.video_of(n)))


def report(inputs: Inputs) -> Jobs:
    yield batch(inputs, "report --out OUT/page.html", "prints")
    command = "report --scores --out OUT/page.html"
    yield Job("`report --scores`", 1_000_000, "rows", lambda rows: ridgeq(inputs, command, inputs.scores_of(rows)))


def evaluate(inputs: Inputs) -> Jobs:
    tables = cache(inputs.comparisons_of)

    def cost(count: int) -> Cost:
        return ridgeq(inputs, "evaluate", "--quality", tables(count)[0], "--comparisons", tables(count)[1])

    yield Job("`evaluate`", 10_000_000, "comparisons", cost, peers.on_the_path("sort", lambda n: [tables(n)[1]]))


def generating(inputs: Inputs, name: str, count: int, unit: str, command: str) -> Job:
    return Job(f"`{name}`", count, unit, lambda n: ridgeq(inputs, f"{name} {command} {n} --seed {inputs.seed}"))


def synth(inputs: Inputs) -> Jobs:
    yield generating(inputs, "synth", 50, "photos", "--out OUT --captures 1 --fingers")
    yield generating(inputs, "synth --kind print", 100, "prints", "--out OUT --captures 1 --fingers")
    yield generating(inputs, "synth --kind scene", 10, "scenes", "--out OUT --shot four_fingers --scenes")


def train(inputs: Inputs) -> Jobs:
    yield generating(inputs, "train --model mclfiq", 800, "samples", "--out OUT/model.rqm --samples")


def experiment(inputs: Inputs) -> Jobs:
    yield generating(inputs, "experiment", 20, "fingers", "--out OUT --synthetic")


PARTS = [
    score,
    photo,
    nfiq2,
    prepare,
    segment,
    minutiae,
    template,
    match,
    best,
    report,
    evaluate,
    synth,
    train,
    experiment,
]

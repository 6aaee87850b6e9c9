"""Figures that have no small and large input: the start, and the work on two cores."""

from collections.abc import Iterator

from measuring import CORES, PROGRAM, Cost, Run, best, cost_of, run

from . import peers
from .inputs import Inputs
from .job import Peer, beside, duration, memory, table_row


def start(inputs: Inputs) -> Iterator[str]:
    """From the start of the process to its end."""
    one, converted = str(inputs.prints[0]), str(inputs.new_folder() / "nist.rqm")
    commands = {"`score`, one print": ["score", one], "`score`, one photo": ["score", str(inputs.photos[0])]}
    commands["`manual`"] = ["manual"]
    if peers.NFIQ2_MODEL:
        commands["`convert`, NIST's model"] = ["convert", peers.NFIQ2_MODEL, "--out", converted]
        commands["`nfiq2`, one print"] = ["nfiq2", *peers.NFIQ2_FLAGS, one]
        commands["`nfiq2` with the converted model, one print"] = ["nfiq2", "-F", "-m", converted, one]
    nist = None
    if peers.NFIQ2_BIN and peers.NFIQ2_MODEL:
        theirs = Cost(best([peers.NFIQ2_BIN, *peers.NFIQ2_FLAGS, one], 3).cpu_ms)
        nist = Peer("NIST's `nfiq2`", lambda _: theirs)

    yield "| whole process | time | memory | peer | its time | ratio |\n|---|--:|--:|---|--:|--:|"
    for name, words in commands.items():
        ours = Cost(best([PROGRAM, *words], 10).cpu_ms, cost_of(PROGRAM, *words).megabytes)
        yield table_row(name, duration(ours.cpu_ms), memory(ours), *beside(ours, nist if one in words else None, 1))


def time_of_measures(scored: Run) -> float:
    times = [float(cell) for cell in scored.column("NFIQ2v2.3.0Speed") if cell != "NA"]
    return sum(times) / len(times) * scored.cpu_ms / scored.wall_ms  # The tools' clocks include waiting for the core.


def measures(inputs: Inputs) -> Iterator[str]:
    """The ISO measures and the forest alone, by both tools' -q."""
    if not peers.nist(inputs, inputs.prints):
        return
    ours = run([PROGRAM, "nfiq2", *peers.NFIQ2_FLAGS, "-q", "-f", inputs.list_of(inputs.prints)])
    theirs = peers.nist_run(inputs, tuple(inputs.prints))
    if ours.column("QualityScore") != theirs.column("QualityScore"):
        raise SystemExit("the NFIQ 2 scores differ from NIST's")
    our_ms, their_ms = time_of_measures(ours), time_of_measures(theirs)
    yield (
        f"The 69 measures and the forest take {duration(our_ms)} a print, and {duration(their_ms)} in NIST's tool: "
        f"{their_ms / our_ms:.0f} times as long. The scores are the same."
    )


def threads(inputs: Inputs) -> Iterator[str]:
    """Wall time, so it needs two idle cores."""
    if len(CORES) < 2:
        return
    listed = str(inputs.list_of(inputs.prints))
    commands = [[PROGRAM, "score", "--list", listed]]
    commands += [[PROGRAM, "nfiq2", *peers.NFIQ2_FLAGS, "-f", listed]] if peers.NFIQ2_MODEL else []
    for command in commands:
        rounds = [[run([*command, "-j", str(count)], 2).wall_ms for count in (1, 2)] for _ in range(2)]
        one, two = map(min, zip(*rounds, strict=True))
        peak = memory(cost_of(*command, "-j", 2, cores=2))
        yield f"On two threads, `{command[1]}` is {one / two:.2f} times as fast as on one, in {peak}."


PARTS = [start, measures, threads]

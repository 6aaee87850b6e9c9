#!/usr/bin/env python3
"""Measure the figures of docs/figures/qmf.md again, and print them as Markdown tables.

    NBIS_BIN=nbis/bin benchmarks/qmf.py DATA

DATA has prints/SET/*.png, and reference/SET/ with nfiq1.csv, nfiq23.csv and the comparisons nbis.csv and
sourceafis.csv. The check of synthetic mated scores needs NBIS_BIN.
"""

import argparse
import os
import tempfile
from collections.abc import Iterable, Sequence
from itertools import combinations
from pathlib import Path
from statistics import mean, median

from measuring import PROGRAM, Row, output, rows
from scipy.stats import spearmanr  # type: ignore[import-untyped]

MATCHERS = ("nbis", "sourceafis")
PAPERS_SETS = ("fvc2004-db1-b", "fvc2004-db3-b")
REFERENCES = ("OCL_Bin10_Mean", "OF_Bin10_Mean", "PetHatWavelet", "GreyDeviation", "nfiq1")
SCORES = ("qmf", "nfiq1", "nfiq23")


def show(title: str, header: Sequence[str], lines: Iterable[Sequence[str]]) -> None:
    print(f"\n{title}\n")
    for cells in (header, ["---"] * len(header), *lines):
        print(f"| {' | '.join(cells)} |")


class Set:
    """One set of prints, scored once."""

    def __init__(self, data: Path, name: str, model: str, scratch: Path) -> None:
        self.name = name
        self.reference = data / "reference" / name
        self.scores = scratch / f"{name}.csv"
        options = ("--model", model, "--measures", "--ppi", "500", "--format", "csv")
        self.scores.write_text(output(PROGRAM, "score", data / "prints" / name, *options))

    def table(self, name: str, *more: str, matchers: Sequence[str] = MATCHERS) -> list[Row]:
        quality = [self.scores, self.reference / "nfiq1.csv"]
        quality += [] if more else [self.reference / "nfiq23.csv"]  # It repeats the ISO measures.
        comparisons = [self.reference / f"{matcher}.csv" for matcher in matchers]
        options = ("--start", "0.1", "--resamples", "0", "--format", "csv", "--table", name, *more)
        return rows(output(PROGRAM, "evaluate", "--quality", *quality, "--comparisons", *comparisons, *options))


def of_score(table: list[Row], score: str) -> list[Row]:
    return [row for row in table if score_of(row) == score]


def score_of(row: Row) -> str:
    stem = Path(row["quality"]).stem
    return stem if stem in SCORES else "qmf"


def regret_and_enrolment(sets: list[Set]) -> None:
    lines = []
    for one in sets:
        summary, enrolment = one.table("summary"), one.table("enrolment")
        regrets = [mean(float(row["regret"]) for row in of_score(summary, score)) for score in SCORES]
        picks = [(score, "best") for score in SCORES] + [("qmf", pick) for pick in ("worst", "random", "ideal")]
        lines.append(regrets + [100 * mean(float(r[pick]) for r in of_score(enrolment, s)) for s, pick in picks])
    lines.append([mean(column) for column in zip(*lines, strict=True)])
    header = ["set", *(f"regret, {s}" for s in SCORES), *(f"EER, best by {s}" for s in SCORES)]
    cells = ([f"{v:.3f}" for v in line[:3]] + [f"{v:.1f}" for v in line[3:]] for line in lines)
    names = [one.name for one in sets] + ["mean"]
    named = ([name, *line] for name, line in zip(names, cells, strict=True))
    show("Both matchers' mean", [*header, "worst by qmf", "random", "ideal"], named)


def papers_tables(sets: list[Set]) -> None:
    picks = ("best", "worst", "random", "ideal")
    enrolment, bins = [], []
    for one in sets:
        for row in one.table("enrolment", matchers=["nbis"]):
            enrolment.append([one.name, score_of(row), *(f"{100 * float(row[pick]):.1f}" for pick in picks)])
        for score in SCORES[:2]:
            found = of_score(one.table("bins", matchers=["nbis"]), score)
            bins.append([one.name, score, *(f"{100 * float(row['eer']):.1f} ({row['samples']})" for row in found)])
    show("Enrolment, NBIS", ["set", "quality", *picks], enrolment)
    show("Bins from the worst, NBIS", ["set", "quality", *"12345"], bins)

    for one in sets:
        pearson, spearman = (
            one.table(t, "--correlate", *REFERENCES, matchers=["nbis"]) for t in ("pearson", "spearman")
        )
        columns = (*REFERENCES, "mated_score")
        lines = (
            [p["measure"], *(f"{float(p[column]):.2f} / {float(s[column]):.2f}" for column in columns)]
            for p, s in zip(pearson, spearman, strict=True)
            if p["measure"].lower().startswith("qmf") or p["measure"] in REFERENCES
        )
        show(f"Pearson / Spearman, {one.name}", ["measure", *columns], lines)


def synthetic_mated_scores(scratch: Path) -> None:
    nbis, folder = Path(os.environ["NBIS_BIN"]), scratch / "synthetic"
    output(PROGRAM, "synth", "--kind", "print", "--fingers", "30", "--captures", "8", "--seed", "9", "--out", folder)
    table = folder / "truth" / "samples.csv"
    quality = {Path(row["file"]).stem: int(row["quality"]) for row in rows(table.read_text())}
    output(PROGRAM, "prepare", folder, "--input", "print", "--format", "wsq", "--out", scratch)
    for name in quality:
        output(nbis / "mindtct", scratch / f"{name}-1.wsq", scratch / name)
    pairs = [(a, b) for a, b in combinations(quality, 2) if a.split("_")[0] == b.split("_")[0]]
    (scratch / "mates").write_text("".join(f"{scratch / name}.xyt\n" for pair in pairs for name in pair))
    (scratch / "pairs.csv").write_text("probe,reference\n" + "".join(f"{a}.png,{b}.png\n" for a, b in pairs))
    theirs = [float(score) for score in output(nbis / "bozorth3", "-M", scratch / "mates").split()]
    matched = rows(output(PROGRAM, "match", folder, "--input", "print", "--pairs", scratch / "pairs.csv"))
    ours = [float(row["score"]) for row in matched]
    lower = [min(quality[a], quality[b]) for a, b in pairs]

    def line(name: str, scores: list[float]) -> list[str]:
        fifths = ([s for s, q in zip(scores, lower, strict=True) if min(q // 20, 4) == fifth] for fifth in range(5))
        ranks = (spearmanr(scores, other).statistic for other in (lower, theirs))
        return [name, *(f"{median(fifth):.0f}" for fifth in fifths), *(f"{rank:.2f}" for rank in ranks)]

    header = ["matcher", "0-19", "20-39", "40-59", "60-79", "80-100", "Spearman with quality", "with NBIS"]
    show("Median synthetic mated score by the lower quality", header, [line("ridgeq", ours), line("NBIS", theirs)])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", default="qmf", help="a retrained model to judge in its place")
    arguments = parser.parse_args()
    data = arguments.data
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        sets = [Set(data, folder.name, arguments.model, scratch) for folder in sorted((data / "prints").iterdir())]
        regret_and_enrolment(sets)
        papers_tables([one for one in sets if one.name in PAPERS_SETS])
        if "NBIS_BIN" in os.environ:
            synthetic_mated_scores(scratch)


if __name__ == "__main__":
    main()

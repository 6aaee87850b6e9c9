"""The README's accuracies on real data, which these tests need."""

import csv
import subprocess
import sys
from statistics import mean

import pytest


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def equal_error_rate(comparisons):
    """In per cent: the least, over all thresholds, of the greater of the two error rates."""
    mated, others = ([float(row["score"]) for row in comparisons if row["mated"] == flag] for flag in "10")
    return 100 * min(
        max(sum(score < limit for score in mated) / len(mated), sum(score >= limit for score in others) / len(others))
        for limit in sorted(mated)[: len(mated) // 4]
    )


def test_default_predicts_errors_better_than_nfiq2(ridgeq, shared, tmp_path):
    ridgeq("score", "-r", shared / "prints", "--format", "csv", "-o", tmp_path / "scores.csv")
    judge = [sys.executable, shared / "tools/judge.py", tmp_path / "scores.csv"]
    words = subprocess.run(judge, capture_output=True, text=True, check=True).stdout.replace(",", "").split()
    ours, nfiq2 = float(words[-6]), float(words[-3])
    assert nfiq2 == 0.653
    assert ours / nfiq2 <= 0.75


def test_the_matchers_equal_error_rate(ridgeq, shared):
    rates = {}
    for folder in (shared / "prints").iterdir():
        pairs = shared / "reference" / folder.name / "nbis.csv"
        rates[folder.name] = equal_error_rate(rows(ridgeq("match", folder, "--pairs", pairs).stdout))
    assert len(rates) == 9
    assert mean(rates.values()) <= 0.65
    assert mean(rates[name] for name in ("fvc2000-db2-b", "fvc2002-db3-b", "fvc2004-db2-b")) <= 1.05


@pytest.mark.parametrize("references", [None, "ten-fingers-scans"])
def test_prepared_photos_match(ridgeq, shared, references):
    """By our own matcher, since the tests have no outside one."""
    against = ["--references", shared / "photos" / references] if references else []
    assert equal_error_rate(rows(ridgeq("match", shared / "photos/ten-fingers", *against).stdout)) <= 0.15

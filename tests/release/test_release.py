"""Holds every later version to the files and results of release 0.1.0 (commit a4d1d41).

That release wrote everything in this folder, so never write any of it again. The captures are synthetic. The tables
of NFIQ 2 come from its `nfiq2` and `minutiae --cropped`, which equal NIST's tool on every real print tried.
"""

import csv
import lzma
import shutil
from pathlib import Path
from statistics import mean

import numpy as np
import pytest
from PIL import Image

HERE = Path(__file__).parent
CAPTURES = HERE / "captures"
PRINTS = sorted(path.name for path in CAPTURES.glob("print-*"))
MEAN_DRIFT = {"print": 2, "photo": 5}


def rows(text):
    return list(csv.DictReader(text.splitlines()))


def pinned(name):
    return rows((HERE / name).read_text())


@pytest.mark.parametrize("model", sorted(HERE.glob("models/*.rqm")), ids=lambda path: path.stem)
def test_a_stored_model_scores_as_it_did(ridgeq, model):
    then = [row for row in pinned("scores.csv") if row["model_file"] == model.name]
    now = rows(
        ridgeq("score", *(row["file"] for row in then), "--model", model, "--format", "csv", cwd=CAPTURES).stdout
    )
    assert [row["input"] for row in now] == [row["input"] for row in then]
    for kind, allowed in MEAN_DRIFT.items():
        pairs = [(a, b) for a, b in zip(then, now, strict=True) if a["input"] == kind]
        assert mean(abs(int(a["score"]) - int(b["score"])) for a, b in pairs) <= allowed


def test_a_stored_segmenter_gives_its_masks(ridgeq, tmp_path):
    ridgeq("segment", *PRINTS, "--model", HERE / "models/segmenter.rqs", "--out", tmp_path, cwd=CAPTURES)
    for name in PRINTS:
        then, now = (np.array(Image.open(folder / name)) > 0 for folder in (HERE / "masks", tmp_path))
        assert (then & now).sum() >= 0.99 * (then | now).sum() > 0


@pytest.mark.parametrize("edition", ["2.2", "2.3"])
def test_nfiq2s_measures_are_exact(ridgeq, tmp_path, edition):
    """The measures need a forest of their edition, but not NIST's: this one is a single leaf."""
    forest = tmp_path / "leaf.yaml"
    forest.write_text(
        "%YAML:1.0\n---\nmy_random_trees:\n   is_classifier: 1\n   var_count: 69\n   class_labels: [ 0, 1 ]\n"
        "   ntrees: 1\n   trees:\n      -\n         nodes:\n            -\n               depth: 0\n"
        "               value: 1.\n               norm_class_idx: 1\n"
    )
    now = rows(ridgeq("nfiq2", "-m", forest, "--edition", edition, "-F", "-a", "-v", *PRINTS, cwd=CAPTURES).stdout)
    then = pinned(f"nfiq{edition.replace('.', '')}.csv")
    assert [row | {"QualityScore": ""} for row in now] == [row | {"QualityScore": ""} for row in then]


@pytest.mark.parametrize("edition", ["2.2", "2.3"])
def test_nfiq2s_scores_are_exact(ridgeq, shared, tmp_path, edition):
    folder = shared / "nist-models" / edition
    model = shutil.copy(folder / "nist_plain_tir-ink.txt", tmp_path)
    forest = lzma.decompress((folder / "nist_plain_tir-ink.yaml.xz").read_bytes())
    (tmp_path / "nist_plain_tir-ink.yaml").write_bytes(forest)
    now = ridgeq("nfiq2", "-m", model, "-F", "-a", "-v", *PRINTS, cwd=CAPTURES).stdout
    assert now == (HERE / f"nfiq{edition.replace('.', '')}.csv").read_text()


def test_nfiq2s_minutiae_are_exact(ridgeq):
    then = pinned("minutiae.csv")
    now = rows(ridgeq("minutiae", "--cropped", *PRINTS, cwd=CAPTURES).stdout)
    assert [{name: row[name] for name in then[0]} for row in now] == then

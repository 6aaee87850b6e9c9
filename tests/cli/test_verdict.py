import json
import lzma
import shutil
from pathlib import Path

import pytest
from PIL import Image

RELEASE = Path(__file__).parents[1] / "release"
PHOTO, PRINT = RELEASE / "captures/photo-50.jpg", RELEASE / "captures/print-ink.png"


@pytest.fixture(scope="module")
def spread(ridgeq, tmp_path_factory):
    """Photos and prints on both sides of their thresholds."""
    folder = tmp_path_factory.mktemp("spread")
    for kind in ("photo", "print"):
        options = ["--framing", "fingertip"] if kind == "photo" else []
        ridgeq("synth", "--kind", kind, "--fingers", 15, "--quality", "0-40", "--out", folder / kind, *options)
    return [folder / "photo", folder / "print"]


def test_each_model_has_its_own_threshold(rows, spread):
    models = RELEASE / "models"
    for folders, model, threshold in (
        (spread, "default", 38),
        (spread[:1], models / "default-photo.rqm", 55),
        (spread[1:], models / "fitted-print.rqm", 38),
    ):
        scored = [row for row in rows("score", *folders, "--model", model) if row["score"]]
        assert {(row["verdict"], int(row["score"]) >= threshold) for row in scored} == {
            ("accept", True),
            ("retake", False),
        }
        assert any(38 <= int(row["score"]) < 55 for row in scored)


def test_min_score_takes_the_place_of_the_threshold(rows):
    score = int(rows("score", PRINT)[0]["score"])
    assert rows("score", PRINT, "--min-score", score)[0]["verdict"] == "accept"
    assert rows("best", PRINT, "--min-score", score + 1, status=3)[0]["verdict"] == "retake"
    assert rows("score", PRINT, "--model", "qmf")[0]["verdict"] == ""
    assert rows("score", PRINT, "--model", "qmf", "--min-score", 1)[0]["verdict"] == "accept"


def test_no_finger_is_a_retake(rows, tmp_path):
    Image.new("L", (300, 300), 255).save(tmp_path / "blank.png")
    Image.new("RGB", (640, 480), (30, 90, 200)).save(tmp_path / "wall.jpg")
    assert [row["verdict"] for row in rows("score", tmp_path, "none.png", "--model", "qmf", status=1)] == ["retake"] * 3


def test_the_new_columns_come_last(ridgeq, rows):
    for options in ([], ["--measures"]):
        assert list(rows("score", PRINT, *options)[0])[-2:] == ["verdict", "model_version"]
    line = json.loads(ridgeq("score", PRINT, "--format", "json").stdout)
    assert (line["verdict"], line["model_version"]) == ("accept", "2")


@pytest.mark.parametrize(
    ("model", "verdicts", "is_for"),
    [
        ("fitted-print", ["", "accept"], "prints"),
        ("fitted-photo", ["accept", ""], "photos"),
        ("default-photo", ["accept", ""], "photos"),
        ("forest", ["", ""], "photos"),
        ("svr", ["", ""], "photos"),
    ],
)
def test_a_stored_model_knows_its_input(rows, model, verdicts, is_for):
    both = rows("score", PHOTO, PRINT, "--model", RELEASE / f"models/{model}.rqm")
    assert all(row["score"] for row in both)
    assert [row["verdict"] for row in both] == verdicts
    assert [f"is for {is_for}" in row["message"] for row in both] == [is_for == "prints", is_for == "photos"]


def test_a_model_file_carries_its_label(ridgeq, rows, spread, tmp_path):
    ridgeq("convert", "default", "--out", tmp_path / "both.rqm")
    assert rows("score", PHOTO, PRINT, "--model", tmp_path / "both.rqm") == rows("score", PHOTO, PRINT)
    ridgeq("train", "--captures", spread[1], "--min-score", 100, "--model-version", "=v2", "--out", tmp_path / "a.rqm")
    labels = [
        (row["verdict"], row["model_version"]) for row in rows("score", PHOTO, PRINT, "--model", tmp_path / "a.rqm")
    ]
    assert labels == [("", "'=v2"), ("retake", "'=v2")]


def test_two_models_have_two_versions(rows):
    versions = {rows("score", PRINT, "--model", path)[0]["model_version"] for path in RELEASE.glob("models/*.rqm")}
    assert len(versions - {""}) == 7


@pytest.mark.parametrize("edition", ["2.2", "2.3"])
def test_nists_models_give_their_edition(rows, shared, tmp_path, edition):
    folder = shared / "nist-models" / edition
    model = shutil.copy(folder / "nist_plain_tir-ink.txt", tmp_path)
    forest = lzma.decompress((folder / "nist_plain_tir-ink.yaml.xz").read_bytes())
    (tmp_path / "nist_plain_tir-ink.yaml").write_bytes(forest)
    photo, scan = rows("score", PHOTO, PRINT, "--model", model)
    assert (scan["model_version"], scan["verdict"]) == (f"NFIQ {edition}", "")
    assert "is for prints" in photo["message"]

"""The two ways to segment, as `match` and `evaluate --truth` show them."""

import pytest


def test_match_takes_either_method(ridgeq, rows, tmp_path):
    sample = ("--kind", "print", "--fingers", 2, "--captures", 2, "--quality", 90, "--seed", 3)
    ridgeq("synth", *sample, "--residue", 70, "--out", tmp_path)

    def mated(*options):
        return [float(row["score"]) for row in rows("match", tmp_path, *options) if row["mated"] == "1"]

    assert mated() == mated("--method", "context")
    # The paper's method keeps more of such strong residue, and cuts more of the finger.
    assert all(20 < paper < context for paper, context in zip(mated("--method", "paper"), mated(), strict=True))


def test_each_image_has_its_error_index(rows, tmp_path):
    (tmp_path / "truth.csv").write_text("file,x,y\na.png,10,10\na.png,90,90\nb.png,50,50\n")
    (tmp_path / "found.csv").write_text("file,x,y\na.png,12,10\nb.png,50,52\nb.png,150,50\nb.png,50,150\n")
    judged = ("evaluate", "--truth", tmp_path / "truth.csv", "--minutiae", tmp_path / "found.csv")
    assert [(row["image"], float(row["error_index"])) for row in rows(*judged, "--per-image")] == [("a", 0.5), ("b", 2)]
    assert float(rows(*judged)[0]["error_index"]) == pytest.approx(1.25)

"""Which captures are of one finger, and which minutiae."""

import shutil

import pytest
from PIL import Image


@pytest.fixture(scope="module")
def made(ridgeq, tmp_path_factory):
    folder = tmp_path_factory.mktemp("made")
    ridgeq("synth", "--kind", "print", "--fingers", 6, "--captures", 4, "--quality", "40-100", "--out", folder)
    return folder


@pytest.fixture
def lay_out(made, tmp_path):
    """Copies the captures of the first fingers to the names that `pattern` gives."""

    def copy(pattern, fingers=2, captures=2):
        for finger in range(1, fingers + 1):
            for capture in range(1, captures + 1):
                target = tmp_path / "set" / pattern.format(person=f"p{finger}", capture=capture)
                target.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(made / f"{finger:04}_{capture}.png", target)
        return tmp_path / "set"

    return copy


@pytest.mark.parametrize(
    ("pattern", "by_folders"),
    [
        ("{person}/index_{capture}.png", True),
        ("{person}/day{capture}/index_{capture}.png", True),
        ("day{capture}/{person}/index_{capture}.png", True),
        ("day{capture}/{person}_{capture}.png", False),
    ],
)
def test_mates_are_those_that_match(ridgeq, rows, lay_out, pattern, by_folders):
    folder = lay_out(pattern)
    compared = rows("match", "-r", folder)
    assert (
        sorted((row["mated"], float(row["score"]) > 20) for row in compared) == [("0", False)] * 4 + [("1", True)] * 2
    )
    assert ("folders are taken for people" in ridgeq("match", "-r", folder).stderr) == by_folders


def test_an_option_overrides_the_guess(rows, lay_out):
    folder = lay_out("day{capture}/{person}_1.png")
    assert [row["mated"] for row in rows("match", "-r", folder)].count("1") == 0
    assert [row["mated"] for row in rows("match", "-r", folder, "--subjects", "names")].count("1") == 2


def test_probes_and_references_may_share_names(rows, lay_out):
    folder = lay_out("{capture}/{person}_1.png")
    assert [row["mated"] for row in rows("match", folder / "1", "--references", folder / "2")] == ["1", "0", "0", "1"]


def test_evaluate_tells_people_apart_without_a_column(ridgeq, rows, lay_out, tmp_path):
    folder = lay_out("{person}/index_{capture}.png", 3, 3)
    lines = [f"{row['probe']},{row['reference']},{row['score']}\n" for row in rows("match", "-r", folder)]
    (tmp_path / "pairs.csv").write_text("probe,reference,score\n" + "".join(lines))
    ridgeq("score", "-r", folder, "--format", "csv", "-o", tmp_path / "scores.csv")
    (row,) = rows("evaluate", "--quality", tmp_path / "scores.csv", "--comparisons", tmp_path / "pairs.csv")
    assert float(row["eer"]) == 0


def test_train_takes_folders_for_people_and_skips_masks(ridgeq, made, lay_out, tmp_path):
    folder = lay_out("{person}/index_{capture}.png", 6, 4)
    (folder / "drawn").mkdir()
    Image.open(made / "truth/masks/0001_1.png").save(folder / "drawn/index_9.png")
    for captures in (made, folder):
        report = ridgeq("train", "--captures", captures, "--out", tmp_path / "a.rqm").stdout.split()
        assert report[:7] == ["fingers", "6", "captures", "24", "mated", "pairs", "36"]
    refusal = ridgeq("train", "--captures", folder, "--subjects", "names", "--out", tmp_path / "a.rqm", status=2)
    assert "1 fingers" in refusal.stderr


def test_iso_codes_for_no_quality_are_no_scores(rows, tmp_path):
    (tmp_path / "c.csv").write_text("probe,reference,score\n" + "".join(f"{n}_0,{n}_1,{n}\n" for n in range(40)))
    regrets = []
    for none in ("", 254, 255):
        lines = (f"{n // 2}_{n % 2},{none if n < 4 else n}\n" for n in range(80))
        (tmp_path / "q.csv").write_text("file,score\n" + "".join(lines))
        regrets.append(rows("evaluate", "--quality", "q.csv", "--comparisons", "c.csv", cwd=tmp_path)[0]["regret"])
    assert regrets == [regrets[0]] * 3


def test_minutiae_are_listed_by_finger(rows, hand, scan, tmp_path):
    listed = rows("minutiae", hand, "--hand", "right")
    assert sorted({(row["finger"], row["position"]) for row in listed}) == [
        ("1", "5"),
        ("2", "4"),
        ("3", "3"),
        ("4", "2"),
    ]
    page = Image.open(scan)
    page.save(tmp_path / "two.tif", save_all=True, append_images=[page])
    count = len(rows("minutiae", scan))
    assert [row["finger"] for row in rows("minutiae", tmp_path / "two.tif")] == ["1"] * count + ["2"] * count

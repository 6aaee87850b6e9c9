"""Which hand a photo shows, and whether it is the one that was asked for."""

import csv

import pytest
from PIL import Image

LEFT, RIGHT = ["7", "8", "9", "10"], ["5", "4", "3", "2"]


def rows(result):
    return list(csv.DictReader(result.stdout.splitlines()))


def column(result, name):
    return [row[name] for row in rows(result)]


@pytest.fixture(scope="module")
def hands(ridgeq, tmp_path_factory):
    """One synthetic hand and its mirror image, as left.png and right.png, told apart by the generator's truth."""
    folder = tmp_path_factory.mktemp("hands")
    scene = ("--kind", "scene", "--shot", "four_fingers", "--careful", "--size", "1512x2016")
    ridgeq("synth", *scene, "--scenes", 1, "--seed", 5, "--out", folder)
    truth = list(csv.DictReader((folder / "truth/fingertips.csv").open()))
    assert len(truth) == 4
    # The little finger is the narrowest, and a left hand has it on the right.
    is_left = float(truth[0]["width"]) > float(truth[3]["width"])
    photo = Image.open(folder / "scene-0001.jpg")
    photo.save(folder / ("left.png" if is_left else "right.png"), compress_level=1)
    photo.transpose(Image.FLIP_LEFT_RIGHT).save(folder / ("right.png" if is_left else "left.png"), compress_level=1)
    return folder


def score(ridgeq, photo, *options, status=0):
    return ridgeq("score", photo, "--format", "csv", *options, status=status)


def test_auto_tells_the_hand(ridgeq, hands):
    assert column(score(ridgeq, hands / "left.png", "--hand", "auto"), "position") == LEFT
    assert column(score(ridgeq, hands / "right.png", "--hand", "auto"), "position") == RIGHT
    assert column(score(ridgeq, hands / "right.png", "--hand", "auto", "--mirrored"), "position") == LEFT[::-1]


@pytest.mark.parametrize(
    ("right", "left"), [(("--hand", "right"), ("--hand", "left")), (("--position", 13), ("--position", 14))]
)
def test_the_wrong_hand_is_refused_and_not_named(ridgeq, hands, right, left):
    refused = score(ridgeq, hands / "left.png", *right, "--min-score", 0, status=3)
    assert {(row["feedback"], row["verdict"], row["position"]) for row in rows(refused)} == {
        ("wrong_hand", "retake", "")
    }
    accepted = score(ridgeq, hands / "left.png", *left, "--min-score", 0)
    assert {(row["feedback"], row["verdict"]) for row in rows(accepted)} == {("", "accept")}
    assert column(accepted, "position") == LEFT


def test_prepare_says_that_the_hand_is_wrong(ridgeq, hands, tmp_path):
    assert "wrong_hand" in ridgeq("prepare", hands / "left.png", "--hand", "right", "--out", tmp_path).stderr


def test_only_a_position_fixes_the_count(ridgeq, hands, sample):
    one, four = sample, hands / "left.png"
    for photo, position in ((one, 13), (one, 15), (four, 2), (four, 15)):
        refused = score(ridgeq, photo, "--position", position, "--min-score", 0, status=3)
        assert {(row["feedback"], row["verdict"]) for row in rows(refused)} == {("wrong_count", "retake")}
    assert column(score(ridgeq, one, "--hand", "left"), "verdict") == ["accept"]
    assert column(score(ridgeq, one, "--position", 2), "verdict") == ["accept"]


def test_nails_are_named(ridgeq, tmp_path):
    ridgeq(
        "synth",
        "--kind",
        "scene",
        "--shot",
        "nails",
        "--careful",
        "--scenes",
        12,
        "--size",
        "600x800",
        "--out",
        tmp_path,
    )
    fingers = [row for row in rows(score(ridgeq, tmp_path)) if row["finger"]]
    assert len(fingers) > 20
    assert {row["verdict"] for row in fingers} == {"retake"}
    assert sum(row["feedback"] == "nail_side" for row in fingers) >= 0.9 * len(fingers)


def test_real_nails_never_pass_and_real_walls_hide_no_finger(ridgeq, shared):
    assert set(column(score(ridgeq, shared / "photos/nails"), "verdict")) == {"retake"}
    assert column(score(ridgeq, shared / "photos/walls"), "finger") == ["1"] * 4


def test_advice_and_the_prepared_print_go_with_the_verdict(ridgeq, tmp_path):
    ridgeq(
        "synth", "--fingers", 8, "--captures", 3, "--framing", "fingertip", "--seed", 77, "--out", tmp_path / "photos"
    )
    photos = [row for row in rows(score(ridgeq, tmp_path / "photos")) if row["finger"]]
    assert {(row["verdict"], bool(row["feedback"])) for row in photos} == {("accept", False), ("retake", True)}

    ridgeq("prepare", *(row["file"] for row in photos), "--out", tmp_path / "prints")
    assert column(score(ridgeq, tmp_path / "prints"), "verdict") == [row["verdict"] for row in photos]

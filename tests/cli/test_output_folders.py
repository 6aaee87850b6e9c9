"""A command replaces and removes only its own earlier files."""

import csv
import shutil

import numpy as np
import pytest
from PIL import Image


def contents(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def put(source, *targets):
    for target in targets:
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(source, target)


WRITERS = {
    "segment": (["segment", "--out"], "b.png"),
    "prepare": (["prepare", "--out"], "b-1.png"),
    "wsq": (["prepare", "--format", "wsq", "--out"], "b-1.wsq"),
    "explain": (["score", "--explain"], "b-explained.png"),
    "best": (["best", "--out"], "best-1.png"),
}


@pytest.mark.parametrize(("command", "name"), WRITERS.values(), ids=WRITERS)
def test_a_users_file_is_replaced_only_on_request(ridgeq, scan, tmp_path, command, name):
    put(scan, tmp_path / "in/a.png", tmp_path / "in/b.png", tmp_path / "out" / name)
    arguments = [*command, tmp_path / "out", tmp_path / "in"]
    assert "--overwrite" in ridgeq(*arguments, status=2).stderr
    assert contents(tmp_path / "out") == {name: scan.read_bytes()}
    ridgeq(*arguments, "--overwrite")
    written = contents(tmp_path / "out")
    assert written[name] != scan.read_bytes()
    ridgeq(*arguments)
    assert contents(tmp_path / "out") == written


def test_another_commands_output_and_an_edited_one_are_kept(ridgeq, scan, tmp_path):
    put(scan, tmp_path / "a.png", tmp_path / "a-1.png")
    ridgeq("prepare", tmp_path / "a.png", "--out", tmp_path / "out")
    ridgeq("segment", tmp_path / "a-1.png", "--out", tmp_path / "out", status=2)
    Image.open(tmp_path / "out/a-1.png").rotate(3).save(tmp_path / "out/a-1.png")
    ridgeq("prepare", tmp_path / "a.png", "--out", tmp_path / "out", status=2)


def test_a_further_finger_replaces_no_users_file(ridgeq, hand, scan, tmp_path):
    put(scan, tmp_path / "hand-3.png")
    ridgeq("prepare", hand, "--out", tmp_path, status=2)
    assert contents(tmp_path) == {"hand-3.png": scan.read_bytes()}


def test_overwrite_never_takes_an_input(ridgeq, scan, tmp_path):
    put(scan, tmp_path / "a.png")
    ridgeq("segment", tmp_path, "--out", tmp_path, "--overwrite")
    assert (tmp_path / "a.png").read_bytes() == scan.read_bytes()
    assert sorted(contents(tmp_path)) == ["a.png", "a~2.png"]


@pytest.mark.parametrize(("command", "stem"), [("prepare", "hand"), ("best", "best")])
def test_a_rerun_with_fewer_fingers_leaves_none_of_the_earlier_hand(ridgeq, hand, sample, tmp_path, command, stem):
    out = tmp_path / "out"
    ridgeq(command, hand, "--out", out, *(["--masks", "--format", "wsq"] if command == "prepare" else []))
    assert len(contents(out)) >= 4
    put(sample, tmp_path / "hand.jpg", out / f"{stem}-7.png")
    ridgeq(command, tmp_path / "hand.jpg", "--out", out)
    assert sorted(contents(out)) == [f"{stem}-1.png", f"{stem}-7.png"]

    ridgeq(command, tmp_path / "missing/hand.jpg", "--out", out, status=1)
    assert len(contents(out)) == 2
    Image.new("RGB", (640, 480), (30, 90, 200)).save(tmp_path / "hand.jpg")
    ridgeq(command, tmp_path / "hand.jpg", "--out", out)
    assert list(contents(out)) == [f"{stem}-7.png"]


def test_the_same_finger_may_stay_in_two_formats(ridgeq, sample, tmp_path):
    ridgeq("prepare", sample, "--out", tmp_path, "--masks")
    ridgeq("prepare", sample, "--out", tmp_path, "--format", "wsq")
    assert sorted(contents(tmp_path)) == ["finger-1-mask.png", "finger-1.png", "finger-1.wsq"]


def test_overwrite_removes_an_unmarked_hand(ridgeq, sample, scan, tmp_path):
    put(scan, *(tmp_path / f"finger-{number}.png" for number in (1, 2, 3, 9)))
    ridgeq("prepare", sample, "--out", tmp_path, "--overwrite")
    assert sorted(contents(tmp_path)) == ["finger-1.png", "finger-9.png"]


@pytest.mark.parametrize("out", ["archive/prints", "archive", "prints"])
def test_sub_folders_are_kept_and_outputs_are_not_read_again(ridgeq, scan, tmp_path, out):
    put(scan, tmp_path / "archive/01/10.png", tmp_path / "archive/02/10.png")
    expected = [[f"archive/{person}/10.png", "1", "7", f"{out}/{person}/10-1.png"] for person in ("01", "02")]
    for _ in range(2):
        ridgeq("prepare", "-r", "archive", "--out", out, "--position", 7, "--manifest", "list.csv", cwd=tmp_path)
        listed = list(csv.reader((tmp_path / "list.csv").read_text().splitlines()))
        assert listed == [["file", "finger", "position", "output"], *expected]
        assert len(contents(tmp_path)) == 5


def test_several_folders_keep_their_names(ridgeq, scan, tmp_path):
    put(scan, tmp_path / "ann/1.png", tmp_path / "bob/1.png")
    ridgeq("segment", "-r", "ann", "bob/", "--out", "masks", "--manifest", "list.csv", cwd=tmp_path)
    assert sorted(contents(tmp_path / "masks")) == ["ann/1.png", "bob/1.png"]
    assert (tmp_path / "list.csv").read_text().splitlines()[2] == "bob/1.png,,,masks/bob/1.png"


def test_the_manifest_of_best_has_frames_and_positions(ridgeq, hand, tmp_path):
    ridgeq("best", hand, "--hand", "right", "--out", "out", "--manifest", "list.csv", cwd=tmp_path)
    listed = (tmp_path / "list.csv").read_text().splitlines()[1:]
    assert listed == [f"{hand},{finger},{6 - finger},out/best-{finger}.png" for finger in range(1, 5)]
    ridgeq("best", hand, "--out", "out", "--manifest", "list.csv", "-o", "list.csv", cwd=tmp_path, status=2)
    ridgeq("prepare", "--list", "list.csv", "--out", "out", "--manifest", "list.csv", cwd=tmp_path, status=2)


@pytest.mark.parametrize("name", ["0001_1.png", "truth/masks/0001_1.png", "truth/minutiae.csv"])
def test_synth_keeps_a_file_that_the_user_put_in_place_of_its_own(ridgeq, scan, tmp_path, name):
    command = ["synth", "--kind", "print", "--fingers", 1, "--captures", 1, "--out", tmp_path]
    ridgeq(*command)
    ridgeq(*command)
    put(scan, tmp_path / name)
    before = contents(tmp_path)
    ridgeq(*command, status=2)
    assert contents(tmp_path) == before
    ridgeq(*command, "--overwrite")


def test_plots_replace_only_plots(ridgeq, tmp_path):
    (tmp_path / "q.csv").write_text("file,score\n" + "".join(f"{n // 2}_{n % 2},{n}\n" for n in range(40)))
    (tmp_path / "c.csv").write_text("probe,reference,score\n" + "".join(f"{n}_0,{n}_1,{n}\n" for n in range(20)))
    command = ["evaluate", "--quality", "q.csv", "--comparisons", "c.csv", "--plots", "plots"]
    ridgeq(*command, cwd=tmp_path)
    ridgeq(*command, cwd=tmp_path)
    next((tmp_path / "plots").iterdir()).write_text("<svg/>")
    ridgeq(*command, cwd=tmp_path, status=2)


def test_a_mirrored_photo_gives_the_print_of_the_original(ridgeq, rows, sample, tmp_path):
    Image.open(sample).transpose(Image.Transpose.FLIP_LEFT_RIGHT).save(tmp_path / "selfie.png")
    ridgeq("prepare", sample, "--out", tmp_path / "original")
    scores = []
    for options in (["--mirrored"], []):
        ridgeq("prepare", tmp_path / "selfie.png", "--out", tmp_path / "selfie", *options)
        scores.append(float(rows("match", tmp_path / "original", "--references", tmp_path / "selfie")[0]["score"]))
    assert np.sign(np.array(scores) - 40).tolist() == [1, -1]

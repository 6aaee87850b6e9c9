import csv
import io
import json
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

COLUMNS = ["file", "finger", "position", "input", "model", "score", "status", "feedback"]


def table(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


@pytest.fixture(scope="module")
def captures(ridgeq, tmp_path_factory):
    """A folder of a good photo, the same one blurred, and a scanner's print."""
    folder = tmp_path_factory.mktemp("captures")
    for name, options in {
        "good.jpg": ["--light", "flash"],
        "blurred.jpg": ["--light", "flash", "--blur", 85],
        "print.png": ["--kind", "print"],
    }.items():
        made = tmp_path_factory.mktemp("made")
        ridgeq("synth", "--out", made, "--fingers", 1, "--captures", 1, "--quality", 95, *options)
        shutil.copy(next(made.glob("*_*.*g")), folder / name)
    return folder


def test_a_batch_keeps_its_order_and_goes_past_bad_files(ridgeq, captures, tmp_path):
    (tmp_path / "cut.jpg").write_bytes((captures / "good.jpg").read_bytes()[:9000])
    Image.new("RGB", (640, 480), (30, 90, 200)).save(tmp_path / "wall.jpg")
    rows = table(ridgeq("score", "--format", "csv", "-j", 2, tmp_path, "missing.png", captures, status=1))
    assert list(rows[0])[:8] == COLUMNS
    assert [(row["file"].split("/")[-1], row["finger"], row["input"], row["status"]) for row in rows] == [
        ("cut.jpg", "", "", "unreadable"),
        ("wall.jpg", "", "photo", "no_finger"),
        ("missing.png", "", "", "unreadable"),
        ("blurred.jpg", "1", "photo", "ok"),
        ("good.jpg", "1", "photo", "ok"),
        ("print.png", "1", "print", "ok"),
    ]
    assert [row["score"] for row in rows[:3]] == ["", "", ""]
    assert int(rows[3]["score"]) < 20 < int(rows[4]["score"])
    assert [row["feedback"] for row in rows[3:5]] == ["blurred", ""]


def test_json_text_and_csv_agree(ridgeq, captures):
    photo = captures / "blurred.jpg"
    (row,) = table(ridgeq("score", "--format", "CSV", "--measures", captures / "print.png"))
    line = json.loads(ridgeq("score", "--format", "json", "--measures", captures / "print.png").stdout)
    assert (line["score"], line["Mu"], line["position"]) == (int(row["score"]), float(row["Mu"]), None)
    assert list(row).index("RVUP_Bin10_StdDev") - list(row).index("FDA_Bin10_0") == 68
    assert "Hold still" in ridgeq("score", photo).stdout


def test_exit_statuses(ridgeq, captures, tmp_path):
    ridgeq("score", captures / "good.jpg", "--min-score", 20)
    ridgeq("score", captures, "--min-score", 20, status=3)
    ridgeq("score", tmp_path, status=1)
    for wrong in ([], [captures, "--format", "xml"], [captures, "--ppi", 0], [captures, "--model", "none"]):
        assert ridgeq("score", *wrong, status=2).stderr


def test_standard_input_and_lists(ridgeq, captures):
    with (captures / "good.jpg").open("rb") as photo:
        (piped,) = table(ridgeq("score", "-", "--format", "csv", stdin=photo))
    (listed,) = table(ridgeq("score", "--list", "-", "--format", "csv", input=f"\r\n{captures}/good.jpg\r\n"))
    assert (piped["file"], piped["score"]) == ("-", listed["score"])


def test_exif_orientation_is_honoured(ridgeq, captures, tmp_path):
    photo = Image.open(captures / "good.jpg")
    exif = Image.Exif()
    exif[0x0112] = 6
    photo.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "turned.jpg", exif=exif, quality=97)
    ridgeq("prepare", captures / "good.jpg", tmp_path / "turned.jpg", "--masks", "--out", tmp_path / "out")
    upright, turned = (np.array(Image.open(tmp_path / f"out/{stem}-1-mask.png")) > 0 for stem in ("good", "turned"))
    assert upright.shape == turned.shape == photo.size[::-1]
    assert (upright & turned).sum() > 0.97 * (upright | turned).sum()


def test_a_print_is_the_same_at_any_stated_or_evident_resolution(ridgeq, captures, tmp_path):
    scan = Image.open(captures / "print.png")
    large = scan.resize((2 * scan.width, 2 * scan.height), Image.Resampling.BICUBIC)
    large.save(tmp_path / "tagged.png", dpi=(1000, 1000))
    large.save(tmp_path / "untagged.png")
    tagged, untagged = table(ridgeq("score", tmp_path, "--format", "csv"))
    assert [(row["ppi"], row["ppi_source"]) for row in (tagged, untagged)] == [("1000", "file"), ("1000", "estimated")]
    assert tagged["score"] == untagged["score"]


def test_prepare_writes_tagged_prints_and_overwrites_nothing(ridgeq, captures, tmp_path):
    shutil.copy(captures / "good.jpg", tmp_path / "a.jpg")
    shutil.copy(captures / "print.png", tmp_path / "a-1.png")
    ridgeq("prepare", tmp_path, "--out", tmp_path)
    assert sorted(path.name for path in tmp_path.iterdir()) == ["a-1-1.png", "a-1.png", "a.jpg", "a~2-1.png"]
    assert (tmp_path / "a-1.png").read_bytes() == (captures / "print.png").read_bytes()
    assert np.array_equal(Image.open(tmp_path / "a-1-1.png"), Image.open(captures / "print.png"))
    assert round(Image.open(tmp_path / "a~2-1.png").info["dpi"][0]) == 500
    ridgeq("score", tmp_path / "a.jpg", "-o", tmp_path / "a.jpg", status=2)
    assert (tmp_path / "a.jpg").read_bytes() == (captures / "good.jpg").read_bytes()


def test_prepare_writes_wsq_that_scores_as_a_print(ridgeq, captures, tmp_path):
    ridgeq("prepare", captures / "good.jpg", "--out", tmp_path, "--format", "wsq")
    (row,) = table(ridgeq("score", tmp_path / "good-1.wsq", "--format", "csv"))
    assert (row["input"], row["ppi"], row["status"]) == ("print", "500", "ok")

    Image.new("L", (30, 100), 200).save(tmp_path / "sliver.png")
    ridgeq("prepare", tmp_path / "sliver.png", "--out", tmp_path, "--format", "wsq")
    ridgeq("prepare", tmp_path / "sliver-1.wsq", "--out", tmp_path)
    assert Image.open(tmp_path / "sliver-1-1.png").size == (65, 100)


def test_nothing_is_written_unless_asked(ridgeq, captures, tmp_path):
    ridgeq("score", captures, cwd=tmp_path)
    assert (list(tmp_path.iterdir()), len(list(captures.iterdir()))) == ([], 3)
    ridgeq("score", captures / "good.jpg", "--explain", tmp_path)
    assert Image.open(tmp_path / "good-explained.png").mode == "RGB"


def test_odd_names_stay_text(ridgeq, captures, tmp_path):
    name = '=SUM(1,"2")\n.png'
    shutil.copy(captures / "print.png", tmp_path / name)
    assert table(ridgeq("score", name, "--format", "csv", cwd=tmp_path))[0]["file"] == "'" + name
    assert json.loads(ridgeq("score", name, "--format", "json", cwd=tmp_path).stdout)["file"] == name


def video(*photos):
    frames = [np.array(Image.open(photo).convert("YCbCr")).transpose(2, 0, 1) for photo in photos]
    _, height, width = frames[0].shape
    header = f"YUV4MPEG2 W{width} H{height} F30:1 C444 XCOLORRANGE=FULL\n".encode()
    return header + b"".join(b"FRAME\n" + frame.tobytes() for frame in frames)


def test_best_picks_the_sharp_frame_of_a_video(ridgeq, captures, tmp_path):
    path = tmp_path / "clip.y4m"
    path.write_bytes(video(*(captures / name for name in ("blurred.jpg", "good.jpg", "blurred.jpg"))))
    with path.open("rb") as stream:
        (row,) = table(ridgeq("best", "--format", "csv", "--out", tmp_path / "out", stdin=stream))
    assert (row["file"].lstrip("'"), row["finger"]) == ("-#2", "1")
    assert Image.open(tmp_path / "out/best-1.png").mode == "L"

    path.write_bytes(path.read_bytes()[:-10])
    done = ridgeq("best", path, "--format", "csv", status=1)
    assert table(done)[0]["file"].endswith("#2")
    assert "ends inside a frame" in done.stderr


def test_best_picks_the_sharp_frame_of_a_folder(ridgeq, captures):
    (row,) = table(ridgeq("best", captures / "blurred.jpg", captures / "good.jpg", "--format", "csv"))
    assert row["file"].endswith("good.jpg")
    assert "not Y4M" in ridgeq("best", stdin=subprocess.DEVNULL, status=1).stderr


def test_the_commands_give_nfiq2s_minutiae_and_measures(ridgeq, shared):
    prints, reference = shared / "prints/fvc2002-db3-b", shared / "reference/fvc2002-db3-b"
    names = sorted(path.name for path in prints.iterdir())
    listed = ridgeq("minutiae", "--cropped", *names, cwd=prints).stdout
    without_finger_and_position = [line.rsplit(",", 2)[0] for line in listed.splitlines()]
    assert without_finger_and_position == (reference / "minutiae.csv").read_text().splitlines()

    ours = table(ridgeq("score", "--measures", "--format", "csv", *names, cwd=prints))
    with (reference / "nfiq23.csv").open() as file:
        theirs = {row["Filename"]: row for row in csv.DictReader(file)}
    for row in ours:
        expected = theirs[row["file"]]
        measures = list(expected)[-69:]
        values = [float(expected[name].replace("NA", "nan")) for name in measures]
        assert [float(row[name] or "nan") for name in measures] == pytest.approx(values, abs=1.5e-5, nan_ok=True)


def test_real_photos_get_scores_in_a_sensible_order(ridgeq, shared):
    rows = table(ridgeq("score", shared / "photos/ten-fingers", "--format", "csv"))
    assert len(rows) == 41
    assert all(row["score"] for row in rows)
    photos = shared / "photos/labelled-a"
    good, blurred = (
        table(ridgeq("score", *photos.glob(f"{label}-*"), "--model", "mclfiq", "--format", "csv"))
        for label in ("good", "blur")
    )
    assert min(int(row["score"]) for row in good) > max(int(row["score"]) for row in blurred)

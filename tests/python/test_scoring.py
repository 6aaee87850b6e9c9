import io
import json
import os
import pickle
import shutil
import signal
import sys
import threading
import tracemalloc
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import ridgeq


def measures(source, **options):
    [finger] = ridgeq.score(source, measures=True, **options)
    assert finger.status == "ok"
    return finger.measures


def test_results_are_the_command_lines(command_line, photo, prints):
    for path in [photo, prints[0]]:
        expected = json.loads(command_line("score", path, "--measures", "--position", 3, "--format", "json").stdout)
        [finger] = ridgeq.score(path, measures=True, position=3)
        assert np.array(finger.outline) == pytest.approx(np.array(expected.pop("outline")), abs=0.5)
        given = json.loads(json.dumps(finger._asdict() | finger.measures))
        assert {name: given[name] for name in expected} == expected
        assert pickle.loads(pickle.dumps(finger)) == finger


def test_paths_bytes_and_arrays_agree(prints):
    file = prints[0].read_bytes()
    pixels = np.asarray(Image.open(prints[0]))
    expected = measures(prints[0])
    for source in [str(prints[0]), file, bytearray(file), memoryview(file), np.frombuffer(file, np.uint8)]:
        assert measures(source) == expected
    padded = np.pad(pixels, 7)[7:-7, 7:-7]
    for array in [pixels, pixels[..., None], padded, np.asfortranarray(pixels), pixels[::-1].copy()[::-1], pixels.data]:
        assert measures(array, ppi=500) == expected
    assert measures(np.rot90(pixels), ppi=500, orientation=6) == expected


def test_pixel_formats(photo):
    rgb = np.asarray(Image.open(photo))
    assert measures(rgb[..., ::-1], pixel_format="bgr") == measures(rgb)
    y, u, v = np.moveaxis(np.asarray(Image.open(photo).convert("YCbCr")), 2, 0)
    nv21 = np.vstack([y, np.dstack([v, u])[::2, ::2].reshape(-1, y.shape[1])])
    assert ridgeq.score(nv21, pixel_format="nv21")[0].score == pytest.approx(ridgeq.score(rgb)[0].score, abs=5)


def test_a_crop_of_an_array_is_not_copied(photo):
    crop = np.asarray(Image.open(photo))[4:, 4:]
    ridgeq.score(crop)
    tracemalloc.start()
    ridgeq.score(crop)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < crop.size / 20


def test_bad_captures_are_results(tmp_path):
    assert [row.status for row in ridgeq.score(b"") + ridgeq.score(tmp_path / "missing.png")] == ["unreadable"] * 2
    [none] = ridgeq.score(np.zeros((300, 400, 3), np.uint8), input="photo")
    assert (none.status, none.score, none.finger) == ("no_finger", None, None)
    assert ridgeq.score(np.zeros((2, 40000), np.uint8))[0].status == "too_large"


@pytest.mark.parametrize(
    ("source", "options", "error", "words"),
    [
        (np.zeros((9, 9)), {}, TypeError, "uint8"),
        (Image.new("P", (9, 9)), {}, TypeError, "numpy array"),
        (np.zeros((9, 9, 2), np.uint8), {}, ridgeq.Error, "channels"),
        (np.zeros((0, 9), np.uint8), {}, ridgeq.Error, "height"),
        (np.zeros((8, 8), np.uint8), {"pixel_format": "nv21"}, ridgeq.Error, "YUV"),
        (np.zeros((9, 9), np.uint8), {"orientation": 90}, ridgeq.Error, "EXIF"),
        (b"", {"input": "scan"}, ridgeq.Error, "photo, print"),
        (b"", {"ppi": 5}, ridgeq.Error, "resolution"),
        (b"", {"ppi": "high"}, TypeError, "ppi cannot be 'high'"),
        (b"", {"dpi": 500}, TypeError, "dpi"),
        (b"", {"model": "nothing"}, ridgeq.Error, "no model"),
    ],
)
def test_misuse_says_what_to_do(source, options, error, words):
    with pytest.raises(error, match=words):
        ridgeq.score(source, **options)


def test_the_gil_is_released(photo):
    """With switching put off for ever, this thread can only run again early if the scoring one lets it."""
    file = photo.read_bytes()
    ridgeq.score(file)
    seen, scored = threading.Event(), []

    def work():
        while len(scored) < 100 and not seen.is_set():
            scored.append(ridgeq.score(file))

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1000)
    try:
        thread = threading.Thread(target=work)
        thread.start()
        seen.set()
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert len(scored) < 100


def test_threads_and_batches_agree(prints):
    with ThreadPoolExecutor(4) as pool:
        singly = [finger for fingers in pool.map(ridgeq.score, prints) for finger in fingers]
    assert ridgeq.score_files(iter(prints)) == singly == ridgeq.score_files(prints[0].parent, threads=1)


def test_a_batch_reports_progress_and_can_be_stopped(prints):
    reports = []
    ridgeq.score_files(prints, progress=lambda *report: reports.append(report))
    assert reports[-1] == ("files", 12, 12)

    def interrupt(stage, done, total):
        assert done < total
        if done == 1:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        ridgeq.score_files(prints * 100, progress=interrupt)


def test_models_pickle_without_their_file(prints, tmp_path):
    path = tmp_path / "copy.rqm"
    path.write_bytes(ridgeq.Model("sharpness").to_bytes())
    models = [ridgeq.Model(), ridgeq.Model("Brisque"), ridgeq.Model(path)]
    path.unlink()
    for model in models:
        assert ridgeq.score_files(prints, pickle.loads(pickle.dumps(model))) == ridgeq.score_files(prints, model)


def test_pandas_gets_the_command_lines_table(command_line, photo, prints):
    paths = [photo, "missing.png", *prints[:2]]
    table = ridgeq.to_pandas(ridgeq.score_files(paths, measures=True))
    assert (table.score.dtype, table.score.isna().tolist()) == ("Int64", [False, True, False, False])
    expected = command_line("score", *paths, "--measures", "--format", "csv", status=1).stdout
    pd.testing.assert_frame_equal(*(pd.read_csv(io.StringIO(text)) for text in [table.to_csv(index=False), expected]))
    assert list(ridgeq.to_pandas([])) == [*list(table)[:11], "verdict", "model_version"]


def test_the_default_models_bytes_hold_both_of_its_models(photo, prints):
    model = ridgeq.Model.from_bytes(ridgeq.Model().to_bytes())
    assert (model.input, model.version, model.thresholds) == (None, "2", {"photo": 38, "print": 38})
    for source in (photo, prints[0]):
        assert ridgeq.score(source, model) == ridgeq.score(source)


def test_verdicts(photo, prints):
    [finger] = ridgeq.score(photo)
    assert (finger.verdict, finger.model_version) == ("accept", "2")
    assert ridgeq.score(photo, min_score=finger.score + 1)[0].verdict == "retake"
    assert ridgeq.score(prints[0], "mclfiq", min_score=0)[0].verdict is None


def test_a_mirrored_file_is_taken_as_a_mirrored_array(photo):
    pixels = np.asarray(Image.open(photo))
    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "PNG")
    of_file, of_array = (ridgeq.prepare(source, mirrored=True)[0].print for source in (file.getvalue(), pixels))
    assert np.array_equal(of_file, of_array)
    assert not np.array_equal(of_file, ridgeq.prepare(pixels)[0].print)


@pytest.mark.parametrize("angle", [0.4, 1.5, 2.6])
def test_the_ridge_map_of_a_grating_is_its_wave(angle):
    def phase_at(x, y):
        return 2 * np.pi / 9 * (y * np.cos(angle) - x * np.sin(angle))

    grating = (128 + 80 * np.cos(phase_at(*np.meshgrid(range(300), range(240))))).astype(np.uint8)
    page = np.pad(grating, 48, constant_values=255)
    [finger] = ridgeq.score(page, input="print", ppi=500, keep_ridge_map=True)
    found = pickle.loads(pickle.dumps(finger.ridge_map))
    rows, columns = np.mgrid[10:30, 10:40]
    x, y = (found.origin[axis] - 48 + (cells + 0.5) * found.cell - 0.5 for axis, cells in enumerate([columns, rows]))
    assert found.orientation[rows, columns] == pytest.approx(angle, abs=0.04)
    assert found.frequency[rows, columns] == pytest.approx(1 / 9, rel=0.03)
    assert np.cos(found.phase[rows, columns] - phase_at(x, y)).min() > 0.97
    assert found.confidence[rows, columns].min() > 0.9

    assert not found.residue.any()
    assert ridgeq.score(page)[0].ridge_map is None


def test_the_ridge_map_of_a_print_has_its_foreground(prints):
    [finger] = ridgeq.score(prints[0], keep_ridge_map=True)
    area = finger.ridge_map.foreground.astype(bool).sum() * finger.ridge_map.cell**2
    assert area == pytest.approx((ridgeq.segment(prints[0]) > 0).sum(), rel=0.1)


def test_a_name_need_not_be_utf8(prints, tmp_path):
    path = shutil.copy(prints[0], str(tmp_path / os.fsdecode(b"caf\xe9.png")))
    [finger] = ridgeq.score_files(tmp_path)
    assert (finger.file, finger.status) == (path, "ok")
    assert "caf" in ridgeq.to_pandas([finger]).file[0]


def test_prints_minutiae_and_masks_are_the_command_lines(command_line, photo, prints, tmp_path):
    command_line("prepare", photo, "--out", tmp_path)
    assert np.array_equal(ridgeq.prepare(photo)[0].print, Image.open(tmp_path / "finger-1.png"))

    pixels = np.asarray(Image.open(prints[0]))
    assert np.array_equal(ridgeq.prepare(pixels, ppi=500)[0].print, ridgeq.prepare(prints[0])[0].print)
    listed = pd.read_csv(io.StringIO(command_line("minutiae", prints[0], "--position", 2).stdout)).drop(columns="file")
    command_line("segment", prints[0], "--out", tmp_path)
    for source in [prints[0], pixels]:
        assert pd.DataFrame(ridgeq.minutiae(source, ppi=500, position=2)).equals(listed)
        assert np.array_equal(ridgeq.segment(source, ppi=500), Image.open(tmp_path / prints[0].name))


def test_a_file_of_several_images_needs_a_choice(prints):
    first, second = (Image.open(path) for path in prints[:2])
    first.save(pages := io.BytesIO(), "TIFF", save_all=True, append_images=[second])
    with pytest.raises(ridgeq.Error, match="image= a number from 0 to 1"):
        ridgeq.minutiae(pages.getvalue())
    assert ridgeq.minutiae(pages.getvalue(), image=1, ppi=500) == ridgeq.minutiae(prints[1])


def test_the_best_frame_is_kept(photo):
    frame = np.asarray(Image.open(photo))
    stream = ridgeq.BestFrames(min_score=101)
    assert stream.best() == []
    live = [stream.add(each)[0] for each in [frame // 32 * 6, frame, frame // 32 * 6]]
    [(number, best)] = stream.best()
    assert (live[0].feedback[0], number, best.score) == ("too_dark", 2, live[1].score)
    assert np.array_equal(best.print, ridgeq.prepare(frame)[0].print)

"""Files as users really have them."""

import base64
import io
import struct
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

# Prints under wrong tags, whole fingers and cards are a matter of what the picture shows, not of its file.
CASES_OF_CONTENT = {
    "tagged-100.png",
    "tagged-144.png",
    "tagged-300.png",
    "tagged-1000.jp2",
    "whole-finger.png",
    "card.jpg",
}


@pytest.fixture
def pixels_of(ridgeq, tmp_path):
    """The grey levels that ridgeq reads from a file."""

    def read(path, *options):
        ridgeq("prepare", path, "--input", "print", "--ppi", 500, "--out", tmp_path / "read", *options)
        return np.array(Image.open(tmp_path / "read" / f"{path.stem}-1.png"))

    return read


def jpeg_of(path, **options):
    file = io.BytesIO()
    Image.open(path).save(file, "JPEG", **options)
    return file.getvalue()


def test_the_shared_cases(program, shared):
    done = subprocess.run([sys.executable, shared / "tools/cases.py", program], capture_output=True, text=True)
    assert {line.split(":")[0] for line in done.stdout.splitlines()[:-1]} <= CASES_OF_CONTENT
    assert done.stdout.endswith(" right\n")


@pytest.mark.parametrize(
    ("name", "options"),
    [("a.webp", {"lossless": True}), ("a.gif", {"interlace": False}), ("a.gif", {"interlace": True})],
)
def test_webp_and_gif_give_their_pixels(pixels_of, scan, tmp_path, name, options):
    Image.open(scan).save(tmp_path / name, **options)
    assert np.array_equal(pixels_of(tmp_path / name), Image.open(scan))


def test_webp_follows_its_orientation(pixels_of, scan, tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6
    Image.open(scan).transpose(Image.Transpose.ROTATE_90).save(tmp_path / "a.webp", lossless=True, exif=exif)
    assert np.array_equal(pixels_of(tmp_path / "a.webp"), Image.open(scan))


@pytest.mark.parametrize("name", ["a.webp", "a.gif"])
def test_animations_and_cut_off_pictures_are_told_apart(rows, scan, tmp_path, name):
    frame, path = Image.open(scan), tmp_path / name
    frame.save(path, save_all=True, append_images=[frame.rotate(180)])
    assert "animated" in rows("score", path, status=1)[0]["message"]
    frame.save(path)
    path.write_bytes(path.read_bytes()[:-200])
    assert "cut off" in rows("score", path, status=1)[0]["message"]


@pytest.mark.parametrize("bits", [8, 10, 12, 14, 16])
@pytest.mark.parametrize("name", ["a.png", "a.tif", "a.raw"])
def test_a_sensors_bits_in_a_16_bit_file(pixels_of, scan, tmp_path, bits, name):
    grey = np.array(Image.open(scan))
    grey[:40] //= 9  # The brightest rows come late.
    noise = np.random.default_rng(1).integers(0, 1 << (bits - 8), grey.shape)
    deep = (grey.astype(int) << (bits - 8) | noise).astype("<u2")
    deep.tofile(tmp_path / name) if name == "a.raw" else Image.fromarray(deep).save(tmp_path / name)
    assert np.array_equal(pixels_of(tmp_path / name, "--size", "{1}x{0}".format(*grey.shape)), grey)


def test_a_dark_picture_stays_dark_in_16_bits(pixels_of, scan, tmp_path):
    dark = np.array(Image.open(scan)) // 20
    Image.fromarray(dark.astype("<u2") * 257).save(tmp_path / "a.png")
    assert np.array_equal(pixels_of(tmp_path / "a.png"), dark)


def test_four_bits_a_pixel(pixels_of, scan, tmp_path):
    levels = np.array(Image.open(scan))[:288, :256] >> 4
    (levels[:, ::2] << 4 | levels[:, 1::2]).tofile(tmp_path / "a.raw")
    assert np.array_equal(pixels_of(tmp_path / "a.raw", "--size", "256x288"), levels * 17)


def test_a_tiffs_unspecified_channel_is_not_alpha(pixels_of, scan, tmp_path):
    grey = Image.open(scan)
    Image.merge("RGBX", [grey, grey, grey, Image.new("L", grey.size)]).save(tmp_path / "a.tif")
    assert np.array_equal(pixels_of(tmp_path / "a.tif"), grey)


@pytest.mark.parametrize("progressive", [False, True])
@pytest.mark.parametrize("ending", [b"", bytes(3000), bytes(3000) + b"\xff\xd9"], ids=["none", "zeros", "padded"])
def test_a_whole_jpeg_needs_no_tidy_end(pixels_of, scan, tmp_path, progressive, ending):
    whole = jpeg_of(scan, progressive=progressive)
    (tmp_path / "a.jpg").write_bytes(whole[:-2] + ending)
    assert np.array_equal(pixels_of(tmp_path / "a.jpg"), Image.open(io.BytesIO(whole)))


def test_a_cut_off_jpeg_stays_unreadable(rows, scan, tmp_path):
    baseline, progressive = jpeg_of(scan), jpeg_of(scan, progressive=True)
    (tmp_path / "short.jpg").write_bytes(baseline[:-40])
    (tmp_path / "filled.jpg").write_bytes(baseline[: len(baseline) // 2] + bytes(10 * len(baseline)))
    (tmp_path / "a-scan-short.jpg").write_bytes(progressive[: progressive.rindex(b"\xff\xc4")])
    assert ["cut off" in row["message"] for row in rows("score", tmp_path, status=1)] == [True] * 3


def test_a_wsq_file_may_end_its_last_block_early(ridgeq, rows, scan, tmp_path):
    ridgeq("prepare", scan, "--format", "wsq", "--out", tmp_path)
    (path,) = tmp_path.iterdir()
    whole, expected = path.read_bytes(), int(rows("score", path)[0]["score"])
    path.write_bytes(whole[: whole.rindex(b"\xff\xa3") + 5] + b"\xff\xa1")
    assert int(rows("score", path)[0]["score"]) == pytest.approx(expected, abs=2)
    path.write_bytes(whole[: whole.rindex(b"\xff\xa3")] + b"\xff\xa1")
    assert "damaged" in rows("score", path, status=1)[0]["message"]


def test_a_heic_file_with_a_gain_map_for_two_items(rows, tmp_path, request):
    """The sample gains the brand and a reference that iOS 18 writes, in a second `meta` box at its end."""
    plain = request.config.rootpath / "tests/codecs/samples/padded.heic"
    file = plain.read_bytes()
    start = file.index(b"meta") - 4
    meta = file[start : start + int.from_bytes(file[start : start + 4])]
    reference = struct.pack(">I4s4H", 16, b"auxl", 1, 2, 77, 78)
    if b"iref" in meta:
        at = meta.index(b"iref") - 4
        size = int.from_bytes(meta[at : at + 4])
        meta = meta[:at] + (size + 16).to_bytes(4) + meta[at + 4 : at + size] + reference + meta[at + size :]
    else:
        meta += struct.pack(">I4sI", 28, b"iref", 0) + reference
    changed = file.replace(b"meta", b"free", 1).replace(b"miaf", b"tmap", 1) + len(meta).to_bytes(4) + meta[4:]
    assert b"tmap" in changed
    (tmp_path / "a.heic").write_bytes(changed)
    assert rows("score", tmp_path / "a.heic")[0]["status"] == rows("score", plain)[0]["status"]


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b'<?xml version="1.0"?><itl:NISTBiometricInformationExchangePackage xmlns:itl="x"/>', "ANSI/NIST in XML"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0", "video"),
        (b"FMR\0 20\0", "template"),
        (b"PK\3\4....", "ZIP"),
    ],
)
def test_an_unsupported_format_is_named_and_not_called_damaged(rows, tmp_path, content, named):
    (tmp_path / "a.xml").write_bytes(content)
    (row,) = rows("score", tmp_path / "a.xml", status=1)
    assert named in row["message"]
    assert "damaged" not in row["message"]


def test_a_folder_gives_its_cbeff_files_but_no_other_xml(rows, scan, tmp_path):
    block = base64.b64encode(scan.read_bytes()).decode()
    header = "<BDBInfo><Type>Finger</Type><Subtype>Left Thumb</Subtype></BDBInfo>"
    (tmp_path / "person.xml").write_text(f"<BIR><BIR>{header}<BDB>{block}</BDB></BIR></BIR>", encoding="utf-16")
    (tmp_path / "notes.xml").write_text("<notes/>")
    (row,) = rows("score", tmp_path)
    assert (row["position"], row["score"]) == ("6", rows("score", scan)[0]["score"])


def test_a_grey_image_with_a_given_resolution_is_a_print(rows, sample, tmp_path):
    Image.open(sample).convert("L").save(tmp_path / "grey.png")
    assert rows("score", tmp_path / "grey.png")[0]["input"] == "photo"
    assert [row["input"] for row in rows("score", tmp_path / "grey.png", sample, "--ppi", 500)] == ["print", "photo"]


def test_a_name_with_outer_spaces_survives_our_own_table(ridgeq, rows, scan, tmp_path):
    (tmp_path / " a.png ").write_bytes(scan.read_bytes())
    ridgeq("score", " a.png ", "--format", "csv", "-o", "scores.csv", cwd=tmp_path)
    (tmp_path / "list.txt").write_text(" a.png \n")
    for listed in ("scores.csv", "list.txt"):
        assert [row["file"] for row in rows("score", "--list", listed, cwd=tmp_path)] == [" a.png "]


@pytest.mark.parametrize("title", ["Prints of 2/3/2026\n\nFile\n", "Export\nfile\n", "Prints to check\n", "Files\n"])
def test_a_lists_title_is_no_path(rows, scan, title):
    assert [row["file"] for row in rows("score", "--list", "-", input=f"{title}{scan}\n")] == [str(scan)]


@pytest.mark.parametrize("missing", ["my print.png", "archive2", "/mnt/old scans"])
def test_a_missing_first_path_is_no_title(rows, scan, missing):
    listed = rows("score", "--list", "-", input=f"{missing}\n{scan}\n", status=1)
    assert [row["status"] for row in listed] == ["unreadable", "ok"]


@pytest.mark.parametrize(("tag", "gain", "black"), [("", 1, 0), (" XCOLORRANGE=LIMITED", 219 / 255, 16)])
def test_grey_video_has_full_range_unless_it_says_otherwise(ridgeq, scan, tmp_path, tag, gain, black):
    grey = np.array(Image.open(scan))
    header = "YUV4MPEG2 W{1} H{0} Cmono".format(*grey.shape) + f"{tag}\nFRAME\n"
    (tmp_path / "a.y4m").write_bytes(header.encode() + np.rint(grey * gain + black).astype(np.uint8).tobytes())
    ridgeq("best", tmp_path / "a.y4m", "--out", tmp_path)
    assert np.abs(np.array(Image.open(tmp_path / "best-1.png"), int) - grey).max() <= 1

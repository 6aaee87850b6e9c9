import csv
import shutil
from statistics import mean

import pytest

MARKUP = "<img src=x onerror=alert(1)>&\"'.png"


@pytest.fixture(scope="module")
def archive(ridgeq, tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    for name, quality in [("good", 95), ("poor", 15)]:
        ridgeq(
            "synth", "--kind", "print", "--fingers", 2, "--captures", 2, "--quality", quality, "--out", folder / name
        )
        shutil.rmtree(folder / name / "truth")
    (folder / "poor" / MARKUP).write_text("not an image")
    return folder


@pytest.mark.parametrize("width", [1280, 375])
def test_the_page_agrees_with_the_scores(ridgeq, visit, rows, archive, tmp_path, width):
    table = ridgeq("score", "-r", archive, "--model", "mclfiq", "--format", "csv", status=1).stdout
    scored = [row for row in csv.DictReader(table.splitlines()) if row["score"]]
    scored.sort(key=lambda row: int(row["score"]))
    ridgeq("report", "-r", archive, "--model", "mclfiq", "--worst", 3, "--out", tmp_path / "page.html", status=1)
    page = visit(tmp_path / "page.html", width)
    assert page.locator(".headlines dd").all_inner_texts()[0] == str(len(scored))
    assert [row[0] for row in rows(page, "worst")] == [row["file"] for row in scored[:3]]
    good = mean(int(row["score"]) for row in scored if "/good/" in row["file"])
    assert [row[0] for row in rows(page, "folders")] == ["poor", "good"]
    assert rows(page, "folders")[1][2] == f"{good:.1f}"
    assert [str(archive / "poor" / MARKUP), "unreadable"] in [row[:2] for row in rows(page, "unscored")]
    assert page.locator("img, script").count() == 0
    assert "base64" not in (tmp_path / "page.html").read_text()


def test_thumbnails_come_when_asked(ridgeq, visit, archive, tmp_path):
    ridgeq("report", archive / "good", "--model", "mclfiq", "--thumbnails", "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    sides = page.eval_on_selector_all("img", "images => images.map(i => Math.max(i.naturalWidth, i.naturalHeight))")
    assert sides == [256] * 4
    assert "personal data" in page.inner_text(".notes")


def test_counts_the_causes_in_a_table_of_scores(ridgeq, visit, rows, tmp_path):
    (tmp_path / "scores.csv").write_text(
        "file,finger,score,status,feedback\n"
        'a/1.jpg,1,10,ok,"glare;blurred"\na/1.jpg,2,30,ok,blurred\na/2.jpg,,,no_finger,\nb/3.jpg,1,80,ok,\n'
    )
    ridgeq("report", "--scores", tmp_path / "scores.csv", "--min-score", 30, "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert page.inner_text("header p:not(.brand)") == "3 files."
    assert page.locator(".headlines dd").all_inner_texts() == ["3", "30", "40.0", "33.3%", "1"]
    assert [row[:4] for row in rows(page, "causes")] == [["blurred", "2", "50.0%", "1"], ["glare", "1", "25.0%", "1"]]
    assert rows(page, "folders")[0] == ["a", "2", "20.0", "10", "50.0%", "1", "blurred"]


@pytest.mark.parametrize(
    ("table", "poor"),
    [
        ("file,input,model,score\na,photo,default,45\nb,print,default,45\n", ["50.0%", "to retake"]),
        ("file,input,model,score\na,photo,default,45\n", ["100.0%", "below 55"]),
        ("file,input,model,score,verdict\na,print,default,45,retake\n", ["100.0%", "to retake"]),
        ("Filename,QualityScore\na,20\nb,255\n", ["-", "to retake"]),
    ],
)
def test_each_score_is_judged_by_its_own_threshold(ridgeq, visit, tmp_path, table, poor):
    (tmp_path / "scores.csv").write_text(table)
    ridgeq("report", "--scores", tmp_path / "scores.csv", "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html")
    assert [page.locator(f".headlines {part}").all_inner_texts()[3] for part in ("dd", "dt")] == poor


def test_countless_folders_count_with_their_parents(ridgeq, visit, rows, tmp_path):
    lines = (f"site{person % 3}/{person}/1.png,{person % 3 * 40}\n" for person in range(3000))
    (tmp_path / "scores.csv").write_text("file,score\n" + "".join(lines))
    ridgeq("report", "--scores", tmp_path / "scores.csv", "--out", tmp_path / "page.html")
    folders = rows(visit(tmp_path / "page.html"), "folders")
    assert [row[:3] for row in folders] == [[f"site{n}", "1,000", f"{40 * n}.0"] for n in range(3)]


def test_the_page_never_replaces_a_capture(ridgeq, archive):
    capture = next((archive / "good").iterdir())
    before = capture.read_bytes()
    ridgeq("report", archive / "good", "--model", "mclfiq", "--out", capture, status=2)
    assert capture.read_bytes() == before

import io
import json
import os
import shutil
from pathlib import Path

import pytest
from PIL import Image, ImageFilter
from playwright.sync_api import expect, sync_playwright


@pytest.fixture(scope="module")
def browser(sample, tmp_path_factory):
    """Chromium, whose camera shows the sample mostly blurred, and now and then sharp."""
    clip = tmp_path_factory.mktemp("camera") / "clip.mjpeg"
    with clip.open("wb") as file:
        for radius in (6, 0):
            frame = io.BytesIO()
            Image.open(sample).filter(ImageFilter.GaussianBlur(radius)).save(frame, "JPEG", quality=95)
            file.write(frame.getvalue() * 45)
    flags = ["--use-fake-ui-for-media-stream", "--use-fake-device-for-media-stream"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=shutil.which("chromium"), args=[*flags, f"--use-file-for-fake-video-capture={clip}"]
        )


@pytest.fixture
def page(browser, url, request):
    """The page on a phone's screen. It must fit, and ask nothing of any other server."""
    faults = []
    page = browser.new_page(viewport={"width": 390, "height": 844})
    page.on("request", lambda sent: sent.url.startswith((url, "blob:", "data:")) or faults.append(sent.url))
    page.on("pageerror", lambda error: faults.append(error))
    page.goto(url)
    expect.set_options(timeout=60_000)
    yield page
    if folder := os.environ.get("RIDGEQ_SCREENSHOTS"):
        page.screenshot(path=Path(folder, f"{request.node.name}.png"), full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert faults == []
    page.close()


def test_a_print_is_judged_by_the_prints_threshold(ridgeq, page, request, tmp_path):
    scan = tmp_path / "soft.png"
    sharp = Image.open(request.config.rootpath / "tests/release/captures/print-capacitive.png")
    for blur in (0, 0.4, 0.6, 0.8, 1, 1.2, 1.4):
        sharp.filter(ImageFilter.GaussianBlur(blur)).save(scan, dpi=(500, 500))
        score = json.loads(ridgeq("score", scan, "--format", "json").stdout)["score"]
        if score < 55:
            break
    assert 38 <= score < 55
    page.set_input_files("#files", scan)
    expect(page.locator("#results .verdict")).to_have_text("Good enough.")
    expect(page.locator("#results .score")).to_have_class("score good")


def test_files_get_outlines_scores_and_prints(ridgeq, page, sample):
    name = "<img src=x onerror=alert(1)>.jpg"
    files = {name: sample.read_bytes(), "notes.jpg": b"no image"}
    page.set_input_files("#files", [{"name": n, "mimeType": "image/jpeg", "buffer": b} for n, b in files.items()])
    expect(page.locator("#results h2")).to_have_text(["notes.jpg", name])
    expect(page.locator("#results .capture").first).to_contain_text("No score: not an image")
    expect(page.locator(".score")).to_have_text(
        str(json.loads(ridgeq("score", sample, "--format", "json").stdout)["score"])
    )
    expect(page.locator("polygon")).to_have_count(1)
    with page.expect_download() as download:
        page.click("text=Download the print")
    assert Image.open(download.value.path()).mode == "L"


def test_a_dropped_file_is_scored(page, sample):
    page.evaluate(
        """bytes => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "dropped.jpg"));
            document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        list(sample.read_bytes()),
    )
    expect(page.locator(".score.good")).to_have_count(1)


def test_the_camera_gives_advice_and_keeps_the_best_frame(page):
    page.click("#camera")
    expect(page.locator("#live .score.good")).to_have_count(1)
    expect(page.locator(".hint")).to_contain_text("Hold still")
    assert page.locator("#live .score.good").count() == 1
    assert page.locator("#live a").get_attribute("download") == "best-1.png"

"""A print scores as itself however it was saved again, and wherever it lies on a page."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps


@pytest.fixture(scope="module")
def prints(ridgeq, tmp_path_factory):
    folder = tmp_path_factory.mktemp("prints")
    options = ["--kind", "print", "--fingers", 3, "--captures", 1, "--quality", 90, "--sensor", "optical"]
    ridgeq("synth", "--out", folder, *options)
    return [Image.open(file).convert("L") for file in sorted(folder.glob("*_1.png"))]


@pytest.fixture
def score(ridgeq, tmp_path):
    def run(image, *options, status=0, **tags):
        image.save(tmp_path / "print.png", **tags)
        done = ridgeq("score", "--format", "json", *options, tmp_path / "print.png", status=status)
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def on_page(*images):
    page = Image.new("L", (1800, 1400), 255)
    for place, image in enumerate(images):
        page.paste(image, (150 + 900 * (place % 2), 100 + 700 * (place // 2)))
    return page


CHANGES = {
    "negative": ImageOps.invert,
    "turned": lambda image: image.rotate(90, expand=True),
    "upside down": lambda image: image.rotate(180),
    "blue ink": lambda image: ImageOps.colorize(image, (20, 20, 90), (255, 250, 235)),
    "on a page": on_page,
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_harmless_change_keeps_the_score(prints, score, change):
    for image in prints:
        [original], [changed] = score(image), score(CHANGES[change](image))
        assert changed["input"] == "print"
        assert abs(changed["score"] - original["score"]) <= 5


@pytest.mark.parametrize("tag", [150, 2400])
def test_a_tag_that_the_ridges_contradict_is_set_aside_and_named(prints, score, tag):
    [original], [tagged] = score(prints[0]), score(prints[0], dpi=(tag, tag))
    assert (tagged["ppi"], tagged["score"]) == (500, original["score"])
    assert str(tag) in tagged["message"]


def test_a_given_resolution_is_never_set_aside(prints, score):
    rows = score(prints[0], "--ppi", 1000)
    assert (rows[0]["ppi"], rows[0]["ppi_source"]) == (1000, "given")


def test_a_page_gives_a_row_for_each_print(prints, score):
    alone = sorted(score(image)[0]["score"] for image in prints)
    assert sorted(row["score"] for row in score(on_page(*prints))) == pytest.approx(alone, abs=5)


def test_a_page_of_text_is_not_accepted(score):
    page = Image.new("L", (600, 600), 255)
    for y in range(10, 590, 14):
        ImageDraw.Draw(page).text((10, y), "The quick brown fox jumps over the lazy dog. " * 3, fill=0)
    assert {row["verdict"] for row in score(page, "--input", "print")} == {"retake"}


def test_every_retake_has_a_cause(prints, score):
    noise = np.random.default_rng(1).normal(0, 30, prints[0].size[::-1])
    noisy = Image.fromarray(np.clip(np.asarray(prints[0]) + noise, 0, 255).astype(np.uint8))
    for image in [*prints, noisy]:
        [row] = score(image, "--min-score", 100, "--input", "print", status=3)
        assert row["verdict"] == "retake"
        assert row["feedback"]

import csv
import json
from itertools import combinations
from xml.etree import ElementTree

import pytest

MARKUP = "<img src=x onerror=alert(1)>&\"'"


@pytest.fixture
def inputs(tmp_path):
    """Six fingers whose first capture matches nothing. One model knows that, and the other has it backwards."""
    names = [f"{finger}_{capture}.png" for finger in range(6) for capture in range(4)]
    with (tmp_path / "quality.csv").open("w", newline="") as file:
        table = csv.writer(file)
        table.writerow(["file", "model", "score"])
        table.writerows([name, "knows", name[2]] for name in names)
        table.writerows([name, MARKUP, 3 - int(name[2])] for name in names)
    pairs = (f"{a},{b},{(5 if a[0] != b[0] else 1 if a[2] == '0' else 9)}\n" for a, b in combinations(names, 2))
    (tmp_path / "pairs.csv").write_text("probe,reference,score\n" + "".join(pairs))
    return ["--quality", tmp_path / "quality.csv", "--comparisons", tmp_path / "pairs.csv", "--threshold", 7]


@pytest.mark.parametrize("width", [1280, 375])
def test_the_page_shows_every_table_and_plot(ridgeq, visit, rows, inputs, tmp_path, width):
    ridgeq("evaluate", *inputs, "--limit", 1, "--correlate", "knows", "--out", tmp_path / "page.html")
    page = visit(tmp_path / "page.html", width)
    assert [row[0] for row in rows(page, "non_matches")] == ["knows", MARKUP]
    assert rows(page, "non_matches")[0][3:5] == ["50.0%", "0.25000 (0.25000 to 0.25000)"]
    assert rows(page, "thresholds")[0][4:] == ["1", "25.0%", "50.0%", "0.0%"]
    assert rows(page, "enrolment")[0][2:] == ["33.3%", "100.0%", "50.0%", "33.3%"]
    assert rows(page, "spearman")[1][1:3] == [MARKUP, "-1.000"]
    assert page.locator("svg").count() == 5
    assert page.locator("img, script").count() == 0


def test_csv_json_and_plots_agree(ridgeq, inputs, tmp_path):
    done = ridgeq("evaluate", *inputs, "--format", "csv", "--plots", tmp_path / "plots")
    table = list(csv.DictReader(done.stdout.splitlines()))
    assert list(table[0]) == ["quality", "comparisons", "pauc", "regret", "eer"]
    assert (table[0]["pauc"], table[0]["eer"]) == ("0.1", "0.5")
    summary = json.loads(ridgeq("evaluate", *inputs, "--format", "json").stdout)["summary"]
    assert [row["pauc"] for row in summary] == [float(row["pauc"]) for row in table]
    plots = sorted((tmp_path / "plots").iterdir())
    assert len(plots) == 6
    assert MARKUP in ElementTree.parse(tmp_path / "plots" / "non_matches-1-pairs.svg").getroot().itertext()


def test_no_output_replaces_an_input(ridgeq, inputs, tmp_path):
    before = (tmp_path / "pairs.csv").read_text()
    assert "is an input" in ridgeq("evaluate", *inputs, "--html", tmp_path / "pairs.csv", status=2).stderr
    assert (tmp_path / "pairs.csv").read_text() == before

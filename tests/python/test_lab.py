import io

import pandas as pd
import pytest

import ridgeq


def test_templates_tell_fingers_apart(prints):
    first, mate, _, other = (ridgeq.Template(ridgeq.prepare(path)[0].print) for path in prints[:4])
    assert first.minutiae > 10
    assert ridgeq.compare(first, mate) > 20 > ridgeq.compare(first, other)


def test_matching_and_evaluation_are_the_command_lines(command_line, prints, tmp_path):
    scores, pairs = tmp_path / "scores.csv", tmp_path / "pairs.csv"
    assert ridgeq.match(prints[0].parent, pairs) == (12, 66, [], [])
    assert pairs.read_text() == command_line("match", prints[0].parent).stdout

    ridgeq.to_pandas(ridgeq.score_files(prints)).to_csv(scores, index=False)
    evaluation = ridgeq.evaluate(scores, pairs, start=0.3, limit=0.4)
    command = ["evaluate", "--quality", scores, "--comparisons", pairs, "--start", 0.3, "--limit", 0.4]
    assert evaluation.text == command_line(*command).stdout
    expected = pd.read_csv(io.StringIO(command_line(*command, "--format", "csv").stdout))
    pd.testing.assert_frame_equal(pd.DataFrame(evaluation.summary), expected, check_dtype=False)
    with pytest.raises(ridgeq.Error, match="nothing.csv"):
        ridgeq.evaluate("nothing.csv", pairs)


def test_training_is_the_command_lines(command_line, tmp_path):
    training = ridgeq.train(tmp_path / "a.rqm", model="mclfiq", samples=80, seed=5)
    command_line("train", "--model", "mclfiq", "--samples", 80, "--seed", 5, "--out", tmp_path / "b.rqm")
    assert (tmp_path / "a.rqm").read_bytes() == (tmp_path / "b.rqm").read_bytes()
    assert sum(training.importance.values()) == pytest.approx(1)

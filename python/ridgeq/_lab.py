"""Synthetic samples, matching, training and evaluation. Like the commands, they work on files."""

import json
import math
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple, Unpack

from . import _native
from ._options import EvaluateOptions, MatchOptions, SynthOptions, TrainOptions
from ._sources import AnyPath, Pixels, as_array, as_list


def synth(out: AnyPath, **options: Unpack[SynthOptions]) -> Path:
    """Writes synthetic samples named FINGER_CAPTURE to a folder, and returns the path of their table."""
    return _native.synth(out, options)


class Template:
    """What the matcher keeps of an upright grey print at 500 ppi. The print is ignored where `mask` is 0."""

    def __init__(self, print: Pixels, mask: Pixels | None = None) -> None:
        self._features = _native.Template(as_array(print), None if mask is None else as_array(mask))
        self.minutiae: int = self._features.minutiae()


def compare(a: Template, b: Template) -> float:
    """How alike two prints are, from 0 up. Two different fingers seldom score above 20."""
    return a._features.compare(b._features)


class Matching(NamedTuple):
    files: int
    comparisons: int
    errors: list[str]  # One for each file that was not read.
    notes: list[str]


def match(folder: AnyPath, out: AnyPath, **options: Unpack[MatchOptions]) -> Matching:
    """Compares a folder's captures, named FINGER_CAPTURE, and writes the CSV `probe,reference,mated,score`."""
    return Matching(*_native.match(folder, out, options))


class Training(NamedTuple):
    figures: dict[str, float]
    importance: dict[str, float]  # Each measure's share, the greatest first.
    notes: list[str]
    unread: int  # How many of the user's images could not be read.
    verdict: str  # Whether a model of the user's own captures beat the shipped one.


def train(out: AnyPath, **options: Unpack[TrainOptions]) -> Training:
    """Trains a model on synthetic samples, or on the user's own, and writes its file."""
    return Training(*_native.train(out, options))


class Judgement(NamedTuple):
    """One quality score against one file of comparisons. NaN is a figure that the data do not give."""

    quality: str
    comparisons: str
    pauc: float
    regret: float  # 0 is a perfect predictor of the matcher's errors, 1 is chance.
    eer: float


class Evaluation(NamedTuple):
    summary: list[Judgement]
    tables: dict[str, list[dict[str, str | float | None]]]  # Each goes into pandas.DataFrame as it is.
    notes: list[str]
    text: str  # What `ridgeq evaluate` prints.
    html: str  # One page with every table and plot.

    def __repr__(self) -> str:
        return self.text


def evaluate(
    quality: AnyPath | Iterable[AnyPath], comparisons: AnyPath | Iterable[AnyPath], **options: Unpack[EvaluateOptions]
) -> Evaluation:
    """Judges CSV files of quality scores by how well they predict the errors in CSV files of comparisons."""
    evaluation = _native.evaluate(as_list(quality), as_list(comparisons), options)
    tables = json.loads(evaluation.to_json())
    notes = tables.pop("notes")
    summary = [
        Judgement._make(math.nan if row[name] is None else row[name] for name in Judgement._fields)
        for row in tables["summary"]
    ]
    return Evaluation(summary, tables, notes, evaluation.to_text(), evaluation.to_html())

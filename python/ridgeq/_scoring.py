import os
import threading
from collections.abc import Iterable, Mapping
from typing import Unpack

from . import _native
from ._model import Model, as_model
from ._options import (
    BatchOptions,
    FrameOptions,
    MinutiaeOptions,
    RowOptions,
    ScoreOptions,
    SegmentOptions,
    SourceOptions,
)
from ._results import Assessment, Minutia, assessment_of
from ._sources import AnyPath, Pixels, Source, as_array, as_list


def _assess_files(paths: list[AnyPath], model: Model | None, options: Mapping[str, object]) -> list[Assessment]:
    files = _native.assess_files(paths, model._loaded if model else None, options)
    return [assessment_of(row, model, file) for file, rows in files for row in rows]


def _assess(source: Source, model: Model | None, options: Mapping[str, object]) -> list[Assessment]:
    if isinstance(source, str | os.PathLike):
        return _assess_files([source], model, {"threads": 1, **options})
    rows = _native.assess(as_array(source), model._loaded if model else None, options)
    return [assessment_of(row, model) for row in rows]


def score(source: Source, model: Model | AnyPath = "default", **options: Unpack[ScoreOptions]) -> list[Assessment]:
    """One result for each finger of a path, a file's bytes or a uint8 array, or one that says why there is none."""
    return _assess(source, as_model(model), options)


def score_files(
    paths: AnyPath | Iterable[AnyPath], model: Model | AnyPath = "default", **options: Unpack[BatchOptions]
) -> list[Assessment]:
    """Scores files and folders on every core. The results are in the order of the input."""
    return _assess_files(as_list(paths), as_model(model), options)


def prepare(source: Source, **options: Unpack[SourceOptions]) -> list[Assessment]:
    """As score(), but each finger has its `print`, like a scanner's at 500 ppi, in place of a score."""
    return _assess(source, None, options)


def minutiae(source: Source, **options: Unpack[MinutiaeOptions]) -> list[Minutia]:
    """The ridge endings and bifurcations of each finger in turn, the best first."""
    return [Minutia._make(row) for row in _native.minutiae(as_array(source), options)]


def segment(source: Source, **options: Unpack[SegmentOptions]) -> Pixels:
    """A mask of the upright input: 255 where a finger's ridges can be recovered, and 0 elsewhere."""
    return _native.segment(as_array(source), options)


class BestFrames:
    """Keeps the best frame for each finger of one hand in a stream. It holds prints, never frames."""

    def __init__(self, model: Model | AnyPath = "default", **options: Unpack[RowOptions]) -> None:
        self._model = as_model(model)
        self._frames = _native.BestFrames(self._model._loaded, options)
        self._lock = threading.Lock()

    def add(self, frame: Pixels, **options: Unpack[FrameOptions]) -> list[Assessment]:
        """Assesses a frame, and returns its results for showing live."""
        with self._lock:
            return [assessment_of(row, self._model) for row in self._frames.add(as_array(frame), options)]

    def best(self) -> list[tuple[int, Assessment]]:
        """For each finger across the hand: its best frame, counted from 1, and the result there, with its print."""
        with self._lock:
            return [(frame, assessment_of(row, self._model)) for frame, row in self._frames.best()]

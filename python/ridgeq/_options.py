"""The types of keyword arguments. They are the command line's options; None leaves a default."""

from collections.abc import Callable, Sequence
from typing import Literal, TypedDict

from ._sources import AnyPath


class CaptureOptions(TypedDict, total=False):
    input: Literal["photo", "print"] | None
    ppi: float | None
    position: int | None
    hand: Literal["left", "right", "auto"] | None
    size: tuple[int, int] | None  # Width and height of a file of bare pixels.
    mirrored: bool


class FrameOptions(TypedDict, total=False):
    pixel_format: Literal["grey", "rgb", "bgr", "rgba", "bgra", "nv21", "nv12", "i420"] | None
    orientation: int  # EXIF's, 1 to 8.
    mirrored: bool
    video_range: bool


class JobOptions(TypedDict, total=False):
    threads: int
    progress: Callable[[str, int, int], object] | None  # Gets the stage, how much is done, and of how much.


class RowOptions(CaptureOptions, total=False):
    measures: bool
    min_score: int | None


class SourceOptions(CaptureOptions, FrameOptions, total=False):
    preparation: Literal["learned", "filtered", "mclfiq"] | None


class ScoreOptions(RowOptions, FrameOptions, total=False):
    keep_ridge_map: bool
    keep_print: bool


class BatchOptions(RowOptions, JobOptions, total=False):
    keep_print: bool
    recursive: bool


class MinutiaeOptions(SourceOptions, total=False):
    image: int | None  # Which of a file's images, from 0.
    cropped: bool
    segment: bool
    method: Literal["context", "paper"]


class SegmentOptions(SourceOptions, total=False):
    image: int | None
    method: Literal["context", "paper"]
    segmenter: AnyPath | None


class MatchOptions(CaptureOptions, JobOptions, total=False):
    references: AnyPath | None
    pairs: AnyPath | None
    subjects: Literal["names", "folders"] | None
    segment: bool
    method: Literal["context", "paper"] | None
    recursive: bool


class SynthOptions(JobOptions, total=False):
    kind: Literal["photo", "print"]
    fingers: int
    captures: int
    seed: int
    quality: tuple[int, int]
    causes: dict[str, int]
    overwrite: bool
    pattern: Literal["arch", "tented_arch", "left_loop", "right_loop", "whorl"] | None
    skin_tone: tuple[int, int]
    light: Literal["flash", "ambient"] | None
    framing: Literal["wide", "fingertip"]
    sensor: Literal["optical", "capacitive", "thermal", "ink"] | None


class TrainOptions(JobOptions, total=False):
    model: str
    samples: int | None
    labels: AnyPath | None
    comparisons: AnyPath | None
    captures: AnyPath | None
    subjects: Literal["names", "folders"] | None
    model_version: str
    min_score: int | None
    input: Literal["photo", "print"] | None
    seed: int


class EvaluateOptions(TypedDict, total=False):
    start: float
    limit: float
    threshold: float | None
    distance: bool | None
    columns: Sequence[str]
    lower_is_better: Sequence[str]
    missing: Literal["refuse", "worst", "skip"]
    want_error: float | None
    want_discard: float
    subjects: Literal["names", "folders"] | None
    correlate: Sequence[str] | None
    resamples: int
    seed: int

"""Tells whether a fingerprint capture will match, why not, and what to do about it.

for finger in ridgeq.score("finger.jpg"):
    print(finger.score, finger.advice)
"""

from ._lab import Evaluation, Judgement, Matching, Template, Training, compare, evaluate, match, synth, train
from ._model import Model
from ._native import Error, __version__
from ._results import Assessment, Minutia, RidgeMap, to_pandas
from ._scoring import BestFrames, minutiae, prepare, score, score_files, segment

__all__ = [
    "Assessment",
    "BestFrames",
    "Error",
    "Evaluation",
    "Judgement",
    "Matching",
    "Minutia",
    "Model",
    "RidgeMap",
    "Template",
    "Training",
    "__version__",
    "compare",
    "evaluate",
    "match",
    "minutiae",
    "prepare",
    "score",
    "score_files",
    "segment",
    "synth",
    "to_pandas",
    "train",
]

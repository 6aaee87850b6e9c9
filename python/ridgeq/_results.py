from __future__ import annotations

import math
from collections.abc import Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy
from numpy.typing import NDArray

from ._model import Model
from ._sources import Pixels

if TYPE_CHECKING:
    import pandas


Layer: TypeAlias = NDArray[numpy.float32]


class RidgeMap(NamedTuple):
    """The one analysis of a finger. Each layer has a value for each square cell of its print, and is read-only."""

    origin: tuple[int, int]  # x and y of the first cell's first pixel.
    cell: int  # Its side, in pixels.
    foreground: Layer  # 1 where the finger's ridges can be read, else 0.
    residue: Layer  # 1 where an earlier finger's ridges show, else 0.
    orientation: Layer  # Of the ridges, from 0 to pi, from +x towards +y, which points down.
    frequency: Layer  # In ridges a pixel; 0 in a cell without contrast.
    phase: Layer  # From -pi to pi: 0 in a valley, and rising towards the orientation plus pi / 2.
    confidence: Layer  # From 0, for background or noise, to 1.
    minutiae: Layer  # A row for each: x, y, radians anticlockwise, confidence, and 1 for an ending or else 2.


def _ridge_map_of(found: tuple[Any, ...] | None) -> RidgeMap | None:
    if found is None:
        return None
    shape, origin, cell, layers, minutiae = found
    arrays = (numpy.frombuffer(layer, numpy.float32).reshape(shape) for layer in layers)
    return RidgeMap._make((origin, cell, *arrays, numpy.array(minutiae, numpy.float32).reshape(-1, 5)))


class Assessment(NamedTuple):
    """The result for one finger, or on a capture without any. The fields are those of `ridgeq score`."""

    file: str | None
    finger: int | None  # 1, 2, ... within the capture.
    position: int | None  # The ISO finger position, where a record or the caller gives it.
    input: Literal["photo", "print"] | None
    model: str | None
    score: int | None  # 0 to 100; higher is better.
    status: Literal["ok", "no_finger", "unreadable", "too_large"]
    feedback: tuple[str, ...] = ()  # Codes; the one to fix first is in front.
    ppi: float | None = None
    ppi_source: str | None = None
    message: str | None = None  # Why there is no score, why it is 0, or why it has no verdict.
    advice: tuple[str, ...] = ()  # A sentence for each code of the feedback.
    outline: tuple[tuple[float, float], ...] = ()  # In the upright input's pixels.
    measures: dict[str, float] | None = None  # If asked for; NaN where one has no value.
    print: Pixels | None = None  # If asked for: the finger at 500 ppi, read-only.
    verdict: Literal["accept", "retake"] | None = None
    model_version: str | None = None
    ridge_map: RidgeMap | None = None  # If asked for.

    def __repr__(self) -> str:
        shown = (f"{name}={getattr(self, name)!r}" for name in COLUMNS if getattr(self, name) is not None)
        return f"Assessment({', '.join(shown)})"


class Minutia(NamedTuple):
    x: int  # In the upright input's pixels.
    y: int
    angle: int  # In 1/256 of a turn, anticlockwise from the +x axis.
    quality: int  # 1 to 100.
    type: int  # 1 is a ridge ending, 2 a bifurcation, 0 uncertain.
    finger: int = 1  # 1, 2, ... within the image.
    position: int | None = None


# The command line's columns, with their types as Arrow names them. Measures, as doubles, come before the last two.
_FIRST_COLUMNS = dict.fromkeys(Assessment._fields[: Assessment._fields.index("advice")], "string")
_FIRST_COLUMNS |= {"finger": "int64", "position": "int64", "score": "int64", "ppi": "double"}
_LAST_COLUMNS = {"verdict": "string", "model_version": "string"}
COLUMNS = _FIRST_COLUMNS | _LAST_COLUMNS


def column_types(measure_names: Iterable[str]) -> dict[str, str]:
    return _FIRST_COLUMNS | dict.fromkeys(measure_names, "double") | _LAST_COLUMNS


def assessment_of(row: tuple[Any, ...], model: Model | None, file: str | None = None) -> Assessment:
    """Names what the native module gives, which has neither file nor model, and the measures as bare values."""
    *middle, values, print_, verdict, found = row[3:]
    ridge_map = _ridge_map_of(found)
    if model is None:
        return Assessment._make((file, *row[:3], None, *middle, None, print_, None, None, ridge_map))
    measures = dict(zip(model.measure_names, values, strict=True)) if values else None
    version = model._print_version if row[2] == "print" else model.version
    return Assessment._make((file, *row[:3], model.name, *middle, measures, print_, verdict, version, ridge_map))


def columns_of(results: Sequence[Assessment], measure_names: Collection[str]) -> dict[str, list[Any]]:
    columns: dict[str, list[Any]] = {name: [getattr(row, name) for row in results] for name in COLUMNS}
    columns["feedback"] = [";".join(codes) for codes in columns["feedback"]]
    # A file's name need not be UTF-8, but Arrow's strings must.
    columns["file"] = [file and file.encode(errors="backslashreplace").decode() for file in columns["file"]]
    for name in measure_names:
        columns[name] = [row.measures.get(name, math.nan) if row.measures else math.nan for row in results]
    return {name: columns[name] for name in column_types(measure_names)}


def to_pandas(results: Iterable[Assessment]) -> pandas.DataFrame:
    """The table of `ridgeq score --format csv`: whole numbers stay whole, and each measure has a column."""
    import pandas

    rows = list(results)
    measure_names = {name: None for row in rows for name in row.measures or ()}
    types = {"string": "string", "int64": "Int64", "double": "float64"}
    table = pandas.DataFrame(columns_of(rows, measure_names))
    return table.astype({name: types[kind] for name, kind in COLUMNS.items()})

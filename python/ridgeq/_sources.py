"""What a capture may be given as."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import TypeAlias

import numpy as np
import numpy.typing as npt

Pixels: TypeAlias = npt.NDArray[np.uint8]
AnyPath: TypeAlias = str | os.PathLike[str]
Source: TypeAlias = AnyPath | bytes | bytearray | memoryview | Pixels


def as_list(paths: AnyPath | Iterable[AnyPath]) -> list[AnyPath]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths)


def as_array(source: Source) -> Pixels:
    """A file's bytes in one dimension, or pixels. These are copied only if a row is not in one piece."""
    if isinstance(source, str | os.PathLike):
        source = Path(source).read_bytes()
    if isinstance(source, memoryview) and source.ndim > 1:
        source = np.asarray(source)
    if isinstance(source, bytes | bytearray | memoryview):
        return np.frombuffer(source, np.uint8)
    if not isinstance(source, np.ndarray):
        raise TypeError(f"give a path, a file's bytes or a numpy array, not {type(source).__name__}")
    if source.dtype != np.uint8:
        raise TypeError(f"give pixels as uint8, scaled from 0 to 255, not as {source.dtype}")
    if source.ndim > 1 and source.size and source[0].flags.c_contiguous and source.strides[0] >= source[0].size:
        return source
    return np.ascontiguousarray(source)

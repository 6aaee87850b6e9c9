from __future__ import annotations

import functools
import os
from collections.abc import Callable
from typing import Literal

from . import _native
from ._sources import AnyPath, as_array

_BUILT_IN = tuple(_native.Model.built_in_names())


class Model:
    """Turns measures into a score. Threads may share one, and its pickle needs no file."""

    name: str
    description: str
    input: Literal["photo", "print"] | None  # What it is for; None for both kinds.
    version: str
    thresholds: dict[str, int | None]  # The lowest score that it accepts of a "photo" and of a "print".
    measure_names: tuple[str, ...]  # The keys of Assessment.measures.

    def __init__(self, name_or_path: AnyPath = "default", edition: str | None = None) -> None:
        """Opens a built-in model, a model file or NFIQ 2's. `edition` is "2.2" or "2.3" where that does not say."""
        self._adopt(_native.Model.open(name_or_path, edition or ""))
        name = os.fspath(name_or_path).lower()
        self._built_in_name = name if name in _BUILT_IN else None

    @classmethod
    def from_bytes(cls, file: bytes) -> Model:
        """Of a model file's content."""
        model = cls.__new__(cls)
        model._adopt(_native.Model.from_bytes(as_array(file)))
        model._built_in_name = None
        return model

    @staticmethod
    def built_in_names() -> tuple[str, ...]:
        return _BUILT_IN

    def to_bytes(self) -> bytes:
        """The model file. That of `default` holds its model for photos and its model for prints."""
        return self._loaded.to_bytes()

    def _adopt(self, loaded: _native.Model) -> None:
        self._loaded = loaded
        self.name = loaded.name()
        self.description = loaded.description()
        self.input = loaded.input()
        self.version, self._print_version = loaded.versions()
        self.thresholds = dict(zip(("photo", "print"), loaded.thresholds(), strict=True))
        self.measure_names = tuple(loaded.measure_names())

    def __reduce__(self) -> tuple[Callable[..., Model], tuple[str | bytes]]:
        return (_built_in, (self._built_in_name,)) if self._built_in_name else (Model.from_bytes, (self.to_bytes(),))

    def __repr__(self) -> str:
        return f"<ridgeq.Model {self.name!r}>"


@functools.cache
def _built_in(name: str) -> Model:
    return Model(name)


def as_model(model: Model | AnyPath) -> Model:
    """A file is read each time, since it may have changed."""
    if isinstance(model, Model):
        return model
    return _built_in(model) if isinstance(model, str) and model in _BUILT_IN else Model(model)

"""Scores an archive on a Dask cluster, into a folder of Parquet files.

The list of files is cut into fixed parts. Each part becomes one Parquet file, which appears whole or not at all,
under a name that depends only on its place in the list. So a part can be run twice, and a stopped job goes on with what
is missing.
"""

import contextlib
import ctypes
import hashlib
import itertools
import json
import os
import pickle
import uuid
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple, Unpack

import fsspec
import pyarrow
import pyarrow.parquet
from distributed import Client, Future, as_completed, default_client

from . import _native, _scoring
from ._model import Model, as_model
from ._options import RowOptions
from ._results import Assessment, column_types, columns_of
from ._sources import AnyPath, as_list

__all__ = ["Summary", "score"]

_JOB_FILE = "_job.json"  # Parquet readers pass over names that start with "_" or ".".
_UNFINISHED = ".unfinished-"
_DOWNLOADS_AT_ONCE = 8
_PARTS_IN_FLIGHT_PER_THREAD = 4


class Summary(NamedTuple):
    files: int
    parts: int
    parts_found: int  # Those that an earlier run had finished.


@dataclass(frozen=True)
class _Folder:
    system: Any
    path: str

    def names(self) -> set[str]:
        self.system.invalidate_cache()
        paths = self.system.ls(self.path, detail=False) if self.system.exists(self.path) else []
        return {path.rstrip("/").rpartition("/")[2] for path in paths}

    def write(self, name: str, content: bytes) -> None:
        unfinished = f"{self.path}/{_UNFINISHED}{uuid.uuid4().hex}"
        self.system.pipe_file(unfinished, content)
        self.system.mv(unfinished, f"{self.path}/{name}")


@dataclass(frozen=True)
class _Job:
    folder: _Folder
    model: Model
    options: RowOptions
    storage_options: Mapping[str, Any]

    def download(self, url: str) -> bytes | Assessment:
        """A fault of the file itself is its result. Any other, such as the network's, fails the part."""
        system, path = fsspec.core.url_to_fs(url, **self.storage_options)
        unread = Assessment(url, None, None, None, self.model.name, None, "unreadable")
        unread = unread._replace(verdict="retake", model_version=self.model.version)
        # Only the reading is believed: asked for a size, fsspec calls every failure of HTTP a missing file.
        with contextlib.suppress(OSError):
            if (system.size(path) or 0) > _native.MAX_FILE_BYTES:
                return unread._replace(status="too_large", message="the file is larger than 1 GiB")
        try:
            return bytes(system.cat_file(path))
        except (FileNotFoundError, IsADirectoryError):
            return unread._replace(message="there is no such file")

    def score_urls(self, urls: Sequence[str]) -> Iterator[Assessment]:
        with ThreadPoolExecutor(_DOWNLOADS_AT_ONCE) as pool:
            for batch in _cut(urls, _DOWNLOADS_AT_ONCE):
                for url, file in zip(batch, pool.map(self.download, batch), strict=True):
                    rows = _scoring.score(file, self.model, **self.options) if isinstance(file, bytes) else [file]
                    yield from (row._replace(file=url) for row in rows)

    def run_part(self, name: str, files: Sequence[str]) -> None:
        _keep_freed_memory()
        rows: list[Assessment] = []
        for are_urls, group in itertools.groupby(files, lambda file: "://" in file):
            run = list(group)
            if are_urls:
                rows += self.score_urls(run)
            else:
                rows += _scoring.score_files(run, self.model, threads=1, **self.options)
        measure_names = self.model.measure_names if self.options.get("measures") else ()
        schema = pyarrow.schema(column_types(measure_names))
        content = pyarrow.BufferOutputStream()
        pyarrow.parquet.write_table(pyarrow.table(columns_of(rows, measure_names), schema), content)
        self.folder.write(name, content.getvalue().to_pybytes())


def _keep_freed_memory() -> None:
    """Dask has its workers hand back all freed memory at once, so each image would page its buffers in again."""
    trim_threshold, mmap_threshold = -1, -3
    glibc = ctypes.CDLL(None)
    glibc.mallopt(mmap_threshold, 32 << 20)
    glibc.mallopt(trim_threshold, 64 << 20)


def _cut(files: Sequence[str], size: int) -> list[Sequence[str]]:
    return [files[start : start + size] for start in range(0, len(files), size)]


def _claim(job: _Job, files: Sequence[str], part_size: int) -> set[str]:
    """The names in the folder, once it is sure that they come from this very job."""
    given = {name: value for name, value in job.options.items() if value is not None and value is not False}
    identity = {
        "version": _native.__version__,
        "files": hashlib.sha256(os.fsencode("\0".join(files))).hexdigest(),
        "model": hashlib.sha256(job.model.name.encode() + job.model.to_bytes()).hexdigest(),
        "options": json.dumps(given, sort_keys=True),
        "part_size": part_size,
    }
    folder = job.folder
    names = folder.names()
    if _JOB_FILE in names:
        earlier = json.loads(folder.system.cat_file(f"{folder.path}/{_JOB_FILE}"))
        if changed := [key for key, value in identity.items() if earlier.get(key) != value]:
            raise _native.Error(f"{folder.path} holds a job that differs in: {', '.join(changed)}; give a new folder")
    elif any(not name.startswith(".") for name in names):
        raise _native.Error(f"{folder.path} holds other files; give a new or empty folder")
    else:
        folder.system.makedirs(folder.path, exist_ok=True)
        folder.write(_JOB_FILE, json.dumps(identity, indent=2).encode())
    return names


def _run_parts(client: Client, job: _Job, parts: Mapping[str, Sequence[str]]) -> None:
    """Keeps a few parts in flight, so that the scheduler's memory does not grow with the archive."""
    # A task, unlike scattered data, is made again when the worker that held it dies.
    shared = client.submit(pickle.loads, pickle.dumps(job), pure=False)
    waiting = iter(parts.items())
    running: set[Future[None]] = set()
    finished = as_completed(loop=client.loop)

    def fill() -> None:
        room = _PARTS_IN_FLIGHT_PER_THREAD * max(2, sum(client.nthreads().values())) - len(running)
        for name, files in itertools.islice(waiting, max(room, 0)):
            running.add(part := client.submit(_Job.run_part, shared, name, files, pure=False, retries=2))
            finished.add(part)

    failures = []
    try:
        fill()
        for part in finished:
            running.remove(part)
            if part.status == "cancelled":
                part.result()
            if part.status == "error":
                failures.append(part.exception())
            fill()
    finally:
        for part in running:
            part.release()
    if failures:
        problem = f"{len(failures)} of {len(parts)} parts failed, the first with {failures[0]!r}"
        raise _native.Error(f"{problem}; fix that, and run the same call again") from failures[0]


def score(
    files: Iterable[AnyPath],
    out: AnyPath,
    model: Model | AnyPath = "default",
    *,
    client: Client | None = None,
    part_size: int = 1000,
    storage_options: Mapping[str, Any] | None = None,
    out_storage_options: Mapping[str, Any] | None = None,
    **options: Unpack[RowOptions],
) -> Summary:
    """Scores paths or fsspec URLs into the folder `out`, which every worker must reach. Call it again to resume.

    `client` is the current one unless given. The two kinds of storage options go to fsspec, for `files` and for `out`.
    """
    if part_size < 1:
        raise _native.Error("part_size must be at least 1")
    client = client or default_client()
    listed = [os.fspath(file) for file in as_list(files)]
    folder = _Folder(*fsspec.core.url_to_fs(os.fspath(out), **(out_storage_options or {})))
    job = _Job(folder, as_model(model), options, storage_options or {})
    _scoring.score_files([], job.model, **options)  # Refuses wrong options here, before any worker does.

    parts = {f"part-{index:07}.parquet": part for index, part in enumerate(_cut(listed, part_size) or [[]])}
    found = _claim(job, listed, part_size)
    missing = {name: part for name, part in parts.items() if name not in found}
    _run_parts(client, job, missing)

    names = folder.names()
    if not names.issuperset(parts):
        raise _native.Error(f"the workers' parts are not in {folder.path}; give a folder that all machines share")
    for name in names:
        if name.startswith(_UNFINISHED):
            folder.system.rm_file(f"{folder.path}/{name}")
    return Summary(len(listed), len(parts), len(parts) - len(missing))

"""`python -m speed.in_python FRONT LIST` scores the files of a list, and prints its CPU time and peak memory.

Starting Python, importing, and starting Dask's cluster are not counted.
"""

import ctypes
import sys
import tempfile
import time
from pathlib import Path

from measuring import PROGRAM, Cost, own_peak_megabytes

import ridgeq


def spent() -> Cost:
    return Cost(1000 * time.process_time(), own_peak_megabytes())


def since(start: Cost) -> Cost:
    return Cost(spent().cpu_ms - start.cpu_ms, spent().megabytes)


def through_c(files: list[str]) -> Cost:
    """The C function is one line around the C++ call."""
    library = ctypes.CDLL(str(Path(PROGRAM).with_name("libridgeq.so")))
    model, results, start = ctypes.c_void_p(), ctypes.c_void_p(), spent()
    library.ridgeq_model_open(None, None, ctypes.byref(model))
    for path in files:
        file = Path(path).read_bytes()
        if library.ridgeq_assess_file(model, file, ctypes.c_size_t(len(file)), None, ctypes.byref(results)):
            raise SystemExit(f"failed on {path}")
        library.ridgeq_results_free(results)
    return since(start)


def through_python(files: list[str]) -> Cost:
    start = spent()
    for path in files:
        ridgeq.score(path)
    return since(start)


def through_dask(files: list[str]) -> Cost:
    """Counts the client, the scheduler and both workers."""
    from distributed import Client

    from ridgeq.dask import score

    with (
        Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client,
        tempfile.TemporaryDirectory() as out,
    ):

        def spent_by_all() -> Cost:
            costs = [spent(), *client.run(spent).values()]
            return Cost(sum(cost.cpu_ms for cost in costs), sum(cost.megabytes for cost in costs))

        score(files[:8], Path(out, "first"), part_size=1)
        start = spent_by_all()
        score(files, Path(out, "timed"))
        end = spent_by_all()
    return Cost(end.cpu_ms - start.cpu_ms, end.megabytes)


if __name__ == "__main__":
    front = {"c": through_c, "python": through_python, "dask": through_dask}[sys.argv[1]]
    cost = front(Path(sys.argv[2]).read_text().splitlines())
    print(cost.cpu_ms, cost.megabytes)

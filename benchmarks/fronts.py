"""What Python costs over the C++ call, and Dask over the command line's batch, in CPU time on one core.

PYTHONPATH=build/python .venv/bin/python benchmarks/fronts.py FOLDER...
"""

import argparse
import ctypes
import os
import resource
import subprocess
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import ridgeq

BUILD = Path(__file__).resolve().parents[1] / "build"


def seconds(work: Callable[[], object]) -> float:
    start = time.thread_time()
    work()
    return time.thread_time() - start


def python_over_cpp(files: list[Path]) -> None:
    """The C function is one line around the C++ call. The two take turns on each file, and the best of three counts."""
    library = ctypes.CDLL(str(BUILD / "libridgeq.so"))
    model, results = ctypes.c_void_p(), ctypes.c_void_p()
    library.ridgeq_model_open(None, None, ctypes.byref(model))

    def native(file: bytes) -> None:
        library.ridgeq_assess_file(model, file, ctypes.c_size_t(len(file)), None, ctypes.byref(results))
        library.ridgeq_results_free(results)

    totals = [0.0, 0.0, 0.0]
    for path in files:
        file = path.read_bytes()
        calls: list[Callable[[], object]] = [
            partial(native, file),
            partial(ridgeq.score, file),
            partial(ridgeq.score, path),
        ]
        rounds = [[seconds(call) for call in calls] for _ in range(3)]
        totals = [total + min(times) for total, times in zip(totals, zip(*rounds, strict=True), strict=True)]
    cpp, from_bytes, from_path = totals
    print(f"  C++ {1000 * cpp / len(files):.2f} ms; Python x{from_bytes / cpp:.3f}, from a path x{from_path / cpp:.3f}")


def command_seconds(files: list[str]) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [str(BUILD / "ridgeq"), "score", "--list", "-", "-j", "1", "--format", "csv"]
    subprocess.run(command, input="\n".join(files), text=True, stdout=subprocess.DEVNULL, check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def dask_over_command(files: list[str]) -> None:
    """Counts the client, the scheduler and both workers, once they have started."""
    from distributed import Client

    from ridgeq.dask import score

    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:

        def dask_seconds(listed: list[str], part_size: int) -> float:
            before = time.process_time() + sum(client.run(time.process_time).values())
            with tempfile.TemporaryDirectory() as out:
                score(listed, out, part_size=part_size)
            return float(time.process_time() + sum(client.run(time.process_time).values()) - before)

        dask_seconds(files[:8], 1)
        command, cluster = command_seconds(files), dask_seconds(files, 1000)
    print(f"  command {1000 * command / len(files):.2f} ms; Dask x{cluster / command:.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    parser.add_argument("--dask", type=int, default=2000, help="how many files Dask scores, repeating them; 0 for none")
    given = parser.parse_args()
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for folder in given.folders:
        files = sorted(path for path in folder.iterdir() if path.suffix.lower() in (".png", ".jpg", ".jpeg", ".wsq"))
        print(f"{folder}: {len(files)} files")
        python_over_cpp(files)
        if given.dask:
            dask_over_command([str(files[index % len(files)]) for index in range(given.dask)])


if __name__ == "__main__":
    main()

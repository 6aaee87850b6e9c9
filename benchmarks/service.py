#!/usr/bin/env python3
"""Compare the service's cost for an image with the command line's, and put it under load.

benchmarks/service.py FOLDER [--clients 64 --seconds 60]
"""

import argparse
import http.client
import json
import os
import subprocess
import time
import urllib.parse
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from measuring import CORES, PROGRAM, best


def cpu_ms(pid: int) -> float:
    user, system = Path(f"/proc/{pid}/stat").read_text().split()[13:15]
    return 1000 * (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def megabytes(pid: int) -> float:
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def is_right(connection: http.client.HTTPConnection, file: Path, expected: list[object]) -> bool:
    connection.request("POST", "/v1/score?" + urllib.parse.urlencode({"file": file}), file.read_bytes())
    return bool(json.load(connection.getresponse()) == expected)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder")
    parser.add_argument("--clients", type=int, default=64)
    parser.add_argument("--seconds", type=int, default=0)
    options = parser.parse_args()

    batch = best([PROGRAM, "score", options.folder, "--format", "json", "-j", "1"], 3)
    expected: dict[Path, list[object]] = {}
    for row in map(json.loads, batch.output.splitlines()):
        expected.setdefault(Path(row["file"]), []).append(row)
    files = list(expected)

    with subprocess.Popen([PROGRAM, "serve", "--port", "0", "-j", "1"], stdout=subprocess.PIPE, text=True) as service:
        assert service.stdout
        os.sched_setaffinity(0, CORES[:1])
        address = urllib.parse.urlsplit(service.stdout.readline().split()[-1]).netloc
        try:
            connection, before = http.client.HTTPConnection(address), cpu_ms(service.pid)
            assert all(is_right(connection, file, expected[file]) for file in files * 3)
            ours, theirs = (cpu_ms(service.pid) - before) / 3 / len(files), batch.cpu_ms / len(files)
            print(f"An image: service {ours:.2f} ms, command line {theirs:.2f} ms, ratio {ours / theirs:.2f}")

            end = time.monotonic() + options.seconds

            def client(number: int) -> list[bool]:
                connection, answers = http.client.HTTPConnection(address, timeout=60), list[bool]()
                while time.monotonic() < end:
                    file = files[(number + len(answers)) % len(files)]
                    answers.append(is_right(connection, file, expected[file]))
                return answers

            with ThreadPoolExecutor(options.clients) as pool:
                clients = pool.map(client, range(options.clients))
                while time.monotonic() < end - 10:
                    time.sleep(10)
                    print(f"{megabytes(service.pid):.0f} MB", flush=True)
                answers = [answer for each in clients for answer in each]
            print(f"{sum(answers)} of {len(answers)} answers were right")
        finally:
            service.terminate()


if __name__ == "__main__":
    main()

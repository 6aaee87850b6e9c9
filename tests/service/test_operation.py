"""The service as an operator meets it: forms, other origins, idle clients, memory and stopping."""

import contextlib
import http.client
import os
import re
import resource
import socket
import subprocess
import urllib.parse
from pathlib import Path

import pytest
import requests
from PIL import Image

SANITIZED = "RIDGEQ_BUILD" in os.environ


@contextlib.contextmanager
def started(program, *options):
    with subprocess.Popen([program, "serve", "--port", "0", *options], stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process, urllib.parse.urlsplit(process.stdout.readline().split()[-1])
        finally:
            process.kill()


def test_a_form_gives_the_rows_of_its_files(url, sample):
    photo = sample.read_bytes()
    (plain,) = requests.post(f"{url}v1/score?file=a.jpg&min_score=100&mirrored=true", photo).json()
    files = [("file", ("a.jpg", photo)), ("more", ("b.txt", b"text"))]
    first, second = requests.post(f"{url}v1/score?mirrored=1", {"min_score": 100, "hand": ""}, files=files).json()
    assert (first, first["verdict"]) == (plain, "retake")
    assert (second["file"], second["status"]) == ("b.txt", "unreadable")


def test_a_faulty_form_is_explained(url, sample):
    def error(**request):
        reply = requests.post(f"{url}v1/score", **request)
        assert reply.status_code == 400
        return reply.json()["error"]

    assert "no file" in error(files={"hand": (None, "left")})
    assert "colour" in error(data={"colour": "red"}, files={"file": sample.read_bytes()})
    assert "malformed" in error(data=b"--x\r\nContent-", headers={"Content-Type": "multipart/form-data; boundary=x"})


def test_only_named_origins_may_read_replies(ridgeq, serve, url):
    def allowed(address, origin, method="POST"):
        reply = requests.request(method, f"{address}v1/score", headers={"Origin": origin})
        return reply.status_code, reply.headers.get("Access-Control-Allow-Origin")

    assert allowed(url, "https://app.example") == (422, None)
    with serve("--allow-origin", "https://App.example/") as address:
        assert allowed(address, "https://app.example", "OPTIONS") == (204, "https://app.example")
        assert allowed(address, "https://app.example") == (422, "https://app.example")
        assert allowed(address, "https://app.example.org") == (422, None)
    assert "no origin" in ridgeq("serve", "--allow-origin", "app.example", status=2).stderr


def test_idle_connections_shut_nobody_out(program, sample):
    resource.setrlimit(resource.RLIMIT_NOFILE, [resource.getrlimit(resource.RLIMIT_NOFILE)[1]] * 2)
    photo = sample.read_bytes()
    with started(program) as (_, address), contextlib.ExitStack() as idle:
        sending = http.client.HTTPConnection(address.netloc, timeout=20)
        sending.request("POST", "/v1/score", photo[:100], {"Content-Length": len(photo), "Expect": "100-continue"})
        assert sending.sock.recv(100).startswith(b"HTTP/1.1 100")
        for _ in range(1000):
            idle.enter_context(socket.create_connection((address.hostname, address.port)))
        assert requests.get(f"{address.geturl()}health", timeout=20).status_code == 200
        sending.send(photo[100:])
        assert sending.getresponse().status == 200


def test_sigterm_finishes_what_was_accepted(program, sample):
    with started(program, "-j", "1") as (process, address):
        idle, *clients = (http.client.HTTPConnection(address.netloc, timeout=60) for _ in range(21))
        idle.connect()
        for client in clients:
            client.request("POST", "/v1/score", sample.read_bytes())
        process.terminate()
        assert [client.getresponse().status for client in clients] == [200] * 20
        assert process.wait(20) == 0


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    """A TIFF of one blank page of 16 megapixels, and one of twenty."""
    folder, page = tmp_path_factory.mktemp("pages"), Image.new("1", (4000, 4000), 1)
    for count in (1, 20):
        page.save(folder / f"{count}.tif", save_all=True, append_images=[page] * (count - 1), compression="group4")
    return folder


@pytest.mark.skipif(SANITIZED, reason="a sanitizer keeps freed memory")
def test_the_services_memory_follows_one_image(program, pages):
    with started(program, "-j", "1") as (process, address):
        peaks = []
        for count in (1, 20):
            rows = requests.post(f"{address.geturl()}v1/prepare", (pages / f"{count}.tif").read_bytes()).json()
            assert len(rows) == count
            peaks.append(int(re.search(r"VmHWM:\s+(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]))
    assert peaks[1] < peaks[0] + 50_000


@pytest.mark.skipif(SANITIZED, reason="a sanitizer keeps freed memory")
@pytest.mark.parametrize(
    "command", ["score", "prepare --out out", "report --thumbnails --out a.html", "nfiq2 -F -m mclfiq", "best"]
)
def test_a_batchs_memory_follows_one_image(program, pages, tmp_path, command):
    peaks = []
    for count in (1, 20):
        timed = ["time", "-f", "%M", program, *command.split(), pages / f"{count}.tif"]
        peaks.append(int(subprocess.run(timed, capture_output=True, check=True, cwd=tmp_path).stderr.split()[-1]))
    assert peaks[1] < peaks[0] + 50_000

import base64
import http.client
import json
import ssl
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import pytest
from PIL import Image


def ask(url, body=None, **options):
    try:
        response = urllib.request.urlopen(url, body, timeout=60, **options)
    except urllib.error.HTTPError as error:
        response = error
    with response:
        return response.status, json.load(response)


def begin_post(url, length, **headers):
    connection = http.client.HTTPConnection(urllib.parse.urlsplit(url).netloc, timeout=20)
    connection.request("POST", "/v1/score", headers={"Content-Length": length, **headers})
    return connection


def test_it_gives_the_command_lines_rows_as_its_description_says(ridgeq, url, sample):
    assert url.startswith("http://127.0.0.1:")
    expected = json.loads(ridgeq("score", sample, "--format", "json", "--measures", "--model", "mclfiq").stdout)
    query = urllib.parse.urlencode({"file": sample, "measures": "true", "model": "mclfiq"})
    assert ask(f"{url}v1/score?{query}", sample.read_bytes()) == (200, [expected])
    jsonschema.validate(expected, ask(f"{url}openapi.json")[1]["components"]["schemas"]["Row"])
    assert ask(f"{url}health") == (200, {"status": "ok"})


def test_prepare_gives_the_command_lines_print(ridgeq, url, sample, tmp_path):
    ridgeq("prepare", sample, "--out", tmp_path)
    _, (row,) = ask(f"{url}v1/prepare", sample.read_bytes())
    assert base64.b64decode(row["print"]) == (tmp_path / "finger-1.png").read_bytes()


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("nothing", None, 404),
        ("v1/score", None, 405),
        ("health", b"x", 405),
        ("v1/score?ppi=many", b"x", 400),
        ("v1/score?ppi=1", b"x", 400),
        ("v1/score?colour=%ff", b"x", 400),
        ("v1/score?model=models/mclfiq.rqm", b"x", 400),
    ],
)
def test_wrong_requests_get_their_status(url, path, body, status):
    answer = ask(url + path, body)
    assert (answer[0], list(answer[1])) == (status, ["error"])


def test_an_unreadable_body_gets_its_row(url):
    status, (row,) = ask(f"{url}v1/score", b"not an image")
    assert (status, row["status"], row["score"]) == (422, "unreadable", None)


def test_limits_of_size(serve, tmp_path):
    Image.new("L", (1001, 1000)).save(tmp_path / "large.png")
    with serve("--max-megabytes", 1, "--max-megapixels", 1, cwd=tmp_path) as url:
        assert ask(f"{url}v1/score", bytes(3_000_000))[0] == 413
        assert ask(f"{url}v1/score", iter([bytes(600_000)] * 2))[0] == 413
        assert begin_post(url, 10**12, Expect="100-continue").getresponse().status == 413
        status, (row,) = ask(f"{url}v1/score", (tmp_path / "large.png").read_bytes())
        assert (status, row["status"]) == (413, "too_large")
    assert [path.name for path in tmp_path.iterdir()] == ["large.png"]


def test_limits_of_time_and_waiting(serve):
    with serve("-j", 1, "--max-waiting", 0, "--timeout", 2) as url:
        slow = begin_post(url, 5)
        for piece in range(5):
            time.sleep(0.5)
            if piece == 1:
                assert (ask(f"{url}v1/score", b"x")[0], ask(f"{url}health")[0]) == (503, 200)
            slow.send(b"x")
        assert slow.getresponse().status == 408
        assert ask(f"{url}v1/score", b"x")[0] == 422


def test_many_clients_each_get_their_own_answer(url, sample):
    photo = sample.read_bytes()
    _, (expected,) = ask(f"{url}v1/score", photo)
    with ThreadPoolExecutor(64) as clients:
        answers = list(clients.map(lambda n: ask(f"{url}v1/score?file={n}", photo), range(64)))
    assert answers == [(200, [{**expected, "file": str(n)}]) for n in range(64)]


def test_tls(ridgeq, serve, tmp_path):
    certificate, key = tmp_path / "cert.pem", tmp_path / "key.pem"
    request = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=ridgeq -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*request.split(), "-out", certificate, "-keyout", key], check=True, capture_output=True)
    with serve("--cert", certificate, "--key", key) as url:
        assert url.startswith("https://")
        assert ask(f"{url}health", context=ssl.create_default_context(cafile=certificate))[0] == 200
    assert "PEM" in ridgeq("serve", "--port", 0, "--cert", key, "--key", certificate, status=2).stderr

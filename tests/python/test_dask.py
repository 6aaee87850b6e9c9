import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pandas as pd
import pytest
from distributed import Client

import ridgeq
import ridgeq.dask


@pytest.fixture(scope="module")
def client():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        yield client


@pytest.fixture
def store(prints):
    """Serves the prints. `before(path)` is called for each request, and may return a status to fail with."""

    class Handler(SimpleHTTPRequestHandler):
        def __init__(self, *arguments):
            super().__init__(*arguments, directory=prints[0].parent)

        def send_head(self):
            status = server.before(self.path)
            return self.send_error(status) if status else super().send_head()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.before = lambda path: None
        server.urls = [f"http://127.0.0.1:{server.server_port}/{path.name}" for path in prints]
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


def check_rows(out, paths, names=None, **options):
    expected = ridgeq.to_pandas(ridgeq.score_files(paths, **options))
    if names:
        expected["file"] = pd.array(names, "string")
    pd.testing.assert_frame_equal(pd.read_parquet(out).astype(expected.dtypes), expected)


def test_no_row_is_lost_or_doubled_when_a_worker_is_killed(client, prints, tmp_path):
    files, out = prints * 25, tmp_path / "out"
    before = set(client.run(os.getpid).values())
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(ridgeq.dask.score, files, out, client=client, part_size=5)
        while len(list(out.glob("part-*"))) < 6 and not job.done():
            time.sleep(0.002)
        os.kill(min(before), signal.SIGKILL)
        assert len(list(out.glob("part-*"))) < 60
        assert job.result() == (300, 60, 0)
    check_rows(out, files)
    assert len(os.listdir(out)) == 61
    client.wait_for_workers(2)


def test_a_stopped_job_goes_on_where_it_was(client, prints, store, tmp_path):
    store.before = lambda path: 503 if path.endswith(prints[5].name) else None
    with pytest.raises(ridgeq.Error, match="1 of 3 parts failed"):
        ridgeq.dask.score(store.urls, tmp_path, part_size=4, measures=True)
    assert len(pd.read_parquet(tmp_path)) == 8
    (tmp_path / ".unfinished-0").write_bytes(b"PAR1")

    asked = set()
    store.before = lambda path: asked.add(path[1:])
    assert ridgeq.dask.score(store.urls, tmp_path, part_size=4, measures=True) == (12, 3, 2)
    assert asked == {path.name for path in prints[4:8]}
    check_rows(tmp_path, prints, store.urls, measures=True)
    assert not list(tmp_path.glob(".*"))


def test_bad_files_get_rows(client, prints, store, tmp_path):
    files = ["missing.png", prints[0].as_uri(), store.urls[0] + ".missing", __file__, store.urls[1]]
    ridgeq.dask.score(files, (tmp_path / "out").as_uri(), ridgeq.Model.from_bytes(ridgeq.Model("sharpness").to_bytes()))
    table = pd.read_parquet(tmp_path / "out")
    assert table.file.tolist() == files
    assert table.status.tolist() == ["unreadable", "ok", "unreadable", "unreadable", "ok"]
    assert set(table.model) == {"sharpness"}


def test_results_of_two_jobs_never_mix(client, prints, tmp_path):
    ridgeq.dask.score(prints[:2], tmp_path)
    with pytest.raises(ridgeq.Error, match="differs in: files"):
        ridgeq.dask.score(prints[1:3], tmp_path)
    with pytest.raises(ridgeq.Error, match="differs in: model, options"):
        ridgeq.dask.score(prints[:2], tmp_path, "sharpness", ppi=400)
    with pytest.raises(ridgeq.Error, match="holds other files"):
        ridgeq.dask.score(prints, prints[0].parent)

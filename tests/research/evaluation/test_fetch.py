import hashlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from emphasize.research.evaluation import fetch
from emphasize.research.evaluation.published import REPOSITORIES, Repository
from tests.command_line import run
from tests.shared import DATA, needs_shared

PATH = "Shared Task/train_dev_data/dev.txt"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture
def mirror(here, monkeypatch):
    """The published file on a loopback server, and the command that fetches it."""
    published = here / "server/owner/name/abc" / PATH
    published.parent.mkdir(parents=True)
    published.write_bytes(b"labels")
    repository = Repository("owner/name", "abc", {PATH: hashlib.sha256(b"labels").hexdigest()})
    monkeypatch.setattr(fetch, "REPOSITORIES", {"cad21": repository})
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with HTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=here / "server")) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield (
            published,
            partial(run, "data", "fetch", "--base-url", f"http://127.0.0.1:{server.server_port}"),
        )
        server.shutdown()


def test_files_are_downloaded_once_and_edits_are_kept(mirror, here):
    _, fetch_data = mirror
    target = here / "data/cad21/dev.txt"
    assert "downloaded" in fetch_data().out
    assert "already there" in fetch_data().out
    target.write_bytes(b"edited")
    fetch_data().fails(1, "--force")
    assert (fetch_data("--force").code, target.read_bytes()) == (0, b"labels")


def test_a_wrong_or_missing_file_is_not_saved(mirror, here):
    published, fetch_data = mirror
    published.write_bytes(b"other")
    fetch_data().fails(1, "checksum")
    published.unlink()
    fetch_data().fails(1, "404")
    assert not (here / "data").exists()


@needs_shared
def test_the_pins_are_the_published_ones():
    rows = [line.split("\t") for line in (DATA / "UPSTREAM.tsv").read_text().splitlines()[1:]]
    pins = [[r.name, r.commit, *file] for r in REPOSITORIES.values() for file in r.files.items()]
    assert pins == [row[1:] for row in rows]

import logging
import tempfile

import httpx
import pytest

from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.server.app import create_app
from emphasize.server.pictures.libreoffice import LibreOffice
from tests.server.support import PATIENCE, RunningServer, StubScorer


@pytest.fixture(scope="package")
def _one_server():
    server = RunningServer(create_app(Engine(StubScorer(), Settings(threads=1))))
    yield server
    server.stop()


@pytest.fixture(scope="package")
def _one_libreoffice():
    if not (libreoffice := LibreOffice.find()):
        pytest.skip("LibreOffice is not installed")
    yield libreoffice
    libreoffice.remove_profile()


@pytest.fixture
def real_libreoffice(_one_libreoffice, monkeypatch):
    monkeypatch.setattr("emphasize.server.pictures.libreoffice.TIME_LIMIT", 5 * PATIENCE)
    return _one_libreoffice


@pytest.fixture
def scorer():
    return StubScorer()


@pytest.fixture
def server(_one_server, scorer, caplog):
    """With the stub scorer and without LibreOffice, until a test changes its `state`."""
    _one_server.state.engine = Engine(scorer, Settings())
    _one_server.state.libreoffice = None
    _one_server.start()
    yield _one_server
    scorer.may_score.set()
    _one_server.wait_until_idle()
    assert [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR] == []


@pytest.fixture
def client(server):
    with httpx.Client(base_url=server.url, trust_env=False, timeout=PATIENCE) as client:
        yield client


@pytest.fixture
def temporary_folder(tmp_path, monkeypatch):
    """Where the server's temporary files go."""
    (folder := tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder

import os
import shutil
from pathlib import Path
from uuid import uuid4

import pytest
from hypothesis import settings

from emphasize import Emphasizer
from emphasize.model.manifest import BUNDLED_MODEL

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Tests of `data fetch` would otherwise write into the developer's own corpora.
os.environ.pop("EMPHASIZE_DATA", None)


@pytest.fixture(scope="session", autouse=True)
def _load_the_bundled_network_once():
    """Loading it is most of the cost of `Emphasizer(...)`, which hundreds of tests call."""
    import onnxruntime  # only after emphasize, which turns its telemetry off

    load, sessions = onnxruntime.InferenceSession, {}

    def load_once(path, options, providers):
        if Path(path).parent != BUNDLED_MODEL:
            return load(path, options, providers=providers)
        key = (path, *providers)
        if key not in sessions:
            sessions[key] = load(path, options, providers=providers)
        return sessions[key]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(onnxruntime, "InferenceSession", load_once)
        yield


@pytest.fixture(scope="session", autouse=True)
def state_of_the_session(tmp_path_factory):
    """Servers and workers that outlive a test must not write the developer's history either."""
    os.environ["EMPHASIZE_STATE"] = str(folder := tmp_path_factory.mktemp("state"))
    return folder


@pytest.fixture(autouse=True)
def state(state_of_the_session, monkeypatch):
    """An empty state folder for each test, which doesn't exist until it is written."""
    monkeypatch.setenv("EMPHASIZE_STATE", str(folder := state_of_the_session / uuid4().hex))
    return folder


@pytest.fixture(scope="session")
def emphasizer():
    return Emphasizer()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        installed = shutil.which("chromium") or shutil.which("google-chrome")
        if not installed and not Path(playwright.chromium.executable_path).exists():
            pytest.skip("Chromium is not installed")
        yield playwright.chromium.launch(executable_path=installed)

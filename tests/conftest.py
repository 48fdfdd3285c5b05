import os
from pathlib import Path

import onnxruntime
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


@pytest.fixture(scope="session")
def emphasizer():
    return Emphasizer()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path

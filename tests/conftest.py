import os

import pytest
from hypothesis import settings

from emphasize import Emphasizer

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")
# Tests of `data fetch` would otherwise write into the developer's own corpora.
os.environ.pop("EMPHASIZE_DATA", None)


@pytest.fixture(scope="session")
def emphasizer():
    return Emphasizer()


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder."""
    monkeypatch.chdir(tmp_path)
    return tmp_path

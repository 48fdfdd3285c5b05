import shutil

import pytest

from tests.released import STORED


@pytest.fixture
def stored(here):
    """A working folder with a copy of the release's files, whose paths are relative to it."""
    return shutil.copytree(STORED, here, dirs_exist_ok=True)

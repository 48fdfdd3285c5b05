import re
import subprocess

import pytest

from tests.command_line import COMMAND


@pytest.fixture(scope="package")
def uploads(tmp_path_factory):
    """The server's temporary folder."""
    return tmp_path_factory.mktemp("uploads")


@pytest.fixture(scope="package")
def url(uploads):
    command = ["env", f"TMPDIR={uploads}", *COMMAND, "serve", "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        server.terminate()

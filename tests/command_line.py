"""Running the command line inside the test's process, or as a process of its own."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from emphasize.cli import main

COMMAND = [sys.executable, "-m", "emphasize"]


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    def json(self):
        assert self.code == 0, self.err
        return json.loads(self.out)

    def fails(self, code, *mentions):
        """Assert an exit code, and an error of one line that has these words."""
        assert self.code == code, self
        assert self.err.count("\n") == 1, self.err
        assert all(str(mention) in self.err for mention in mentions), self.err


def run(*arguments, stdin=b"", terminal=False):
    out, err = io.TextIOWrapper(io.BytesIO(), "utf-8", newline=""), io.StringIO()
    out.isatty = lambda: terminal
    with (
        mock.patch.object(sys, "argv", ["emphasize", *map(str, arguments)]),
        mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin)))),
        redirect_stdout(out),
        redirect_stderr(err),
    ):
        try:
            main()
        except SystemExit as stop:
            code = stop.code
    out.flush()
    return Outcome(code, out.buffer.getvalue().decode(errors="surrogateescape"), err.getvalue())

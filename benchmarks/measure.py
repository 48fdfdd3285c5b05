"""What the benchmarks share: inputs, and timing a function or a whole process."""

import os
import subprocess
import sys
import time
from pathlib import Path

from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.raw_text import RawText

EMPHASIZE = [sys.executable, "-m", "emphasize"]
DATA = Path(os.environ.get("EMPHASIZE_DATA", "data"))


def dev_texts(corpus):
    return [RawText.of(item.passage).passage.text for item in CORPORA[corpus].read(DATA, "dev")]


def seconds(function, repeats=1):
    """The quickest of several runs."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def process(command, expected_code=0):
    """A command's seconds and peak megabytes."""
    # A child's peak starts at its parent's size, so a small process in between does the measuring.
    between = (
        "import resource, subprocess, sys, time; start = time.perf_counter();"
        "code = subprocess.run(sys.argv[1:], capture_output=True).returncode;"
        "print(code, time.perf_counter() - start, resource.getrusage(-1).ru_maxrss)"
    )
    output = subprocess.check_output([sys.executable, "-c", between, *map(str, command)])
    code, elapsed, peak = map(float, output.split())
    if code != expected_code:
        raise RuntimeError(f"{command} ended with {code}")
    return elapsed, peak * (1 if sys.platform == "darwin" else 1024) / 1e6

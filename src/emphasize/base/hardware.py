"""What this machine is, for records of runs and for choosing thread counts."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path


def usable_cores() -> int:
    """The cores that this process may run on, which in a container are fewer than the host's."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def describe_processor() -> str:
    name = platform.processor() or platform.machine()
    with suppress(OSError):
        if found := re.search(r"model name\s*: (.+)", Path("/proc/cpuinfo").read_text()):
            name = found[1]
    return f"{name}, {usable_cores()} cores"

"""What release 0.1.0 promised. A failure here breaks users: fix the code, never `stored/`."""

import json
from pathlib import Path

STORED = Path(__file__).parent / "stored"


def stored_rows(name):
    return [json.loads(line) for line in (STORED / name).read_bytes().splitlines()]

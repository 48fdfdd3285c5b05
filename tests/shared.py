"""Corpora and real documents, which lie beside the checkout and are not part of the project."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SHARED = Path(os.environ.get("EMPHASIZE_SHARED", ROOT.parent / "shared"))
DATA = SHARED / "data"
DOCUMENTS = SHARED / "documents"

needs_shared = pytest.mark.skipif(
    not SHARED.is_dir(), reason="the corpora and real documents are absent; see EMPHASIZE_SHARED"
)

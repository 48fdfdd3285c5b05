"""The programs that really read each dialect. Each starts once for all its inputs."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from tests.readers import read_html, read_markdown
from tests.shared import ROOT

JAVASCRIPT = ROOT / "tests/javascript"
needs_pandoc = pytest.mark.skipif(not shutil.which("pandoc"), reason="pandoc is not installed")
needs_node = pytest.mark.skipif(
    not (shutil.which("node") and (JAVASCRIPT / "node_modules").is_dir()),
    reason="Marp, Slidev and MDX are not installed; run `npm install` in tests/javascript",
)


def _output(command, folder, given=""):
    done = subprocess.run(command, cwd=folder, input=given.encode(), capture_output=True)
    assert not done.returncode, done.stderr.decode()
    return json.loads(done.stdout)


def read_with_node(inputs):
    """For each (tool, source): Marp's or Slidev's slides, or MDX's syntax tree."""
    return _output(["node", "read.mjs"], JAVASCRIPT, json.dumps(inputs))


def read_with_pandoc(sources):
    """For each source: its syntax tree, and the HTML of each of its reveal.js slides."""
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources, 1):
            Path(folder, f"{number}.md").write_bytes(source.encode())
        script = Path(__file__).with_name("read.lua")
        whole = _output(["pandoc", "--to=json", f"--lua-filter={script}"], folder)
    results = []
    for number, div in enumerate(whole["blocks"], 1):
        (_, _, attributes), blocks = div["c"]
        slides = re.split(r"<section\s[^>]*>", dict(attributes)["slides"])[1:]
        results.append(([whole["meta"][str(number)], blocks], slides))
    return results


def flatten_slides(slides):
    """As in `tests.readers`: characters and structure marks, each bold or not."""
    seen = []
    for slide in slides:
        seen.append((json.dumps(slide["metadata"]), False))
        if "html" in slide:
            seen += read_html(slide["html"].encode())
        else:
            seen += read_markdown(slide["markdown"].encode())
    return seen


def flatten_tree(tree, emphasis=("Strong", "strong")):
    """The same for Pandoc's or MDX's tree. Only text nodes can be emphasised."""
    seen, depth = [], 0

    def walk(node):
        nonlocal depth
        if isinstance(node, list):
            for child in node:
                walk(child)
            return
        if not isinstance(node, dict):
            seen.append((f"<{node!r}>", False))
            return
        kind, content = node.get("t") or node.get("type"), node.get("c", node.get("value"))
        if kind in emphasis or node.get("name") == "strong":
            depth += 1
            walk(content or node["children"])
            depth -= 1
        elif kind == "RawInline" and content[1] in ("<strong>", "</strong>"):
            depth += 1 if content[1] == "<strong>" else -1
        elif kind in ("Str", "text", "Space"):
            seen.extend((character, depth > 0) for character in content or " ")
        else:
            seen.append(("<", False))
            walk([list(pair) for pair in node.items()])
            seen.append((">", False))

    walk(tree)
    return seen

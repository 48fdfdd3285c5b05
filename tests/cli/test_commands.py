import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from emphasize.model.manifest import BUNDLED_MODEL
from tests.command_line import run
from tests.samples import write_sample
from tests.shared import ROOT

ONLY_RISK = ("--amount", "0", "--always", "risk")


def test_text_gives_markdown_when_piped_and_bold_on_a_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    assert (
        run("text", *ONLY_RISK, stdin="Take the risk\n".encode("utf-16")).out
        == "Take the **risk**\n"
    )
    shown = run("text", "[red] \x1b[2J risk", *ONLY_RISK, terminal=True).out
    assert shown == "[red] \ufffd[2J \x1b[1mrisk\x1b[0m\n"


def test_text_is_read_as_markdown():
    source = "# The risk\n\nA **known risk**, `risk`, and [risk](risk.md): the risk\n"
    marked = source.replace("the risk", "the **risk**")
    assert run("text", source, *ONLY_RISK).out == marked
    assert run("text", "", *ONLY_RISK).out == "\n"


@pytest.mark.parametrize("amount", [0.2, 0.5, 1])
def test_text_adds_nothing_to_its_own_output(amount):
    source = "Most teams never test a restore, so ransomware destroys their only backup\n"
    once = run("text", source, "--amount", amount, "--always", "restore").out
    assert once != source
    assert run("text", once, "--amount", amount, "--always", "restore").out == once


def test_piped_line_ends_are_kept():
    assert run("text", *ONLY_RISK, stdin=b"A risk\r\n").out == "A **risk**\r\n"


def test_a_json_array_of_labels_is_named(here):
    (here / "labels.jsonl").write_text('[\n{"text": "Go on", "spans": []}\n]')
    run("evaluate", "labels.jsonl").fails(1, "JSON array")


def test_json_is_the_librarys_prediction(emphasizer):
    assert (
        run("text", "Never give up", "--json").json()
        == emphasizer.predict("Never give up").to_dict()
    )


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no names with < in them")
def test_show_writes_text_as_text(here):
    write_sample(here / "<b>.pptx", [("<script>x</script>", "Ransomware encrypts drives")])
    assert "Ransomware[0." in run("show", "<b>.pptx", "--taste", "readers").out
    assert run("show", "<b>.pptx", "--html", "map.html").code == 0
    page = (here / "map.html").read_text("utf-8")
    assert "Ransomware" in page
    assert "<script" not in page
    assert "<b>" not in page


@pytest.mark.parametrize(
    "wrong",
    [
        ("--amount", "7"),
        ("--color", "x"),
        ("--encoding", "x"),
        ("-o", "a.md"),
        ("-o", "b.md", "--in-place"),
    ],
)
def test_a_wrong_call_exits_with_2(wrong, here):
    run("apply", write_sample(here / "a.md"), *wrong).fails(2)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("model.onnx", "junk", "model.onnx"),
        ("tokenizer.json", "{}", "tokenizer.json"),
        ("model.json", "[", "model.json"),
        ("model.json", json.dumps({"format": 99}), "upgrade"),
    ],
)
def test_a_broken_model_folder_is_named(name, content, cause, here):
    shutil.copytree(BUNDLED_MODEL, "model")
    (here / "model" / name).write_text(content)
    run("apply", write_sample(here / "a.md"), "--model", "model").fails(1, cause)
    assert not (here / "a.emphasized.md").exists()


def test_a_missing_extra_names_its_install_command(monkeypatch):
    monkeypatch.delitem(sys.modules, "emphasize.server.run", raising=False)
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    run("serve").fails(1, 'pip install ".[serve]"')


def in_python_without(modules, *arguments, **options):
    blocked = f"import sys; sys.modules.update(dict.fromkeys({modules.split()}))"
    program = f"{blocked}; from emphasize.cli import main; main()"
    command = [sys.executable, "-c", program, *arguments]
    process = subprocess.run(command, capture_output=True, text=True, **options)
    assert process.returncode == 0, process.stderr
    return process.stdout


def test_help_loads_no_model_library():
    assert "apply" in in_python_without("onnxruntime tokenizers numpy torch lxml", "--help")


def test_the_wheel_works_outside_the_checkout_without_any_extra(here):
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", here, ROOT]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(here.glob("*.whl"))) as wheel:
        wheel.extractall("installed")
    assert (here / "installed/emphasize/server/page/index.html").exists()
    assert sum(f.stat().st_size for f in here.glob("installed/emphasize/models/default/*")) <= 45e6
    environment = os.environ | {"PYTHONPATH": str(here / "installed")}
    extras = "torch transformers fastapi spacy distributed matplotlib pptx"
    arguments = ("apply", ROOT / "examples/talk.pptx", "-o", "out.pptx")
    assert "slide 1: " in in_python_without(extras, *arguments, env=environment)

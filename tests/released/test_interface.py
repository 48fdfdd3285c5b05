"""Every name, flag and route that the release documented is still there."""

import re
import subprocess
from functools import reduce

import httpx
import pytest
from typer.main import get_command

import emphasize
from emphasize.cli import app
from tests.command_line import COMMAND
from tests.released import STORED, stored_rows

MODEL = str(STORED / "model")
SETTINGS = {"model": [MODEL], "amount": 0.4, "always": ["go"], "never": ["to"], "kind": "short"}
FIELDS = {
    "Prediction": "text words spans phrases is_english to_dict",
    "Word": "text start end score",
    "Span": "start end",
    "Report": "source output phrases skipped to_dict",
    "Phrase": "place text passage start end",
    "Notice": "place reason",
    "Style": "BOLD ITALIC UNDERLINE COLOR HIGHLIGHT",
}


def test_the_librarys_names_and_arguments(here):
    look = {"style": "color", "color": "C00000", "titles": True}
    emphasizer = emphasize.Emphasizer(**SETTINGS, **look, weighted=False, threads=1, gpu=False)
    prediction = emphasizer.predict(text="We go to the backup")
    assert emphasizer.predict_many(texts=[prediction.text]) == [prediction]
    foreign = "Die Sicherung ist nicht vollständig und wir haben keine Zeit für eine neue Kopie."
    (here / "in.md").write_text(f"# One\n\nWe go to the backup\n\n# Zwei\n\n{foreign}\n", "utf-8")
    options = {"in_place": False, "dry_run": False, "encoding": "utf-8", "allow_signed": False}
    report = emphasizer.apply(source="in.md", output="out.md", **options)
    values = [prediction, prediction.words[0], prediction.spans[0], emphasize.Style("bold")]
    values += [report, report.phrases[0], report.skipped[0]]
    for name, fields in FIELDS.items():
        (value,) = (value for value in values if isinstance(value, getattr(emphasize, name)))
        assert [field for field in fields.split() if not hasattr(value, field)] == []
    assert isinstance(report.phrases[0].place, str)
    assert isinstance(report.skipped[0].place, str)
    assert prediction.to_dict().keys() >= {"text", "words", "spans"}
    assert report.to_dict().keys() >= {"source", "output", "phrases", "skipped"}
    with pytest.raises(emphasize.EmphasizeError) as refusal:
        emphasize.Emphasizer(amount=7)
    assert isinstance(refusal.value, ValueError)


def test_the_spacy_components_settings():
    nlp = pytest.importorskip("spacy").blank("en")
    nlp.add_pipe("emphasize", config=SETTINGS | {"threads": 1})
    doc = nlp("We go to the backup")
    assert "go" in [span.text for span in doc.spans["emphasis"]]


def test_the_commands_and_their_flags():
    root = get_command(app)
    for row in stored_rows("flags.jsonl"):
        command = reduce(lambda group, name: group.commands[name], row["command"].split(), root)
        flags = {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}
        assert set(row["flags"]) - flags == set(), row["command"]


def fields_of(openapi, schema):
    """Every field inside a schema, as dotted paths."""
    if "$ref" in schema:
        schema = openapi["components"]["schemas"][schema["$ref"].split("/")[-1]]
    if "items" in schema:
        yield from fields_of(openapi, schema["items"])
    for name, field in schema.get("properties", {}).items():
        yield name
        yield from (f"{name}.{inner}" for inner in fields_of(openapi, field))


def route_fields(openapi):
    return {
        (method, path, side, media, field)
        for path, methods in openapi["paths"].items()
        for method, route in methods.items()
        for side, body in (("in", route.get("requestBody", {})), ("out", route["responses"]["200"]))
        for media, content in body.get("content", {}).items()
        for field in fields_of(openapi, content["schema"])
    }


def test_the_routes_and_their_fields():
    command = [*COMMAND, "serve", "--port", "0", "--model", MODEL]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
            with httpx.Client(base_url=url, timeout=60, trust_env=False) as client:
                check_routes(client)
        finally:
            server.terminate()


def check_routes(client):
    (released,) = stored_rows("openapi.json")
    assert route_fields(released) - route_fields(client.get("/openapi.json").json()) == set()
    assert client.get("/healthz").json()["status"] == "ok"
    assert [client.get(page).status_code for page in ("/", "/docs")] == [200, 200]
    row = stored_rows("phrases.jsonl")[0]
    one = client.post("/v1/predict", json={"text": row["text"], **row["options"]}).json()
    many = client.post("/v1/predict/batch", json={"texts": [row["text"]], **row["options"]}).json()
    assert one["spans"] == many["predictions"][0]["spans"] == row["spans"]
    form = {"style": "italic", "spans": '[[{"start": 3, "end": 5}]]'}
    marked = client.post("/v1/apply", files={"file": ("a.md", b"We go home\n")}, data=form)
    assert (marked.content, marked.headers["X-Emphasize-Phrases"]) == (b"We *go* home\n", "1")
    assert marked.headers["X-Emphasize-Dropped"] == "0"
    assert "text" in client.post("/v1/predict", json={}).json()["detail"]

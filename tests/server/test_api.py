import asyncio
import json
from base64 import b64decode
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.server import run as server_run
from emphasize.server.app import create_app
from emphasize.server.guard import JSON_BYTES, SPANS_BYTES, UPLOAD_BYTES
from tests.command_line import run
from tests.samples import WRITERS, write_sample
from tests.server.support import StubScorer

ADVICE = {"file": ("a.md", b"Most teams never test a restore at all")}
NOTES = {"file": ("a.md", b"Take the risk today")}


@pytest.fixture
def _bundled_model(server):
    server.state.engine = Engine.shared(Settings())


@pytest.mark.usefixtures("_bundled_model")
def test_predictions_are_the_librarys_for_many_clients_and_in_a_batch(client, emphasizer):
    texts = [f"😀 Never give up on dream {n}" for n in range(32)]
    expected = [prediction.to_dict() for prediction in emphasizer.predict_many(texts)]
    with ThreadPoolExecutor(32) as pool:
        answers = pool.map(lambda text: client.post("/v1/predict", json={"text": text}), texts)
    assert [answer.json() for answer in answers] == expected
    assert client.post("/v1/predict/batch", json={"texts": texts}).json()["predictions"] == expected


@pytest.mark.usefixtures("_bundled_model")
@pytest.mark.parametrize("suffix", WRITERS)
def test_apply_returns_the_librarys_file_and_keeps_nothing(
    suffix, client, emphasizer, tmp_path, temporary_folder
):
    source = write_sample(tmp_path / f"a{suffix}")
    response = client.post("/v1/apply", files={"file": (source.name, source.read_bytes())})
    assert response.content == emphasizer.apply(source).output.read_bytes()
    assert not list(temporary_folder.iterdir())


def test_a_prediction_says_whether_its_text_is_english(client):
    texts = ["Test a restore", "Die Sicherung ist nicht vollständig und wir haben keine Zeit"]
    predictions = client.post("/v1/predict/batch", json={"texts": texts}).json()["predictions"]
    assert [each["is_english"] for each in predictions] == [True, False]


def test_apply_takes_every_setting_that_predict_does(client):
    schemas = client.get("/openapi.json").json()["components"]["schemas"]
    (form,) = (schema for name, schema in schemas.items() if name.startswith("Body_apply"))
    assert schemas["OneText"]["properties"].keys() - form["properties"].keys() == {"text"}

    def applied(**fields):
        return client.post("/v1/apply", files=ADVICE, data=fields).text

    assert applied() == "Most teams never test a **restore** at all"
    assert applied(never="restore", always=["test"]) == "Most teams never **test** a restore at all"
    assert applied(taste="readers") == "Most **teams** never test a restore at all"


def test_apply_returns_its_report_with_the_file_or_alone(client, state):
    report = client.post("/v1/apply", files=ADVICE, data={"report": "true"}).json()
    assert b64decode(report.pop("file")) == b"Most teams never test a **restore** at all"
    assert [phrase["text"] for phrase in report["phrases"]] == ["restore"]
    assert report["output"] == "a.emphasized.md"
    alone = client.post("/v1/apply", files=ADVICE, data={"dry_run": "true"}).json()
    assert alone == report | {"output": None}
    assert not state.exists()


@pytest.mark.parametrize(
    ("path", "request_", "named"),
    [
        ("/v1/predict", {"json": {"text": "a", "amount": 0.1}}, None),
        ("/v1/predict", {"json": {"text": "a", "amout": 1, "é\r\n": 2}}, "amout, %C3%A9%0D%0A"),
        ("/v1/predict/batch?amount=1", {"json": {"texts": []}}, "amount"),
        ("/v1/apply", {"files": NOTES, "data": {"never": "a", "allow_signed": "1"}}, None),
        ("/v1/apply", {"files": NOTES, "data": {"colour": "red"}}, "colour"),
    ],
)
def test_an_unknown_field_is_named_and_not_refused(client, path, request_, named):
    response = client.post(path, **request_)
    assert response.is_success
    warning = response.headers.get("X-Emphasize-Warning")
    assert warning == (named and f"Ignored unknown fields: {named}")


def test_spans_may_be_as_large_as_the_stated_limit(client):
    spans = json.dumps([[{"start": 9, "end": 13}]]).ljust(SPANS_BYTES)
    response = client.post("/v1/apply", files=NOTES, data={"spans": spans})
    assert response.text == "Take the **risk** today"
    response = client.post("/v1/apply", files=NOTES, data={"spans": spans + " "})
    assert (response.status_code, "20 MB" in response.json()["detail"]) == (413, True)


def test_the_schema_shows_the_servers_own_defaults():
    openapi = create_app(Engine(StubScorer(), Settings.of(amount=0.3, never="we"))).openapi()
    fields = openapi["components"]["schemas"]["OneText"]["properties"]
    defaults = {name: fields[name]["default"] for name in ("amount", "never", "taste")}
    assert defaults == {"amount": 0.3, "never": ["we"], "taste": "presenter"}


def test_a_files_name_stays_text_in_the_header(client):
    response = client.post("/v1/apply", files={"file": ("../../é; <b>.md", b"text")})
    assert response.headers["content-disposition"] == (
        'attachment; filename="__ _b_.emphasized.md"; '
        "filename*=UTF-8''%C3%A9%3B%20%3Cb%3E.emphasized.md"
    )


@pytest.mark.parametrize(
    ("path", "request_", "cause"),
    [
        ("/v1/predict", {"json": {}}, "text"),
        ("/v1/predict", {"json": {"text": 5}}, "text"),
        ("/v1/predict", {"json": {"text": "a", "amount": 3}}, "amount"),
        (
            "/v1/predict",
            {"content": b"\xff{", "headers": {"content-type": "application/json"}},
            "body",
        ),
        (
            "/v1/predict",
            {"content": b"[" * 99999, "headers": {"content-type": "application/json"}},
            "body",
        ),
        ("/v1/predict/batch", {"json": {"texts": ["a"] * 1001}}, "1000"),
        ("/v1/predict", {"data": {"text": "a"}}, "body"),
        ("/v1/apply", {"json": {}}, "file"),
        (
            "/v1/apply",
            {"content": b"junk", "headers": {"content-type": "multipart/form-data; boundary=b"}},
            "multipart",
        ),
        ("/v1/apply", {"files": {"file": ("a.pptx", b"junk")}}, "a.pptx can't be read"),
        ("/v1/apply", {"files": {"file": ("a.pdf", b"junk")}}, "convert"),
        ("/v1/apply", {"files": NOTES, "data": {"color": "x"}}, "colour"),
        ("/v1/apply", {"files": NOTES, "data": {"encoding": "punycode"}}, "encoding"),
        ("/v1/apply", {"files": NOTES, "data": {"spans": "[]"}}, "1 passages"),
        (
            "/v1/apply",
            {"files": NOTES, "data": {"spans": json.dumps([[{"start": 0, "end": 99}]])}},
            "no span",
        ),
    ],
)
def test_a_bad_call_gets_its_cause(client, path, request_, cause):
    response = client.post(path, **request_)
    assert response.is_client_error
    assert cause in response.json()["detail"]


@pytest.mark.parametrize(
    "header",
    [
        {"host": "example.org"},
        {"origin": "http://example.org"},
        {"origin": "null"},
        {"origin": "http://localhost:1"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(client, server, header):
    assert client.get("/healthz", headers=header).status_code == 403
    assert client.get("/healthz", headers={"origin": server.url}).json() == {"status": "ok"}


def in_process(engine):
    return httpx.AsyncClient(
        transport=httpx.ASGITransport(create_app(engine)), base_url="http://127.0.0.1"
    )


@pytest.mark.parametrize(
    ("path", "limit"), [("/v1/apply", UPLOAD_BYTES), ("/v1/predict", JSON_BYTES)]
)
def test_the_size_limit_is_enforced_while_reading(path, limit):
    sent = 0

    async def endless():
        nonlocal sent
        yield b'--b\r\nContent-Disposition: form-data; name="file"; filename="a.md"\r\n\r\n'
        while True:
            sent += 1_000_000
            yield bytes(1_000_000)

    headers = {"content-type": "multipart/form-data; boundary=b"}
    response = asyncio.run(
        in_process(Engine(StubScorer(), Settings())).post(path, content=endless(), headers=headers)
    )
    assert (response.status_code, sent) == (413, limit)


def test_a_busy_port_is_named(server):
    run("serve", "--port", server.port).fails(1, "Can't listen")


def test_listening_beyond_loopback_gives_a_warning(monkeypatch):
    class Listener:
        def setsockopt(self, *_):
            pass

        def getsockname(self):
            return "0.0.0.0", 8000

    monkeypatch.setattr(server_run.socket, "create_server", lambda *_, **__: Listener())
    monkeypatch.setattr(server_run.uvicorn.Server, "run", lambda *_: None)
    assert "Warning: anyone who can reach" in run("serve", "--host", "0.0.0.0").err

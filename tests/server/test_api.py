import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.server import run as server_run
from emphasize.server.app import create_app
from emphasize.server.guard import JSON_BYTES, UPLOAD_BYTES
from tests.command_line import run
from tests.samples import WRITERS, write_sample

NOTES = {"file": ("a.md", b"Take the risk today")}


@pytest.fixture
def client(url):
    with httpx.Client(base_url=url, trust_env=False, timeout=60) as client:
        yield client


def test_predictions_are_the_librarys_for_many_clients_and_in_a_batch(client, emphasizer):
    texts = [f"😀 Never give up on dream {n}" for n in range(32)]
    expected = [prediction.to_dict() for prediction in emphasizer.predict_many(texts)]
    with ThreadPoolExecutor(32) as pool:
        answers = pool.map(lambda text: client.post("/v1/predict", json={"text": text}), texts)
    assert [answer.json() for answer in answers] == expected
    assert client.post("/v1/predict/batch", json={"texts": texts}).json()["predictions"] == expected


@pytest.mark.parametrize("suffix", WRITERS)
def test_apply_returns_the_librarys_file_and_keeps_nothing(
    suffix, client, emphasizer, tmp_path, uploads
):
    source = write_sample(tmp_path / f"a{suffix}")
    response = client.post("/v1/apply", files={"file": (source.name, source.read_bytes())})
    assert response.content == emphasizer.apply(source).output.read_bytes()
    assert not list(uploads.glob("emphasize-*"))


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
        ("/v1/apply", {"json": {}}, "file"),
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
def test_a_foreign_host_or_origin_is_refused(client, url, header):
    assert client.get("/healthz", headers=header).status_code == 403
    assert client.get("/healthz", headers={"origin": url}).json() == {"status": "ok"}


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
        in_process(Engine.shared(Settings())).post(path, content=endless(), headers=headers)
    )
    assert (response.status_code, sent) == (413, limit)


def test_scoring_doesnt_block_other_requests():
    started, may_finish = threading.Event(), threading.Event()

    class Slow:
        def score(self, passages):
            started.set()
            assert may_finish.wait(20)
            return [[0.5] * len(passage.words) for passage in passages]

    async def exchange():
        client = in_process(Engine(Slow(), Settings()))
        slow = asyncio.create_task(client.post("/v1/predict", json={"text": "a"}))
        await asyncio.to_thread(started.wait)
        health = await client.get("/healthz")
        may_finish.set()
        return health.status_code, (await slow).status_code

    assert asyncio.run(exchange()) == (200, 200)


def test_a_busy_port_is_named(url):
    run("serve", "--port", url.rpartition(":")[2]).fails(1, "Can't listen")


def test_listening_beyond_loopback_gives_a_warning(monkeypatch):
    class Listener:
        def setsockopt(self, *_):
            pass

        def getsockname(self):
            return "0.0.0.0", 8000

    monkeypatch.setattr(server_run.socket, "create_server", lambda *_, **__: Listener())
    monkeypatch.setattr(server_run.uvicorn.Server, "run", lambda *_: None)
    assert "Warning: anyone who can reach" in run("serve", "--host", "0.0.0.0").err

"""Work stops when its client goes, and quick work doesn't wait for slow work."""

import json
import os
import re
import signal
import socket
import subprocess
import sys
import threading

import httpx
import pytest

from emphasize.base.cancellation import Cancelled, checkpoint, run_cancellable
from emphasize.engine.engine import Engine
from emphasize.engine.settings import Settings
from emphasize.formats.document import Look
from emphasize.formats.registry import open_document
from emphasize.model.runtime import OnnxScorer
from tests.command_line import COMMAND
from tests.samples import write_sample
from tests.server.support import PATIENCE, wait_until

LONG = json.dumps({"text": "Most teams never test a restore.\n" * 2000})


def is_cancelled():
    try:
        checkpoint()
    except Cancelled:
        return True
    return False


@pytest.mark.parametrize("threads", [1, 2])
def test_scoring_stops_within_a_long_text_when_its_client_goes(server, monkeypatch, threads):
    server.state.engine = Engine.shared(Settings(threads=threads))
    run_window, windows = OnnxScorer._run_window, []

    def run_until_cancelled(self, window):
        windows.append(window)
        wait_until(is_cancelled)
        return run_window(self, window)

    monkeypatch.setattr(OnnxScorer, "_run_window", run_until_cancelled)
    with server.request_and_stay("/v1/predict", LONG):
        wait_until(lambda: windows)
    server.wait_until_idle()
    assert len(windows) <= threads


def test_reading_a_file_stops_too(tmp_path):
    path, cancelled = write_sample(tmp_path / "a.md"), threading.Event()

    def read():
        cancelled.set()
        open_document(path, Look())

    with pytest.raises(Cancelled):
        run_cancellable(read, cancelled)


def test_a_short_text_overtakes_long_ones_and_those_still_queued_never_start(
    server, client, scorer, monkeypatch
):
    all_scores, started = scorer.all_scores, []

    def hold_long_texts(passages):
        if len(passages[0].words) > 3:
            started.append(passages)
            wait_until(lambda: may_end.is_set() and is_cancelled())
        return all_scores(passages)

    may_end = threading.Event()
    monkeypatch.setattr(scorer, "all_scores", hold_long_texts)
    running = [server.request_and_stay("/v1/predict", LONG) for _ in range(2)]
    wait_until(lambda: len(started) == 2)  # which is all of this lane's threads
    with server.request_and_stay("/v1/predict", LONG):
        wait_until(lambda: server.open_requests == 3)
        assert client.post("/v1/predict", json={"text": "Never give up"}).is_success
    wait_until(lambda: server.open_requests == 2)
    may_end.set()
    for each in running:
        each.close()
    server.wait_until_idle()
    assert len(started) == 2


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_one_ctrl_c_stops_a_busy_server_quietly(tmp_path):
    command = [*COMMAND, "serve", "--port", "0"]
    body = json.dumps({"texts": [f"Restore number {n} failed.\n" * 30 for n in range(1000)]})
    head = "POST /v1/predict/batch HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json"
    request = f"{head}\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()
    environment = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, env=environment) as server:
        try:
            port = int(re.search(r"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            busy, stalled = (socket.create_connection(("127.0.0.1", port)) for _ in range(2))
            with busy, stalled:
                busy.sendall(request)
                stalled.sendall(request[:500])
                url = f"http://127.0.0.1:{port}/v1/predict"
                httpx.post(url, json={"text": "a"}, trust_env=False, timeout=PATIENCE)
                server.send_signal(signal.SIGINT)
                assert server.communicate(timeout=PATIENCE) == (None, "")
        finally:
            server.kill()
    assert (server.returncode, list(tmp_path.iterdir())) == (0, [])

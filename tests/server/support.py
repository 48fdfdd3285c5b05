"""A server inside the test's process, and a scorer whose choices the tests can count on."""

import socket
import threading
import time

import uvicorn

from emphasize.base.scores import (
    DEFAULT_THRESHOLDS,
    LONGEST_SPAN,
    NO_SPAN,
    PresenterScores,
    Scores,
)
from emphasize.server.run import Server

PATIENCE = 60  # seconds; only a failing test waits this long


def wait_until(is_true):
    deadline = time.monotonic() + PATIENCE
    while not is_true():
        assert time.monotonic() < deadline
        time.sleep(0.01)


class StubScorer:
    """A presenter marks "restore" and "copies"; readers mark "teams" and "media"."""

    thresholds = DEFAULT_THRESHOLDS

    def __init__(self):
        self.texts = []
        self.may_score = threading.Event()
        self.may_score.set()

    def score(self, passages):
        return [scores.readers for scores in self.all_scores(passages)]

    def all_scores(self, passages):
        self.texts += [passage.text for passage in passages]
        assert self.may_score.wait(PATIENCE)
        return [self._scores(passage.word_texts) for passage in passages]

    def _scores(self, words):
        readers = [0.9 * (word in ("teams", "media")) for word in words]
        priorities = [0.9 * (word in ("restore", "copies")) for word in words]
        single_words = [[0.0] + [NO_SPAN] * (LONGEST_SPAN - 1) for _ in words]
        return Scores(readers, PresenterScores(priorities, single_words))


class RunningServer:
    def __init__(self, app):
        self.state = app.state
        self._app, self.port, self._thread = app, 0, None

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    def start(self):
        """On the same port as before, unless it is running."""
        if self._thread:
            return
        listener = socket.create_server(("127.0.0.1", self.port))
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.port = listener.getsockname()[1]
        self._server = Server(uvicorn.Config(self._app, log_config=None, lifespan="off"))
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        wait_until(lambda: self._server.started)

    def stop(self):
        if self._thread:
            self._server.should_exit = True
            self._thread.join()
            self._thread = None

    @property
    def open_requests(self):
        return len(self._server.server_state.tasks)

    def wait_until_idle(self):
        wait_until(lambda: not self.open_requests)

    def request_and_stay(self, path, body):
        """A client's socket, to close when the client is to go."""
        client = socket.create_connection(("127.0.0.1", self.port))
        head = f"Host: 127.0.0.1\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
        client.sendall(f"POST {path} HTTP/1.1\r\n{head}\r\n\r\n{body}".encode())
        return client

"""32 clients on loopback for a minute, beside the library on the same slides."""

import json
import re
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection
from itertools import count

import psutil

from benchmarks.measure import EMPHASIZE, dev_texts, seconds
from emphasize import Emphasizer

CLIENTS, SECONDS = 32, 60


def ask(connection, text):
    body = json.dumps({"text": text}).encode()
    connection.request("POST", "/v1/predict", body, {"Content-Type": "application/json"})
    response = connection.getresponse()
    return response.status, response.read()


def main():
    slides, emphasizer = dev_texts("cad21"), Emphasizer()
    passes = 5
    library = (
        passes
        * len(slides)
        / seconds(lambda: [emphasizer.predict_many(slides) for _ in range(passes)])
    )
    with subprocess.Popen([*EMPHASIZE, "serve", "--port", "0"], stderr=subprocess.PIPE) as server:
        try:
            port = int(re.search(rb"127\.0\.0\.1:(\d+)", server.stderr.readline())[1])
            alone = HTTPConnection("127.0.0.1", port)
            expected = [ask(alone, text) for text in slides]
            start = time.perf_counter()

            def client(first):
                connection, verdicts = HTTPConnection("127.0.0.1", port), []
                for index in (n % len(slides) for n in count(first * 5)):
                    if time.perf_counter() - start > SECONDS:
                        return verdicts
                    status, body = ask(connection, slides[index])
                    verdicts.append(status == 200 and body == expected[index][1])
                return verdicts

            with ThreadPoolExecutor(CLIENTS) as pool:
                answers, memory = pool.map(client, range(CLIENTS)), []
                for _ in range(6):
                    time.sleep(SECONDS / 6)
                    memory.append(round(psutil.Process(server.pid).memory_info().rss / 1e6))
                verdicts = [verdict for row in answers for verdict in row]
            rate = len(verdicts) / (time.perf_counter() - start)
        finally:
            server.terminate()
    print(f"{len(verdicts)} requests, {verdicts.count(False)} failed or unlike one client's")
    print(f"{rate:.0f} slides a second, {rate / library:.0%} of the library's {library:.0f}")
    print(f"MB every ten seconds: {memory}")


if __name__ == "__main__":
    main()

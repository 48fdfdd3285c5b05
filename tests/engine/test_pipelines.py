import json
import os
import pickle
import subprocess
import time
from itertools import count, islice
from pathlib import Path

import psutil
import pytest
import spacy
from distributed import Client, LocalCluster

from emphasize.engine.pipelines.batch import answer_lines
from emphasize.engine.pipelines.executors import Workers
from emphasize.engine.settings import Settings
from tests.command_line import COMMAND, run
from tests.released import STORED
from tests.samples import write_sample

BATCH = ["batch", "in.jsonl", "--model", str(STORED / "model")]  # tiny, and so quick


def write_records(total):
    lines = (
        json.dumps({"id": n, "text": f"Never give up on dream {n}"}) + "\n" for n in range(total)
    )
    Path("in.jsonl").write_text("".join(lines))


def test_batch_keeps_keys_and_order_and_reports_bad_records(emphasizer, here):
    lines = [
        '{"id": 1, "text": "Café first \\ud83d"}',
        "{oops",
        "",
        '{"id": 3, "text": 5}',
        "[1]",
        '{"text": ""}',
    ]
    Path("in.jsonl").write_text("\r\n".join(lines), "utf-16")
    assert run("batch", "in.jsonl", "-o", "out.jsonl").code == 1
    records = [json.loads(line) for line in Path("out.jsonl").read_bytes().splitlines()]
    assert records[0] == {"id": 1} | emphasizer.predict("Café first \ud83d").to_dict()
    assert [record.get("error", "")[:6] for record in records] == [
        "",
        "line 2",
        "line 4",
        "line 5",
        "",
    ]
    assert records[2]["id"] == 3


def test_batch_answers_before_its_input_ends():
    endless = (json.dumps({"text": str(n)}) for n in count())
    answers = islice(answer_lines(endless, Settings(), Workers()), 3)
    assert [json.loads(answer.line)["text"] for answer in answers] == ["0", "1", "2"]


def test_batch_jobs_give_the_same_output(here):
    write_records(300)
    assert run(*BATCH, "--jobs", 2).out == run(*BATCH).out != ""


@pytest.fixture(scope="module")
def cluster():
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "silence_logs": 50}
    with (
        LocalCluster(n_workers=2, threads_per_worker=1, **options) as local,
        Client(local) as client,
    ):
        yield client


def test_apply_on_a_cluster_gives_the_same_files(cluster, here):
    for name in ("a.pptx", "b.md", "c.srt"):
        write_sample(here / "in" / name)
    run("apply", "in", "-o", "alone")
    assert run("apply", "in", "-o", "shared", "--scheduler", cluster.scheduler.address).code == 0
    for path in Path("alone").iterdir():
        assert Path("shared", path.name).read_bytes() == path.read_bytes()


def test_batch_on_a_cluster_survives_a_killed_worker(cluster, here):
    write_records(1500)
    victim = next(iter(cluster.run(os.getpid).values()))
    command = [*COMMAND, *BATCH, "--scheduler", cluster.scheduler.address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        first = process.stdout.readline()
        time.sleep(0.1)
        psutil.Process(victim).kill()
        output = first + process.stdout.read()
    assert process.returncode == 0
    assert output == run(*BATCH).out


def test_the_spacy_component_sets_scores_and_spans(emphasizer):
    nlp = spacy.blank("en")
    nlp.add_pipe("emphasize", config={"amount": 0, "always": ["don't panic"]})
    text = "😀 Please don't panic now"
    for doc in (nlp(text), *pickle.loads(pickle.dumps(nlp)).pipe([text])):
        assert [span.text for span in doc.spans["emphasis"]] == ["don't panic"]
        assert doc[4]._.emphasis == emphasizer.predict(text).words[3].score

"""The review page's routes, with every format."""

import json

import pytest

from tests.samples import SLIDES, WRITERS


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_style_that_is_offered_is_written_in_the_colour_that_is_shown(client, suffix):
    file = {"file": (f"a{suffix}", WRITERS[suffix](SLIDES))}
    reading = client.post("/review/file/read", files=file, data={"style": "highlight"}).json()
    rows = [passage["suggestions"]["presenter"][3] for passage in reading["passages"]]
    first = next(index for index, row in enumerate(rows) if row)
    passages = [{"add": [{"start": start, "end": end} for start, end in row]} for row in rows]
    offered = {name: each for name, each in reading["styles"].items() if "refusal" not in each}
    assert {"bold", "match"} <= offered.keys()
    assert "--" not in json.dumps(reading["styles"])
    for name in offered.keys() & {"color", "highlight"}:
        edit = json.dumps({"look": offered[name]["look"], "passages": passages})
        written = client.post("/review/file/download", files=file, data={"edit": edit}).content
        again = client.post(
            "/review/file/read", files={"file": (f"a{suffix}", written)}, data={"style": "bold"}
        )
        marks = again.json()["passages"][first]["existing"]
        shown = (name, offered[name]["colors"][first], True)
        assert {(each["style"], each["rgb"], each["isOurs"]) for each in marks} == {shown}


def test_one_edit_removes_an_authors_emphasis_and_adds_ours(client):
    file = {"file": ("a.md", b"We *never* test a restore here")}
    removed = {"start": 3, "end": 8, "style": "italic"}
    passage = {"add": [{"start": 9, "end": 13}], "remove": [removed]}
    edit = json.dumps({"look": {"style": "bold"}, "passages": [passage]})
    written = client.post("/review/file/download", files=file, data={"edit": edit})
    assert written.text == "We never **test** a restore here"

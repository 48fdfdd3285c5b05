import json

import pytest

from emphasize.engine.pipelines.batch import answer_lines
from emphasize.engine.pipelines.executors import Workers
from emphasize.engine.settings import Settings

TEXT = " Test the backup, then test it again."


def answer(record, always):
    settings = Settings.of(amount=0, always=always)
    (answer,) = answer_lines([json.dumps(record)], settings, Workers())
    return json.loads(answer.line)


def timed(spellings, key="word", unit=0.5, **more):
    return [
        {key: spelling, "start": index * unit, "end": (index + 1) * unit, **more}
        for index, spelling in enumerate(spellings.split("|"))
    ]


@pytest.mark.parametrize(
    ("words", "marked"),
    [
        (timed(" Test| the| backup,| then| test| it| again.", probability=0.9), [2]),
        (timed(" Test| the| back|up|,| then| test| it| again."), [2, 3]),
        (timed("um|test|the|backup|then|uh|test|it|again"), [3]),
        (timed("Test|the|backup,|then|test|it|again.", "text", 300, score=0.9), [2]),
    ],
)
def test_timed_words_are_kept_and_gain_emphasis(words, marked):
    record = answer({"text": TEXT, "words": words}, "backup")
    expected = [word | {"emphasis": True} if n in marked else word for n, word in enumerate(words)]
    assert record["words"] == expected
    assert record["scored_words"] == answer({"text": TEXT, "kind": "caption"}, "backup")["words"]
    assert answer(record, "again") == answer({"text": TEXT, "words": words}, "again")


@pytest.mark.parametrize("words", [7, None, [], ["Test", "the"], {"count": 7}])
def test_any_other_words_of_a_record_are_kept(words):
    assert answer({"text": TEXT, "words": words}, "backup")["words"] == words


def test_our_own_earlier_words_are_replaced():
    earlier = answer({"text": "An older text"}, "older")
    assert answer(earlier | {"text": TEXT}, "backup") == answer({"text": TEXT}, "backup")


def test_a_records_title_is_left_alone():
    record = {"text": "The backup\nTest the backup", "has_title": True}
    assert answer(record, "backup")["spans"] == [{"start": 20, "end": 26}]

import unicodedata

import pytest

from emphasize import Emphasizer
from emphasize.base.types import Span
from emphasize.engine.language import Surroundings, foreign_spans
from tests.command_line import run
from tests.shared import SHARED, needs_shared

ENGLISH = ["Keep three copies of every file", "We test a full restore every Friday"] * 3
SPANISH = ["Guarda tres copias de cada archivo", "Probamos todo cada viernes por la tarde"] * 3


def foreign_parts(text, others=None):
    file = others and Surroundings.of([text, *others])
    return [text[span.start : span.end] for span in foreign_spans(text, file)]


@pytest.mark.parametrize(
    "text",
    [
        "Nunca te rindas",
        "Sicherheit geht vor",
        "Objetivos\nReducir costes\nMejorar ventas",
        "ACHETEZ MAINTENANT",
        "Zusammenfassung",
        unicodedata.normalize("NFD", "Nächste Schritte"),
        "Nigdy się nie poddawaj",
    ],
)
def test_a_few_words_are_enough_to_tell_another_language(text):
    assert foreign_spans(text) == [Span(0, len(text))]


@pytest.mark.parametrize(
    "text",
    [
        "Metformin\nGlipizide\nSitagliptin\nEmpagliflozin\nPioglitazone\nLinagliptin\nAcarbose",
        "warfarin apixaban rivaroxaban dabigatran edoxaban fondaparinux",
        "Vaswani et al., 2017",
        "Ad hoc queries, de facto standards",
        "Los Angeles, Las Vegas, El Paso",
        "Die cast aluminium",
        "x and y",
        "",
        "2024",
    ],
)
def test_jargon_and_names_are_english(text):
    assert foreign_spans(text) == []


@pytest.mark.parametrize("text", ["Plan de marketing digital", "Van der Waals forces"])
def test_the_file_decides_what_a_short_text_leaves_open(text):
    assert foreign_parts(text, SPANISH) == [text]
    assert foreign_parts(text, ENGLISH) == []


def test_clear_evidence_outweighs_the_file():
    assert foreign_parts(SPANISH[0], ENGLISH) == [SPANISH[0]]
    assert foreign_parts(ENGLISH[0], SPANISH) == []


@pytest.mark.parametrize("translation", ["y nadie avisa", "没有人会通知你这件事情已经发生了"])
def test_each_line_of_a_bilingual_text_is_judged_on_its_own(translation):
    assert set(foreign_parts(f"and you will not know it\n{translation}")) == {translation}


def test_a_file_is_evidence_even_for_some_of_its_slides(tmp_path):
    path = tmp_path / "deck.md"
    path.write_text("\n\n---\n\n".join(["Plan de marketing digital", *SPANISH]), "utf-8")
    emphasizer = Emphasizer(always=["digital"])
    assert not emphasizer.apply(path, dry_run=True, slides="1").phrases
    assert emphasizer.predict_many(["Plan de marketing digital", *SPANISH])[0].is_english


def test_the_language_can_be_given(here):
    (here / "a.md").write_text("Nunca te rindas\n", "utf-8")
    arguments = ("apply", "a.md", "--always", "rindas", "-o", "-")
    assert "**" not in run(*arguments).out
    assert "rindas**" in run(*arguments, "--language", "en").out
    assert Emphasizer(language="en").predict("Nunca te rindas").is_english


@needs_shared
@pytest.mark.parametrize("name", ["bilingual-es.srt", "bilingual-zh.srt"])
def test_bilingual_captions_are_marked_in_english_alone(name):
    always = ["corruption", "restore", "corrupción", "restauración", "respaldos", "nadie"]
    emphasizer = Emphasizer(always=always, amount=0)
    report = emphasizer.apply(SHARED / "cases/captions" / name, dry_run=True)
    assert {phrase.text for phrase in report.phrases} == {"corruption", "restore"}

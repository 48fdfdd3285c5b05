import pytest
from hypothesis import given
from hypothesis import strategies as st

from emphasize import EmphasizeError, Emphasizer
from emphasize.base.words import join_passage, split_passage
from emphasize.model.normalization import normalize
from tests.samples import SLIDES, write_sample

SLIDE = "\n".join(SLIDES[0])


def test_words_are_split_as_people_see_them():
    text = "Don't pay $1,000.50 (42%) for U.S. C++ e-mail 👩‍👩‍👧…"
    expected = [
        "Don't",
        "pay",
        "$1,000.50",
        "(",
        "42%",
        ")",
        "for",
        "U.S.",
        "C++",
        "e-mail",
        "👩‍👩‍👧",
        "…",
    ]
    assert split_passage(text).word_texts == expected


def test_a_corpus_and_raw_text_are_read_alike():
    corpus = join_passage([["•", "Do", "n't", "pay", "42", "%"], ["•", "Ever"]], "slide")
    ours, theirs = normalize(split_passage("Don’t pay 42%\nEver")), normalize(corpus)
    assert (ours.words, ours.lines) == (theirs.words, theirs.lines)


@given(text=st.text(st.characters() | st.sampled_from(" \na\ud800\u200b")))
def test_any_text_gets_words_that_index_it(emphasizer, text):
    prediction = emphasizer.predict(text)
    assert all(text[w.start : w.end] == w.text and 0 <= w.score <= 1 for w in prediction.words)
    assert set(filter(str.isalnum, text)) <= set("".join(word.text for word in prediction.words))


def test_the_end_of_a_long_text_is_scored(emphasizer):
    words = emphasizer.predict("It is in the way of it. " * 200 + "Beware the ransomware").words
    assert len(words) == 1603
    assert words[-1].score > 2 * words[-2].score > 0


def test_a_passage_scores_the_same_alone_and_in_a_batch(emphasizer):
    texts = ["Go", SLIDE, "", SLIDE * 9, "Never give up"]
    assert emphasizer.predict_many(iter(texts)) == [emphasizer.predict(text) for text in texts]


@pytest.mark.parametrize(
    "text",
    [
        "Die Sicherung der Daten ist für jedes Unternehmen wichtig",
        "Datensicherung\nRegelmäßige Wiederherstellung\nVerschlüsselte Festplatten",
        "Les sauvegardes doivent être vérifiées chaque mois",
        "Nunca dejes de aprender cosas nuevas",
        "Резервные копии нужно проверять",
        "备份必须每个月检查一次 with Git",
    ],
)
def test_other_languages_are_left_alone(emphasizer, text):
    prediction = emphasizer.predict(text)
    assert (prediction.is_english, prediction.spans) == (False, ())


def test_jargon_is_english(emphasizer):
    assert emphasizer.predict(
        "Kubernetes autoscaling\nLa Jolla datacenter latency, λ = 2"
    ).is_english


def test_a_notebook_shows_text_as_text(emphasizer):
    html = emphasizer.predict("<script>alert(1)</script> matters")._repr_html_()
    assert "<script" not in html
    assert "rgba(" in html


@pytest.mark.parametrize(
    "wrong",
    [
        {"style": "loud"},
        {"color": "reddish"},
        {"amount": 2},
        {"amount": float("nan")},
        {"kind": "x"},
        {"never": [1]},
    ],
)
def test_a_wrong_setting_is_refused(wrong):
    with pytest.raises(ValueError, match=r"; (give|choose)"):
        Emphasizer(**wrong)


def test_one_string_is_not_many(emphasizer):
    with pytest.raises(EmphasizeError):
        emphasizer.predict_many("text")


def test_the_input_is_overwritten_only_on_request(emphasizer, tmp_path):
    source = write_sample(tmp_path / "a.pptx")
    original = source.read_bytes()
    (tmp_path / "link.pptx").symlink_to(source)
    with pytest.raises(EmphasizeError, match="input itself"):
        emphasizer.apply(source, tmp_path / "link.pptx")
    assert emphasizer.apply(source, dry_run=True).output is None
    assert source.read_bytes() == original
    assert emphasizer.apply(source, in_place=True).output.read_bytes() != original


def test_titles_are_marked_only_on_request(tmp_path):
    source = write_sample(tmp_path / "a.pptx")
    for titles, count in ((False, 0), (True, 1)):
        assert (
            len(Emphasizer(amount=0, always=["backups"], titles=titles).apply(source).phrases)
            == count
        )

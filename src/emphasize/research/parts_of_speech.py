"""Universal part-of-speech tags from spaCy, on our own words, one for one."""

from collections.abc import Iterable, Sequence

from emphasize.base.errors import ModelError, needs_extra

DEFAULT_PIPELINE = "en_core_web_sm"
PARTS_OF_SPEECH = (
    *("NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "NUM", "PRON", "DET"),
    *("ADP", "CCONJ", "SCONJ", "PART", "INTJ", "PUNCT", "SYM", "X"),
)


class PartOfSpeechTagger:
    def __init__(self, pipeline: str = DEFAULT_PIPELINE) -> None:
        with needs_extra("spacy"):
            import spacy
        try:
            self._nlp = spacy.load(pipeline, exclude=["parser", "ner", "lemmatizer"])
        except OSError as error:
            raise ModelError(
                f"spaCy's pipeline {pipeline} is missing; run: python -m spacy download {pipeline}"
            ) from error

    def tag(self, passages: Iterable[Sequence[str]]) -> list[list[str]]:
        from spacy.tokens import Doc

        docs = self._nlp.pipe(Doc(self._nlp.vocab, list(words)) for words in passages)
        return [
            [word.pos_ if word.pos_ in PARTS_OF_SPEECH else "X" for word in doc] for doc in docs
        ]

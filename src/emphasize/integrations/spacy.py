"""`nlp.add_pipe("emphasize")`: sets `token._.emphasis` and `doc.spans["emphasis"]`."""

from collections.abc import Iterable, Iterator
from inspect import Parameter, Signature
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Token
from spacy.util import filter_spans, minibatch

from emphasize.base.types import Span, highest_values
from emphasize.engine.prediction import Prediction
from emphasize.engine.settings import Group, settings_in

_SPAN_KEY = "emphasis"
_SETTINGS = settings_in(Group.CHOICE, Group.MODEL)


class EmphasisComponent:
    def __init__(self, **settings: Any) -> None:
        # spaCy imports this module for every pipeline, so the model's libraries wait until now.
        from emphasize.engine.emphasizer import Emphasizer

        self._settings = settings
        self._emphasizer = Emphasizer(**settings)
        Token.set_extension("emphasis", default=0.0, force=True)

    def __call__(self, doc: Doc) -> Doc:
        return _annotated(doc, self._emphasizer.predict(doc.text))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 128) -> Iterator[Doc]:
        for batch in minibatch(docs, batch_size):
            yield from map(_annotated, batch, self._emphasizer.predict_many(d.text for d in batch))

    def __getstate__(self) -> dict[str, Any]:
        return self._settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        EmphasisComponent.__init__(self, **settings)


def make_component(nlp: Language, name: str, **settings: Any) -> EmphasisComponent:
    return EmphasisComponent(**settings)


# spaCy checks a config against its factory's signature, in which `**settings` means nothing.
make_component.__signature__ = Signature(  # type: ignore[attr-defined]
    [
        Parameter(name, Parameter.POSITIONAL_OR_KEYWORD, annotation=Any)
        for name in ("nlp", "name", *(setting.name for setting in _SETTINGS))
    ]
)
Language.factory(
    "emphasize",
    default_config={each.name: [] if each.default == () else each.default for each in _SETTINGS},
    assigns=["token._.emphasis", "doc.spans"],
    func=make_component,
)


def _annotated(doc: Doc, prediction: Prediction) -> Doc:
    # spaCy's tokens aren't our words: "don't" is two of them.
    tokens = [Span(token.idx, token.idx + len(token)) for token in doc]
    scores = {Span(word.start, word.end): word.score for word in prediction.words}
    for token, score in zip(doc, highest_values(tokens, scores), strict=True):
        token._.emphasis = score
    spans = (
        doc.char_span(s.start, s.end, "EMPHASIS", alignment_mode="expand") for s in prediction.spans
    )
    doc.spans[_SPAN_KEY] = filter_spans(span for span in spans if span is not None)
    return doc

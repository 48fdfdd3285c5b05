"""Passages as the page needs them: words, and all that the model suggests at any amount or taste.

With these the page moves its slider and changes its taste without asking again.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from itertools import accumulate
from typing import Any

from emphasize.base.errors import EmphasizeError, InputError
from emphasize.base.types import TASTES, Span
from emphasize.engine.editing.removal import known_marks, take_back
from emphasize.engine.editing.slides import SlideFilter
from emphasize.engine.editing.source import Source
from emphasize.engine.engine import Engine
from emphasize.engine.explanations import language_notices
from emphasize.engine.scoring import ScoredPassage
from emphasize.engine.settings import Settings
from emphasize.formats.document import DocumentPassage, Emphasis, Look
from emphasize.server.review.looks import COLORED, LookTrials
from emphasize.server.review.notes import describe_notices

# The slider's stops, as multiples of the usual amount.
_STOPS = (0, 0.25, 0.5, 1, 1.3, 1.7, 2.2)


def read_text(engine: Engine, text: str) -> dict[str, Any]:
    scored = engine.score([DocumentPassage(text, "the text")])
    notes = [note | {"passage": 0} for note in describe_notices(language_notices(scored), [])]
    passages = [_describe(scored[0], engine.settings)]
    return {"passages": passages, "notes": notes, "taste": engine.settings.taste}


def read_file(engine: Engine, source: Source, style: str) -> dict[str, Any]:
    """The suggestions are those for `style`, or for bold if the file can't take it."""
    settings = engine.settings
    trials = LookTrials(source)
    if not trials.passages(Look()):
        reasons = "".join(f" ({notice.reason})" for notice in source.open(Look()).notices[:1])
        raise InputError(f"{source.name} has no text to emphasise{reasons}; try another file.")
    styles = trials.describe_styles(settings.look.color)
    look = Look.parse(**styles[style].get("look", {"style": "bold"}))
    passages = trials.passages(look)
    scored = engine.score(passages, file=passages)
    described = [_describe(each, settings) for each in scored]

    ours = known_marks(source, trials.passages(Look()))
    authors = _before_our_runs(source, look, settings) if any(ours) else passages
    for index, (entry, before) in enumerate(zip(described, authors, strict=True)):
        entry["existing"] = [
            _describe_emphasis(each, index, trials) | {"isOurs": is_ours}
            for is_ours, row in ((True, ours[index]), (False, before.emphasis))
            for each in row
        ]
        if ours[index]:
            entry["afterTakingBack"] = _suggestions(replace(scored[index], source=before), settings)
    chosen = set(SlideFilter(passages, settings).indexes)
    return {
        "passages": described,
        "styles": styles,
        "taste": settings.taste,
        "skipped": [index for index in range(len(passages)) if index not in chosen],
        "notes": describe_notices(language_notices(scored), passages),
    }


def pairs(spans: Iterable[Span]) -> list[tuple[int, int]]:
    return [(span.start, span.end) for span in spans]


def _before_our_runs(source: Source, look: Look, settings: Settings) -> Sequence[DocumentPassage]:
    undone = take_back(source, replace(settings, slides=()), needs_history=False)
    with source.edited_as(undone.document) as unmarked:
        return unmarked.open(look).passages


def _describe(scored: ScoredPassage, settings: Settings) -> dict[str, Any]:
    source = scored.source
    return {
        "place": source.place,
        "location": source.location.to_dict(),
        "text": source.text,
        "kind": scored.passage.kind,
        "palette": source.palette and asdict(source.palette),
        "titles": pairs(source.titles),
        "items": [asdict(item) for item in source.list_items],
        "closed": pairs((*source.locked, *source.emphasized)),
        "words": pairs(scored.passage.words),
        "priorities": {
            taste: [round(each, 2) for each in scored.priorities(replace(settings, taste=taste))]
            for taste in TASTES
        },
        "suggestions": _suggestions(scored, settings),
        "existing": [],
    }


def _suggestions(scored: ScoredPassage, settings: Settings) -> dict[str, Any]:
    """For each taste, the spans at each stop."""

    def at(stop: float, settings: Settings) -> list[tuple[int, int]]:
        if not stop:
            return []  # `always` included: "None" leaves only the user's clicks
        usual = scored.usual_amount(settings) if settings.amount is None else settings.amount
        scaled = settings if stop == 1 else replace(settings, amount=min(1, usual * stop))
        return pairs(scored.spans(scaled))

    def stops(settings: Settings) -> list[list[tuple[int, int]]]:
        # By default a brief passage may exceed its share, which a higher stop must not undo.
        rows = (at(stop, settings) for stop in _STOPS)
        return list(accumulate(rows, _fuller))

    return {taste: stops(replace(settings, taste=taste)) for taste in TASTES}


def _fuller(lower: list[tuple[int, int]], higher: list[tuple[int, int]]) -> list[tuple[int, int]]:
    return max(higher, lower, key=lambda spans: sum(end - start for start, end in spans))


def _describe_emphasis(emphasis: Emphasis, passage: int, trials: LookTrials) -> dict[str, Any]:
    rgb = None
    if emphasis.style in COLORED:
        with suppress(EmphasizeError):  # a format can read more looks than it can write
            rgb = trials.written_colors(Look(emphasis.style, emphasis.color))[passage]
    return replace(emphasis, replaced=None).to_dict() | {"rgb": rgb}

"""Models beside each other and beside people."""

from html import escape
from math import inf

import numpy as np

from emphasize.base.atomic import write_text
from emphasize.base.types import Word
from emphasize.engine import heatmap
from emphasize.model.loading import load_scorer
from emphasize.research.analysis import pictures
from emphasize.research.analysis.study import TITLES, Study, section
from emphasize.research.evaluation.corpora import CORPORA
from emphasize.research.evaluation.match import match
from emphasize.research.tables import markdown_table

# Each paper's bands of length in words, with its best single model's score in each.
_BANDS = {
    "cad21": {"up to 40": (0, 40, 0.648), "41 to 90": (41, 90, 0.549), "over 90": (91, inf, 0.42)},
    "semeval20": {"under 6": (0, 5, 0.863), "6 to 18": (6, 18, 0.801), "over 18": (19, inf, 0.702)},
}
_ITEMS_SHOWN = 10
_FEWEST_WORDS_A_POINT = 20


def by_length(study: Study) -> str:
    blocks = []
    for corpus, bands in _BANDS.items():
        gold = [item.gold for item in study.items(corpus)]
        groups = {
            label: (members, paper)
            for label, (least, most, paper) in bands.items()
            if (members := [i for i, row in enumerate(gold) if least <= len(row) <= most])
        }
        series = {"paper's best single model": [paper for _, paper in groups.values()]}
        for name, scores in study.compared(corpus).items():
            series[name] = [
                match(
                    [gold[i] for i in members],
                    [scores[i] for i in members],
                    CORPORA[corpus].match_sizes,
                ).score
                for members, _ in groups.values()
            ]
        rows = zip(
            groups, (len(members) for members, _ in groups.values()), *series.values(), strict=True
        )
        blocks.append(markdown_table([f"{TITLES[corpus]}: words", "Items", *series], rows))
        path = study.output / f"length-{corpus}.png"
        blocks.append(pictures.bars(path, TITLES[corpus], list(groups), series))
    return section("Score by length, on dev", *blocks)


def heat_maps(study: Study) -> str:
    sections = []
    for corpus, title in TITLES.items():
        dev = study.items(corpus)
        columns = {"people": [item.gold for item in dev], **study.compared(corpus)}
        for index, item in enumerate(dev[:_ITEMS_SHOWN]):
            cells, passage = "", item.passage
            for name, rows in columns.items():
                scored = zip(passage.word_texts, passage.words, rows[index], strict=True)
                words = [Word(text, span.start, span.end, score) for text, span, score in scored]
                shaded = heatmap.heat_map(passage.text, words)
                cells += f'<div style="flex:1"><b>{escape(name)}</b>{shaded}</div>'
            row = f'<div style="display:flex;gap:1rem;font-size:13px">{cells}</div>'
            sections.append((f"{title}, dev item {index + 1}", row))
    write_text(study.output / "heatmaps.html", heatmap.page("People beside models", sections))
    return section("Heat maps", "[People beside models](heatmaps.html)")


def calibration(study: Study) -> str:
    scorer, curves, rows = load_scorer(), {}, []
    for corpus, title in TITLES.items():
        dev = study.items(corpus)
        scores = np.concatenate(scorer.score([item.passage for item in dev]))
        shares = np.concatenate([item.gold for item in dev])
        tenths = np.round(scores * 10)
        bins = [tenths == tenth for tenth in np.unique(tenths)]
        points = [(float(scores[b].mean()), float(shares[b].mean()), int(b.sum())) for b in bins]
        curves[title] = [(x, y) for x, y, count in points if count >= _FEWEST_WORDS_A_POINT]
        error = sum(abs(x - y) * count for x, y, count in points) / len(scores)
        rows.append([title, error, next((y for x, y, _ in points if round(x, 1) == 0.5), None)])
    return section(
        "Calibration of the bundled model, on dev",
        markdown_table(
            ["Corpus", "Mean gap between score and share", "Share at a score of 0.5"], rows
        ),
        pictures.reliability(study.output / "calibration.png", curves),
    )

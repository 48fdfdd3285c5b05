"""How well words that authors made bold themselves are ranked: authors.py FOLDER

It reads .pptx and .md files with other libraries. Only bold inside an otherwise plain line counts.
"""

import sys
from pathlib import Path

import numpy as np

from emphasize.base.words import split_passage
from emphasize.model.loading import load_scorer
from emphasize.research.evaluation.baselines import WordLengthScorer
from emphasize.research.tables import markdown_table
from emphasize.selection.terms import is_word
from tests.readers import READERS


def slides_of(path):
    """Each slide as lines of (character, is bold)."""
    try:
        marks = READERS[path.suffix](path.read_bytes())
    except KeyError:  # python-pptx can't open Strict files
        return []
    slides = [[[]]]
    for text, is_bold in marks:
        if text.startswith(("<slide", "<hr", "<h1", "<h2")):
            slides.append([[]])
        elif text.startswith(("<p", "<li")) or text == "\n":
            slides[-1].append([])
        elif len(text) == 1:
            slides[-1][-1].append((text, is_bold))
    return slides


def labelled(slide):
    """The passage, and for the words that count, by index, whether they are bold."""
    characters, counts = [], []
    for line in slide:
        is_heading = all(is_bold for text, is_bold in line if text.isalnum())
        characters += [*line, ("\n", False)]
        counts += [not is_heading] * (len(line) + 1)
    passage = split_passage("".join(text for text, _ in characters), "slide")
    words = enumerate(zip(passage.words, passage.word_texts, strict=True))
    return passage, {
        i: characters[w.start][1] for i, (w, text) in words if counts[w.start] and is_word(text)
    }


def measures(scores, labels):
    """The chance that a bold word outranks a plain one, and the bold share of the top words."""
    ranked, is_bold = np.array(scores)[list(labels)], np.array(list(labels.values()))
    gaps = ranked[is_bold, None] - ranked[None, ~is_bold]
    top = np.argsort(-ranked, kind="stable")[: is_bold.sum()]
    return (np.sign(gaps).mean() + 1) / 2, is_bold[top].mean()


def main(folder):
    files = [*folder.rglob("*.pptx"), *folder.rglob("*.md")]
    slides = [labelled(slide) for path in sorted(files) for slide in slides_of(path)]
    slides = [(passage, labels) for passage, labels in slides if len(set(labels.values())) == 2]
    rows = []
    for name, scorer in {"bundled model": load_scorer(), "word length": WordLengthScorer()}.items():
        scores = scorer.score([passage for passage, _ in slides])
        table = [measures(row, labels) for row, (_, labels) in zip(scores, slides, strict=True)]
        rows.append([name, *np.mean(table, axis=0).tolist()])
    print(f"{len(slides)} slides in {len(files)} files")
    print(markdown_table(["Scorer", "AUC", "Precision at the bold count"], rows))


if __name__ == "__main__":
    main(Path(sys.argv[1]))

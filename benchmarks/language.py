"""How often English is refused, and other languages are let through.

    python -m benchmarks.language [--tuning] [--rules language.py] [ENGLISH.jsonl ...]

`--tuning` takes the half of the lines that the rules were tuned on, in place of the held-out half.
`--rules` adds another version of engine/language.py. Each JSONL file has English in `text`.
"""

import argparse
import json
import runpy
import time
from collections import defaultdict
from pathlib import Path

import pycld2
from py3langid.langid import MODEL_FILE, LanguageIdentifier

from emphasize.base.types import Span
from emphasize.engine.language import Surroundings, foreign_spans
from emphasize.research.tables import markdown_table

LINES = Path(__file__).with_name("language_lines.txt")
NEIGHBOURS = 9
CORPUS_STEP = 6  # every sixth text of a corpus is taken


def read_groups(is_tuning):
    groups = defaultdict(list)
    for line in LINES.read_text("utf-8").splitlines():
        if line.startswith("["):
            group = groups[line.strip("[]")]
        elif line and not line.startswith("#"):
            group.append(line.replace(" / ", "\n"))
    return {name: texts[not is_tuning :: 2] for name, texts in groups.items()}


def in_files(texts):
    """Each text with a file of ten texts from its group, itself included."""
    return [(text, (texts * 2)[n : n + 1 + NEIGHBOURS]) for n, text in enumerate(texts)]


def refusing(spans_of):
    return lambda text, _: Span(0, len(text)) in spans_of(text)


def refuses_in_file(text, file):
    return Span(0, len(text)) in foreign_spans(text, Surroundings.of(file))


def langid():
    model = LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)

    def refuses(text, _):
        language, confidence = model.classify(text)
        return language != "en" and confidence > 0.5

    return refuses


def cld2(text, _):
    printable = "".join(each if each.isprintable() else " " for each in text)
    return pycld2.detect(printable, isPlainText=True)[2][0][1] not in ("en", "un")


def share(refuses, cases, wrong_answer):
    wrong = sum(refuses(text, file) == wrong_answer for text, file in cases)
    return f"{wrong} ({wrong / len(cases):.1%})"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("corpora", nargs="*", type=Path)
    parser.add_argument("--rules")
    parser.add_argument("--tuning", action="store_true")
    arguments = parser.parse_args()

    english, other = [], []
    for name, texts in read_groups(arguments.tuning).items():
        (english if name.startswith("en ") else other).extend(in_files(texts))
    columns = {"English refused": (english, True), "Others let through": (other, False)}
    if arguments.corpora:
        rows = (row for path in arguments.corpora for row in path.read_bytes().splitlines())
        texts = [json.loads(row)["text"] for row in list(rows)[1::CORPUS_STEP]]
        columns["Corpus passages refused"] = (in_files(texts), True)

    makers = {
        "Shipped, text alone": lambda: refusing(foreign_spans),
        "Shipped, in a file": lambda: refuses_in_file,
        "py3langid, over 50% sure": langid,
        "pycld2": lambda: cld2,
    }
    if arguments.rules:
        makers["--rules"] = lambda: refusing(runpy.run_path(arguments.rules)["foreign_spans"])
    table = []
    for name, make in makers.items():
        started = time.process_time()
        refuses = make()
        refuses("Backups fail quietly", [])
        seconds = f"{time.process_time() - started:.2f}"
        table.append([name, *(share(refuses, *column) for column in columns.values()), seconds])
    header = [f"{name}, of {len(cases)}" for name, (cases, _) in columns.items()]
    print(markdown_table(["Check", *header, "Seconds to load"], table))


if __name__ == "__main__":
    main()

"""Mutates samples and marks arbitrary spans in them: fuzz.py SECONDS SUFFIX...

A finding is any error but a clear refusal, a failed verification, or a slow file.
"""

import random
import re
import sys
import time
import traceback
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from emphasize import EmphasizeError, Style
from emphasize.research.evaluation.corpora import read_corpus
from tests.corpora import slides
from tests.formats.support import edit, random_spans
from tests.samples import PACKAGED, SLIDES, WRITERS, parts_of, zipped

SLOW_SECONDS = 3
SIGNS = r"""
* ** _ ` ``` $ $$ \ [ ] ( ) { } {{ }} < > & &amp; &#0; &not | ~~ : - -- --- ::: # ??? Note: @ .
<b> </b> <p> </p> <a <a> <!-- --> <![ <table> <td> <svg> <title> <section> <br> <c.red> {\b1}
{\p1} \N 00:01.000 , " ' = 9 -1 999999999999999999999 é 😀 。 ♪ DR: http://a .x[ class:
"""
FRAGMENTS = [
    *SIGNS.split(),
    *("\n", "\n\n", "\r", " ", "\t", "    ", "\n- ", "\n> ", "\n---\n", "\xa0", "\u2028", "\ufeff"),
]
LATEX_SIGNS = r"""
\item \\ \' \ss \LaTeX \bf \small \color{red} \textbf{a} \emph{ \only<2>{ \mine \mine{a} % ^ `` 2em
\begin{frame} \end{frame} \frame{ \begin{block} \end{block} \begin{tabular}{l} \verb \note{ \bi
\def\mine#1{#1#1} \newcommand \let \iffalse \fi \xspace \[ \]
"""
JSON_SIGNS = r'\n \n\n \" \\ \u00e9 \ud83d \u0000 "," <!--emphasize:off--> <!--emphasize:on-->'
OWN_SIGNS = {".tex": LATEX_SIGNS.split() * 3, ".ipynb": JSON_SIGNS.split() * 3}
CORPORA = {
    ".tsv": slides(2, 0),
    ".jsonl": '{"text": "a b", "spans": [{"start": 0, "end": 1}]}\n' * 3,
}


def mutated(content, generator, fragments):
    for _ in range(generator.randint(1, 12)):
        start = generator.randrange(len(content) + 1)
        other = generator.randrange(len(content) + 1)
        choices = (generator.choice(fragments), content[other : other + 30], generator.randbytes(1))
        (added,) = generator.choices(choices, [16, 3, 1])
        content = content[:start] + added + content[start + generator.choice((0, 0, 1, 9)) :]
    return content


def mutated_xml(content, generator):
    """Mostly still well-formed: values change, and small elements move or vanish."""
    for _ in range(generator.randint(1, 8)):
        spots = list(re.finditer(rb'(?<==")[^"<]*|<[^<>]*/>|(?<=>)[^<>]+', content))
        spot, other = generator.choices(spots, k=2)
        values = (b"", b"-1", b"9" * 30, b"x", "²".encode(), other[0], spot[0] * 2)
        content = content[: spot.start()] + generator.choice(values) + content[spot.end() :]
    return content


def trial(suffix, sample, generator, folder):
    fragments = [fragment.encode() for fragment in (*FRAGMENTS, *OWN_SIGNS.get(suffix, ()))]
    if suffix in PACKAGED and generator.random() < 0.8:
        parts = parts_of(sample)
        names = [
            n
            for n in parts
            if re.search(r"slide1|out2|ter1|theme1|tation\.|ment\.|content|styles\.", n)
        ]
        name = generator.choice(names)
        content = zipped(parts | {name: mutated_xml(parts[name], generator)})
    else:
        content = mutated(sample, generator, fragments)
    if suffix in CORPORA:
        (folder / "corpus").write_bytes(content)
        read_corpus(folder / "corpus")
    else:
        edit(suffix, content, random_spans(generator), generator.choice(list(Style)))


def fuzz(suffix, duration, folder):
    sample = CORPORA[suffix].encode() if suffix in CORPORA else WRITERS[suffix](SLIDES)
    deadline, findings = time.monotonic() + duration, 0
    for seed in count():
        if (start := time.monotonic()) > deadline:
            break
        try:
            trial(suffix, sample, random.Random(seed), folder)
            finding = time.monotonic() - start > SLOW_SECONDS and "slow"
        except EmphasizeError as error:
            finding = "please report" in str(error) and str(error)
        except Exception:
            finding = traceback.format_exc(limit=-2)
        if finding and (findings := findings + 1) <= 3:
            print(f"{suffix}, seed {seed}: {finding}")
    print(f"{suffix}: {seed} files, {findings} findings")


if __name__ == "__main__":
    with TemporaryDirectory() as name:
        for each in sys.argv[2:]:
            fuzz(each, float(sys.argv[1]), Path(name))

"""Which kinds of word people and models emphasise."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, compress
from statistics import fmean

from emphasize.base.words import is_word
from emphasize.research.analysis import pictures
from emphasize.research.analysis.study import TITLES, Study, section
from emphasize.research.evaluation.items import Item
from emphasize.research.parts_of_speech import PartOfSpeechTagger
from emphasize.research.tables import markdown_table

# Each with the slides paper's mean on train.
_SHAPES: dict[str, tuple[Callable[[str], bool], float]] = {
    "Punctuation": (lambda word: not is_word(word), 0.031),
    "Upper-case start": (lambda word: word[0].isupper(), 0.136),
    "Contains a digit": (lambda word: any(map(str.isdigit, word)), 0.045),
    "All upper case": (str.isupper, 0.092),
    "All words": (bool, 0.102),
}


def by_feature(study: Study) -> str:
    splits = [study.items("cad21", "train"), study.items("cad21")]
    texts = [[word for item in items for word in item.passage.word_texts] for items in splits]
    features = {
        name: (paper, [list(map(has, words)) for words in texts])
        for name, (has, paper) in _SHAPES.items()
    }
    features["Inside brackets"] = (0.002, [list(_bracketed(items)) for items in splits])
    if tags := study.results.get("keyphrases", {}).get("cad21_dev_tags"):
        features["In a keyphrase"] = (0.25, [[], [tag != "O" for tag in "".join(tags)]])
    rows, dev_means = [], []
    for name, (paper, flags) in features.items():
        train, dev = (
            list(compress(_gold(items), on)) for items, on in zip(splits, flags, strict=True)
        )
        rows.append(
            [name, paper, *(f"{fmean(v):.3f} of {len(v):,}" if v else "" for v in (train, dev))]
        )
        dev_means.append(fmean(dev or [0]))
    title = "Emphasis by token feature"
    return section(
        title,
        markdown_table(["Feature", "Slides paper, train", "Train", "Dev"], rows),
        pictures.bars(study.output / "features.png", title, list(features), {"dev": dev_means}),
    )


def by_part_of_speech(study: Study) -> str:
    tagger, blocks = PartOfSpeechTagger(), []
    for corpus, title in TITLES.items():
        dev = study.items(corpus)
        tags = list(chain(*tagger.tag(item.passage.word_texts for item in dev)))
        counts = dict(Counter(tags).most_common())
        columns = {"people": _gold(dev)}
        columns |= {name: list(chain(*rows)) for name, rows in study.compared(corpus).items()}
        means = {
            name: [fmean(compress(values, (tag == wanted for tag in tags))) for wanted in counts]
            for name, values in columns.items()
        }
        rows = zip(counts, counts.values(), *means.values(), strict=True)
        blocks.append(markdown_table([title, "Words", *means], rows))
        blocks.append(pictures.bars(study.output / f"pos-{corpus}.png", title, list(counts), means))
    return section("Mean emphasis by part of speech, on dev", *blocks)


def word_cloud(study: Study) -> str:
    counts = Counter(
        word.lower()
        for item in study.items("cad21", "train")
        for word, share in zip(item.passage.word_texts, item.gold, strict=True)
        if share >= 0.5 and is_word(word)
    )
    return section(
        "Words on slides that at least half of the annotators emphasised",
        markdown_table(["Word", "Times"], counts.most_common(10)),
        pictures.cloud(study.output / "cloud.png", counts),
    )


def _gold(items: Iterable[Item]) -> list[float]:
    return [share for item in items for share in item.gold]


def _bracketed(items: Sequence[Item]) -> Iterator[bool]:
    for line in (line for item in items for line in item.sentences()):
        is_inside = False
        for word in line.passage.word_texts:
            is_inside |= word[0] in "(["
            yield is_inside
            is_inside &= word[-1] not in ")]"

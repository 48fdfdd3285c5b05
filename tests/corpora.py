"""Small made-up corpora in the published formats. Long words are the emphasised ones."""

import random

import spacy

WORDS = [
    "the",
    "of",
    "a",
    "to",
    "we",
    "it",
    "is",
    "go",
    "backup",
    "restore",
    "network",
    "checksum",
    "Ransomware",
    "42",
    "%",
    ",",
    ".",
]


def _rows(generator, id_prefix, annotators):
    for index, word in enumerate(generator.choices(WORDS, k=generator.randint(4, 7))):
        tags = [
            "B" if generator.random() < (0.8 if len(word) > 5 else 0.05) else "O"
            for _ in range(annotators)
        ]
        marked = tags.count("B")
        counts = f"{marked}|0|{annotators - marked}\t{marked / annotators}"
        yield f"{id_prefix}{index}\t{word}\t{'|'.join(tags)}\t{counts}\t\n"


def slides(count, seed):
    generator = random.Random(seed)
    items = (
        "".join(row for line in range(3) for row in _rows(generator, f"S-{n}-{line}-", 8))
        for n in range(count)
    )
    return "\n".join(items)


def short_texts(count, seed):
    generator = random.Random(seed)
    return "\n".join("".join(_rows(generator, f"Q_{n}_", 9)) for n in range(count))


def abstracts(count, seed):
    generator = random.Random(seed)
    items = (generator.choices(WORDS, k=12) for _ in range(count))
    return "\n".join(
        "".join(f"{w}\t{'B-KEY' if len(w) > 5 else 'O'}\n" for w in item) for item in items
    )


def write_data(folder):
    files = {
        "cad21/train-p1.txt": slides(16, 1),
        "cad21/train-p2.txt": slides(8, 2),
        "cad21/dev.txt": slides(6, 3),
        "semeval20/train.txt": short_texts(40, 4),
        "semeval20/dev.txt": short_texts(12, 5),
        "unlabelled/slides.jsonl": '{"lines": ["go to backup", "we restore it"]}\n',
        "unlabelled/short.jsonl": '{"text": "it is a checksum"}\n',
    }
    sets = ("Inspec", "SemEval-2017", "processed_semeval-2010")
    for seed, name in enumerate(
        f"{s}/{split}" for s in sets for split in ("train", "valid", "dev", "test")
    ):
        files[f"keyphrases/{name}.txt"] = abstracts(16, seed)
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content)
    return folder


def write_pipeline(folder):
    """A spaCy pipeline that needs no download: it calls long words nouns."""
    nlp = spacy.blank("en")
    nlp.add_pipe("attribute_ruler").add([[{"LENGTH": {">": 5}}]], {"POS": "NOUN"})
    nlp.to_disk(folder)
    return folder

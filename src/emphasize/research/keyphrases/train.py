"""Running the keyphrase tagger's recipe from start to finish."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn

from emphasize.base.types import Passage
from emphasize.base.words import join_passage
from emphasize.model.normalization import NormalizedPassage, normalize
from emphasize.research.evaluation.corpora import CORPORA, fetched
from emphasize.research.evaluation.results import TAGGERS, write_result
from emphasize.research.evaluation.task_files import read_blocks
from emphasize.research.keyphrases.report import Report, tag_report
from emphasize.research.keyphrases.tagger import TAGS, KeyphraseTagger
from emphasize.research.network.batches import Pieces, pad
from emphasize.research.training import loop
from emphasize.research.training.recipe import KeyphraseRecipe
from emphasize.research.training.runs import describe_run, save_run

Abstract = tuple[Passage, str]  # with a tag for each word


def train_tagger(
    recipe: KeyphraseRecipe, data: Path, folder: Path, results: Path, origin: dict[str, Any]
) -> dict[str, Any]:
    accelerator = loop.start(recipe)
    files = recipe.keyphrase_data
    train, validation = _read(data, files.train), _read(data, files.validation)
    tests = {name: _read(data, [name]) for name in files.test}
    tagger = KeyphraseTagger(recipe)
    windows, targets = [], []
    for passage, tags in train:
        reading = normalize(passage)
        ids = torch.tensor(_tag_ids(reading, tags))
        for window in tagger.encoder.cutter.windows(reading):
            windows.append(window)
            targets.append(ids.narrow(0, window.start, len(window.words)))

    def loss(network: nn.Module, indexes: Sequence[int]) -> Tensor:
        pieces = Pieces.of([windows[index] for index in indexes], accelerator.device)
        value: Tensor = network(pieces, pad([targets[i] for i in indexes]).to(accelerator.device))
        return value

    def report(abstracts: Sequence[Abstract]) -> Report:
        predicted = tagger.tag_passages([passage for passage, _ in abstracts])
        return tag_report([tags for _, tags in abstracts], predicted)

    task = loop.Task(
        tagger, tagger.encoder, windows, loss, lambda: report(validation)["macro"]["f1"]
    )
    record = origin | describe_run(accelerator, recipe, loop.fit(accelerator, recipe, task, folder))
    if accelerator.is_main_process:
        with loop.autocast(accelerator, recipe):
            record["report"] = report([abstract for test in tests.values() for abstract in test])
            record["macro_f1"] = {name: report(test)["macro"]["f1"] for name, test in tests.items()}
            # The analysis of emphasis by token feature reads these, and so needs no tagger.
            slides = CORPORA["cad21"].read(data, "dev") if (data / "cad21").is_dir() else []
            slide_tags = tagger.tag_passages([item.passage for item in slides])
        write_result(
            results / TAGGERS / f"{folder.name}.json", record | {"cad21_dev_tags": slide_tags}
        )
        save_run(folder, tagger, tagger.encoder, record)
    accelerator.wait_for_everyone()
    return record


def _read(data: Path, names: Sequence[str]) -> list[Abstract]:
    abstracts = []
    for block in (block for name in names for block in read_blocks(fetched(data, name))):
        for row in block:
            if row.fields[-1].partition("-")[0] not in list(TAGS):
                raise row.fault("ends in no tag like B-KEY, I-KEY or O")
        passage = join_passage([[row.fields[0] or "_" for row in block]], "slide")
        abstracts.append((passage, "".join(row.fields[-1][0] for row in block)))
    return abstracts


def _tag_ids(reading: NormalizedPassage, tags: str) -> list[int]:
    """Where a word is read in parts, only its first part can begin a keyphrase."""
    return [
        TAGS.index(tags[origin].replace("B", "I") if origin == previous else tags[origin])
        for origin, previous in zip(reading.origins, (-1, *reading.origins), strict=False)
    ]

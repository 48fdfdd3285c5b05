"""How `stored/` was written. It runs only in a checkout of release 0.1.0 (commit 0e77a21):

    PYTHONPATH=src:. python write_with_release.py EMPTY_FOLDER

The files stand for what users have on disk, so never write them again with newer code.
"""

import contextlib
import json
import pickle
import random
import shutil
import sys
from pathlib import Path
from unittest import mock

import spacy
from typer.main import get_command

from emphasize import Emphasizer
from emphasize.cli import app
from emphasize.engine import Engine
from emphasize.features import word_features
from emphasize.pieces import PieceCutter
from emphasize.reading import read
from emphasize.selection import choose
from emphasize.server.app import create_app
from emphasize.settings import Settings
from emphasize.training import loop
from emphasize.training.checkpoint import Checkpoint
from emphasize.words import split_passage
from tests.cli import run
from tests.shared import ROOT
from tests.training.tiny import write_encoder

SLIDES = [
    "Why backups fail\n• Most teams rarely rehearse a restore\n• Ransomware finds the backup too",
    "RESULTS:\n- Costs fell by 42% in New York (about $3.5M)\n- 3 of 5 teams shipped sooner",
    "Checksums\no Compare the “checksum” of each copy\n\nSee https://example.org/a?b=1 or f(x)",
    "Agenda\n1. Networks and the network's edge\n2. Peer-to-peer storage, e.g. BitTorrent\n3. Q&A",
]
SHORT_TEXTS = [
    "It’s the courage to continue that counts, and we'll continue.",
    "A naïve café owner’s ﬁrst 🎉 e\u0301clair costs €5, 東京 or else\u00a0where",
    "We keep Pneumonoultramicroscopicsilicovolcanoconiosis in the dic\u00adtionary",
    "Go",
]
# Pinned as the model's input alone: which of their words are chosen may improve.
UNCHOSEN = ["I can't, cannot and don’t -LRB- ever -RRB- say ``no''", "•\n\u200b\n...", ""]
CASES = [(text, "slide") for text in SLIDES] + [(text, "short") for text in SHORT_TEXTS]
CHOICES = [{}, {"amount": 0.4}, {"always": ["the", "Teams"], "never": ["restore", "continue"]}]
RECIPE = """\
format = 1
data = { corpora = ["labels.jsonl"], validation_share = 0.2 }
encoder = { name = "encoder", window = 64 }
features = { layout = true, layout_in_encoder = true }
head = { lstm_units = 4, dense = [16], dropout = 0.0 }
loss = { ranking = 0.5 }
training = { epochs = 3, batch_size = 4, head_rate = 0.02, weight_decay = 0.01 }
trees = { share = { slide = 0.35, short = 0.2 }, count = 20, depth = 3 }
"""
PAPER_RECIPE = """\
format = 1
data = { corpora = ["labels.jsonl"], validation_share = 0.0 }
encoder = { name = "encoder", trained_layers = 1, layers = "all", mixes = 2, sentence_view = true }
characters = { embedding = 4, units = 4, layers = 2 }
head = { lstm_units = 4, lstm_layers = 2, attention = true, dense = [16] }
loss = { type = "kl" }
training = { epochs = 3, batch_size = 4, head_rate = 0.03 }
"""
SETTINGS = """\
format = 1
model = "model"
style = "italic"
amount = 0.2
always = ["most teams"]
never = ["ransomware"]
titles = true
kind = "slide"
"""
NOTES = """\
# Why backups fail

- Most teams rarely rehearse a restore
- Ransomware finds the backup too
"""


def ok(*arguments):
    outcome = run(*arguments)
    assert outcome.code == 0, outcome.err
    return outcome


def save(name, rows):
    Path(name).write_text("".join(json.dumps(row) + "\n" for row in rows))


def labels():
    """Shuffled words, of which the longer are marked more often."""
    generator, words = random.Random(0), " ".join(SLIDES + SHORT_TEXTS).split()
    for number in range(48):
        lines = [" ".join(generator.sample(words, 6)) for _ in range(1 + number % 3)]
        text = "\n".join(lines)
        marks = [
            [
                {"start": word.start, "end": word.end}
                for word in split_passage(text).words
                if generator.random() < (word.end - word.start - 3) / 7
            ]
            for _ in range(2)
        ]
        kind = "slide" if len(lines) > 1 else "short"
        yield (
            {"lines": lines, "kind": kind, "spans": marks[0]}
            if number % 4
            else {"text": text, "kind": kind, "annotators": marks}
        )


def write_runs():
    write_encoder(Path("encoder"), "bert")
    # Without dropout, a resumed run's weights don't depend on how random numbers are drawn.
    config = json.loads(Path("encoder/config.json").read_text())
    config |= {"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0}
    Path("encoder/config.json").write_text(json.dumps(config, indent=2) + "\n")
    save("labels.jsonl", labels())
    Path("recipe.toml").write_text(RECIPE)
    Path("paper.toml").write_text(PAPER_RECIPE)
    folders = ("--runs", ".", "--results", "scratch")
    ok("train", "recipe.toml", "--name", "run", *folders)
    ok("train", "paper.toml", "--name", "paper-run", *folders)
    ok("export", "run", "-o", "model")
    save_checkpoint = Checkpoint.save

    def save_then_die(checkpoint):
        save_checkpoint(checkpoint)
        if checkpoint.progress.step == 24:
            raise KeyboardInterrupt

    with (
        mock.patch.object(loop, "CHECKPOINT_SECONDS", 0),
        mock.patch.object(Checkpoint, "save", save_then_die),
    ):
        assert run("train", "recipe.toml", "--name", "killed", *folders).code == 130


def model_inputs():
    Path("tokenizers").mkdir()
    for family in ("bert", "roberta", "xlnet"):
        folder = write_encoder(Path("scratch", family), family)
        source = shutil.copy(folder / "tokenizer.json", f"tokenizers/{family}.json")
        cutter = PieceCutter(Path(source).read_text(), 64)
        for text, kind in CASES + [(text, "short") for text in UNCHOSEN]:
            windows = []
            for window in cutter.windows(read(split_passage(text, kind))):
                fields = ("words", "lines", "piece_ids", "piece_words", "start")
                row = {name: getattr(window, name) for name in fields}
                row["kept"] = [window.kept.start, window.kept.stop]
                if family == "bert":
                    row["features"] = word_features(window).astype(float).round(4).tolist()
                windows.append(row)
            yield {"tokenizer": family, "text": text, "kind": kind, "windows": windows}


def scores():
    for model in ("model", "run", "paper-run"):
        for text, kind in CASES:
            words = Emphasizer(model, kind=kind).predict(text).to_dict()["words"]
            yield {"model": model, "text": text, "kind": kind, "words": words}


def phrases():
    """Only choices that stay the same when another processor rounds int8 sums differently."""
    noise = random.Random(0)
    for options in CHOICES:
        for text, kind in CASES:
            prediction = Emphasizer("model", kind=kind, **options).predict(text)
            nudged = (
                [word.score + noise.uniform(-0.003, 0.003) for word in prediction.words]
                for _ in range(30)
            )
            passage = split_passage(text, kind)
            if all(choose(passage, row, **options) == prediction.spans for row in nudged):
                chosen = {"spans": prediction.to_dict()["spans"], "phrases": prediction.phrases}
                yield {"text": text, "options": options | {"kind": kind}} | chosen


def flags(command, path=""):
    names = (name for option in command.params for name in (*option.opts, *option.secondary_opts))
    yield {"command": path, "flags": [name for name in names if name.startswith("-")]}
    for name, child in getattr(command, "commands", {}).items():
        yield from flags(child, f"{path} {name}".strip())


def write_user_files():
    Path("notes.md").write_text(NOTES)
    Path("talk.srt").write_text(f"1\n00:00:01,000 --> 00:00:04,000\n{SHORT_TEXTS[0]}\n")
    shutil.copy(ROOT / "examples/talk.pptx", ".")
    plan = ("--model", "model", "--style", "underline", "--dry-run", "--json")
    Path("plan.json").write_text(ok("apply", "notes.md", "talk.srt", "talk.pptx", *plan).out)
    Path("settings.toml").write_text(SETTINGS)
    ok("apply", "notes.md", "--config", "settings.toml", "-o", "notes-by-settings.md")
    score = ok("evaluate", "labels.jsonl", "--baseline", "word-length", "--json")
    Path("labels-score.json").write_text(score.out)
    config = {"model": "model", "kind": "short", "amount": 0.4}
    component = spacy.blank("en").add_pipe("emphasize", config=config)
    Path("spacy-component.pickle").write_bytes(pickle.dumps(component, protocol=0))


with contextlib.chdir(sys.argv[1]):
    write_runs()
    write_user_files()
    save("model-inputs.jsonl", model_inputs())
    save("scores.jsonl", scores())
    save("phrases.jsonl", phrases())
    save("flags.jsonl", flags(get_command(app)))
    save("openapi.json", [create_app(Engine(None, Settings.of())).openapi()])
    for folder in ("scratch", ".frozen"):
        shutil.rmtree(folder, ignore_errors=True)

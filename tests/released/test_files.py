"""Plans, settings, labels and pipelines that users stored still open whole."""

import json
import pickle

import pytest

from tests.command_line import run
from tests.released import stored_rows


def test_a_plan_marks_what_it_lists_in_its_style(stored):
    def listed(plan):
        fields = ("place", "text", "passage", "start", "end")
        return {
            file["source"]: [[phrase[key] for key in fields] for phrase in file["phrases"]]
            for file in plan["files"]
        }

    report = run("apply", "--plan", "plan.json", "--json").json()
    assert listed(report) == listed(json.loads((stored / "plan.json").read_bytes()))
    assert "<u>teams rarely rehearse</u>" in (stored / "notes.emphasized.md").read_text()


def test_a_settings_file_gives_the_released_output(stored):
    (stored / "settings.toml").rename("emphasize.toml")
    assert run("apply", "notes.md", "-o", "out.md").code == 0
    assert (stored / "out.md").read_bytes() == (stored / "notes-by-settings.md").read_bytes()


def test_labels_give_the_released_score(stored):
    result = run("evaluate", "labels.jsonl", "--baseline", "word-length", "--json").json()
    released = json.loads((stored / "labels-score.json").read_bytes())
    # The release gave a perfect score to the one item of the 48 that has no spans.
    corrected = {size: (48 * value - 1) / 47 for size, value in released["match"].items()}
    assert result["match"] == pytest.approx(corrected)
    assert result["phrases"]["annotator_f1"] == pytest.approx(released["phrases"]["annotator_f1"])
    assert result.keys() >= released.keys()


def test_a_pickled_spacy_component_keeps_its_settings(stored):
    spacy = pytest.importorskip("spacy")
    component = pickle.loads((stored / "spacy-component.pickle").read_bytes())
    options = {"kind": "short", "amount": 0.4}
    row = next(row for row in stored_rows("phrases.jsonl") if row["options"] == options)
    doc = component(spacy.blank("en")(row["text"]))
    assert [span.text for span in doc.spans["emphasis"]] == row["phrases"]
    assert all(span[0]._.emphasis > 0.3 for span in doc.spans["emphasis"])

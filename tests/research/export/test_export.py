import pytest

from tests.command_line import run
from tests.research.workshop import LEARNING, TEACHER, record_of, scores


@pytest.mark.parametrize("family", ["bert", "roberta", "xlnet", "modernbert"])
def test_an_export_agrees_with_its_run(family, workshop):
    folder = workshop.train(TEACHER, f"exported-{family}", *LEARNING, family=family)
    outcome = run("export", folder, "--data", workshop.data)
    assert outcome.code == 0, outcome.err
    assert scores(folder / "model") == pytest.approx(scores(folder), abs=0.05)
    assert "semeval20" in (folder / "model/README.md").read_text()


def test_a_run_and_an_export_make_an_ensemble(workshop):
    members = [workshop.train(TEACHER, "weak", "data.validation_share=0.2"), workshop.teacher]
    weights = [record_of(member)["validation_score"] for member in members]
    run("export", members[1])
    members[1] /= "model"
    pairs = list(zip(*map(scores, members), strict=True))
    assert scores(*members) == pytest.approx([(a + b) / 2 for a, b in pairs], abs=1e-5)
    weighted = [(a * weights[0] + b * weights[1]) / sum(weights) for a, b in pairs]
    assert scores(*members, weighted=True) == pytest.approx(weighted, abs=1e-5)


def test_what_the_core_cant_run_is_not_exported(workshop):
    folder = workshop.train("slides/slides-hierarchical.toml", "two-views")
    run("export", folder).fails(1, "sentence view")
    assert not (folder / "model").exists()

"""What counted in the bundled model: ablations, teachers, their ensembles and each stage."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from emphasize.base.types import Kind
from emphasize.model.ensemble import weight_for
from emphasize.research.analysis.study import Study, section, with_interval
from emphasize.research.tables import markdown_table

_CORPORA: dict[Kind, str] = {"slide": "cad21", "short": "semeval20"}
_DEV_COLUMNS = ("Slides dev", "Short-text dev")
_STAGE_PREFIXES = ("teacher-", "student", "readers", "presenter", "default")
_CHANGES = {
    "ablation-full": "BCE and the pairwise ranking loss.",
    "ablation-no-ranking": "BCE alone.",
    "ablation-listwise": "BCE and the listwise loss.",
    "ablation-listwise-no-layout": "Listwise, without case and layout.",
    "ablation-listwise-layer-mix": "Listwise, reading a learned mix of all layers.",
    "ablation-trees": "The layer-mix run, with boosted trees beside it.",
}
_ABLATIONS = (
    "These are the torch models' scores on the papers' task, from one seed each.\n\n"
    "The ablations are MiniLM-L6, trained on 70% of train. Validation is their mean score on the "
    "other 30% of both corpora; the loss, the features and the trees' share were chosen by it. "
    "`ablation-full` and `ablation-listwise` ran in bf16, and the others in fp32."
)
_STAGES = (
    "The teachers and students trained on the whole of train, so they had no validation. Each "
    "kept its last epoch. Dev gave the only held-out scores at hand when they were picked and "
    "weighted, so it may flatter them a little. From `presenter` on, the readers' output only "
    "learns to stay as it is; [performance](performance.md) scores the presenter's."
)


def ablation(study: Study) -> str:
    ablations = [
        [
            f"`{name}`",
            _description(study, name),
            study.results[name]["validation_score"] or None,
            *_dev_scores(study, name),
        ]
        for name in _runs(study, "ablation-")
    ]
    return section(
        "What counted in the bundled model",
        _ABLATIONS,
        markdown_table(["Run", "What it is", "Validation", *_DEV_COLUMNS], ablations),
        _STAGES,
        markdown_table(["Run", "What it is", *_DEV_COLUMNS], _stages(study)),
    )


def _runs(study: Study, prefix: str) -> list[str]:
    """Those with this prefix that were scored on a shared task's corpus."""
    names = sorted(name for name in study.results if name.startswith(prefix) and "." not in name)
    return [name for name in names if any(_dev_scores(study, name))]


def _stages(study: Study) -> Iterator[list[str | None]]:
    for name in (name for prefix in _STAGE_PREFIXES for name in _runs(study, prefix)):
        if distillation := study.results[name].get("recipe", {}).get("distillation"):
            means = [_teachers_score(study, distillation, kind) for kind in _CORPORA]
            if any(means):
                yield [f"teachers of `{name}`", "Their weighted mean.", *means]
        yield [f"`{name}`", _description(study, name), *_dev_scores(study, name)]


def _description(study: Study, run: str) -> str:
    return _CHANGES.get(run) or study.results[run].get("recipe", {}).get("description", "")


def _dev_scores(study: Study, run: str) -> list[str | None]:
    names = (_result_on(study, run, kind) for kind in _CORPORA)
    return [name and with_interval(study.results[name]) for name in names]


def _result_on(study: Study, run: str, kind: Kind) -> str | None:
    """The name of the run's result on this kind's corpus, if it has one."""
    corpus = _CORPORA[kind]
    names = (run, f"{run}.{corpus}")
    return next((n for n in names if study.results.get(n, {}).get("corpus") == corpus), None)


def _teachers_score(study: Study, distillation: dict[str, Any], kind: Kind) -> str | None:
    teachers = distillation["teachers"]
    members = {}
    for run, weight in zip(teachers, distillation.get("weights", [1] * len(teachers)), strict=True):
        if share := weight_for(weight, kind):
            if not (name := _result_on(study, Path(run).name, kind)):
                return None
            members[name] = share
    return with_interval(study.ensemble(list(members), list(members.values())).to_dict())

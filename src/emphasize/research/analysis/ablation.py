"""What counted in the bundled model: ablations, teachers, their ensembles and each stage."""

from pathlib import Path
from typing import Any

from emphasize.base.types import Kind
from emphasize.model.ensemble import weight_for
from emphasize.research.analysis.study import Study, section, with_interval
from emphasize.research.tables import markdown_table

_CORPORA: dict[Kind, str] = {"slide": "cad21", "short": "semeval20"}
_PREFIXES = ("ablation-", "teacher-", "student", "default")
_CHANGES = {
    "ablation-full": "BCE and the pairwise ranking loss.",
    "ablation-no-ranking": "BCE alone.",
    "ablation-listwise": "BCE and the listwise loss.",
    "ablation-listwise-no-layout": "Listwise, without case and layout.",
    "ablation-listwise-layer-mix": "Listwise, reading a learned mix of all layers.",
    "ablation-trees": "The layer-mix run, with boosted trees beside it.",
}
_METHOD = (
    "The `ablation-` rows are MiniLM-L6, trained on 70% of train; validation is their mean score "
    "on the other 30% of both corpora, and choices were made by it. All later rows train on the "
    "whole of train, and so have none. These are the torch models, one seed each. `ablation-full` "
    "and `ablation-listwise` ran in bf16, and the other ablations in fp32."
)


def ablation(study: Study) -> str:
    runs = sorted(name for name in study.results if "." not in name)
    rows = []
    for name in (name for prefix in _PREFIXES for name in runs if name.startswith(prefix)):
        result = study.results[name]
        if distillation := result["recipe"].get("distillation"):
            means = (_ensemble(study, distillation, kind) for kind in _CORPORA)
            rows.append([f"teachers of `{name}`", "Their weighted mean.", None, *means])
        dev = (_result_on(study, name, kind) for kind in _CORPORA)
        rows.append(
            [
                f"`{name}`",
                _CHANGES.get(name, result["recipe"]["description"]),
                result["validation_score"] or None,
                *(key and with_interval(study.results[key]) for key in dev),
            ]
        )
    header = ["Run", "What it is", "Validation", "Slides dev", "Short-text dev"]
    return section("What counted in the bundled model", _METHOD, markdown_table(header, rows))


def _result_on(study: Study, run: str, kind: Kind) -> str | None:
    """The name of the run's result on this kind's corpus, if it has one."""
    corpus = _CORPORA[kind]
    names = (run, f"{run}.{corpus}")
    return next((n for n in names if study.results.get(n, {}).get("corpus") == corpus), None)


def _ensemble(study: Study, distillation: dict[str, Any], kind: Kind) -> str | None:
    teachers = distillation["teachers"]
    members = {}
    for run, weight in zip(teachers, distillation.get("weights", [1] * len(teachers)), strict=True):
        if share := weight_for(weight, kind):
            if not (name := _result_on(study, Path(run).name, kind)):
                return None
            members[name] = share
    return with_interval(study.ensemble(list(members), list(members.values())).to_dict())

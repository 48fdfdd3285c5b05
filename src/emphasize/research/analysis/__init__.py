"""The papers' analyses, computed from `results/` and the corpora. Each gives Markdown."""

from collections.abc import Callable

from emphasize.base.atomic import write_text
from emphasize.research.analysis import ablation, comparisons, papers, shuffling, words
from emphasize.research.analysis.study import Study

ANALYSES: dict[str, Callable[[Study], str]] = {
    "features": words.by_feature,
    "pos": words.by_part_of_speech,
    "length": comparisons.by_length,
    "cloud": words.word_cloud,
    "heatmaps": comparisons.heat_maps,
    "shuffle": shuffling.shuffled_order,
    "calibration": comparisons.calibration,
    "ablation": ablation.ablation,
    "papers": papers.beside_the_papers,
}


def write_analysis(topic: str, study: Study) -> str:
    text = ANALYSES[topic](study) + "\n"
    write_text(study.output / f"{topic}.md", text)
    return text

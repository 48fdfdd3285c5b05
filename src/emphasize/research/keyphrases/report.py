"""Precision, recall and F1 of word tags, as in the slides paper's Table 5."""

from collections import Counter
from collections.abc import Sequence

from emphasize.research.keyphrases.tagger import TAGS

Report = dict[str, dict[str, float]]
_MEASURES = ("precision", "recall", "f1")


def tag_report(gold: Sequence[str], predicted: Sequence[str]) -> Report:
    """A row for each tag, then their `macro` and `weighted` means."""
    wanted, given = "".join(gold), "".join(predicted)
    hits = Counter(tag for tag, guess in zip(wanted, given, strict=True) if tag == guess)
    rows = {
        tag: {
            "precision": hits[tag] / max(1, given.count(tag)),
            "recall": hits[tag] / max(1, wanted.count(tag)),
            "f1": 2 * hits[tag] / max(1, given.count(tag) + wanted.count(tag)),
            "support": wanted.count(tag),
        }
        for tag in TAGS
    }

    def mean(weights: dict[str, float]) -> dict[str, float]:
        total = sum(weights.values()) or 1
        means = {key: sum(weights[t] * rows[t][key] for t in TAGS) / total for key in _MEASURES}
        return means | {"support": len(wanted)}

    supports = {tag: rows[tag]["support"] for tag in TAGS}
    return rows | {"macro": mean(dict.fromkeys(TAGS, 1)), "weighted": mean(supports)}

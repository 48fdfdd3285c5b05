"""The papers' dev scores, under the names of the recipes that reproduce them."""

SLIDES = {  # Table 6; the baseline has only a test score, 0.475
    "slides-baseline": None,
    "slides-bilstm-pos": 0.497,
    "slides-bilstm-pos-ldl": 0.501,
    "slides-bilstm-pos-keyphrase": 0.515,
    "slides-bilstm-pos-keyphrase-ldl": 0.504,
    "slides-xlnet": 0.536,
    "slides-xlnet-ldl": 0.529,
    "slides-roberta": 0.510,
    "slides-roberta-ldl": 0.515,
}
SLIDE_ENSEMBLES = {  # Table 7
    "XLNet + RoBERTa (LDL)": (0.547, ["slides-xlnet", "slides-roberta-ldl"]),
    "XLNet + BiLSTM on {elmo}": (0.538, ["slides-xlnet", "slides-bilstm-pos-keyphrase"]),
    "XLNet + BiLSTM (LDL) on {elmo}": (0.550, ["slides-xlnet", "slides-bilstm-pos-keyphrase-ldl"]),
    "RoBERTa + BiLSTM (LDL) on {elmo}": (
        None,
        ["slides-roberta", "slides-bilstm-pos-keyphrase-ldl"],
    ),
}
SENTENCES = {  # Table 8
    "sentences-xlnet": 0.758,
    "sentences-xlnet-ldl": 0.757,
    "sentences-roberta": 0.743,
    "sentences-roberta-ldl": 0.745,
    "sentences-bilstm": 0.751,
    "sentences-bilstm-ldl": 0.752,
    "sentences-small": None,
}
KEYPHRASE_F1 = {"B": 0.5904, "I": 0.6492, "O": 0.9354, "macro": 0.7250, "weighted": 0.8852}

# The slides paper's models, by a recipe's name without its corpus and loss.
SLIDE_MODELS = {
    "baseline": "Baseline BiLSTM on {elmo}",
    "bilstm-pos": "BiLSTM on {elmo}, POS",
    "bilstm-pos-keyphrase": "BiLSTM on {elmo}, POS and keyphrases",
    "bilstm": "BiLSTM on {elmo}, POS and keyphrases",
    "xlnet": "XLNet",
    "roberta": "RoBERTa",
    "small": "MiniLM-L6",
    "hierarchical": "MiniLM-L6, also reading each sentence alone",
}

SHORT_ENCODERS = {
    "bert-uncased": "BERT",
    "bert-cased": "BERT cased",
    "roberta": "RoBERTa",
    "xlnet": "XLNet",
}
SHORT_HEADS = {"bilstm": "BiLSTM", "dense": "Dense"}
SHORT_DEPTHS = ("none", "last", "all")
_ENCODERS = tuple(SHORT_ENCODERS)
SHORT = {  # Table 1
    f"short-{encoder}-{row}": score
    for row, scores in {
        "bilstm-none": (0.740, 0.747, 0.743, 0.704),
        "bilstm-last": (0.744, 0.744, 0.760, 0.713),
        "bilstm-all": (0.757, 0.750, 0.786, 0.742),
        "dense-none": (0.735, 0.723, 0.700, 0.681),
        "dense-last": (0.740, 0.739, 0.759, 0.697),
        "dense-all": (0.763, 0.755, 0.788, 0.752),
    }.items()
    for encoder, score in zip(_ENCODERS, scores, strict=True)
}


def _fully_trained(encoders: tuple[str, ...], *heads: str) -> list[str]:
    return [f"short-{encoder}-{head}-all" for encoder in encoders for head in heads]


SHORT_ENSEMBLES = {  # Table 2
    "RoBERTa, both heads": (0.791, _fully_trained(("roberta",), "dense", "bilstm")),
    "RoBERTa and both BERTs, dense": (0.791, _fully_trained(_ENCODERS[:3], "dense")),
    "RoBERTa and both BERTs, BiLSTM": (0.791, _fully_trained(_ENCODERS[:3], "bilstm")),
    "All four encoders, both heads": (0.797, _fully_trained(_ENCODERS, "dense", "bilstm")),
    "All but XLNet, both heads": (None, _fully_trained(_ENCODERS[:3], "dense", "bilstm")),
}

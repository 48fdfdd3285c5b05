"""The slides paper's keyphrase tagger, whose tags are a feature of its BiLSTM model."""

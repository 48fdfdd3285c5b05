"""Corpora, the Match_m metric, baselines and analyses. Needs no torch."""

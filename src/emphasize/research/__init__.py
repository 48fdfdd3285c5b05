"""Evaluation, analysis and training: the only room with torch."""

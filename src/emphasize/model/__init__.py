"""Passages to scores. All that a model's format version freezes is here."""

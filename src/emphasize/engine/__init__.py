"""Leads a file or a text through formats, model and selection, under one set of settings."""

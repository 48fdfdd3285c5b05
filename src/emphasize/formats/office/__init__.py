"""Formats that are XML in a zip file: PowerPoint, Word and OpenDocument."""

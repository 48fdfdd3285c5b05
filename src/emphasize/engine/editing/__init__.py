"""Changing a file's emphasis: opening it, marking it, and writing the result."""

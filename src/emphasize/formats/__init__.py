"""File formats, each behind the Document protocol. They know nothing of models."""

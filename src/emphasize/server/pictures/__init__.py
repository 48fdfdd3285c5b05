"""Pictures of slides, drawn by LibreOffice."""

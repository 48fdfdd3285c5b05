"""The presenter output: its labels, its head and its loss."""

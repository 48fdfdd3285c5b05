"""Many files or records at a time, in one process, several, or a cluster."""

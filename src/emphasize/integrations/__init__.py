"""Other tools' ways into the same engine. Each needs its own extra."""

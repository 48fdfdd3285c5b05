"""From a finished run to a model folder that the core can use."""

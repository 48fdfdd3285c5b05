"""What every room shares: types, errors, words, limits, and reading and writing files."""

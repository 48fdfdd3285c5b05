"""HTML pages and decks, and the CSS that they carry."""

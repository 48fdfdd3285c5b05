"""Word-timed transcripts in JSON, and the captions that can be made of them."""

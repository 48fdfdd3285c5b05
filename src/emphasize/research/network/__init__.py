"""The torch networks that recipes describe, from pieces to logits."""

"""Boosted trees beside a network, for the recipes that ask for them."""

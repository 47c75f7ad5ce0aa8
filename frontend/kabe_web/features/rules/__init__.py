"""The Rules tab, with its examples and the guide to techniques."""

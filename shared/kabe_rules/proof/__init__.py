"""Checking a step and its proof by the rules and a few lemmas, with no help from the engine."""

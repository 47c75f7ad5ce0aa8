"""For each technique, a small position on which it is the first that applies."""

from kabe_engine.reasoning import Example

EXAMPLES: dict[str, Example] = {}

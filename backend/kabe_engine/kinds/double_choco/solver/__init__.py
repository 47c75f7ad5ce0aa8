"""The exact Double Choco solver. docs/contributor/solving-double-choco.md says how its parts fit together."""

from kabe_engine.kinds.double_choco.solver.search import start_search

__all__ = ["start_search"]

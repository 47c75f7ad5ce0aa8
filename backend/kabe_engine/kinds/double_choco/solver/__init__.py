"""The exact Double Choco solver. docs/contributor/solving-double-choco.md explains it, and `search` runs it.

In the comments that draw a pattern, `w` is a white cell and `g` a gray one.
"""

from kabe_engine.kinds.double_choco.solver.search import start_search

__all__ = ["start_search"]

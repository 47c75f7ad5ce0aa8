"""The exact Nurikabe solver. docs/contributor/solving-nurikabe.md explains it, and `search` runs it.

In the comments that draw a pattern, `#` is sea, `.` is land, `-` is undecided, and a digit is a clue.
"""

from kabe_engine.kinds.nurikabe.solver.search import NurikabeSearch

__all__ = ["start_search"]

start_search = NurikabeSearch

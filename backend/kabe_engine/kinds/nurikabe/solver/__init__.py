"""The exact Nurikabe solver. `search` is the place to start reading."""

from kabe_engine.kinds.nurikabe.solver.search import NurikabeSearch

__all__ = ["start_search"]

start_search = NurikabeSearch

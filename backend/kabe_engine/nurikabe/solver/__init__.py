"""The exact Nurikabe solver. `search` is the place to start reading."""

from kabe_engine.nurikabe.solver.search import NurikabeSearch as start_search  # noqa: N813

__all__ = ["start_search"]

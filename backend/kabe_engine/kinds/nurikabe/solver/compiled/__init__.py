"""The parts of the solver that work a cell at a time, which mypyc compiles when Kabe is installed.

They are plain Python too, but about fifty times slower as such. They import nothing else of Kabe's, so that
they compile alone. docs/contributor/solving-nurikabe.md says what that changes.

A constant in a conditional expression is written as `i64(...)`, and some loop variables are declared, because
mypyc would otherwise make a Python integer there.
"""

from kabe_engine.kinds.nurikabe.solver.compiled import arrays

IS_COMPILED = not arrays.__file__.endswith(".py")

"""Tools that know nothing of any puzzle: sets of cells as bits, time limits and a SAT solver."""

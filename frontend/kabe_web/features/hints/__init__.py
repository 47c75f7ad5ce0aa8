"""The hint panel, which also answers "Am I right so far?" and shows the solution."""

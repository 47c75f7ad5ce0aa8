"""Double Choco: its solver, techniques and generator."""

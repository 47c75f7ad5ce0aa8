"""All that the engine needs of a kind in order to solve, hint, explain and grade it."""

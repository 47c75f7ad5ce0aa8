"""How hard a puzzle is, according to the grader and to the players."""

"""How hard a puzzle is: the grader's view, and the players'."""

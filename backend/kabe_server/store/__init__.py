"""The database, in which a site keeps solves, ratings, daily puzzles and jobs."""

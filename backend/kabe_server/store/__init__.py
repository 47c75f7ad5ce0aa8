"""What a site keeps: solves, ratings, daily puzzles and jobs."""

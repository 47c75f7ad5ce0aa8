"""Storing the steps of each opened puzzle, so that its hints, checks and walkthrough work offline."""

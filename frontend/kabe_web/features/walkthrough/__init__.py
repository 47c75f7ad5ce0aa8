"""The walkthrough, which solves a puzzle step by step, and the demo puzzles that open with one."""

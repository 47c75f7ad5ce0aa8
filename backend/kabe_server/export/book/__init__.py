"""Books and booklets of puzzles as PDF files that are fit to print."""

"""Writing puzzles and the page out as files: other formats, booklets and the static site."""

"""The page as another site frames it: the board, undo and a hint. It needs only markup and styles."""

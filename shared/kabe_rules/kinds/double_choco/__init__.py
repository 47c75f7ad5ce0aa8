"""Double Choco: cut the board into rooms of two like halves, one white and one gray."""

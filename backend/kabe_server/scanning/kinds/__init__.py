"""How each kind of puzzle looks in a picture."""

"""Two things that every tab has: the theme button, and the dialog that lists the controls."""

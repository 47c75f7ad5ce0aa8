"""One folder for each thing that a player does, with its code, markup, styles and messages."""

"""The page: a Brython app."""

"""The Game Play tab's markup, and what its buttons do."""

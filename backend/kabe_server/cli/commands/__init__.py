"""One module for each subcommand. The docstring of its `command` is its help text."""

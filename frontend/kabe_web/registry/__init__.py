"""Everything that the page can do, with a line for each action, tab and listener.

Each feature is imported inside a function, so that Brython runs its modules only when it is first used.
They are ordinary imports, which mypy and import-linter check.
"""

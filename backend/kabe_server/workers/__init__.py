"""Where the engine runs: never in the process that answers requests."""

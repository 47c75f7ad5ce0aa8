"""Reading what people send: request bodies, files, and streams with a puzzle on each line."""

"""The site under gunicorn: one web process with threads, which owns the engine's processes."""

"""The engine processes. All solving and generating happens in them, never in the web process."""

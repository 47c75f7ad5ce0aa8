"""The tabs beside Game Play. Each is imported when it is first opened."""

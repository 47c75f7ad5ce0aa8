"""The HTTP side: views that only read a request, call the rules, the engine or the store, and reply."""

"""The routes. A view only reads a request, calls the rules, the engine or the store, and replies.

A view's docstring is its summary in the OpenAPI document.
"""

"""Sentences as data: messages, their templates in each language, and the rendering of one by the other."""

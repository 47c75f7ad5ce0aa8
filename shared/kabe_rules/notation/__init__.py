"""What a kind uses to say how the text formats write its marks.

The formats depend on the kinds, so whatever both of them need lives here, below both.
"""

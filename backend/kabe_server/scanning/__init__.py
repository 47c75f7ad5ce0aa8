"""Reading a puzzle from a screenshot or a photo. `scan.py` has the steps in order.

Only `header.py` and `result.py` can be imported without the `scan` extra.
"""

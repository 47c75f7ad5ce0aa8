"""The promises of docs/stability.md, checked against what version 0.1.0 stored and offered.

`data/` was recorded with that version, by playing in Chromium against a real server whose calendar was
set to the first days of December 2025. A file named `*-contents.json` says what the player or the API
showed at the time.

Never change the data, or what a test expects, to suit new code: a failure here means that someone's
saved game or program has broken. Only `page.py` follows the product, since the page's markup may change.
"""

"""Recognising a puzzle that has been seen before."""

import hashlib
import json

from kabe_rules import Puzzle


def fingerprint(puzzle: Puzzle) -> str:
    """Give a short digest that all turned and mirrored forms of a puzzle share.

    The database stores these digests, so the way that they are made must never change.
    """
    form = puzzle.canonical()
    return hashlib.sha256(json.dumps([form.width, form.layers()]).encode()).hexdigest()[:32]
